import { messageOf } from '#core/errors';
import type { Program } from '#core/language/program/program';
import { failedTurnIn } from '#core/worlds/own/failures';
import type { Recording } from '#core/worlds/own/recording';
import { OwnScenario } from '#core/worlds/own/world';

import type { Pool } from './pool';

/** A simulator that hangs or exits takes its recording with it, so the turns before that are played again. */
export async function recordOnPool(
  pool: Pool,
  { scenario, program, seed }: { scenario: OwnScenario; program: Program; seed: number },
  signal?: AbortSignal,
): Promise<Recording> {
  const record = (played: OwnScenario): Promise<Recording> =>
    pool.record(played, { program, seeds: Uint32Array.of(seed) }, { signal, urgent: true });
  try {
    return await record(scenario);
  } catch (error) {
    const failure = messageOf(error);
    const turns = (failedTurnIn(failure) ?? 0) - 1;
    if (turns < 1) throw error;
    const shorter = new OwnScenario(scenario.world, { ...scenario.settings, turns });
    const recording = await record(shorter).catch(() => Promise.reject(error));
    return { ...recording, row: null, failure };
  }
}
