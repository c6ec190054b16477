import { required } from '#core/errors';
import type { TickError } from '#core/tasks/task';
import { tickErrorIn } from '#core/worlds/tick-error';

import type { Pool } from './pool';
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
  pool: Pool,
  test: Test,
  signal?: AbortSignal,
): Promise<Fault | undefined> {
  const { scenario, program } = test;
  const all = seedsOf(test);
  const options = { signal, urgent: true, keepsFaults: true };
  const narrow = async (from: number, to: number): Promise<number> => {
    if (to - from === 1) return from;
    // Most faults show in the first few episodes, so those are tried first.
    const middle = Math.min(2 * from + 1, (from + to) >>> 1);
    const [table] = await pool.play(
      scenario,
      [{ program, seeds: all.subarray(from, middle) }],
      options,
    );
    return table?.fault === undefined ? narrow(middle, to) : narrow(from, middle);
  };
  const episode = await narrow(0, all.length);
  const chosen = { scenario, program, seed: required(all[episode]) };
  const error = tickErrorIn(chosen, await pool.record(chosen, signal));
  return error && { episode, error };
}
