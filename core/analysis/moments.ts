import { required } from '../errors';

export type Sample = readonly number[] | Float64Array | Int32Array;

/** These loops count, since `for…of` over several kinds of list is ten times slower, and a sample can be long. */
export function sum(sample: Sample): number {
  let total = 0;
  for (let at = 0; at < sample.length; at++) total += sample[at] ?? NaN;
  return total;
}

export function mean(sample: Sample): number {
  return sum(sample) / sample.length;
}

/** The sample standard deviation, which is 0 for a single value. */
export function standardDeviation(sample: Sample): number {
  const centre = mean(sample);
  let squares = 0;
  for (let at = 0; at < sample.length; at++) squares += ((sample[at] ?? NaN) - centre) ** 2;
  return Math.sqrt(squares / Math.max(1, sample.length - 1));
}

/** The standard normal deviate that leaves 2.5% in each tail. */
export const NORMAL_95 = 1.959964;

/** Student's t for 1 to 4 degrees of freedom, where the series below is too coarse. */
const FIRST_T_95 = [12.7062, 4.3027, 3.1824, 2.7764];

/** The two-sided 95% point of Student's t, by the first terms of its Cornish-Fisher series. */
export function t95(freedom: number): number {
  if (freedom <= FIRST_T_95.length) return required(FIRST_T_95[freedom - 1]);
  return NORMAL_95 + 2.372272 / freedom + 2.822499 / freedom ** 2 + 2.55585 / freedom ** 3;
}

/** Half the width of Student's 95% interval for the mean. A single value says nothing of it. */
export function marginOfError(sample: Sample): number {
  if (sample.length < 2) return Infinity;
  return (t95(sample.length - 1) * standardDeviation(sample)) / Math.sqrt(sample.length);
}

/** A few episodes may all go one way, so the population's spread counts as this many more. */
const BORROWED_EPISODES = 6;

/** A fitness, as some episodes have shown it. */
export interface Estimate {
  readonly fitness: number;
  /** Of fitness, between episodes. */
  readonly deviation: number;
  readonly episodes: number;
}

/** The sum of its episodes' squared distances from their mean. */
export function squaresOf({ deviation, episodes }: Estimate): number {
  return deviation ** 2 * (episodes - 1);
}

/** The variance between one individual's episodes, pooled over a population. */
export function usualVarianceOf(estimates: readonly Estimate[]): number {
  const freedom = sum(estimates.map(({ episodes }) => episodes - 1));
  return sum(estimates.map(squaresOf)) / Math.max(1, freedom);
}

export function standardErrorOf(estimate: Estimate, usualVariance: number): number {
  const { episodes } = estimate;
  const squares = squaresOf(estimate) + BORROWED_EPISODES * usualVariance;
  return Math.sqrt(squares / (episodes - 1 + BORROWED_EPISODES) / episodes);
}
