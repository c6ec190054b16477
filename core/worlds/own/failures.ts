import { episodeSeeds } from '../../analysis/episodes';
import { InputError } from '../../errors';
import type { Whereabouts } from './simulation';

/** As much as is known of when a simulator failed. */
export type FailurePoint = Pick<Whereabouts, 'seed' | 'turn'>;

/** A simulator's error once it has left its thread, with the user's file and line in its message. */
export class SimulatorFailure extends InputError {
  /** `data` is also its name on an error of the service, so `failurePointOf` reads either. */
  constructor(
    message: string,
    readonly data: FailurePoint,
  ) {
    super(message);
  }
}

/** It is empty for any error but a simulator's. */
export function failurePointOf(error: unknown): FailurePoint {
  const data = error instanceof Error && 'data' in error ? error.data : undefined;
  if (typeof data !== 'object' || data === null) return {};
  return {
    seed: 'seed' in data && typeof data.seed === 'number' ? data.seed : undefined,
    turn: 'turn' in data && typeof data.turn === 'number' ? data.turn : undefined,
  };
}

/** The place in a test of the episode in which the simulator failed, if it was one of them. */
export function failedEpisodeIn(
  { seed, episodes }: { readonly seed: number; readonly episodes: number },
  point: FailurePoint,
): number | undefined {
  const place = point.seed === undefined ? -1 : episodeSeeds(seed, episodes).indexOf(point.seed);
  return place < 0 ? undefined : place;
}
