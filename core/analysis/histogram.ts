import { required } from '../errors';

/** Several samples, counted in the same bins. */
export interface Histograms {
  /** One more than there are bins. A bin holds its lower edge, and the last its upper one too. */
  readonly edges: number[];
  /** For each sample, the share of its values in each bin. */
  readonly shares: number[][];
}

/** The least of 1, 2 and 5 times a power of ten that is at least `rough`. */
export function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10) * power;
}

/** In bins. Without it, 0.3 would fall below the edge at 3 × 0.1. */
const SLACK = 1e-9;

/** Bins of a round width, at most about `most` of them, over the values that occur. */
export function histogramsOf(samples: readonly (readonly number[])[], most = 40): Histograms {
  let [least, greatest] = [Infinity, -Infinity];
  for (const sample of samples) {
    for (const value of sample) {
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
    }
  }
  const isConstant = greatest - least <= SLACK;
  const width = roundStep((isConstant ? 1 : greatest - least) / most);
  // Alone, the bin of a constant would fill the chart, and look like an even spread.
  const margin = isConstant ? Math.floor(most / 4) : 0;
  const own = Math.floor(least / width + SLACK);
  const first = own - margin;
  const bins = Math.max(1, Math.ceil(greatest / width - SLACK) - own) + 2 * margin;
  return {
    edges: Array.from({ length: bins + 1 }, (_, bin) => (first + bin) * width),
    shares: samples.map((sample) => {
      const counts = Array.from({ length: bins }, () => 0);
      for (const value of sample) {
        const bin = Math.min(bins - 1, Math.floor(value / width + SLACK) - first);
        counts[bin] = required(counts[bin]) + 1;
      }
      return counts.map((count) => count / sample.length);
    }),
  };
}
