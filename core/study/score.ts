import { sum } from '../analysis/moments';
import { type Proportion, proportionOf } from '../analysis/proportion';
import { ANSWERS, type ClipTally } from './answers';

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

export function scoreStudy(tallies: readonly ClipTally[]): StudyScore {
  const clips = tallies.map((tally) => {
    const judges = sum(ANSWERS.map((answer) => tally.votes[answer]));
    return { ...tally, judges, isDropped: 100 * tally.votes.no_sense > MOST_NO_SENSE * judges };
  });
  const kept = clips.filter(({ isDropped }) => !isDropped);
  const followed = sum(kept.map(({ votes }) => votes.first));
  const other = sum(kept.map(({ votes }) => votes.second));
  return {
    judges: clips.reduce((most, { judges }) => Math.max(most, judges), 0),
    players: playersOf(clips).toSorted((a, b) => (b.humanness ?? -1) - (a.humanness ?? -1)),
    clips,
    bias:
      followed + other === 0
        ? null
        : { followed, other, ...proportionOf(followed, followed + other) },
  };
}

function playersOf(clips: readonly ClipScore[]): PlayerScore[] {
  const counts = new Map<string, Record<'votes' | 'chances' | 'clips' | 'followed', number>>();
  for (const { firstPlayer, secondPlayer, votes, judges, isDropped } of clips) {
    for (const [name, side] of [
      [firstPlayer, 'first'],
      [secondPlayer, 'second'],
    ] as const) {
      const count = counts.get(name) ?? { votes: 0, chances: 0, clips: 0, followed: 0 };
      counts.set(name, count);
      if (isDropped) continue;
      count.votes += votes[side] + votes.both;
      count.chances += judges;
      count.clips++;
      if (side === 'first') count.followed++;
    }
  }
  return [...counts].map(([name, count]) => {
    if (count.chances === 0)
      return { name, ...count, humanness: null, low: null, high: null, passes: false };
    const { share, low, high } = proportionOf(count.votes, count.chances);
    return { name, ...count, humanness: share, low, high, passes: share >= PASS_MARK };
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
