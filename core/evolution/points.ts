import { type Node, withChildren } from '../language/node';
import { slotAt } from '../language/vocabulary';
import type { Random } from '../random';

/** A place in a tree. Trees share subtrees, so a node alone does not say where it is. */
export interface Point {
  readonly node: Node;
  readonly parent: Point | undefined;
  /** Among its parent's children. */
  readonly index: number;
}

interface Points {
  readonly inner: Point[];
  readonly leaves: Point[];
}

/**
 * The subtrees that evolution may replace. Those that hold a lock are not among them, since the
 * lock would go too. A branch that is switched off is one leaf, and a written slot is no subtree.
 */
export function pointsOf(tree: Node): Points {
  const points: Points = { inner: [], leaves: [] };
  const visit = (point: Point): 'free' | 'locked' => {
    const { node } = point;
    if (node.kind === 'lock' || (node.kind === 'off' && holdsLock(node))) return 'locked';
    if (node.kind !== 'call' || node.children.length === 0) {
      points.leaves.push(point);
      return 'free';
    }
    let locked = false;
    for (const [index, child] of node.children.entries()) {
      if (slotAt(node.fn, index)?.written) continue;
      if (visit({ node: child, parent: point, index }) === 'locked') locked = true;
    }
    if (locked) return 'locked';
    points.inner.push(point);
    return 'free';
  };
  visit({ node: tree, parent: undefined, index: 0 });
  return points;
}

export function holdsLock(node: Node): boolean {
  return node.kind === 'lock' || node.children.some(holdsLock);
}

/** Koza's choice of node. There is none in a tree that is wholly locked. */
export function pickPoint(tree: Node, random: Random, innerShare: number): Point | undefined {
  const { inner, leaves } = pointsOf(tree);
  const among = random.chance(innerShare) && inner.length > 0 ? inner : leaves;
  return among.length > 0 ? random.pick(among) : undefined;
}

/** The whole tree, with `subtree` at `point`. All that is off the path to it is shared. */
export function graft({ parent, index }: Point, subtree: Node): Node {
  if (!parent) return subtree;
  return graft(parent, withChildren(parent.node, parent.node.children.with(index, subtree)));
}
