import { required } from '../errors';
import { costSign } from '../worlds/world';
import { type Estimate, standardErrorOf, usualVarianceOf } from './estimates';
import { t95 } from './moments';

export interface Standing {
  /** Its place in its generation, from 1. */
  readonly rank: number;
  /** Half the width of its fitness's 95% interval. A single episode says nothing of it. */
  readonly margin: number | null;
}

/**
 * Ranks a generation by the worse end of each interval, so that a few lucky episodes do not pass
 * for skill. The slot that the search itself `chose` comes first.
 */
export function standingsOf(
  estimates: readonly Estimate[],
  better: 'lower' | 'higher',
  chosen: number,
): Standing[] {
  const usualVariance = usualVarianceOf(estimates);
  const sign = costSign(better);

  const entries = estimates.map((estimate, slot) => {
    const { fitness, episodes } = estimate;
    const cost = sign * fitness;
    if (episodes < 2) return { slot, cost, margin: null, worst: Number.MAX_VALUE, rank: 0 };
    const margin = t95(episodes - 1) * standardErrorOf(estimate, usualVariance);
    return { slot, cost, margin, worst: cost + margin, rank: 0 };
  });
  const others = entries
    .filter(({ slot }) => slot !== chosen)
    .toSorted((a, b) => a.worst - b.worst || a.cost - b.cost);
  [required(entries[chosen]), ...others].forEach((entry, place) => (entry.rank = place + 1));
  return entries.map(({ rank, margin }) => ({ rank, margin }));
}
