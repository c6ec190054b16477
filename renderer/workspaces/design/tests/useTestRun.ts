import { useEffect, useState } from 'react';

import { ON_BENCH } from '#core/bench/bench';
import { messageOf, required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { nodeCount } from '#core/language/program/program';
import type { TreeTest } from '#core/testing/format';
import { needsWorld } from '#core/testing/run';

import { whyUnplayable, whyUnrunnable } from '../../../state/documents/document';
import { runJob } from '../../../state/jobs/run';
import {
  runTests,
  type ShownVerdict,
  type TestingCalls,
  type Unreached,
} from '../../../state/jobs/testing';
import { scenariosBeside, serviceCalls, windowRecorder } from '../../../state/testing/host';
import type { WorldState } from '../../../state/worlds';

/** Up to this, a try takes the page a few milliseconds, and each edit is spared the start of a worker. */
const MOST_NODES_IN_PLACE = 1000;
const DELAY_AFTER_EDIT = 250;

export interface TestRun {
  /** The parse and the tests that it is of. */
  readonly shown: TreeDocument;
  readonly tests: readonly TreeTest[];
  /** So far. A test that waits for its world has none. */
  readonly verdicts: ReadonlyMap<TreeTest, ShownVerdict>;
  readonly isDone: boolean;
  readonly unreached?: Unreached;
  readonly error?: string;
}

/** Whether a test must wait for the user to let a simulator run, or for that to start. */
export function isWaiting(test: TreeTest, { standing }: WorldState): boolean {
  return needsWorld(test) && !['ready', 'no simulator', 'failed'].includes(standing);
}

async function runAll(
  shown: TreeDocument,
  tests: readonly TreeTest[],
  state: WorldState,
  signal: AbortSignal,
  show: (run: TestRun) => void,
): Promise<void> {
  const ready = tests.filter((test) => !isWaiting(test, state));
  const world = state.standing === 'ready' ? state.world : undefined;
  const request = {
    tests: ready,
    isEveryTest: ready.length === tests.length,
    whyUnplayable: whyUnplayable(shown),
    world: world
      ? { name: world.name, version: world.version }
      : (state.reason ?? 'The world is not ready.'),
  };
  const { source } = shown;
  const verdicts = new Map<TreeTest, ShownVerdict>();
  const calls: TestingCalls = {
    ...serviceCalls(
      scenariosBeside(source.file, () => required(world)),
      signal,
    ),
    report({ test, verdict }) {
      verdicts.set(required(ready[test]), verdict);
      return Promise.resolve(show({ shown, tests, verdicts: new Map(verdicts), isDone: false }));
    },
  };
  const recorder = windowRecorder(signal);
  const { unreached } = await (nodeCount(shown) <= MOST_NODES_IN_PLACE
    ? runTests(shown, request, calls, () => recorder.pause())
    : runJob('tests', { ...request, source }, { signal, calls }));
  show({ shown, tests, verdicts, isDone: true, unreached });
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
    const timer = setTimeout(() => {
      runAll(shown, tests, state, signal, show).catch((error: unknown) =>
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
