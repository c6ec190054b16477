import { assertWhole } from '#core/analysis/episodes';
import { summarise, type Summary } from '#core/analysis/summary';
import { InputError, required } from '#core/errors';
import { teamCounter } from '#core/evolution/census';
import { RUN_SETTINGS } from '#core/evolution/run-settings';
import type { Champion, Generation, Problem } from '#core/evolution/search';
import { programOf } from '#core/evolution/teams';
import { formatPrinted } from '#core/language/edits/format';
import { printProgram } from '#core/language/program/print';
import { withoutUnusedDeclarations } from '#core/language/program/program';
import { LIMITS } from '#core/limits';
import { WORLDS } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import { keptSeed, withSeedsNames } from '../archive/champion-text';
import type { SeedRecord } from '../archive/records';
import { withPool } from '../evaluation/pool';
import { playAlone } from '../evaluation/short-test';
import { teamFrom, testOn } from '../evaluation/test';
import { scenarioNamed } from '../service/files/worlds';
import { Evolution, type RunStore } from '../service/runs/evolution';
import { assertSeedIsFor, problemOf } from '../service/runs/request';
import { Worlds } from '../service/worlds';
import { trustForNow } from '../worlds/trust';
import { assertKnown, documentOf, playedOf, filesHere, parse, type Tree } from './trees.js';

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

export interface GenerationReport {
  /** From 0. */
  readonly generation: number;
  /** Fitnesses in training. */
  readonly best: number;
  readonly mean: number;
  readonly worst: number;
  readonly bestNodes: number;
  readonly meanNodes: number;
  /** Played in this generation alone. */
  readonly episodes: number;
}

export interface EvolveOptions extends PlayOptions {
  /** Seeds, which may have holes and locks. */
  readonly from?: readonly Tree[];
  /** A built-in world or a vocabulary file. Without one, it is that of the first seed, or else `left4sim`. */
  readonly world?: string;
  /** What to trade off in a front, such as `['fitness', 'nodes']` or `['escaped', 'kills:min']`. */
  readonly objectives?: readonly string[];
  readonly preset?: 'default' | 'thesis';
  /** The preset's own settings. */
  readonly search?: Readonly<Record<string, number>>;
  readonly functions?: 'all' | 'thesis' | 'tasks' | readonly string[];
  readonly sharedTree?: boolean;
  readonly population?: number;
  readonly generations?: number;
  /** The most episodes that the generations may play. */
  readonly budget?: number;
  /** How many fresh episodes give the champion's score. */
  readonly episodes?: number;
  readonly onGeneration?: (report: GenerationReport) => void;
}

/** A tree that no other of its front beats in every objective. */
export interface TradeOff {
  readonly tree: Tree;
  readonly nodes: number;
  /** On seeds that the search never saw. */
  readonly score: Score;
}

export interface Evolved {
  readonly champion: Tree;
  /** Nothing proved better than the best of the seeds, so that is the champion. */
  readonly keptSeed: boolean;
  /** On seeds that the search never saw. */
  readonly score: Score;
  /** Of a run that has `objectives`. */
  readonly front?: readonly TradeOff[];
  /** On maps or settings that the search never met, where the world has any. */
  readonly unseen?: Score;
  readonly generations: readonly GenerationReport[];
  /** What was accepted, but may not be what was meant. */
  readonly warnings: readonly string[];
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
const SEARCH_OPTIONS = [
  'objectives',
  'preset',
  'search',
  'functions',
  'sharedTree',
  'population',
  'generations',
  'budget',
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
export function scoreOf({ name, better }: Scenario, summary: Summary): Score {
  return { scenario: name, better, ...summary };
}

/** The score that `espalier eval` gives. */
export async function evaluate(tree: Tree, options: EvaluateOptions = {}): Promise<Score> {
  assertKnown(options, PLAY_OPTIONS);
  assertWorkers(options);
  const program = teamFrom(playedOf(tree), options.team);
  return withWorlds(options, async (worlds) => {
    const scenario = scenarioNamed(filesHere(), await worlds.of(program), options.scenario);
    const table = await playAlone(testOn(scenario, program, options), options);
    return scoreOf(scenario, summarise(scenario, table));
  });
}

/** The champion that `espalier evolve` finds with these settings. Nothing is archived. */
export async function evolve(options: EvolveOptions = {}): Promise<Evolved> {
  assertKnown(options, [...PLAY_OPTIONS, ...SEARCH_OPTIONS, 'from', 'world', 'onGeneration']);
  assertWorkers(options);
  if (!Array.isArray(options.from ?? []))
    throw new InputError('from takes a list of trees, such as [tree].');
  if (!RUN_SETTINGS.objectives.schema.safeParse(options.objectives ?? []).success)
    throw new InputError("objectives takes a list of names, such as ['fitness', 'nodes'].");
  return withWorlds(options, (worlds) => evolveIn(worlds, options));
}

async function evolveIn(worlds: Worlds, options: EvolveOptions): Promise<Evolved> {
  const { from: trees = [], seed = 1, episodes, signal, onGeneration } = options;
  const seeds = trees.map((tree) => ({ name: tree.file, document: playedOf(tree, options.world) }));
  const theirs = await Promise.all(seeds.map(({ document }) => worlds.of(document)));
  const world =
    options.world === undefined ? (theirs[0] ?? WORLDS[0]) : await worlds.named(options.world);
  for (const [place, its] of theirs.entries())
    assertSeedIsFor(world.name, required(trees[place]).file, its);
  const scenario = scenarioNamed(filesHere(), world, options.scenario);
  const from = seeds.map(({ name, document }) => ({ name, program: printProgram(document) }));
  const problem = problemOf({ ...options, seed, championEpisodes: episodes, scenario, from });

  const generations: GenerationReport[] = [];
  let evolved: Evolved | undefined;
  const store: RunStore = {
    latest: () => undefined,
    add(_generation, statistics) {
      signal?.throwIfAborted();
      generations.push(statistics);
      onGeneration?.(statistics);
    },
    finish(last, champion) {
      const { unseen } = champion;
      evolved = {
        champion: parse(championText(problem, from, last, champion), { file: 'champion' }),
        keptSeed: champion.seed?.isKept ?? false,
        score: scoreOf(scenario, champion.summary),
        front: champion.front?.map(({ slot, summary }) => ({
          tree: parse(championText(problem, from, last, { slot }), { file: `front ${slot}` }),
          nodes: teamCounter(problem.declarations)(required(last.individuals[slot]).trees),
          score: scoreOf(scenario, summary),
        })),
        unseen: unseen && { ...scoreOf(scenario, unseen.summary), scenario: unseen.scenario },
        generations,
        warnings: [...scenario.warnings, ...problem.warnings],
      };
    },
  };
  await withPool(options, (pool) => new Evolution(problem).run(store, pool));
  return required(evolved);
}

/** As the archive would give it. */
function championText(
  problem: Problem,
  seeds: readonly SeedRecord[],
  { individuals }: Generation,
  { slot, seed }: Pick<Champion, 'slot' | 'seed'>,
): string {
  const { world } = problem.scenario;
  if (seed?.isKept) return keptSeed(required(seeds[seed.file]), problem.settings.team, world).text;
  const program = withoutUnusedDeclarations(programOf(problem, required(individuals[slot]).trees));
  return formatPrinted(documentOf(parse(withSeedsNames(printProgram(program), seeds, world))));
}
