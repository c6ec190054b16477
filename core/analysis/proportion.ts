import { NORMAL_95 } from './moments';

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
