import { call, type Node, numberLiteral, withChildren } from '../language/node';
import type { FunctionSpec, Slot, TypeName } from '../language/vocabulary';
import type { Random } from '../random';
import type { Palette } from './palette';

/** `full` reaches the depth wherever the types allow. `grow` may stop at any node. */
export type Method = 'full' | 'grow';

/** Enough that two `Chance`s seldom share a roll by accident. */
const SALTS = 1_000_000;

const SMALL_DEPTH = 4;
/** A number is mostly there to be compared with a threshold. */
const LITERAL_SHARE = 0.35;

/** What goes in a slot that takes no subtree, if this is one. */
export function fillWritten(palette: Palette, random: Random, { written }: Slot): Node | undefined {
  if (written === 'salt') return numberLiteral(random.below(SALTS));
  return written === 'var' ? random.pick(palette.vars) : undefined;
}

/**
 * A random tree of at most `depth` nodes from root to leaf. Where the allowed functions give a type
 * no tree so shallow, it is as shallow as they can make it.
 */
export function buildTree(
  palette: Palette,
  random: Random,
  type: TypeName,
  method: Method,
  depth: number,
): Node {
  const { leaves, inner } = palette.of(type, depth);
  const wantsLeaf =
    inner.length === 0 ||
    (method === 'grow' && random.below(leaves.length + inner.length) < leaves.length);
  if (wantsLeaf) return random.pick(leaves)(random);
  return callWith(palette, random, random.pick(inner), (slot) =>
    buildTree(palette, random, slot, method, depth - 1),
  );
}

/**
 * A few nodes that say one thing, such as an act and its target. A function of other types stands
 * for many such things, so it is likelier than a leaf, except among tests, whose leaves are the
 * questions that a world thought worth asking. One that joins several of its own type is rare.
 */
export function smallTree(
  palette: Palette,
  random: Random,
  type: TypeName,
  depth = SMALL_DEPTH,
): Node {
  const { leaves, inner } = palette.of(type, depth);
  if (type === 'number' && random.chance(LITERAL_SHARE)) return palette.number(random);
  const weights = inner.map(({ slots }) => {
    if (slots.every((slot) => slot.type !== type)) return type === 'condition' ? 0.8 : 2;
    return slots.length === 1 ? 2 : 0.4;
  });
  const fn = inner[random.weighted([...weights, leaves.length])];
  if (!fn) return random.pick(leaves)(random);
  return callWith(palette, random, fn, (slot) => smallTree(palette, random, slot, depth - 1));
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

function callWith(
  palette: Palette,
  random: Random,
  fn: FunctionSpec,
  build: (type: TypeName) => Node,
): Node {
  return call(
    fn,
    fn.slots.map((slot) => fillWritten(palette, random, slot) ?? build(slot.type)),
  );
}
