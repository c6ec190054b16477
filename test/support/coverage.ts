import { mean } from '#core/analysis/moments';
import { Random } from '#core/random';

interface Bounds {
  readonly low: number | null;
  readonly high: number | null;
}

/** By Box and Muller's method. */
export function normal(random: Random): number {
  return (
    Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction())
  );
}

/** The share of simulated intervals that hold the truth, and their mean width. */
export function coverageOf(truth: number, trials: number, simulate: (random: Random) => Bounds) {
  const random = new Random(1);
  const intervals = Array.from({ length: trials }, () => simulate(random));
  return {
    coverage: mean(intervals.map(({ low, high }) => Number(low! <= truth && truth <= high!))),
    width: mean(intervals.map(({ low, high }) => high! - low!)),
  };
}

/** The least coverage that a true 95% is likely to show in so many trials: three standard errors below. */
export function leastCoverage(trials: number): number {
  return 0.95 - 3 * Math.sqrt((0.95 * 0.05) / trials);
}
