import { call, type Node, numberLiteral, withChildren } from '../language/program/node';
import type { FunctionSpec, Slot, TypeName } from '../language/vocabulary/vocabulary';
import type { Random } from '../random';
import type { PrimitiveSet } from './primitive-set';

/** `full` reaches the depth wherever the types allow. `grow` may stop at any node. */
export type Method = 'full' | 'grow';

/** Enough that two `Chance`s seldom share a roll by accident. */
const SALTS = 1_000_000;

/** What goes in a slot that takes no subtree, if this is one. */
export function fillWritten(
  primitives: PrimitiveSet,
  random: Random,
  { written }: Slot,
): Node | undefined {
  if (written === 'salt') return numberLiteral(random.below(SALTS));
  return written === 'var' ? random.pick(primitives.vars) : undefined;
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

/** The template with each hole that can run filled. */
export function fillHoles(template: Node, fill: (type: TypeName) => Node): Node {
  if (template.kind === 'hole') return fill(template.type);
  if (template.kind === 'off') return template;
  return withChildren(
    template,
    template.children.map((child) => fillHoles(child, fill)),
  );
}

export function callWith(
  primitives: PrimitiveSet,
  random: Random,
  fn: FunctionSpec,
  build: (type: TypeName) => Node,
): Node {
  return call(
    fn,
    fn.slots.map((slot) => fillWritten(primitives, random, slot) ?? build(slot.type)),
  );
}
