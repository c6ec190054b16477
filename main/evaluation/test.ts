import { assertEpisodes, assertSeed, episodeSeeds } from '#core/analysis/episodes';
import { required } from '#core/errors';
import type { Program } from '#core/language/program/program';
import type { Profile } from '#core/tracing/profile';
import type { EpisodeTable, Scenario } from '#core/worlds/world';

import type { PlayOptions, Pool } from './pool';

export interface Test {
  readonly program: Program;
  readonly scenario: Scenario;
  readonly episodes: number;
  readonly seed: number;
}

export interface Played {
  readonly table: EpisodeTable;
  readonly seeds: Uint32Array;
}

export function assertTestable({ episodes, seed }: Test): void {
  assertEpisodes(episodes);
  assertSeed(seed);
}

export function seedsOf(test: Test): Uint32Array {
  assertTestable(test);
  return episodeSeeds(test.seed, test.episodes);
}

/** Plays one team's episodes for somebody who is waiting, so ahead of any evolution. */
export async function playTest(
  pool: Pool,
  test: Test,
  options: Omit<PlayOptions, 'urgent'> = {},
): Promise<Played> {
  const { program, scenario } = test;
  const seeds = seedsOf(test);
  const [table] = await pool.play(scenario, [{ program, seeds }], { ...options, urgent: true });
  return { table: required(table), seeds };
}

export function profileTest(pool: Pool, test: Test, signal?: AbortSignal): Promise<Profile> {
  return pool.profile(
    test.scenario,
    { program: test.program, seeds: seedsOf(test) },
    { signal, urgent: true },
  );
}
