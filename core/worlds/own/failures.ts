import { episodeSeeds } from '../../analysis/episodes';

/* A simulator's error crosses threads and sockets as a message, whose first line ends as `(seed 7, turn 3)`. */

const WHEN = /^.*\(seed (\d+)(?:, turn ([\d,]+)|, [^()]+)?\)$/m;

/** The place in a test of the episode in which the simulator failed, if its message tells. */
export function failedEpisodeIn(
  message: string,
  { seed, episodes }: { readonly seed: number; readonly episodes: number },
): number | undefined {
  const named = WHEN.exec(message)?.[1];
  const place = named === undefined ? -1 : episodeSeeds(seed, episodes).indexOf(Number(named));
  return place < 0 ? undefined : place;
}

export function failedTurnIn(message: string): number | undefined {
  const named = WHEN.exec(message)?.[2];
  return named === undefined ? undefined : Number(named.replaceAll(',', ''));
}
