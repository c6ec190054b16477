import { assertWhole, episodeSeeds, GREATEST_SEED, MOST_EPISODES } from '#core/analysis/episodes';
import { required } from '#core/errors';
import type { Program } from '#core/language/program';
import type { EpisodeTable, Scenario } from '#core/worlds/world';

import type { PlayOptions, Pool } from './pool';

export interface Test {
  readonly program: Program;
  readonly scenario: Scenario;
  readonly episodes: number;
  readonly seed: number;
}

/** Plays one team's episodes for somebody who is waiting, so ahead of any evolution. */
export async function playTest(
  pool: Pool,
  { program, scenario, episodes, seed }: Test,
  options: Omit<PlayOptions, 'urgent'> = {},
): Promise<{ table: EpisodeTable; seeds: Uint32Array }> {
  assertWhole('The number of episodes', episodes, 1, MOST_EPISODES);
  assertWhole('The seed', seed, 0, GREATEST_SEED);
  const seeds = episodeSeeds(seed, episodes);
  const [table] = await pool.play(scenario, [{ program, seeds }], { ...options, urgent: true });
  return { table: required(table), seeds };
}
