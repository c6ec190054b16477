import { required } from '../errors';
import { type Node, numberLiteral, slotIn, withChildren } from '../language/program/node';
import { builtinOf } from '../language/vocabulary/builtins';
import type { Random } from '../random';
import type { Scale, SearchHints } from '../worlds/world';
import type { Point } from './points';

/*
 * One reading of a user's world may stay within 0.07 of zero while another runs to thousands. So each
 * literal is drawn, nudged and rounded at the scale of what it is compared with, or of its slot.
 * All this is plain arithmetic, since powers and logarithms may round otherwise on another machine.
 */

const PERCENT: Scale = { least: 0, greatest: 100, isWhole: true };

/** One of these is drawn for each number of which nothing is known. */
const GUESSES: readonly Scale[] = [
  { least: -1, greatest: 1, isWhole: false },
  { least: -10, greatest: 10, isWhole: false },
  { least: 0, greatest: 100, isWhole: false },
];

/** Where a range spans zero, the sign is often all that matters, and small values are the next best. */
const ZERO_SHARE = 0.3;
const SMALL_SHARE = 0.5;
/** A test matters most where agents spend their time, though good ones go where the survey's did not. */
const SEEN_SHARE = 0.5;
/** A range has at least this many steps for a new number, and for a nudged one. */
const [COARSE_STEPS, FINE_STEPS] = [20, 200];
/** A nudge is of up to a quarter of the range, halved up to this many times. */
const MOST_HALVINGS = 6;

const isArithmetic = (node: Node): boolean =>
  node.kind === 'call' &&
  node.children.length > 0 &&
  node.type === 'number' &&
  !!builtinOf(node.fn);

const isNumber = (node: Node): node is Node & { kind: 'literal' } =>
  node.kind === 'literal' && node.type === 'number';

const widthOf = ({ least, greatest }: Scale): number => greatest - least;

/** The numbers that are worth writing at each place of a tree. */
export class Scales {
  constructor(private readonly hints: SearchHints) {}

  /** That of a number's value, if it reads anything. */
  of(node: Node): Scale | undefined {
    if (node.kind !== 'call') return undefined;
    const builtin = builtinOf(node.fn);
    if (builtin === 'Turn') return { least: 0, greatest: this.hints.turns, isWhole: true };
    if (!builtin) return this.hints.readings.get(node.fn.name);
    const [a, b] = node.children.map((child) => this.of(child));
    if (!a || !b) return a ?? b;
    const [least, greatest] = builtin === 'Add' ? [b.least, b.greatest] : [-b.greatest, -b.least];
    return {
      least: a.least + least,
      greatest: a.greatest + greatest,
      isWhole: a.isWhole && b.isWhole,
    };
  }

  /** That of the literals in one of a node's children. */
  below(node: Node, index: number): Scale | undefined {
    if (node.kind !== 'call') return undefined;
    const builtin = builtinOf(node.fn);
    if (builtin === 'Chance') return PERCENT;
    const range = slotIn(node, index)?.usualRange;
    if (range) return { least: range[0], greatest: range[1], isWhole: false };
    const other = builtin && node.children[1 - index];
    return other && other.type === 'number' ? this.of(other) : undefined;
  }

  at({ parent, index }: Point): Scale | undefined {
    if (!parent) return undefined;
    return (
      this.below(parent.node, index) ?? (isArithmetic(parent.node) ? this.at(parent) : undefined)
    );
  }

  /** A new call, with the literals among its children drawn for their places. */
  fitted(node: Node, random: Random): Node {
    const children = node.children.map((child, index) => {
      const slot = slotIn(node, index);
      const scale = isNumber(child) && !slot?.written && !slot?.unit && this.below(node, index);
      return scale ? numberLiteral(drawAt(scale, random)) : child;
    });
    return withChildren(node, children);
  }
}

export function drawAt(given: Scale | undefined, random: Random): number {
  const scale = given ?? random.pick(GUESSES);
  const spansZero = scale.least < 0 && scale.greatest > 0;
  if (spansZero && random.chance(ZERO_SHARE)) return 0;
  const { quantiles } = scale;
  if (quantiles && random.chance(SEEN_SHARE)) {
    const part = random.below(quantiles.length - 1);
    const [low, high] = [required(quantiles[part]), required(quantiles[part + 1])];
    return roundedAt(scale, low + random.fraction() * (high - low), FINE_STEPS);
  }
  const value = scale.least + random.fraction() * widthOf(scale);
  const share = spansZero && random.chance(SMALL_SHARE) ? random.fraction() * random.fraction() : 1;
  return roundedAt(scale, share * value, share < 1 ? FINE_STEPS : COARSE_STEPS);
}

/** It may leave the range, which promises nothing. */
export function nudgedAt(given: Scale | undefined, value: number, random: Random): number {
  const reach = 2 * Math.abs(value) || 1;
  const scale = given ?? { least: -reach, greatest: reach, isWhole: false };
  const most = widthOf(scale) / (4 << random.below(MOST_HALVINGS + 1));
  const change = Math.max(scale.isWhole ? 1 : 0, most * random.fraction());
  return roundedAt(scale, random.chance(0.5) ? value + change : value - change, FINE_STEPS);
}

/** To the greatest power of ten that gives the range so many steps. */
export function roundedAt(scale: Scale, value: number, steps: number): number {
  const exponent = Number((widthOf(scale) / steps).toExponential().split('e')[1]);
  const step = Number(`1e${scale.isWhole ? Math.max(0, exponent) : exponent}`);
  return tidied(Math.round(value / step) * step);
}

/** Without the error of binary fractions, as in 0.30000000000000004, and without a sign on zero. */
function tidied(value: number): number {
  return Number(value.toPrecision(12)) + 0;
}

/** For a tree whose sums the simplifier has worked out. What is locked or switched off stays as it is. */
export function withTidyNumbers(node: Node): Node {
  if (isNumber(node))
    return tidied(node.value) === node.value ? node : numberLiteral(tidied(node.value));
  return node.kind === 'call' ? withChildren(node, node.children.map(withTidyNumbers)) : node;
}
