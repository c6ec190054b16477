import { InputError, required } from '../errors';
import { LIMITS } from '../limits';
import { costSign, fitnessScaleNear, type Scenario } from '../worlds/world';
import { type Interval, meanWithin } from './interval';

/** The fitness of each episode. Two that are compared come from the same seeds, in the same order. */
export type Scores = ArrayLike<number>;

export type Objective = Pick<Scenario, 'better' | 'fitnessRange' | 'fitnessScale' | 'hints'>;

/**
 * How far from the rest an episode may lie that a sample has missed. Where the seed changes nothing,
 * there is none, though one episode alone cannot show that the tree draws no lots of its own.
 */
export function unseenReachOf(
  objective: Objective,
  episodes: number,
  seen: Iterable<number>,
): number {
  return objective.hints?.ignoresSeed && episodes > 1 ? 0 : fitnessScaleNear(objective, seen);
}

/** A mean of paired differences, with its 95% interval. */
export type Difference = Interval;

export const NO_DIFFERENCE: Difference = { mean: 0, low: 0, high: 0 };

export const VERDICT_WORDS = {
  better: 'better',
  worse: 'worse',
  close: 'too close to call',
  identical: 'identical on every seed',
} as const;

export type Verdict = keyof typeof VERDICT_WORDS;

/** How one team did against a rival. It is plain JSON. */
export interface Comparison {
  /** Of its fitness, less the rival's. */
  readonly difference: Difference;
  readonly verdict: Verdict;
  /** The episodes in which it scored better, worse and the same. */
  readonly wins: number;
  readonly losses: number;
  readonly ties: number;
}

export function assertContenderCount(count: number): void {
  if (count >= 2 && count <= LIMITS.contenders) return;
  throw new InputError(`Give from 2 to ${LIMITS.contenders} trees to compare, not ${count}.`);
}

/** Contenders go by letter, from A. */
export function contenderLetter(place: number): string {
  return String.fromCodePoint('A'.charCodeAt(0) + place);
}

/** A team's fitness is a mean, so teams of different sizes can round one score differently. */
const ROUNDING = 1e-12;

export function differencesOf(a: Scores, b: Scores): Float64Array {
  if (a.length !== b.length) throw new Error('Only scores of the same episodes can be paired');
  // A loop, since the window does this for 100,000 episodes, and `from` is ten times slower.
  const differences = new Float64Array(a.length);
  for (let episode = 0; episode < a.length; episode++) {
    const difference = (a[episode] ?? NaN) - (b[episode] ?? NaN);
    differences[episode] = Math.abs(difference) < ROUNDING ? 0 : difference;
  }
  return differences;
}

/** How much higher `a` scores than `b`. Pairing cancels the luck that a seed brings to both. */
export function pairedDifference(objective: Objective, a: Scores, b: Scores): Difference {
  const [least, greatest] = objective.fitnessRange;
  const differences = differencesOf(a, b);
  return meanWithin(
    differences,
    [least - greatest, greatest - least],
    unseenReachOf(objective, a.length, differences),
  );
}

/** What a difference shows of the first of the two, if its interval is clear of zero. */
export function significance(
  { better }: Objective,
  { low, high }: Difference,
): 'better' | 'worse' | undefined {
  if (low <= 0 && high >= 0) return undefined;
  return high < 0 === (better === 'lower') ? 'better' : 'worse';
}

export function compareScores(objective: Objective, scores: Scores, rival: Scores): Comparison {
  const differences = differencesOf(scores, rival);
  const lower = differences.reduce((count, difference) => count + Number(difference < 0), 0);
  const higher = differences.reduce((count, difference) => count + Number(difference > 0), 0);
  // Teams that never differed are reported as that, and with no estimate.
  const difference =
    lower + higher === 0 ? NO_DIFFERENCE : pairedDifference(objective, scores, rival);
  return {
    difference,
    verdict: lower + higher === 0 ? 'identical' : (significance(objective, difference) ?? 'close'),
    wins: objective.better === 'lower' ? lower : higher,
    losses: objective.better === 'lower' ? higher : lower,
    ties: differences.length - lower - higher,
  };
}

export interface Gap {
  readonly episode: number;
  /** Between the highest score and the lowest. */
  readonly gap: number;
}

/** Every episode, from the one on which the teams differ most. Equal gaps keep their order. */
export function episodesByGap(teams: readonly Scores[]): Gap[] {
  return Array.from({ length: teams[0]?.length ?? 0 }, (_, episode) => {
    const scores = teams.map((team) => required(team[episode]));
    const gap = Math.max(...scores) - Math.min(...scores);
    return { episode, gap: gap < ROUNDING ? 0 : gap };
  }).sort((a, b) => b.gap - a.gap);
}

/** The earliest of the episodes with the worst score. */
export function worstEpisode({ better }: Objective, scores: Scores): number {
  const sign = costSign(better);
  let worst = 0;
  for (let episode = 1; episode < scores.length; episode++) {
    if (sign * required(scores[episode]) > sign * required(scores[worst])) worst = episode;
  }
  return worst;
}
