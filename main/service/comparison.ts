import { setTimeout as delay } from 'node:timers/promises';

import type { Pool } from '../evaluation/pool';
import { assertTestable, playTest, type Test } from '../evaluation/test';
import { resultOf, testOf, TestRequest, type TestResult } from './evaluation';
import { procedure } from './procedure';

const MILLISECONDS_BETWEEN_REPORTS = 100;

export type ScoreEvent = { readonly done: number } | { readonly result: TestResult };

async function* scoreOnPool(
  pool: Pool,
  test: Test,
  signal?: AbortSignal,
): AsyncGenerator<ScoreEvent, void> {
  let played = 0;
  const playing = playTest(pool, test, { signal, onPlayed: (episodes) => (played += episodes) });
  for (;;) {
    const finished = await Promise.race([playing, delay(MILLISECONDS_BETWEEN_REPORTS)]);
    if (finished) {
      yield { result: resultOf(test, finished) };
      return;
    }
    yield { done: played / test.episodes };
  }
}

/** Contenders are scored one by one and paired in the window, so an edit to one replays no other. */
export function comparisonRouter(pool: Pool) {
  return {
    /** A test that reports its progress, and last its result. */
    score: procedure.input(TestRequest).handler(({ input, signal }) => {
      // Input is checked before the stream starts, where a refusal still keeps its message.
      const test = testOf(input);
      assertTestable(test);
      return scoreOnPool(pool, test, signal);
    }),
  };
}
