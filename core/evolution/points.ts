import { sum } from '../analysis/moments';
import { required } from '../errors';
import { type Node, sizeOf, slotIn, withChildren } from '../language/program/node';
import { printNode } from '../language/program/print';
import {
  type FunctionSpec,
  isBehaviourType,
  type Slot,
  type TypeName,
  UNTYPED,
} from '../language/vocabulary/vocabulary';
import type { Random } from '../random';
import type { Unit } from './task-set';

/** A node, with what its place asks of any that is to replace it. */
export interface Site {
  readonly node: Node;
  /** Its own, but `task` for an action that stands for one. */
  readonly type: TypeName;
  readonly unit: Unit | undefined;
}

/** A place in a tree. Trees share subtrees, so a node alone does not say where it is. */
export interface Point extends Site {
  readonly parent: Point | undefined;
  /** Among its parent's children. */
  readonly index: number;
}

export interface Points {
  readonly inner: Point[];
  readonly leaves: Point[];
  /** The locks, and the nodes above them. Replacing one would lose a lock, but it can be wrapped. */
  readonly held: Point[];
}

/** Whether a slot is a port of a control or a decorator, whose values depend on its children. */
export function isPort(slot: Slot, owner: FunctionSpec | undefined): boolean {
  return slot.named === true && owner?.role !== undefined;
}

/** Names, salts, ports, scripts and untyped vars stay as they are written. */
function isOpen({ node, parent, index }: Point): boolean {
  if (parent?.node.kind !== 'call') return true;
  const slot = required(slotIn(parent.node, index));
  const isFixed = slot.written !== undefined || isPort(slot, parent.node.fn);
  return !isFixed && node.type !== 'script' && node.type !== UNTYPED;
}

function pointBelow(parent: Point, index: number): Point {
  const node = required(parent.node.children[index]);
  const slot = slotIn(parent.node, index) ?? parent;
  const type = slot.type === 'task' && isBehaviourType(node.type) ? 'task' : node.type;
  return { node, type, unit: slot.unit, parent, index };
}

/**
 * The subtrees that evolution may work on. A branch that is switched off is one leaf. Given the
 * `template` that a tree came from, only what fills its holes counts.
 */
export function pointsOf(tree: Node, template?: Node, rootType: TypeName = 'action'): Points {
  const points: Points = { inner: [], leaves: [], held: [] };
  const visit = (point: Point): 'free' | 'held' => {
    const { node } = point;
    if (!isOpen(point)) return holdsLock(node) ? 'held' : 'free';
    const isLeaf = node.kind !== 'call' || node.children.length === 0;
    let held = isLeaf && holdsLock(node);
    for (let index = 0; !isLeaf && index < node.children.length; index++)
      if (visit(pointBelow(point, index)) === 'held') held = true;
    (held ? points.held : isLeaf ? points.leaves : points.inner).push(point);
    return held ? 'held' : 'free';
  };
  const type = tree.type === 'action' ? rootType : tree.type;
  const root = { node: tree, type, unit: undefined, parent: undefined, index: 0 };
  (template ? fillingsOf(root, template) : [root]).forEach(visit);
  return points;
}

/** The places where a template has holes that can run. */
function fillingsOf(point: Point, template: Node): Point[] {
  if (template.kind === 'hole') return [point];
  if (template.kind === 'off') return [];
  return template.children.flatMap((child, index) => fillingsOf(pointBelow(point, index), child));
}

export function holdsLock(node: Node): boolean {
  return node.kind === 'lock' || node.children.some(holdsLock);
}

/** The nodes that its locks hold. A lock that it repeats counts once. */
export function lockedSize(tree: Node): number {
  return sum([...locksIn(tree).values()].map(sizeOf));
}

/** Its outermost locks, by their text. */
export function locksIn(node: Node, found = new Map<string, Node>()): Map<string, Node> {
  if (node.kind === 'lock') return found.set(printNode(node), node);
  for (const child of node.children) locksIn(child, found);
  return found;
}

export function hasLiveHole(node: Node): boolean {
  return node.kind === 'hole' || (node.kind !== 'off' && node.children.some(hasLiveHole));
}

/** Koza's choice of node. There is none in a tree that is wholly locked. */
export function pickPoint(
  { inner, leaves }: Points,
  random: Random,
  innerShare: number,
): Point | undefined {
  const among = random.chance(innerShare) && inner.length > 0 ? inner : leaves;
  return among.length > 0 ? random.pick(among) : undefined;
}

/** The whole tree, with `subtree` at `point`. All that is off the path to it is shared. */
export function graft({ parent, index }: Point, subtree: Node): Node {
  if (!parent) return subtree;
  return graft(parent, withChildren(parent.node, parent.node.children.with(index, subtree)));
}
