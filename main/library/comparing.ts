import { assertContenderCount, compareScores } from '#core/analysis/paired';
import { assertEntrantCount, entrantNames, recordOf } from '#core/analysis/round-robin';
import { summarise } from '#core/analysis/summary';
import { InputError, required } from '#core/errors';
import { runnable } from '#core/language/checking/document';
import type { Program } from '#core/language/program/program';
import { applyCuts } from '#core/simplify/measured/cuts';
import { ownDefinesOf, proposalOf } from '#core/simplify/proposal';
import type { Scenario } from '#core/worlds/world';

import { type Pool, withPool } from '../evaluation/pool';
import { pruned, pruneOnPool } from '../evaluation/prune';
import { testsBeside } from '../service/files/tests';
import { playRoundRobin } from '../evaluation/round-robin';
import { playTest, teamFrom, testOn } from '../evaluation/test';
import {
  assertWorkers,
  type EvaluateOptions,
  PLAY_OPTIONS,
  type Score,
  scoreOf,
  withWorlds,
  scenarioIn,
} from './playing.js';
import {
  assertKnown,
  filesHere,
  parse,
  playedOf,
  type Simplification,
  type Tree,
} from './trees.js';

/** A mean, with its 95% interval. */
export interface Interval {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

export interface Compared {
  /** One for each tree. */
  readonly scores: readonly Score[];
  /** The first tree against each of the others, episode by episode. */
  readonly against: readonly {
    /** Of its fitness, less the other's. */
    readonly difference: Interval;
    readonly verdict: 'better' | 'worse' | 'close' | 'identical';
    readonly wins: number;
    readonly losses: number;
    readonly ties: number;
  }[];
}

/** How a tree did against one rival, or on average against several. */
export interface MatchRecord {
  readonly name: string;
  readonly fitness: Interval;
  /** The share of its matches that it won. */
  readonly wins: Interval;
  readonly measures: Readonly<Record<string, number>>;
}

export interface Standing extends MatchRecord {
  readonly tree: Tree;
  /** From 1. */
  readonly rank: number;
  /** Each has the rival's name. */
  readonly against: readonly MatchRecord[];
}

export interface RoundRobin {
  /** From the best. */
  readonly standings: readonly Standing[];
  /** The first of them, on fresh episodes. */
  readonly leader: MatchRecord;
}

export interface Pruned extends Simplification {
  /** On episodes that decided no cut. */
  readonly before: Score;
  readonly after: Score;
  readonly difference: Interval;
}

/** Gives `work` the trees' teams, the scenario that they are to play, and threads. */
async function playing<T>(
  trees: readonly Tree[],
  options: EvaluateOptions,
  work: (programs: Program[], scenario: Scenario, pool: Pool) => Promise<T>,
): Promise<T> {
  assertKnown(options, PLAY_OPTIONS);
  assertWorkers(options);
  const programs = trees.map((tree) => teamFrom(playedOf(tree), options.team));
  return withWorlds(options, async (worlds) => {
    const world = await worlds.ofAll(
      programs,
      trees.map(({ file }) => file),
    );
    const scenario = scenarioIn(filesHere(), world, options);
    return withPool(options, (pool) => work(programs, scenario, pool));
  });
}

function countOf(trees: readonly Tree[]): number {
  if (Array.isArray(trees)) return trees.length;
  throw new InputError('Give a list of trees, such as [mine, champion].');
}

/** Scores two to four trees on the same episodes, as `espalier compare` does. */
export async function compare(
  trees: readonly Tree[],
  options: EvaluateOptions = {},
): Promise<Compared> {
  assertContenderCount(countOf(trees));
  return playing(trees, options, async (programs, scenario, pool) => {
    const played = await Promise.all(
      programs.map((program) => playTest(pool, testOn(scenario, program, options))),
    );
    const [first, ...rivals] = played.map(({ table }) => scenario.fitness(table));
    return {
      scores: played.map(({ table }) => scoreOf(scenario, summarise(scenario, table))),
      against: rivals.map((rival) => compareScores(scenario, required(first), rival)),
    };
  });
}

/** Plays each tree against each other, as `espalier round-robin` does. */
export async function roundRobin(
  trees: readonly Tree[],
  options: Omit<EvaluateOptions, 'team'> = {},
): Promise<RoundRobin> {
  assertEntrantCount(countOf(trees));
  assertKnown(
    options,
    PLAY_OPTIONS.filter((key) => key !== 'team'),
  );
  return playing(trees, options, async (programs, scenario, pool) => {
    const names = entrantNames(trees.map(({ file }) => file));
    const nameOf = (place: number): string => required(names[place]);
    const entrants = programs.map((program, place) => ({ name: nameOf(place), program }));
    const test = testOn(scenario, required(programs[0]), options);
    const { results, rankings, leader } = await playRoundRobin(pool, entrants, test);
    const standings = rankings.map(({ entrant, ...form }) => ({
      name: nameOf(entrant),
      tree: required(trees[entrant]),
      ...form,
      against: results
        .filter((result) => result.entrant === entrant)
        .map((result) => ({ name: nameOf(result.rival), ...recordOf(scenario, [result]) })),
    }));
    return { standings, leader: { name: leader.name, ...leader.form } };
  });
}

/** Drops what makes no measurable difference on a scenario, as `espalier simplify --prune` does. */
export async function prune(
  tree: Tree,
  { tests: keepsTests = true, ...options }: EvaluateOptions & { readonly tests?: boolean } = {},
): Promise<Pruned> {
  return playing([tree], options, async ([team], scenario, pool) => {
    const document = playedOf(tree);
    // A lone tree is pruned once, however many members use it.
    const test = testOn(scenario, runnable(document), options);
    const tests = keepsTests
      ? await testsBeside(filesHere(), tree.file, scenario.world)
      : undefined;
    const request = { ...test, defines: ownDefinesOf(document), team: team?.trees.length, tests };
    const { cuts, before, after, difference } = await pruned(pruneOnPool(pool, request));
    const { text, nodes, written, steps } = proposalOf(document, applyCuts(document, cuts));
    return {
      tree: parse(text, { file: document.source.file }),
      nodes,
      written,
      steps,
      before: scoreOf(scenario, before),
      after: scoreOf(scenario, after),
      difference,
    };
  });
}
