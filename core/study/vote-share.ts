import { type Proportion, proportionOf } from '../analysis/interval';
import { sum, t95 } from '../analysis/moments';

/**
 * A tally does not say who cast which vote, so two votes of one judge are taken to have this
 * correlation. It is that of judges who differ very much, so that the interval errs on the wide side.
 */
const ASSUMED_CORRELATION = 0.4;

/** The votes of one clip, or of one judge: how many count for something, and out of how many. */
export interface Cluster {
  readonly votes: number;
  readonly chances: number;
}

/** Pearson's statistic, with its degrees of freedom. Independent votes make the two about equal. */
export interface Dispersion {
  readonly squares: number;
  readonly freedom: number;
}

export function totalOf(clusters: readonly Cluster[]): Cluster {
  return {
    votes: sum(clusters.map(({ votes }) => votes)),
    chances: sum(clusters.map(({ chances }) => chances)),
  };
}

/** Votes that all go one way show nothing of how clusters differ. */
export function dispersionOf(all: readonly Cluster[]): Dispersion {
  const clusters = all.filter(({ chances }) => chances > 0);
  const total = totalOf(clusters);
  const share = total.votes / total.chances;
  if (!(share > 0 && share < 1)) return { squares: 0, freedom: 0 };
  const squares = clusters.map(
    ({ votes, chances }) => (votes - share * chances) ** 2 / (chances * share * (1 - share)),
  );
  return { squares: sum(squares), freedom: clusters.length - 1 };
}

export function pooledDispersion(all: readonly Dispersion[]): Dispersion {
  return {
    squares: sum(all.map(({ squares }) => squares)),
    freedom: sum(all.map(({ freedom }) => freedom)),
  };
}

export interface Voting {
  readonly byClip: readonly Cluster[];
  /** The same votes, judge by judge, or only the number of judges where there are no ballots. */
  readonly byJudge: readonly Cluster[] | number;
  /** How the clips of every player differ, since one player may have too few to show it. */
  readonly usual?: Dispersion;
}

/**
 * A share of the votes, with an interval for the share that other judges would give on other clips.
 * Votes on one clip go together, as do those of one judge, so it is Wilson's interval for the
 * smaller number of independent votes that they are worth.
 */
export function voteShareOf({ byClip, byJudge, usual }: Voting): Proportion {
  const { votes, chances } = totalOf(byClip);
  const own = dispersionOf(byClip);
  const { squares, freedom } = usual ?? own;
  const clips = byClip.filter((clip) => clip.chances > 0).length;
  // With nothing to show how clips differ, each may have decided all its votes.
  if (freedom === 0) return proportionOf((votes / chances) * clips, clips);

  const ofClips = Math.max(1, squares / freedom, own.squares / Math.max(1, own.freedom));
  const judges = judgeEffectOf(byJudge, chances);
  const effect = ofClips + judges.effect;
  // Welch and Satterthwaite's degrees of freedom, for a sum of two estimated variances.
  const joint = effect ** 2 / (ofClips ** 2 / freedom + (1 + judges.effect) ** 2 / judges.freedom);
  const worth = chances / effect;
  const deviate = t95(Math.max(1, Math.floor(joint)));
  return { ...proportionOf((votes / chances) * worth, worth, deviate), share: votes / chances };
}

/** What judges who differ add to the variance, in units of that of independent votes. */
function judgeEffectOf(
  byJudge: Voting['byJudge'],
  chances: number,
): { effect: number; freedom: number } {
  const seen = typeof byJudge === 'number' ? undefined : dispersionOf(byJudge);
  if (seen?.freedom) {
    return { effect: Math.max(0, seen.squares / seen.freedom - 1), freedom: seen.freedom };
  }
  const judges = typeof byJudge === 'number' ? byJudge : byJudge.length;
  return { effect: ASSUMED_CORRELATION * Math.max(0, chances / judges - 1), freedom: Infinity };
}
