import { messageOf } from '#core/errors';
import { failurePointOf } from '#core/worlds/own/failures';
import { OwnScenario } from '#core/worlds/own/world';
import type { EpisodeChoice, Recording } from '#core/worlds/recording';

import type { Pool } from './pool';

/** A simulator that hangs or exits takes its recording with it, so the turns before that are played again. */
export async function recordOnPool(
  pool: Pool,
  episode: EpisodeChoice,
  signal?: AbortSignal,
): Promise<Recording> {
  try {
    return await pool.record(episode, signal);
  } catch (error) {
    const { scenario } = episode;
    const turns = (failurePointOf(error).turn ?? 0) - 1;
    if (turns < 1 || !(scenario instanceof OwnScenario)) throw error;
    const shorter = new OwnScenario(scenario.world, { ...scenario.settings, turns });
    const recording = await pool
      .record({ ...episode, scenario: shorter }, signal)
      .catch(() => Promise.reject(error));
    return { ...recording, row: null, failure: messageOf(error) };
  }
}
