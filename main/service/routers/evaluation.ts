import { z } from 'zod';

import { assertSeed } from '#core/analysis/episodes';
import { assertProbeable, USUAL_FINDINGS } from '#core/analysis/probe';
import { InputError, required } from '#core/errors';
import { LIMITS } from '#core/limits';
import { Game } from '#core/play/game';
import { assertPrunable } from '#core/simplify/measured/prune';
import type { Profile } from '#core/tracing/profile';
import type { Recording } from '#core/worlds/recording';
import { parseAllies, parseProgram, worldOf } from '#core/worlds/registry';
import { isBuiltIn } from '#core/worlds/world';

import { firstFault } from '../../evaluation/fault';
import type { Pool } from '../../evaluation/pool';
import { probeOnPool } from '../../evaluation/probe';
import { pruneOnPool } from '../../evaluation/prune';
import { recordOnPool } from '../../evaluation/recording';
import {
  assertTestable,
  playTest,
  profileTest,
  resultOf,
  type Test,
  type TestResult,
} from '../../evaluation/test';
import { explaining, procedure, reporting } from '../procedure';
import { resultsText } from '../results-file';
import type { Worlds } from '../worlds';

export const TestRequest = z.object({
  /** Resolved text, as `printProgram` gives. */
  program: z.string(),
  /** The text of a scenario file. */
  scenario: z.string(),
  episodes: z.number(),
  seed: z.number(),
});

/** With a `person`, the program is that of the allies, and may hold no tree. */
const RecordRequest = TestRequest.omit({ episodes: true }).extend({
  person: Game.shape.person.optional(),
});

export async function testOf(
  worlds: Worlds,
  request: z.infer<typeof TestRequest>,
  parse = parseProgram,
): Promise<Test> {
  const own = await worlds.behind(request.scenario);
  const program = parse(request.program, own);
  const scenario = (own ?? worldOf(program)).parseScenario({
    file: 'scenario',
    text: request.scenario,
  });
  return { ...request, program, scenario };
}

export function evaluationRouter(pool: Pool, worlds: Worlds) {
  return {
    profile: procedure
      .input(TestRequest)
      .handler(async ({ input, signal }): Promise<Profile> =>
        profileTest(pool, await testOf(worlds, input), signal),
      ),
    /** One episode of any world, on its own seed. */
    record: procedure
      .input(RecordRequest)
      .handler(async ({ input, signal }): Promise<Recording> => {
        const { person } = input;
        const episode = await testOf(worlds, { ...input, episodes: 1 }, person && parseAllies);
        assertSeed(episode.seed);
        if (person && !isBuiltIn(episode.scenario))
          throw new InputError(`${episode.scenario.world.title} has no seat for a person.`);
        return recordOnPool(pool, { ...episode, person }, signal);
      }),
    test: procedure.input(TestRequest).handler(async ({ input, signal }): Promise<TestResult> => {
      const test = await testOf(worlds, input);
      return resultOf(test, await playTest(pool, test, { signal }));
    }),
    /** Every measure of every episode, with the arrays as plain lists. */
    table: procedure.input(TestRequest).handler(async ({ input, signal }) => {
      const { table } = await playTest(pool, await testOf(worlds, input), { signal });
      return { agents: table.agents, turns: [...table.turns], values: [...table.values] };
    }),
    /** It reports its progress, and last what it found, with each scenario as its `json`. */
    probe: procedure.input(TestRequest).handler(async ({ input, signal }) => {
      const request = { ...(await testOf(worlds, input)), count: USUAL_FINDINGS };
      assertProbeable(request);
      return reporting(async (onProgress) => {
        const { worst, ...rest } = await probeOnPool(pool, request, { signal, onProgress });
        return {
          ...rest,
          worst: worst.map(({ scenario, summary }) => ({ scenario: scenario.json, summary })),
        };
      });
    }),
    /** Of a test that failed: the first episode that an error in a tick stops, if any does. */
    faultyEpisode: procedure
      .input(TestRequest)
      .handler(async ({ input, signal }): Promise<number | null> => {
        return (await firstFault(pool, await testOf(worlds, input), signal))?.episode ?? null;
      }),
  };
}

type ScoreEvent = { readonly done: number } | { readonly result: TestResult };

const ResultsRequest = TestRequest.omit({ program: true }).extend({
  trees: z
    .array(z.object({ name: z.string(), program: z.string() }))
    .min(1)
    .max(LIMITS.contenders),
  format: z.enum(['csv', 'json']),
});

/** Contenders are scored one by one and paired in the window, so an edit to one replays no other. */
export function comparisonRouter(pool: Pool, worlds: Worlds) {
  return {
    /** The text of a file of every episode's results. */
    results: procedure
      .input(ResultsRequest)
      .handler(async ({ input: { trees, format, ...shared }, signal }): Promise<string> => {
        const tests = await Promise.all(
          trees.map(({ program }) => testOf(worlds, { ...shared, program })),
        );
        const played = await Promise.all(tests.map((test) => playTest(pool, test, { signal })));
        const results = played.map(({ table }, at) => ({ tree: required(trees[at]).name, table }));
        return resultsText(format, required(tests[0]).scenario, required(played[0]).seeds, results);
      }),
    /** A test that reports its progress, and last its result. */
    score: procedure
      .input(TestRequest)
      .handler(async ({ input, signal }): Promise<AsyncGenerator<ScoreEvent, void>> => {
        const test = await testOf(worlds, input);
        assertTestable(test);
        return reporting(async (onProgress) => {
          let played = 0;
          const onPlayed = (count: number): void => onProgress((played += count) / test.episodes);
          return { result: resultOf(test, await playTest(pool, test, { signal, onPlayed })) };
        });
      }),
  };
}

/** `defines` names those that may change. */
const PruneRequest = TestRequest.extend({
  defines: z.array(z.string()),
  tests: z.string().optional(),
});

/** Exact simplification needs no episodes, so the window does that by itself. */
export function simplifyRouter(pool: Pool, worlds: Worlds) {
  return {
    prune: procedure.input(PruneRequest).handler(async ({ input, signal }) => {
      const tests = input.tests === undefined ? undefined : { file: 'tests', text: input.tests };
      const request = { ...input, ...(await testOf(worlds, input)), tests };
      const declared = request.program.declarations.filter(({ kind }) => kind === 'define');
      const unknown = input.defines.find((define) => !declared.some(({ name }) => name === define));
      if (unknown !== undefined) throw new InputError(`There is no define called "${unknown}".`);
      assertPrunable(request);
      return explaining(pruneOnPool(pool, request, signal));
    }),
  };
}
