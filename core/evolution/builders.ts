import { call, type Node, numberLiteral } from '../language/node';
import type { Slot, TypeName } from '../language/vocabulary';
import type { Random } from '../random';
import type { Palette } from './palette';

/** `full` reaches the depth wherever the types allow. `grow` may stop at any node. */
export type Method = 'full' | 'grow';

/** Enough that two `Chance`s seldom share a roll by accident. */
const SALTS = 1_000_000;

/** A random tree of at most `depth` nodes from root to leaf. */
export function buildTree(
  palette: Palette,
  random: Random,
  type: TypeName,
  method: Method,
  depth: number,
): Node {
  const { leaves, inner } = palette.of(type);
  const wantsLeaf =
    depth <= 1 ||
    inner.length === 0 ||
    (method === 'grow' && random.below(leaves.length + inner.length) < leaves.length);
  if (wantsLeaf) return random.pick(leaves)(random);

  const fill = (slot: Slot): Node => {
    if (slot.written === 'salt') return numberLiteral(random.below(SALTS));
    if (slot.written === 'var') return random.pick(palette.vars);
    return buildTree(palette, random, slot.type, method, depth - 1);
  };
  const fn = random.pick(inner);
  return call(fn, fn.slots.map(fill));
}
