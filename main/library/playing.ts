import { assertWhole } from '#core/analysis/episodes';
import { summarise, type Summary } from '#core/analysis/summary';
import { LIMITS } from '#core/limits';
import type { Scenario, World } from '#core/worlds/world';

import { playAlone } from '../evaluation/short-test';
import { teamFrom, testOn } from '../evaluation/test';
import type { Files } from '../service/files/files';
import { scenarioNamed } from '../service/files/worlds';
import { Worlds } from '../service/worlds';
import { trustForNow } from '../worlds/trust';
import { assertKnown, assertString, filesHere, playedOf, type Tree } from './trees.js';

export interface PlayOptions {
  /** A built-in scenario or a file. Without one, it is the world's first. */
  readonly scenario?: string;
  /** Decides everything random. It is 1 unless given. */
  readonly seed?: number;
  /** A lone tree is used by every member. */
  readonly team?: number;
  /** Threads that simulate, one for each core unless given. Results never depend on it. */
  readonly workers?: number;
  /** Lets the simulator of a user's world run for this call, though its folder is not trusted. */
  readonly trust?: boolean;
  /** Stops the work, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface EvaluateOptions extends PlayOptions {
  readonly episodes?: number;
}

export interface Score {
  readonly scenario: string;
  readonly better: 'lower' | 'higher';
  readonly fitness: number;
  /** The 95% interval of `fitness`. */
  readonly fitnessLow: number;
  readonly fitnessHigh: number;
  /** Between episodes. */
  readonly fitnessStdDev: number;
  readonly episodes: number;
  readonly turns: number;
  /** Means over the team, such as `escaped` and `kills`. */
  readonly measures: Readonly<Record<string, number>>;
  /** The same for each member. */
  readonly agents: readonly Readonly<Record<string, number>>[];
}

/** @internal */
export const PLAY_OPTIONS = [
  'scenario',
  'seed',
  'team',
  'workers',
  'trust',
  'signal',
  'episodes',
] as const;

/** @internal */
export function assertWorkers({ workers }: PlayOptions): void {
  if (workers !== undefined) assertWhole('The number of workers', workers, 1, LIMITS.workers);
}

/** @internal */
export async function withWorlds<T>(
  { trust }: PlayOptions,
  work: (worlds: Worlds) => Promise<T>,
): Promise<T> {
  const withdrawals: (() => void)[] = [];
  const onOpening = (file: string): void => {
    if (trust === true) withdrawals.push(trustForNow(file));
  };
  try {
    return await work(new Worlds(filesHere(), { onOpening }));
  } finally {
    for (const withdraw of withdrawals) withdraw();
  }
}

/** @internal */
export function scenarioIn(files: Files, world: World, { scenario }: PlayOptions): Scenario {
  if (scenario !== undefined) assertString(scenario, "Give a scenario's name or its file's path");
  return scenarioNamed(files, world, scenario);
}

/** @internal */
export function scoreOf({ name, better }: Scenario, summary: Summary): Score {
  return { scenario: name, better, ...summary };
}

/** The score that `espalier eval` gives. */
export async function evaluate(tree: Tree, options: EvaluateOptions = {}): Promise<Score> {
  assertKnown(options, PLAY_OPTIONS);
  assertWorkers(options);
  const program = teamFrom(playedOf(tree), options.team);
  return withWorlds(options, async (worlds) => {
    const scenario = scenarioIn(filesHere(), await worlds.of(program), options);
    const table = await playAlone(testOn(scenario, program, options), options);
    return scoreOf(scenario, summarise(scenario, table));
  });
}
