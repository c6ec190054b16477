import { required } from '../errors';
import { quantileOf } from './curves';
import { cumulativeU } from './rank-test';

/** A median, with an interval that assumes nothing of the distribution. */
export interface MedianInterval {
  readonly median: number;
  readonly low: number;
  readonly high: number;
  /**
   * The chance that such an interval holds the true median. It is the least that reaches 95%, or in a
   * sample too small for that, that of the whole range.
   */
  readonly confidence: number;
}

export const CONFIDENCE = 0.95;

/** The interval that inverts the sign test. It reaches 95% from six values on. */
export function medianOf(sample: readonly number[]): MedianInterval {
  const n = sample.length;
  let [chance, total] = [0.5 ** n, 0];
  const binomial = sample.map((_, k) => {
    total += chance;
    chance *= (n - k) / (k + 1);
    return total;
  });
  return trimmed(sample, (k) => binomial[k] ?? 1);
}

/**
 * Hodges and Lehmann's estimate of how far `a` lies above `b`, which is the median of all their
 * differences, with the interval that inverts the Mann–Whitney test. Ties only make it safer.
 */
export function shiftOf(a: readonly number[], b: readonly number[]): MedianInterval {
  const differences: number[] = [];
  for (const x of a) for (const y of b) differences.push(x - y);
  return trimmed(differences, cumulativeU(a.length, b.length));
}

/** `tail(k)` is the chance that the true median lies below all but the least `k` of the values. */
function trimmed(values: readonly number[], tail: (k: number) => number): MedianInterval {
  const sorted = new Float64Array(values).toSorted();
  // By bisection, since a large experiment has thousands of these.
  let [cut, tooMany] = [0, Math.ceil(sorted.length / 2)];
  while (tooMany - cut > 1) {
    const middle = Math.floor((cut + tooMany) / 2);
    if (2 * tail(middle) <= 1 - CONFIDENCE) cut = middle;
    else tooMany = middle;
  }
  return {
    median: quantileOf(sorted, 0.5),
    low: required(sorted[cut]),
    high: required(sorted.at(-1 - cut)),
    confidence: 1 - 2 * tail(cut),
  };
}
