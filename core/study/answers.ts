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
