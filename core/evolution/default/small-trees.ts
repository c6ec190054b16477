import { call, type Node, numberLiteral } from '../../language/program/node';
import { BUILTINS, builtinOf } from '../../language/vocabulary/builtins';
import type { FunctionSpec, TypeName } from '../../language/vocabulary/vocabulary';
import type { Random } from '../../random';
import { callWith } from '../builders';
import { type PrimitiveSet, roundLiteral } from '../primitive-set';
import { drawAt } from '../scales';

const SMALL_DEPTH = 4;
const ARGUMENT_DEPTH = 2;
/** Drawn evenly from the functions, hardly one test in a thousand would compare a reading with a number. */
const THRESHOLD_SHARE = 0.4;
/** Some readings run far past the range that literals are drawn from. */
const WIDE_SHARE = 0.2;
const WIDENING = 5;
/** A test of something missing fails its whole branch, so readings are mostly of what is always there. */
const SURE_SHARE = 0.75;
const SURE_TRIES = 10;
/** Of the other tests. Taking turns at random between two actions often does what neither does alone. */
const CHANCE_SHARE = 0.2;
/** The least percentage of a new `Chance`, and 100 less its greatest. */
const LEAST_PERCENT = 5;
/** Good trees are mostly short rules, and a compound that is drawn whole is seldom one. */
const COMPOUND_WEIGHT = 0.2;

/** A few nodes, such as an action and its target. */
export function smallTree(
  primitives: PrimitiveSet,
  random: Random,
  type: TypeName,
  depth = SMALL_DEPTH,
): Node {
  const own = primitives.scales && depth > 1 ? ownTree(primitives, random, type, depth) : undefined;
  if (own) return own;
  const test = type === 'condition' && depth > 1 ? usualTest(primitives, random) : undefined;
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
  if (slots.every((slot) => slot.type !== type)) return type === 'condition' ? COMPOUND_WEIGHT : 2;
  return slots.length === 1 ? 2 : COMPOUND_WEIGHT;
}

/** Now and then, one of the two kinds of test that need a fitting number. */
function usualTest(primitives: PrimitiveSet, random: Random): Node | undefined {
  const test = random.chance(THRESHOLD_SHARE) ? threshold(primitives, random) : undefined;
  if (test || !primitives.has(BUILTINS.Chance) || !random.chance(CHANCE_SHARE)) return test;
  const percent = (): Node => numberLiteral(LEAST_PERCENT + random.below(101 - 2 * LEAST_PERCENT));
  return callWith(primitives, random, BUILTINS.Chance, percent);
}

/** Whether a reading is above or below a number, if the allowed functions can ask that. */
export function threshold(primitives: PrimitiveSet, random: Random): Node | undefined {
  const { leaves, inner } = primitives.of('number');
  const gauges = inner.filter(({ slots }) => slots.every(({ type }) => type !== 'number'));
  if (!primitives.has(BUILTINS.Greater)) return undefined;
  const gauge = gauges[random.weighted([...gauges.map(weightOf), leaves.length / 4])];
  const reading = gauge
    ? callWith(primitives, random, gauge, (type) => argument(primitives, random, type))
    : random.pick(leaves)(random);
  const scale = random.chance(WIDE_SHARE) ? WIDENING : 1;
  const { scales } = primitives;
  const limit = scales
    ? drawAt(scales.of(reading), random)
    : roundLiteral(scale * primitives.drawNumber(random));
  return comparison(reading, limit, random);
}

function comparison(reading: Node, value: number, random: Random): Node {
  const limit = numberLiteral(value);
  return call(BUILTINS.Greater, random.chance(0.5) ? [limit, reading] : [reading, limit]);
}

function argument(
  primitives: PrimitiveSet,
  random: Random,
  type: TypeName,
  depth = ARGUMENT_DEPTH,
): Node {
  let node = smallTree(primitives, random, type, depth);
  for (
    let tries = random.chance(SURE_SHARE) ? SURE_TRIES : 0;
    tries > 0 && mayBeMissing(node);
    tries--
  ) {
    node = smallTree(primitives, random, type, depth);
  }
  return node;
}

function mayBeMissing(node: Node): boolean {
  return (
    (node.kind === 'call' && node.fn.canBeMissing === true) || node.children.some(mayBeMissing)
  );
}

/** How often a user's world is asked something in any way that the functions allow, and not as below. */
const ANY_SHARE = 0.1;
const JOINED_SHARE = 0.15;
/** A weighted sum of readings is a classic controller, and one sum or difference is a start. */
const PAIRED_SHARE = 0.2;
const LITERAL_SHARE = 0.5;

type Maker = () => Node;

/** A maker for each way in which a user's world, or a run's var or define, gives a type. */
function sourcesOf(
  primitives: PrimitiveSet,
  random: Random,
  type: TypeName,
  depth: number,
): Maker[] {
  const isOwn = (fn: FunctionSpec): boolean => !builtinOf(fn);
  const leaves = primitives.namedLeaves.filter(
    (leaf) => leaf.type === type && (leaf.kind !== 'call' || isOwn(leaf.fn)),
  );
  const build = (slot: TypeName): Node => argument(primitives, random, slot, depth - 1);
  return [
    ...leaves.map((leaf) => () => leaf),
    ...primitives
      .of(type, depth)
      .inner.filter(isOwn)
      .map((fn) => () => callWith(primitives, random, fn, build)),
  ];
}

/**
 * A test or a number for a user's world. Such a vocabulary is small, and the built-in functions would
 * crowd it out, so each of its conditions and readings gets an equal chance.
 */
function ownTree(
  primitives: PrimitiveSet,
  random: Random,
  type: TypeName,
  depth: number,
): Node | undefined {
  if ((type !== 'condition' && type !== 'number') || random.chance(ANY_SHARE)) return undefined;
  const readings = sourcesOf(primitives, random, 'number', Math.min(depth, ARGUMENT_DEPTH + 1));
  if (type === 'number') {
    const isLiteral = readings.length === 0 || random.chance(LITERAL_SHARE);
    return isLiteral ? numberLiteral(primitives.drawNumber(random)) : random.pick(readings)();
  }
  const compared = (reading: Maker) => (): Node => {
    const pairing = random.pick([BUILTINS.Add, BUILTINS.Subtract]);
    const isPaired = readings.length > 1 && primitives.has(pairing) && random.chance(PAIRED_SHARE);
    const value = isPaired ? call(pairing, [reading(), random.pick(readings)()]) : reading();
    return comparison(value, drawAt(primitives.scales?.of(value), random), random);
  };
  const tests = [
    ...sourcesOf(primitives, random, 'condition', Math.min(depth, ARGUMENT_DEPTH + 1)),
    ...(primitives.has(BUILTINS.Greater) ? readings.map(compared) : []),
  ];
  if (tests.length === 0) return undefined;
  const joining = random.pick([BUILTINS.And, BUILTINS.Or]);
  const isJoined = depth > 2 && primitives.has(joining) && random.chance(JOINED_SHARE);
  return isJoined
    ? call(joining, [random.pick(tests)(), random.pick(tests)()])
    : random.pick(tests)();
}
