import { call, type Node, numberLiteral } from '../../language/program/node';
import { BUILTINS } from '../../language/vocabulary/builtins';
import type { FunctionSpec, TypeName } from '../../language/vocabulary/vocabulary';
import type { Random } from '../../random';
import { callWith } from '../builders';
import { type PrimitiveSet, roundLiteral } from '../primitive-set';

const SMALL_DEPTH = 4;
/** Drawn evenly from the functions, hardly one test in a thousand would compare a reading with a number. */
const THRESHOLD_SHARE = 0.4;
/** Some readings run far past the range that literals are drawn from. */
const WIDE_SHARE = 0.2;
const WIDENING = 5;
/** A test of something missing fails its whole branch, so readings are mostly of what is always there. */
const SURE_SHARE = 0.75;
const SURE_TRIES = 10;

/** A few nodes that say one thing, such as an act and its target. */
export function smallTree(
  primitives: PrimitiveSet,
  random: Random,
  type: TypeName,
  depth = SMALL_DEPTH,
): Node {
  const isThreshold = type === 'condition' && depth > 1 && random.chance(THRESHOLD_SHARE);
  const test = isThreshold ? threshold(primitives, random) : undefined;
  if (test) return test;
  const { leaves, inner } = primitives.of(type, depth);
  const fn = inner[random.weighted([...inner.map(weightOf), leaves.length])];
  if (!fn) return random.pick(leaves)(random);
  return callWith(primitives, random, fn, (slot) => smallTree(primitives, random, slot, depth - 1));
}

/**
 * Against 1 for each leaf. A function of other types stands for many things, so it is likelier, except
 * among tests, whose leaves are the questions that a world thought worth asking.
 */
function weightOf({ type, slots }: FunctionSpec): number {
  if (slots.every((slot) => slot.type !== type)) return type === 'condition' ? 0.4 : 2;
  return slots.length === 1 ? 2 : 0.4;
}

/** Whether a reading is above or below a number, if the allowed functions can ask that. */
function threshold(primitives: PrimitiveSet, random: Random): Node | undefined {
  const greater = primitives.find(BUILTINS.Greater.name);
  const { leaves, inner } = primitives.of('number');
  const gauges = inner.filter(({ slots }) => slots.every(({ type }) => type !== 'number'));
  if (!greater) return undefined;
  const gauge = gauges[random.weighted([...gauges.map(weightOf), leaves.length / 4])];
  const reading = gauge
    ? callWith(primitives, random, gauge, (type) => argument(primitives, random, type))
    : random.pick(leaves)(random);
  const scale = random.chance(WIDE_SHARE) ? WIDENING : 1;
  const limit = numberLiteral(roundLiteral(scale * primitives.drawNumber(random)));
  return call(greater, random.chance(0.5) ? [limit, reading] : [reading, limit]);
}

function argument(primitives: PrimitiveSet, random: Random, type: TypeName): Node {
  let node = smallTree(primitives, random, type, 2);
  for (
    let tries = random.chance(SURE_SHARE) ? SURE_TRIES : 0;
    tries > 0 && mayBeMissing(node);
    tries--
  ) {
    node = smallTree(primitives, random, type, 2);
  }
  return node;
}

function mayBeMissing(node: Node): boolean {
  return (
    (node.kind === 'call' && node.fn.canBeMissing === true) || node.children.some(mayBeMissing)
  );
}
