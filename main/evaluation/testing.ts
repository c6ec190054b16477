import { episodeSeeds } from '#core/analysis/episodes';
import { required } from '#core/errors';
import type { ProfilingHost, TestHost } from '#core/testing/checking';
import type { Recorder } from '#core/worlds/turns';

import type { Simulator } from './dispatcher';
import type { Pool } from './pool';
import { recordOnPool } from './recording';
import { profileTest } from './test';
import { timeSlicer } from './time-slicing';

export function recorderOn(pool: Pool, signal?: AbortSignal): Recorder {
  const pause = timeSlicer();
  return {
    record: (episode) => recordOnPool(pool, episode, signal),
    async pause() {
      await pause();
      signal?.throwIfAborted();
    },
  };
}

/** Rates are played by `simulator`, which may be a cluster. */
export function testHostOn(
  pool: Pool,
  scenario: TestHost['scenario'],
  {
    signal,
    simulator = pool,
  }: { readonly signal?: AbortSignal; readonly simulator?: Simulator } = {},
): ProfilingHost {
  return {
    ...recorderOn(pool, signal),
    scenario,
    async play(test) {
      const trial = { program: test.program, seeds: episodeSeeds(test.seed, test.episodes) };
      return required((await simulator.play(test.scenario, [trial], { signal }))[0]);
    },
    profile: (test) => profileTest(pool, test, signal),
  };
}
