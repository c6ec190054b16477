import { scoreStudy } from '#core/study/score';

import { readTally } from '../study/tally-file';
import { assertString, filesHere } from './trees.js';

export interface StudySummary {
  readonly id: number;
  readonly title: string;
  readonly createdAt: string;
  readonly clips: number;
  readonly judges: number;
}

export interface BallotReceipt {
  readonly file: string;
  readonly outcome: 'counted' | 'changed' | 'repeated' | 'refused';
  readonly message: string;
}

/** As `espalier study score --json` prints it. */
export interface StudyScore {
  readonly judges: number;
  /** The most human first. */
  readonly players: readonly {
    readonly name: string;
    readonly votes: number;
    readonly chances: number;
    /** With its 95% interval. All three are null where no clip counts. */
    readonly humanness: number | null;
    readonly low: number | null;
    readonly high: number | null;
    readonly passes: boolean;
  }[];
  readonly clips: readonly {
    readonly clip: string;
    readonly firstPlayer: string;
    readonly secondPlayer: string;
    readonly votes: Readonly<Record<string, number>>;
    readonly judges: number;
    readonly isDropped: boolean;
  }[];
  /** The share of votes for the player that the camera followed. */
  readonly bias: Readonly<Record<'share' | 'low' | 'high', number>> | null;
}

/** Scores a study's votes from a CSV file. */
export function scoreTally(path: string): StudyScore & { readonly warnings: readonly string[] } {
  assertString(path, 'scoreTally takes a path');
  const { clips, warnings } = readTally(filesHere().read(path, 'tally'));
  return { ...scoreStudy(clips), warnings };
}
