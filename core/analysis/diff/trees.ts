import type { Node } from '../../language/program/node';
import { sum } from '../moments';
import { Likeness, type Subtree } from './likeness';
import { type Pair, pairChildren } from './pairing';

export type DiffKind = 'same' | 'changed' | 'added' | 'removed';

/**
 * Two trees laid over each other. Every node of either stands in it exactly once, and `kind` speaks
 * of that node alone: an added node may hold a subtree that was there before.
 */
export interface NodeDiff {
  readonly kind: DiffKind;
  readonly before?: Node;
  readonly after?: Node;
  /** It has changed places with its siblings. */
  readonly moved: boolean;
  /** All that is below it is of its own kind, and in its old order. */
  readonly uniform: boolean;
  readonly children: readonly NodeDiff[];
}

/** It gives two roots where one tree replaces the other outright. */
export function diffTrees(before: Node | undefined, after: Node | undefined): NodeDiff[] {
  const likeness = new Likeness();
  const roots = { before: before && likeness.index(before), after: after && likeness.index(after) };
  return align(roots, likeness);
}

function entry(kind: DiffKind, pair: Pair, children: readonly NodeDiff[]): NodeDiff {
  return {
    kind,
    before: pair.before?.node,
    after: pair.after?.node,
    moved: pair.moved ?? false,
    uniform: children.every((child) => child.kind === kind && child.uniform && !child.moved),
    children,
  };
}

/**
 * Works from the roots down. At each step it takes whichever reading leaves the most in common: the
 * two nodes correspond, the second wraps the first, or the first wraps the second. A shortest edit
 * script would take cubic time, and pairs nodes that no reader would.
 */
function align(pair: Pair, likeness: Likeness): NodeDiff[] {
  const { before, after, moved } = pair;
  const below = (pairs: readonly Pair[]): NodeDiff[] => {
    const children: NodeDiff[] = [];
    for (const child of pairs) children.push(...align(child, likeness));
    return children;
  };
  const added = (root: Subtree, around?: Subtree): NodeDiff => {
    const pairs = root.children.map((child) => ({
      before: child === around ? before : undefined,
      after: child,
    }));
    return entry('added', { after: root, moved }, below(pairs));
  };
  const removed = (root: Subtree, around?: Subtree): NodeDiff => {
    const pairs = root.children.map((child) => ({
      before: child,
      after: child === around ? after : undefined,
    }));
    return entry('removed', { before: root, moved }, below(pairs));
  };
  if (!before) return after ? [added(after)] : [];
  if (!after) return [removed(before)];
  if (before.shape === after.shape) return [unchanged(before, after, moved)];
  if (before.node.type !== after.node.type) return [removed(before), added(after)];

  const sameWord = before.label === after.label;
  const pairs = pairChildren(before, after, likeness);
  const inPlace =
    Number(sameWord) +
    sum(pairs.map(({ before: a, after: b }) => (a && b ? likeness.shared(a, b) : 0)));
  const wrapped = likestChild(after, before, likeness);
  const unwrapped = likestChild(before, after, likeness);
  if (wrapped.shared > inPlace && wrapped.shared >= unwrapped.shared)
    return [added(after, wrapped.child)];
  if (unwrapped.shared > inPlace) return [removed(before, unwrapped.child)];
  const areLeaves = before.children.length + after.children.length === 0;
  if (inPlace === 0 && !areLeaves) return [removed(before), added(after)];
  return [entry(sameWord ? 'same' : 'changed', pair, below(pairs))];
}

function unchanged(before: Subtree, after: Subtree, moved?: boolean): NodeDiff {
  const children = before.children.map((child, place) =>
    unchanged(child, after.children[place] ?? child),
  );
  return entry('same', { before, after, moved }, children);
}

/** Among the children of `parent` that could stand where `other` does, the one most like it. */
function likestChild(
  parent: Subtree,
  other: Subtree,
  likeness: Likeness,
): { child?: Subtree; shared: number } {
  let best: { child?: Subtree; shared: number } = { shared: 0 };
  for (const child of parent.children) {
    // It cannot share more features than it has.
    if (child.node.type !== other.node.type || child.end - child.start <= best.shared) continue;
    const shared = likeness.shared(child, other);
    if (shared > best.shared) best = { child, shared };
  }
  return best;
}
