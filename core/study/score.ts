import type { Proportion } from '../analysis/interval';
import { sum } from '../analysis/moments';
import { required } from '../errors';
import { type Answer, ANSWERS, type ClipTally } from './ballot';
import {
  type Cluster,
  dispersionOf,
  pooledDispersion,
  totalOf,
  voteShareOf,
  type Voting,
} from './vote-share';

/** A player passes when it is taken for human at least this often. */
export const PASS_MARK = 0.5;

/** A clip is dropped when more than this percentage of its judges say that it makes no sense. */
export const MOST_NO_SENSE = 30;

/** The same for two spellings of a name that differ only in letter case, spacing or Unicode form. */
export const nameKey = (name: string): string =>
  name.normalize('NFKC').toLowerCase().replaceAll(/\s+/g, ' ');

export interface PlayerScore {
  readonly name: string;
  /** Those that name it, and those for both, in the clips that count. */
  readonly votes: number;
  /** The judges of each of those clips, added up. */
  readonly chances: number;
  readonly clips: number;
  /** In how many of them the camera followed it. */
  readonly followed: number;
  /** `votes` over `chances`, with its 95% interval. All three are null where no clip counts. */
  readonly humanness: number | null;
  readonly low: number | null;
  readonly high: number | null;
  readonly passes: boolean;
}

export interface ClipScore extends ClipTally {
  readonly judges: number;
  readonly isDropped: boolean;
}

/** Of the votes that name just one player, the share for the one that the camera followed. */
export interface Bias extends Proportion {
  readonly followed: number;
  readonly other: number;
}

/** It is plain JSON. */
export interface StudyScore {
  /** Of the clip that most judged. */
  readonly judges: number;
  /** The most human first. */
  readonly players: readonly PlayerScore[];
  readonly clips: readonly ClipScore[];
  readonly bias: Bias | null;
}

/** Each judge's answers, in the order of the clips. */
type Ballots = readonly (readonly Answer[])[];

/** What a clip's answers count for, and what they are counted out of. */
interface Question {
  readonly clip: ClipScore;
  /** Among all the clips. */
  readonly place: number;
  readonly weigh: (answer: Answer) => Cluster;
}

/** With the `ballots` behind the tallies, the intervals measure how judges differ. */
export function scoreStudy(tallies: readonly ClipTally[], ballots?: Ballots): StudyScore {
  const clips = tallies.map((tally) => {
    const judges = sum(ANSWERS.map((answer) => tally.votes[answer]));
    return { ...tally, judges, isDropped: 100 * tally.votes.no_sense > MOST_NO_SENSE * judges };
  });
  return {
    judges: mostJudges(clips),
    players: playersOf(clips, ballots).toSorted(
      (a, b) => (b.humanness ?? -1) - (a.humanness ?? -1),
    ),
    clips,
    bias: biasOf(clips, ballots),
  };
}

function mostJudges(clips: readonly ClipScore[]): number {
  return clips.reduce((most, { judges }) => Math.max(most, judges), 0);
}

function votingOn(questions: readonly Question[], ballots: Ballots | undefined): Voting {
  const byClip = questions.map(({ clip, weigh }) =>
    totalOf(
      ANSWERS.map((answer) => {
        const [{ votes, chances }, count] = [weigh(answer), clip.votes[answer]];
        return { votes: count * votes, chances: count * chances };
      }),
    ),
  );
  const byJudge = ballots?.map((answers) =>
    totalOf(questions.map(({ place, weigh }) => weigh(required(answers[place])))),
  );
  return { byClip, byJudge: byJudge ?? mostJudges(questions.map(({ clip }) => clip)) };
}

function biasOf(clips: readonly ClipScore[], ballots: Ballots | undefined): Bias | null {
  const questions = clips.flatMap((clip, place) =>
    clip.isDropped ? [] : { clip, place, weigh: forFollowed },
  );
  const voting = votingOn(questions, ballots);
  const { votes, chances } = totalOf(voting.byClip);
  return chances === 0 ? null : { followed: votes, other: chances - votes, ...voteShareOf(voting) };
}

function forFollowed(answer: Answer): Cluster {
  return {
    votes: Number(answer === 'first'),
    chances: Number(answer === 'first' || answer === 'second'),
  };
}

/** Two copies of one bot have both sides of their clip. */
function sidesOf({ firstPlayer, secondPlayer }: ClipTally, name: string): Answer[] {
  return [
    ...(firstPlayer === name ? ['first' as const] : []),
    ...(secondPlayer === name ? ['second' as const] : []),
  ];
}

/** For each player, the clips of it that count. */
function questionsByPlayer(clips: readonly ClipScore[]): Map<string, Question[]> {
  const questions = new Map<string, Question[]>();
  for (const [place, clip] of clips.entries()) {
    for (const name of new Set([clip.firstPlayer, clip.secondPlayer])) {
      const [own, sides] = [questions.get(name) ?? [], sidesOf(clip, name)];
      const weigh = (answer: Answer): Cluster => ({
        votes: sides.filter((side) => answer === side || answer === 'both').length,
        chances: sides.length,
      });
      if (!clip.isDropped) own.push({ clip, place, weigh });
      questions.set(name, own);
    }
  }
  return questions;
}

function playersOf(clips: readonly ClipScore[], ballots: Ballots | undefined): PlayerScore[] {
  const players = [...questionsByPlayer(clips)].map(([name, questions]) => ({
    name,
    sides: questions.flatMap(({ clip }) => sidesOf(clip, name)),
    voting: votingOn(questions, ballots),
  }));
  const usual = pooledDispersion(players.map(({ voting }) => dispersionOf(voting.byClip)));
  return players.map(({ name, sides, voting }) => {
    const followed = sides.filter((side) => side === 'first').length;
    const count = { name, ...totalOf(voting.byClip), clips: sides.length, followed };
    if (count.chances === 0)
      return { ...count, humanness: null, low: null, high: null, passes: false };
    const { share, low, high } = voteShareOf({ ...voting, usual });
    return { ...count, humanness: share, low, high, passes: share >= PASS_MARK };
  });
}

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export function describeBias(bias: Bias | null): string {
  if (!bias) return 'No vote names just one player, so the camera’s bias is unknown.';
  const { followed, other, share, low, high } = bias;
  const verdict =
    low > 0.5
      ? 'Judges favoured the followed side.'
      : high < 0.5
        ? 'Judges favoured the side that was not followed.'
        : 'That could be chance.';
  return (
    `Of the votes for one player, ${followed} of ${followed + other} went to the one that the ` +
    `camera followed: ${percent(share)} (95% interval ${percent(low)} to ${percent(high)}). ${verdict}`
  );
}
