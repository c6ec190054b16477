import { decimalsFor } from '../wording';
import { marginOfError, mean, NORMAL_95, type Sample, standardDeviation } from './moments';

/** A mean, with its 95% interval. */
export interface Interval {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

export type Range = readonly [least: number, greatest: number];

/**
 * A sample's mean, for values within `range` that seldom lie further than `reach` from it.
 *
 * Student's interval alone falls short where a few episodes differ much from the rest, so each side
 * is widened, if need be, for the skew that the sample shows and for outcomes that it has missed.
 */
export function meanWithin(sample: Sample, [least, greatest]: Range, reach = Infinity): Interval {
  const centre = mean(sample);
  if (sample.length < 2) {
    const bounded = (end: number, side: number): number =>
      Number.isFinite(end) ? end : centre + side * reach;
    return { mean: centre, low: bounded(least, -1), high: bounded(greatest, 1) };
  }
  const margin = marginOfError(sample);
  const lean = leanOf(sample, centre, margin);
  // An outcome with this chance is missing from one sample in twenty: the rule of three.
  const unseen = 1 - 0.05 ** (1 / sample.length);
  const extent = (towards: number, room: number): number => {
    const skewed = towards > 0 ? towards + Math.hypot(towards, margin) : margin;
    return Math.max(skewed, unseen * Math.min(room, reach));
  };
  return {
    mean: centre,
    low: Math.max(least, centre - extent(-lean, centre - least)),
    high: Math.min(greatest, centre + extent(lean, greatest - centre)),
  };
}

/**
 * How far a score interval's centre lies above the mean. In a skewed population the variance grows
 * with the mean, by the third moment over the second, as Wilson's interval has it for a share.
 */
function leanOf(sample: Sample, centre: number, margin: number): number {
  const deviation = standardDeviation(sample);
  if (deviation === 0) return 0;
  let skewness = 0;
  for (let at = 0; at < sample.length; at++)
    skewness += (((sample[at] ?? NaN) - centre) / deviation) ** 3;
  return (margin ** 2 * skewness) / sample.length / deviation / 2;
}

/** The longer side of an interval, for where it is written as a mean ± a margin. */
export function marginOf({ mean: centre, low, high }: Interval): number {
  return Math.max(centre - low, high - centre);
}

/** Such as `0.250 (95% interval 0.125 to 0.375)`. The three figures share their decimals. */
export function intervalText({ mean: centre, low, high }: Interval): string {
  const text = (value: number): string => value.toFixed(decimalsFor(centre, low, high));
  return `${text(centre)} (95% interval ${text(low)} to ${text(high)})`;
}

/** A share of some trials, from 0 to 1, with its 95% interval. */
export interface Proportion {
  readonly share: number;
  readonly low: number;
  readonly high: number;
}

/** Wilson's interval, which stays honest for few trials and for shares near 0 or 1. */
export function proportionOf(successes: number, trials: number, z = NORMAL_95): Proportion {
  const share = successes / trials;
  const pull = (z * z) / trials;
  const centre = (share + pull / 2) / (1 + pull);
  const margin = (z * Math.sqrt((share * (1 - share) + pull / 4) / trials)) / (1 + pull);
  return { share, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}
