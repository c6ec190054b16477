import { recentlyUsed } from '../collections';
import { required } from '../errors';
import { sum } from './moments';

export interface RankTest {
  /** Of all pairs with a value from each sample, how many have the first's greater. A tie is half. */
  readonly u: number;
  /** `u` as a share of the pairs: Vargha and Delaney's A. */
  readonly greater: number;
  /** Two-sided. */
  readonly p: number;
  readonly exact: boolean;
}

/** Counting takes time in the fourth power of the two samples' joint size. */
const MOST_EXACT = 60;

/** An experiment's many tests mostly have the same ranks, since ties are rare. */
const counted = new Map<string, Float64Array>();
const MOST_KEPT = 16;

/** The Mann–Whitney U test, of two samples that each have a value. It allows for ties. */
export function mannWhitney(a: readonly number[], b: readonly number[]): RankTest {
  const all = [...a, ...b];
  const sorted = all.toSorted((x, y) => x - y);
  // Ties share the mean of their ranks, which is whole once it is doubled.
  const doubled = all.map((value) => sorted.indexOf(value) + sorted.lastIndexOf(value) + 2);
  const observed = sum(doubled.slice(0, a.length));
  const u = (observed - a.length * (a.length + 1)) / 2;
  const exact = all.length <= MOST_EXACT;
  const p = (exact ? countedP : normalP)(doubled, a.length, observed);
  return { u, greater: u / (a.length * b.length), p: Math.min(1, p), exact };
}

/** Holm's correction, which keeps the chance of any false finding among several tests to that of one. */
export function holm(ps: readonly number[]): number[] {
  const rising = ps.toSorted((a, b) => a - b);
  const adjusted = new Map<number, number>();
  let greatest = 0;
  for (const [place, p] of rising.entries()) {
    greatest = Math.max(greatest, p * (ps.length - place));
    adjusted.set(p, Math.min(1, greatest));
  }
  return ps.map((p) => required(adjusted.get(p)));
}

/** For each total, how many sets of `size` of the ranks add up to it. */
function waysToSum(ranks: readonly number[], size: number): Float64Array {
  const sorted = ranks.toSorted((a, b) => a - b);
  return recentlyUsed(counted, `${size} of ${sorted.join()}`, MOST_KEPT, () =>
    countWays(sorted, size),
  );
}

/** `ranks` must be in rising order. */
function countWays(ranks: readonly number[], size: number): Float64Array {
  // least[k] is the total of the first k ranks.
  const least = [0];
  for (const rank of ranks) least.push(required(least.at(-1)) + rank);
  const totalOf = (from: number, to: number): number => required(least[to]) - required(least[from]);
  const row = totalOf(ranks.length - size, ranks.length) + 1;
  // At k * row + s is how many sets of k ranks add up to s.
  const ways = new Float64Array((size + 1) * row);
  ways[0] = 1;
  for (const [place, rank] of ranks.entries()) {
    // A smaller set could not be filled from the ranks that are left.
    const fewest = Math.max(0, size - (ranks.length - place));
    for (let k = Math.min(size - 1, place); k >= fewest; k--) {
      const [last, step] = [k * row + totalOf(place - k, place), row + rank];
      for (let at = k * row + totalOf(0, k); at <= last; at++)
        ways[at + step] = (ways[at + step] ?? 0) + (ways[at] ?? 0);
    }
  }
  return ways.slice(size * row);
}

/** Twice the smaller tail, among all the ways of drawing `size` of the ranks. */
function countedP(ranks: readonly number[], size: number, observed: number): number {
  const sums = waysToSum(ranks, size);
  return (
    (2 * Math.min(sum(sums.subarray(0, observed + 1)), sum(sums.subarray(observed)))) / sum(sums)
  );
}

/** The chance that U is at most `u`, below its mean, for samples without ties that differ only by chance. */
export function cumulativeU(m: number, n: number): (u: number) => number {
  if (m + n > MOST_EXACT) {
    const deviation = Math.sqrt((m * n * (m + n + 1)) / 12);
    return (u) => erfc(Math.max(0, (m * n) / 2 - u - 0.5) / deviation / Math.SQRT2) / 2;
  }
  const ranks = Array.from({ length: m + n }, (_, place) => place + 1);
  const ways = waysToSum(ranks, m).subarray((m * (m + 1)) / 2);
  const all = sum(ways);
  return (u) => sum(ways.subarray(0, u + 1)) / all;
}

/** The normal approximation, corrected for continuity. Ties lessen the ranks' variance. */
function normalP(ranks: readonly number[], size: number, observed: number): number {
  const n = ranks.length;
  const squares = sum(ranks.map((rank) => (rank - (n + 1)) ** 2));
  const deviation = Math.sqrt((squares * size * (n - size)) / (n * (n - 1)));
  const distance = Math.abs(observed - size * (n + 1)) - 1;
  return distance > 0 ? erfc(distance / deviation / Math.SQRT2) : 1;
}

const ERFC_TERMS = 80;

/** For x ≥ 0, to twelve digits however small it is: by its power series, or from 2 on, its continued fraction. */
function erfc(x: number): number {
  const density = Math.exp(-x * x) / Math.sqrt(Math.PI);
  let value = x;
  for (let k = ERFC_TERMS; k > 0; k--)
    value = x + (x < 2 ? (value * 2 * x * x) / (2 * k + 1) : k / 2 / value);
  return x < 2 ? 1 - 2 * density * value : density / value;
}
