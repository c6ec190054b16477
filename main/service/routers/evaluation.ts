import { z } from 'zod';

import { type EpisodeResult, listEpisodes } from '#core/analysis/episodes';
import { summarise, type Summary } from '#core/analysis/summary';
import { InputError } from '#core/errors';
import { assertPrunable } from '#core/simplify/measured/prune';
import type { Profile } from '#core/tracing/profile';
import { parseProgram, worldOf } from '#core/worlds/registry';

import type { Pool } from '../../evaluation/pool';
import { pruneOnPool } from '../../evaluation/prune';
import {
  assertTestable,
  type Played,
  playTest,
  profileTest,
  type Test,
} from '../../evaluation/test';
import { explaining, procedure, reporting } from '../procedure';

export interface TestResult {
  readonly summary: Summary;
  readonly episodes: EpisodeResult[];
}

export const TestRequest = z.object({
  /** Resolved text, as `printProgram` gives. */
  program: z.string(),
  /** The text of a scenario file. */
  scenario: z.string(),
  episodes: z.number(),
  seed: z.number(),
});

export function testOf(request: z.infer<typeof TestRequest>): Test {
  const program = parseProgram(request.program);
  const scenario = worldOf(program).parseScenario({ file: 'scenario', text: request.scenario });
  return { ...request, program, scenario };
}

export function resultOf({ scenario }: Test, { table, seeds }: Played): TestResult {
  return { summary: summarise(scenario, table), episodes: listEpisodes(scenario, table, seeds) };
}

export function evaluationRouter(pool: Pool) {
  return {
    profile: procedure
      .input(TestRequest)
      .handler(({ input, signal }): Promise<Profile> => profileTest(pool, testOf(input), signal)),
    test: procedure.input(TestRequest).handler(async ({ input, signal }): Promise<TestResult> => {
      const test = testOf(input);
      return resultOf(test, await playTest(pool, test, { signal }));
    }),
  };
}

export type ScoreEvent = { readonly done: number } | { readonly result: TestResult };

/** Contenders are scored one by one and paired in the window, so an edit to one replays no other. */
export function comparisonRouter(pool: Pool) {
  return {
    /** A test that reports its progress, and last its result. */
    score: procedure
      .input(TestRequest)
      .handler(({ input, signal }): AsyncGenerator<ScoreEvent, void> => {
        const test = testOf(input);
        assertTestable(test);
        return reporting(async (onProgress) => {
          let played = 0;
          const onPlayed = (count: number): void => onProgress((played += count) / test.episodes);
          return { result: resultOf(test, await playTest(pool, test, { signal, onPlayed })) };
        });
      }),
  };
}

const PruneRequest = z.object({
  /** Resolved text, as `printProgram` gives. */
  program: z.string(),
  /** The names of the `define`s that may change. */
  defines: z.array(z.string()),
  /** The text of a scenario file. */
  scenario: z.string(),
  episodes: z.number(),
  seed: z.number(),
});

/** Exact simplification needs no episodes, so the window does that by itself. */
export function simplifyRouter(pool: Pool) {
  return {
    prune: procedure.input(PruneRequest).handler(({ input, signal }) => {
      const program = parseProgram(input.program);
      const scenario = worldOf(program).parseScenario({ file: 'scenario', text: input.scenario });
      const declared = new Set(
        program.declarations.flatMap(({ kind, name }) => (kind === 'define' ? [name] : [])),
      );
      const stranger = input.defines.find((name) => !declared.has(name));
      if (stranger !== undefined) throw new InputError(`There is no define called "${stranger}".`);
      const request = { ...input, program, scenario };
      assertPrunable(request);
      return explaining(pruneOnPool(pool, request, signal));
    }),
  };
}
