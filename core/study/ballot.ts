import type { Answer } from './answers';

export const BALLOT_FORMAT = 'espalier-ballot';
export const BALLOT_VERSION = 1;
/** Of a judge's name. */
export const LONGEST_JUDGE = 200;

/** One judge's answers, as the file that is sent back. */
export interface Ballot {
  readonly format: typeof BALLOT_FORMAT;
  readonly version: typeof BALLOT_VERSION;
  /** The study's key and title. */
  readonly study: string;
  readonly title: string;
  /** Random, and the same however often its judge changes a vote and saves again. */
  readonly id: string;
  readonly judge: string;
  /** ISO 8601. Of two ballots with one id, the later counts. */
  readonly savedAt: string;
  /** In the study's order of clips, whatever order the judge saw them in. */
  readonly votes: readonly Answer[];
}
