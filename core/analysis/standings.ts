import { required } from '../errors';
import { costSign } from '../worlds/world';
import { type Estimate, NORMAL_95, standardErrorOf, t95, usualVarianceOf } from './moments';
import { type Objective, unseenReachOf } from './paired';

export interface Standing {
  /** Its place in its generation, from 1. */
  readonly rank: number;
  /** How far its fitness's 95% interval reaches either way. A single episode says nothing of it. */
  readonly margin: number | null;
}

/**
 * A search keeps only a mean and a deviation, which say nothing of skew. So this is the score
 * interval's longer side if all that the episodes missed lies at the far end of the range.
 */
function skewedMarginOf({ fitness, deviation, episodes }: Estimate, objective: Objective): number {
  const [least, greatest] = objective.fitnessRange;
  const room = Math.min(
    unseenReachOf(objective, episodes, [fitness - 2 * deviation, fitness + 2 * deviation]),
    Math.max(fitness - least, greatest - fitness),
  );
  if (room === 0) return 0;
  const weight = NORMAL_95 ** 2 / (episodes + NORMAL_95 ** 2);
  const lean = (weight * (room - deviation ** 2 / room)) / 2;
  return lean + Math.sqrt(lean ** 2 + weight * deviation ** 2);
}

/**
 * Ranks a generation by fitness made worse by its noise, so that a few lucky episodes do not pass
 * for skill. The slot that the search itself `chose` comes first.
 */
export function standingsOf(
  estimates: readonly Estimate[],
  objective: Objective,
  chosen: number,
): Standing[] {
  const usualVariance = usualVarianceOf(estimates);
  const sign = costSign(objective.better);

  const entries = estimates.map((estimate, slot) => {
    const { fitness, episodes } = estimate;
    const cost = sign * fitness;
    if (objective.hints?.ignoresSeed && usualVariance === 0)
      return { slot, cost, margin: 0, worst: cost, rank: 0 };
    if (episodes < 2) return { slot, cost, margin: null, worst: Number.MAX_VALUE, rank: 0 };
    const doubt = t95(episodes - 1) * standardErrorOf(estimate, usualVariance);
    const margin = Math.max(doubt, skewedMarginOf(estimate, objective));
    return { slot, cost, margin, worst: cost + doubt, rank: 0 };
  });
  const others = entries
    .filter(({ slot }) => slot !== chosen)
    .toSorted((a, b) => a.worst - b.worst || a.cost - b.cost);
  [required(entries[chosen]), ...others].forEach((entry, place) => (entry.rank = place + 1));
  return entries.map(({ rank, margin }) => ({ rank, margin }));
}
