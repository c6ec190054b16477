import { call, type Node, numberLiteral, slotIn, withChildren } from '../language/program/node';
import { typedAs } from '../language/vocabulary/variants';
import {
  ANY_TYPE,
  type FunctionSpec,
  type Slot,
  type TypeName,
  UNTYPED,
} from '../language/vocabulary/vocabulary';
import type { Random } from '../random';
import type { PrimitiveSet } from './primitive-set';

/** `full` reaches the depth wherever the types allow. `grow` may stop at any node. */
export type Method = 'full' | 'grow';

/** Enough that two `Chance`s seldom share a roll by accident. */
const SALTS = 1_000_000;

/** How often the first child of a new control is a condition. */
const GUARD_SHARE = 0.4;

/** What goes in a slot. `build` makes it, unless it is a name, a salt, a time or a count. */
export function fillSlot(
  primitives: PrimitiveSet,
  random: Random,
  { type, written, unit }: Omit<Slot, 'label'>,
  build: (type: TypeName) => Node,
): Node {
  if (written === 'salt') return numberLiteral(random.below(SALTS));
  if (written === 'var') return random.pick(primitives.varsOf(type));
  return unit ? numberLiteral(primitives.amounts.draw(unit, random)) : build(type);
}

/** A slot of a function, as it is to be filled this time. */
export function drawSlot(random: Random, slot: Slot, owner: FunctionSpec | undefined): Slot {
  const canGuard =
    owner?.role === 'control' && slot === owner.slots.find(({ type }) => type === 'task');
  return canGuard && random.chance(GUARD_SHARE) ? { ...slot, type: 'condition' } : slot;
}

/**
 * A random tree of at most `depth` nodes from root to leaf. Where the allowed functions give a type
 * no tree so shallow, it is as shallow as they can make it.
 */
export function buildTree(
  primitives: PrimitiveSet,
  random: Random,
  type: TypeName,
  method: Method,
  depth: number,
): Node {
  const { leaves, inner } = primitives.of(type, depth);
  const wantsLeaf =
    inner.length === 0 ||
    (method === 'grow' && random.below(leaves.length + inner.length) < leaves.length);
  if (wantsLeaf) return random.pick(leaves)(random);
  return callWith(primitives, random, random.pick(inner), (slot) =>
    buildTree(primitives, random, slot, method, depth - 1),
  );
}

/** A random tree that is a task, and not just an action that could stand for one. */
export function buildTask(
  primitives: PrimitiveSet,
  random: Random,
  method: Method,
  depth: number,
): Node {
  const inner = primitives.of('task', depth).inner.filter(({ type }) => type === 'task');
  if (inner.length === 0) return buildTree(primitives, random, 'task', method, depth);
  return callWith(primitives, random, random.pick(inner), (type) =>
    buildTree(primitives, random, type, method, depth - 1),
  );
}

/** The template with each hole that can run filled. A hole that is a whole tree has no `owner`. */
export function fillHoles(
  template: Node,
  rootType: TypeName,
  fill: (slot: Slot, owner: FunctionSpec | undefined) => Node,
): Node {
  const visit = (node: Node, slot: Slot, owner?: FunctionSpec): Node => {
    if (node.kind === 'off') return node;
    if (node.kind === 'hole') {
      // One that was an argument of a define may be narrower than the slot that it has come to.
      const isNarrower = owner && node.type !== slot.type && node.type !== ANY_TYPE;
      return fill(isNarrower ? { ...slot, type: node.type } : slot, owner);
    }
    const fn = node.kind === 'call' ? node.fn : owner;
    return withChildren(
      node,
      node.children.map((child, index) => visit(child, slotIn(node, index) ?? slot, fn)),
    );
  };
  return visit(template, { label: 'root', type: rootType });
}

export function callWith(
  primitives: PrimitiveSet,
  random: Random,
  listed: FunctionSpec,
  build: (type: TypeName) => Node,
): Node {
  // A Set can store to any var, and then takes that var's type.
  const isTyping = listed.generic && listed.slots[0]?.written === 'var';
  const target = isTyping ? random.pick(primitives.varsOf(UNTYPED)) : undefined;
  const fn = target ? typedAs(listed, target.type) : listed;
  const children = fn.slots.map((slot, index) =>
    target && index === 0
      ? target
      : fillSlot(primitives, random, drawSlot(random, slot, fn), build),
  );
  const node = call(fn, children);
  return primitives.scales?.fitted(node, random) ?? node;
}
