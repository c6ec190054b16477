import { assertTeamSize, assertWhole } from '#core/analysis/episodes';
import { summarise, type Summary } from '#core/analysis/summary';
import { InputError, required } from '#core/errors';
import { poseProblem } from '#core/evolution/problem';
import type { Generation } from '#core/evolution/search';
import { statisticsOf } from '#core/evolution/statistics';
import { strategyFor } from '#core/evolution/strategy';
import type { PlayOn } from '#core/evolution/suite';
import { programOf } from '#core/evolution/teams';
import { runnable } from '#core/language/program/document';
import { forTeamOf, type Program, withoutUnusedDeclarations } from '#core/language/program/program';
import { printProgram } from '#core/language/syntax/print';
import { LIMITS } from '#core/limits';
import { worldNamed, worldOf, WORLDS } from '#core/worlds/registry';
import { type Scenario, usualEpisodesOf } from '#core/worlds/world';

import { keptSeed, withSeedsNames } from '../archive/champion-text';
import { Pool } from '../evaluation/pool';
import { playTest } from '../evaluation/test';
import { scenarioNamed } from '../service/files/worlds';
import type * as Api from './api';
import { assertKnown, filesHere } from './options';
import { documentOf, format, parse } from './trees';

const PLAY_OPTIONS = ['scenario', 'seed', 'team', 'workers', 'signal', 'episodes'] as const;
const SEARCH_OPTIONS = [
  'preset',
  'search',
  'functions',
  'sharedTree',
  'population',
  'generations',
  'budget',
] as const;

/** The threads end with the call, so that they never keep a script from ending. */
async function withPool<T>(
  workers: number | undefined,
  work: (pool: Pool) => Promise<T>,
): Promise<T> {
  if (workers !== undefined) assertWhole('The number of workers', workers, 1, LIMITS.workers);
  const pool = new Pool(workers);
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}

function scoreOf({ name, better }: Scenario, summary: Summary): Api.Score {
  return { scenario: name, better, ...summary };
}

export const evaluate: typeof Api.evaluate = async (tree, options = {}) => {
  assertKnown(options, PLAY_OPTIONS);
  const written = runnable(documentOf(tree));
  const world = worldOf(written);
  const {
    seed = 1,
    team = written.trees.length,
    episodes = usualEpisodesOf(world),
    signal,
  } = options;
  assertTeamSize(team);
  const scenario = scenarioNamed(filesHere(), world, options.scenario);
  const test = { program: forTeamOf(written, team), scenario, episodes, seed };
  const { table } = await withPool(options.workers, (pool) => playTest(pool, test, { signal }));
  return scoreOf(scenario, summarise(scenario, table));
};

export const evolve: typeof Api.evolve = async (options = {}) => {
  assertKnown(options, [...PLAY_OPTIONS, ...SEARCH_OPTIONS, 'from', 'world', 'onGeneration']);
  const { from = [], seed = 1, episodes, signal, onGeneration } = options;
  if (!Array.isArray(options.from ?? []))
    throw new InputError('from takes a list of trees, such as [tree].');
  const seeds = from.map((tree) => ({ name: tree.file, program: documentOf(tree) }));
  const [usual = WORLDS[0]] = seeds.map(({ program }) => worldOf(program));
  const world = options.world === undefined ? usual : worldNamed(options.world);
  const scenario = scenarioNamed(filesHere(), world, options.scenario);
  const problem = poseProblem(scenario, { ...options, seed, championEpisodes: episodes }, seeds);
  const strategy = strategyFor(problem);

  return withPool(options.workers, async (pool) => {
    const playOn: PlayOn = (on, trials) => pool.play(on, trials, { signal });
    const generations: Api.GenerationReport[] = [];
    let last: Generation | undefined;
    do {
      last = await strategy.advance(last, (trials) => playOn(scenario, trials));
      const report = statisticsOf(problem, last);
      generations.push(report);
      onGeneration?.(report);
    } while (generations.length < problem.settings.generations);

    const { slot, summary, seed: against } = await strategy.chooseChampion(last, playOn);
    const kept = against?.isKept ? required(seeds[against.file]) : undefined;
    const bred = (): Program => programOf(problem, required(last.individuals[slot]).trees);
    const warnings = [...scenario.warnings, ...problem.warnings];
    return {
      champion: kept ? keptAsChampion(kept, problem.settings.team) : championOf(bred(), seeds),
      keptSeed: kept !== undefined,
      score: scoreOf(scenario, summary),
      generations,
      warnings,
    };
  });
};

function keptAsChampion(
  { name, program }: { name: string; program: Program },
  team: number,
): Api.Tree {
  return parse(keptSeed({ name, program: printProgram(program) }, team).text, { file: 'champion' });
}

/** As the archive would write it. */
function championOf(
  program: Program,
  seeds: readonly { name: string; program: Program }[],
): Api.Tree {
  const records = seeds.map((seed) => ({ ...seed, program: printProgram(seed.program) }));
  const text = withSeedsNames(printProgram(withoutUnusedDeclarations(program)), records);
  return parse(format(parse(text)), { file: 'champion' });
}
