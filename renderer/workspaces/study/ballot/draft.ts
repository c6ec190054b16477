import { Random } from '#core/random';
import { type Answer, type Ballot, BALLOT_FORMAT, BALLOT_VERSION } from '#core/study/ballot';
import type { JudgesCopy } from '#core/study/study';

/** They suggest neither a person nor a machine, and no two begin alike. */
const NEUTRAL_NAMES = ['Ash', 'Birch', 'Cedar', 'Elm', 'Fir', 'Larch', 'Maple', 'Oak', 'Pine'];

/** A ballot while its judge fills it in. It is plain JSON. */
export interface BallotDraft {
  /** Hexadecimal and random. The judge's order of clips and their names follow from it. */
  readonly id: string;
  readonly judge: string;
  /** In the study's order of clips. */
  readonly votes: readonly (Answer | null)[];
  /** A place in the judge's own order of clips, or the page before or after them. */
  readonly page: number | 'welcome' | 'end';
}

/** A clip as one judge meets it. */
export interface ShownClip {
  readonly clip: number;
  readonly names: readonly [followed: string, other: string];
}

export function blankBallot({ clips }: JudgesCopy): BallotDraft {
  const id = Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
  return { id, judge: '', votes: clips.map(() => null), page: 'welcome' };
}

/** Names are drawn afresh for each clip, so that none can be tracked from one to the next. */
export function shownClipsOf({ id, votes }: BallotDraft): ShownClip[] {
  const random = new Random(Number.parseInt(id.slice(0, 8), 16));
  return random.shuffled([...votes.keys()]).map((clip) => {
    const [followed = '', other = ''] = random.shuffled(NEUTRAL_NAMES);
    return { clip, names: [followed, other] };
  });
}

/** Nothing while a clip is unanswered. */
export function ballotOf(
  { key, title }: JudgesCopy,
  { id, judge, votes }: BallotDraft,
): Ballot | undefined {
  if (!votes.every((vote) => vote !== null)) return undefined;
  return {
    format: BALLOT_FORMAT,
    version: BALLOT_VERSION,
    study: key,
    title,
    id,
    judge: judge.trim(),
    savedAt: new Date().toISOString(),
    votes,
  };
}
