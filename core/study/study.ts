import type { Footage } from '../worlds/arena/replay/footage';
import { type Answer, type ClipTally, votesBy } from './ballot';

export const STUDY_LIMITS = {
  titleLength: 200,
  /** 20 seconds. */
  clipTurns: 200,
  clips: 100,
  ballotBytes: 100_000,
  tallyBytes: 5_000_000,
} as const;

/** Who is in a clip, which judges never learn. The camera follows the first. */
export interface ClipPlayers {
  readonly firstPlayer: string;
  readonly secondPlayer: string;
  /** Where it was cut from, in words. */
  readonly source: string;
}

/** All that judges are given. */
export interface JudgesCopy {
  /** Random, and on each of the study's ballots. */
  readonly key: string;
  readonly title: string;
  readonly clips: readonly Footage[];
}

/** `ballots` has each judge's answers, in the order of the clips. */
export function tallyOf(
  cast: readonly ClipPlayers[],
  ballots: readonly (readonly Answer[])[],
): ClipTally[] {
  return cast.map(({ firstPlayer, secondPlayer }, clip) => ({
    clip: String(clip + 1),
    firstPlayer,
    secondPlayer,
    votes: votesBy((answer) => ballots.filter((votes) => votes[clip] === answer).length),
  }));
}
