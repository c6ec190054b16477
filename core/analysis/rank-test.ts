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
  const scaled = rising.map((p, place) => p * (ps.length - place));
  return ps.map((p) => Math.min(1, Math.max(...scaled.slice(0, rising.indexOf(p) + 1))));
}

/** Twice the smaller tail, among all the ways of drawing `size` of the ranks. */
function countedP(ranks: readonly number[], size: number, observed: number): number {
  const total = sum(ranks);
  // ways[k][s] is how many sets of k ranks add up to s.
  const ways = Array.from({ length: size + 1 }, () => new Float64Array(total + 1));
  required(ways[0])[0] = 1;
  for (const rank of ranks) {
    for (let count = size; count > 0; count--) {
      const [fewer, these] = [required(ways[count - 1]), required(ways[count])];
      for (let s = rank; s <= total; s++) these[s] = (these[s] ?? 0) + (fewer[s - rank] ?? 0);
    }
  }
  const sums = required(ways[size]);
  return (2 * Math.min(sum(sums.slice(0, observed + 1)), sum(sums.slice(observed)))) / sum(sums);
}

/** The normal approximation, corrected for continuity. Ties lessen the ranks' variance. */
function normalP(ranks: readonly number[], size: number, observed: number): number {
  const n = ranks.length;
  const squares = sum(ranks.map((rank) => (rank - (n + 1)) ** 2));
  const deviation = Math.sqrt((squares * size * (n - size)) / (n * (n - 1)));
  const distance = Math.abs(observed - size * (n + 1)) - 1;
  return distance > 0 ? erfc(distance / deviation / Math.SQRT2) : 1;
}

/** For x ≥ 0, within 1.5e-7: formula 7.1.26 of Abramowitz and Stegun. */
function erfc(x: number): number {
  const t = 1 / (1 + 0.3275911 * x);
  const terms = [1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592];
  return terms.reduce((total, term) => (total + term) * t, 0) * Math.exp(-x * x);
}
