import { standardDeviation } from '../../analysis/moments';
import { required } from '../../errors';
import type { EpisodeTable } from '../../worlds/world';
import type { Individual } from '../individual';

/*
 * Most children behave almost as their parents do. Left alone they fill the long rounds and the
 * list of leaders with one behaviour, and the search stalls.
 */

/** Two teams are twins when this share of their episodes go just the same. */
const TWIN_AGREEMENT = 0.6;
/** Or when no measure of theirs is further apart than this share of its spread in the population. */
const TWIN_GAP = 0.2;
/** Each is compared with at most this many others, which keeps the work linear. */
const MOST_COMPARED = 64;

/** Each episode's outcome, as a text that is the same only if the episode went the same. */
export function recordsOf({ turns, values }: EpisodeTable): string[] {
  // The values' own bits serve as its characters, since printing decimals is slow.
  const codes = new Uint16Array(values.buffer, values.byteOffset, values.byteLength / 2);
  const stride = codes.length / turns.length;
  return Array.from(turns, (count, at) => {
    const row = codes.subarray(at * stride, (at + 1) * stride);
    return `${count} ${String(Reflect.apply(String.fromCharCode, undefined, row))}`;
  });
}

export function playAlike(a: readonly string[], b: readonly string[]): boolean {
  let same = 0;
  for (let at = 0; at < a.length; at++) if (a[at] === b[at]) same++;
  return same >= TWIN_AGREEMENT * a.length;
}

/** Tells whether two slots of a generation have much the same mean measures. */
export function scoreAlike(individuals: readonly Individual[]): (a: number, b: number) => boolean {
  const columns = (individuals[0]?.measures ?? []).map((_, column) => {
    const values = individuals.map(({ measures }) => required(measures[column]));
    return { values, gap: TWIN_GAP * standardDeviation(values) };
  });
  return (a, b) =>
    columns.every(({ values, gap }) => Math.abs(required(values[a]) - required(values[b])) <= gap);
}

/** Those that are not the twin of one before them. */
export function firstOfTheirKind(
  order: readonly number[],
  areTwins: (a: number, b: number) => boolean,
): number[] {
  const kept: number[] = [];
  for (const slot of order) {
    if (!kept.slice(0, MOST_COMPARED).some((other) => areTwins(slot, other))) kept.push(slot);
  }
  return kept;
}
