import { z } from 'zod';

import { InputError } from '#core/errors';
import { assertPrunable } from '#core/simplify/measured/prune';
import type { Profile } from '#core/tracing/profile';
import { parseProgram, worldOf } from '#core/worlds/registry';

import { firstFault } from '../../evaluation/fault';
import type { Pool } from '../../evaluation/pool';
import { pruneOnPool } from '../../evaluation/prune';
import {
  assertTestable,
  playTest,
  profileTest,
  resultOf,
  type Test,
  type TestResult,
} from '../../evaluation/test';
import { explaining, procedure, reporting } from '../procedure';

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

export function evaluationRouter(pool: Pool) {
  return {
    profile: procedure
      .input(TestRequest)
      .handler(({ input, signal }): Promise<Profile> => profileTest(pool, testOf(input), signal)),
    test: procedure.input(TestRequest).handler(async ({ input, signal }): Promise<TestResult> => {
      const test = testOf(input);
      return resultOf(test, await playTest(pool, test, { signal }));
    }),
    /** Of a test that failed: the first episode that an error in a tick stops, if any does. */
    faultyEpisode: procedure
      .input(TestRequest)
      .handler(async ({ input, signal }): Promise<number | null> => {
        const test = testOf(input);
        const play = (seeds: Uint32Array): Promise<unknown> =>
          pool.play(test.scenario, [{ program: test.program, seeds }], { signal, urgent: true });
        return (await firstFault(test, play, signal))?.episode ?? null;
      }),
  };
}

type ScoreEvent = { readonly done: number } | { readonly result: TestResult };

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

/** `defines` names those that may change. */
const PruneRequest = TestRequest.extend({ defines: z.array(z.string()) });

/** Exact simplification needs no episodes, so the window does that by itself. */
export function simplifyRouter(pool: Pool) {
  return {
    prune: procedure.input(PruneRequest).handler(({ input, signal }) => {
      const request = { ...input, ...testOf(input) };
      const declared = request.program.declarations.filter(({ kind }) => kind === 'define');
      const unknown = input.defines.find((define) => !declared.some(({ name }) => name === define));
      if (unknown !== undefined) throw new InputError(`There is no define called "${unknown}".`);
      assertPrunable(request);
      return explaining(pruneOnPool(pool, request, signal));
    }),
  };
}
