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

/** What a judge can say to "Who is human?". The first player is the one that the camera follows. */
export const ANSWERS = ['first', 'second', 'both', 'neither', 'dont_know', 'no_sense'] as const;
export type Answer = (typeof ANSWERS)[number];

export const ANSWER_LABELS: Readonly<Record<Answer, string>> = {
  first: 'The first',
  second: 'The second',
  both: 'Both',
  neither: 'Neither',
  dont_know: 'Don’t know',
  no_sense: 'Makes no sense',
};

export type Votes = Readonly<Record<Answer, number>>;

export function votesBy(count: (answer: Answer) => number): Votes {
  return Object.fromEntries(ANSWERS.map((answer) => [answer, count(answer)])) as Votes;
}

/** The votes on one clip. */
export interface ClipTally {
  readonly clip: string;
  readonly firstPlayer: string;
  readonly secondPlayer: string;
  readonly votes: Votes;
}
