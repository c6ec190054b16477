import type { TickError } from '#core/tasks/task';
import { faultIn } from '#core/worlds/controllers/recording';

import { seedsOf, type Test } from './test';

export interface Fault {
  /** Its place in the test, from 0. */
  readonly episode: number;
  readonly error: TickError;
}

/**
 * The first episode of a failed test that an error in a tick stops, if that is why it failed. A worker
 * hands back only a message, so the seeds are halved down to one, which is played again here for its node.
 */
export async function firstFault(
  test: Test,
  play: (seeds: Uint32Array) => Promise<unknown>,
  signal?: AbortSignal,
): Promise<Fault | undefined> {
  const seeds = seedsOf(test);
  const narrow = async (from: number, to: number): Promise<number> => {
    if (to - from === 1) return from;
    // Most faults show in the first few episodes, so those are tried first.
    const middle = Math.min(2 * from + 1, (from + to) >>> 1);
    const fails = await play(seeds.subarray(from, middle)).then(
      () => false,
      () => true,
    );
    signal?.throwIfAborted();
    return fails ? narrow(from, middle) : narrow(middle, to);
  };
  const episode = await narrow(0, seeds.length);
  const error = faultIn(() =>
    test.scenario.play(test.program, seeds.subarray(episode, episode + 1)),
  );
  return error && { episode, error };
}
