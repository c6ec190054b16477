import {
  type MatchRecord,
  type Pairing,
  type PairingResult,
  pairingsOf,
  type Ranking,
  rankingsOf,
  recordOf,
  rematchSeed,
} from '#core/analysis/round-robin';
import { required } from '#core/errors';
import type { Rival } from '#core/worlds/world';

import type { Pool } from './pool';
import { playTest, resultOf, type Test } from './test';

export interface RoundRobin {
  readonly results: readonly (Pairing & PairingResult)[];
  /** From the best. */
  readonly rankings: readonly Ranking[];
  /** The first of those, on fresh episodes. */
  readonly leader: { readonly name: string; readonly form: MatchRecord };
}

/** Plays each entrant against each other, and then the leader again. */
export async function playRoundRobin(
  pool: Pool,
  entrants: readonly Rival[],
  { scenario, episodes, seed }: Omit<Test, 'program'>,
  onProgress?: (done: number) => void,
): Promise<RoundRobin> {
  const pairings = pairingsOf(scenario, entrants);
  const all = episodes * (pairings.length + entrants.length - 1);
  let played = 0;
  const onPlayed = (count: number): void => onProgress?.((played += count) / all);
  const playAll = async (
    some: readonly Pairing[],
    from: number,
  ): Promise<RoundRobin['results']> => {
    const results: (Pairing & PairingResult)[] = [];
    for (const pairing of some) {
      const { program } = required(entrants[pairing.entrant]);
      const test = { program, scenario: pairing.scenario, episodes, seed: from };
      results.push({ ...pairing, ...resultOf(test, await playTest(pool, test, { onPlayed })) });
    }
    return results;
  };
  const results = await playAll(pairings, seed);
  const rankings = rankingsOf(
    scenario,
    entrants.map((_, place) => results.filter(({ entrant }) => entrant === place)),
  );
  const first = required(rankings[0]).entrant;
  const own = pairings.filter(({ entrant }) => entrant === first);
  const form = recordOf(scenario, await playAll(own, rematchSeed(seed)));
  return { results, rankings, leader: { name: required(entrants[first]).name, form } };
}
