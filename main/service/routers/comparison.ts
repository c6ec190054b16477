import type { Pool } from '../../evaluation/pool';
import { assertTestable, playTest } from '../../evaluation/test';
import { procedure, reporting } from '../procedure';
import { resultOf, testOf, TestRequest, type TestResult } from './evaluation';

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
