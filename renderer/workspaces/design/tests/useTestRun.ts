import { useEffect, useState } from 'react';

import { ON_BENCH } from '#core/bench/bench';
import { InputError, messageOf, required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import type { Verdict } from '#core/testing/checking';
import type { TreeTest } from '#core/testing/format';
import { Reach } from '#core/testing/reach';
import { needsWorld, runTest, subjectOf } from '#core/testing/run';
import type { Place } from '#core/tracing/unfold';

import { playable, whyUnplayable, whyUnrunnable } from '../../../state/documents/document';
import { scenariosBeside, windowHost } from '../../../state/testing/host';
import type { WorldState } from '../../../state/worlds';

const DELAY_AFTER_EDIT = 250;

export interface TestRun {
  /** The parse and the tests that it is of. */
  readonly shown: TreeDocument;
  readonly tests: readonly TreeTest[];
  /** So far. A test that waits for its world has none. */
  readonly verdicts: ReadonlyMap<TreeTest, Verdict>;
  readonly isDone: boolean;
  readonly unreached?: readonly Place[];
  readonly error?: string;
}

/** Whether a test must wait for the user to let a simulator run, or for that to start. */
export function isWaiting(test: TreeTest, { standing }: WorldState): boolean {
  return needsWorld(test) && !['ready', 'no simulator', 'failed'].includes(standing);
}

async function* runAll(
  shown: TreeDocument,
  tests: readonly TreeTest[],
  state: WorldState,
  signal: AbortSignal,
): AsyncGenerator<TestRun> {
  const subject = subjectOf(shown, playable(shown)?.program ?? required(whyUnplayable(shown)));
  const worldOf = (): NonNullable<WorldState['world']> => {
    if (state.standing === 'ready') return required(state.world);
    throw new InputError(required(state.reason));
  };
  const host = windowHost(scenariosBeside(shown.source.file, worldOf), signal);
  const reach = new Reach(subject.benched);
  const verdicts = new Map<TreeTest, Verdict>();
  const ready = tests.filter((test) => !isWaiting(test, state));
  // A single turn or a recording answers at once, and is what an edit is most likely to be about.
  const isSearch = ({ kind }: TreeTest): number => Number(kind === 'rule' || kind === 'rate');
  for (const test of ready.toSorted((a, b) => isSearch(a) - isSearch(b))) {
    // oxlint-disable-next-line no-await-in-loop -- each verdict is shown as it comes
    verdicts.set(test, await runTest(test, subject, host, { onReached: reach.add }));
    yield { shown, tests, verdicts: new Map(verdicts), isDone: false };
  }
  const unreached =
    ready.length === tests.length ? await reach.unreached([...verdicts.values()], host) : undefined;
  yield { shown, tests, verdicts, isDone: true, unreached };
}

/** Runs a tree's tests, and again after each edit. It gives the run in progress, and the last that ended. */
export function useTestRun(
  shown: TreeDocument,
  tests: readonly TreeTest[],
  state: WorldState,
  /** Another value runs them again, as for a scenario's file that has changed. */
  attempt: number,
): { readonly run?: TestRun; readonly last?: TestRun } {
  const [runs, setRuns] = useState<{ run?: TestRun; last?: TestRun }>({});
  useEffect(() => {
    if (tests.length === 0 || whyUnrunnable(shown, ON_BENCH)) return undefined;
    const running = new AbortController();
    const { signal } = running;
    const show = (run: TestRun): void => {
      if (!signal.aborted) setRuns(({ last }) => ({ run, last: run.isDone ? run : last }));
    };
    const start = async (): Promise<void> => {
      for await (const run of runAll(shown, tests, state, signal)) show(run);
    };
    const timer = setTimeout(() => {
      start().catch((error: unknown) =>
        show({ shown, tests, verdicts: new Map(), isDone: true, error: messageOf(error) }),
      );
    }, DELAY_AFTER_EDIT);
    return () => {
      clearTimeout(timer);
      running.abort();
      setRuns(({ last }) => ({ last }));
    };
  }, [shown, tests, state, attempt]);
  return runs;
}
