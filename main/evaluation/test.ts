import {
  assertEpisodes,
  assertSeed,
  assertTeamSize,
  type EpisodeResult,
  episodeSeeds,
  listEpisodes,
} from '#core/analysis/episodes';
import { summarise, type Summary } from '#core/analysis/summary';
import { required } from '#core/errors';
import { runnable, type TreeDocument } from '#core/language/checking/document';
import { forTeamOf, type Program } from '#core/language/program/program';
import type { Profile } from '#core/tracing/profile';
import { type EpisodeTable, type Scenario, usualEpisodesOf } from '#core/worlds/world';

import type { PlayOptions } from './dispatcher';
import type { Pool } from './pool';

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

export interface TestResult {
  readonly summary: Summary;
  readonly episodes: EpisodeResult[];
}

export interface TestChoices {
  readonly team?: number;
  readonly episodes?: number;
  readonly seed?: number;
}

/** A lone tree is used by every member. */
export function teamFrom(document: TreeDocument, size?: number): Program {
  const program = runnable(document);
  const team = size ?? program.trees.length;
  assertTeamSize(team);
  return forTeamOf(program, team);
}

/** Fills in what a command or a script left out. */
export function testOn(scenario: Scenario, program: Program, choices: TestChoices): Test {
  const { episodes = usualEpisodesOf(scenario.world), seed = 1 } = choices;
  return { program, scenario, episodes, seed };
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

export function resultOf({ scenario }: Test, { table, seeds }: Played): TestResult {
  return { summary: summarise(scenario, table), episodes: listEpisodes(scenario, table, seeds) };
}

export function profileTest(pool: Pool, test: Test, signal?: AbortSignal): Promise<Profile> {
  return pool.profile(
    test.scenario,
    { program: test.program, seeds: seedsOf(test) },
    { signal, urgent: true },
  );
}
