import { USUAL_FINDINGS } from '#core/analysis/probe';
import { InputError } from '#core/errors';
import { portableScenario } from '#core/worlds/own/scenario-file';
import { whyNoSimulator } from '#core/worlds/registry';

import type { Explained } from '../../core/explain/explained.js';
import { withPool } from '../evaluation/pool';
import { probeOnPool } from '../evaluation/probe';
import { teamFrom, testOn } from '../evaluation/test';
import { inWords } from '../service/explaining';
import { playedFor, runTestFile, testFilesIn } from '../service/testing';
import {
  assertWorkers,
  type EvaluateOptions,
  PLAY_OPTIONS,
  type PlayOptions,
  scenarioIn,
  type Score,
  scoreOf,
  withWorlds,
} from './playing.js';
import { assertKnown, documentOf, filesHere, playedOf, type Tree } from './trees.js';

export interface TestResults {
  readonly passed: number;
  readonly failed: number;
  readonly files: readonly {
    readonly file: string;
    readonly tree: string;
    readonly tests: readonly {
      readonly name: string;
      readonly kind: string;
      readonly line: number;
      readonly passed: boolean;
      readonly message: string;
    }[];
    /** The branches that no test takes. */
    readonly unreached: readonly string[];
  }[];
}

/** Runs the tests of trees, or those under folders, as `espalier test` does. */
export async function test(
  paths: readonly string[] = ['.'],
  options: Pick<PlayOptions, 'workers' | 'trust' | 'signal'> = {},
): Promise<TestResults> {
  assertKnown(options, ['workers', 'trust', 'signal']);
  assertWorkers(options);
  if (!Array.isArray(paths)) throw new InputError("test takes a list of paths, such as ['trees'].");
  const found = testFilesIn(paths);
  return withWorlds(options, (worlds) =>
    withPool(options, async (pool) => {
      const testing = { files: filesHere(), worlds, pool, signal: options.signal };
      const files = [];
      for (const file of found) files.push(await runTestFile(testing, file));
      const tests = files.flatMap((each) => each.tests);
      const passed = tests.filter((each) => each.passed).length;
      return { passed, failed: tests.length - passed, files };
    }),
  );
}

/** What each of a file's trees does, as `espalier explain` says it. With `shares: false`, nothing is played. */
export async function explain(
  tree: Tree,
  { shares = true, ...options }: EvaluateOptions & { readonly shares?: boolean } = {},
): Promise<Explained[]> {
  assertKnown(options, PLAY_OPTIONS);
  assertWorkers(options);
  const document = documentOf(tree);
  const played = await playedFor(document);
  if (!shares || whyNoSimulator(played)) return inWords(document);
  const program = teamFrom(played, options.team);
  return withWorlds(options, async (worlds) => {
    const scenario = scenarioIn(filesHere(), await worlds.of(program), options);
    return withPool(options, (pool) =>
      inWords(document, { pool, test: testOn(scenario, program, options) }),
    );
  });
}

export interface WeakSpot {
  /** A scenario file's object. */
  readonly scenario: Readonly<Record<string, unknown>>;
  readonly score: Score;
}

/** The maps or settings on which a tree does worst, as `espalier probe` finds them. */
export async function probe(
  tree: Tree,
  { count = USUAL_FINDINGS, ...options }: EvaluateOptions & { readonly count?: number } = {},
): Promise<WeakSpot[]> {
  assertKnown(options, PLAY_OPTIONS);
  assertWorkers(options);
  const program = teamFrom(playedOf(tree), options.team);
  return withWorlds(options, async (worlds) => {
    const usual = scenarioIn(filesHere(), await worlds.of(program), options);
    const request = { ...testOn(usual, program, options), count };
    const { worst } = await withPool(options, (pool) => probeOnPool(pool, request, {}));
    return worst.map(({ scenario, summary }) => ({
      scenario: portableScenario(scenario.json),
      score: scoreOf(scenario, summary),
    }));
  });
}
