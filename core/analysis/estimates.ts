import { sum } from './moments';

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
