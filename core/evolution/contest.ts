import { episodeSeeds, scoresOf } from '../analysis/episodes';
import { mean } from '../analysis/moments';
import { pairedDifference } from '../analysis/paired';
import { required } from '../errors';
import type { Program } from '../language/program/program';
import { deriveSeed } from '../random';
import { costSign, type Scenario, usualEpisodesOf } from '../worlds/world';
import type { Play } from './search';

/**
 * A contest looks at its scores after every round, so a lead must be this many times its 95% margin.
 * All the looks together then take an equal for a better about one time in a hundred.
 */
const STRICTNESS = 1.4;
const LENGTHENING = 3;

/** The episodes after which a challenge is looked at, in tenths of a world's usual test. */
const CHALLENGE_LOOKS = [1, 4, 16, 40];
/** The most that a race gives to each runner, in the same unit. */
const RACE_LENGTH = 6;

/** Where some programs meet, all on the same episodes, which follow from `seed`. */
export interface Contest {
  readonly scenario: Scenario;
  readonly play: Play;
  readonly seed: number;
}

interface Runner {
  readonly program: Program;
  scores: number[];
}

function tenthsOf({ world }: Scenario, tenths: number): number {
  return Math.ceil((tenths * usualEpisodesOf(world)) / 10);
}

/** Has each runner play on until it has this many episodes. */
async function bringTo(
  { scenario, play, seed }: Contest,
  runners: readonly Runner[],
  episodes: number,
): Promise<void> {
  const played = required(runners[0]).scores.length;
  const seeds = episodeSeeds(deriveSeed(seed, played), episodes - played);
  const tables = await play(runners.map(({ program }) => ({ program, seeds })));
  for (const [place, runner] of runners.entries()) {
    runner.scores = [...runner.scores, ...scoresOf(scenario, required(tables[place]))];
  }
}

function costOf({ better }: Scenario, { scores }: Runner): number {
  return costSign(better) * mean(scores);
}

function clearlyBeats(scenario: Scenario, runner: Runner, rival: Runner): boolean {
  const { mean: lead, low, high } = pairedDifference(scenario, runner.scores, rival.scores);
  const doubt = (scenario.better === 'lower' ? high : low) - lead;
  return costSign(scenario.better) * (lead + STRICTNESS * doubt) < 0;
}

export function mostEpisodesInRace(scenario: Scenario, runners: number, first = 1): number {
  return runners < 2 ? 0 : runners * Math.max(first, tenthsOf(scenario, RACE_LENGTH));
}

/**
 * The places of the programs, from the best. Each round is longer than the last, and is played by
 * those that the leader has not yet clearly beaten.
 */
export async function race(
  contest: Contest,
  programs: readonly Program[],
  first = tenthsOf(contest.scenario, 1),
): Promise<number[]> {
  const { scenario } = contest;
  const last = Math.max(first, tenthsOf(scenario, RACE_LENGTH));
  let field = programs.map((program, place) => ({ program, place, scores: [] as number[] }));
  let beaten: typeof field = [];
  for (let episodes = first; field.length > 1; episodes = Math.min(last, episodes * LENGTHENING)) {
    await bringTo(contest, field, episodes);
    const order = field.toSorted((a, b) => costOf(scenario, a) - costOf(scenario, b));
    const leader = required(order[0]);
    const isOut = (runner: Runner): boolean =>
      runner !== leader && (episodes === last || clearlyBeats(scenario, leader, runner));
    [field, beaten] = [
      order.filter((runner) => !isOut(runner)),
      [...order.filter(isOut), ...beaten],
    ];
  }
  return [...field, ...beaten].map(({ place }) => place);
}

export function mostEpisodesInChallenge(scenario: Scenario): number {
  return 2 * tenthsOf(scenario, Math.max(...CHALLENGE_LOOKS));
}

/** Whether the challenger proves better than the incumbent, which has the benefit of any doubt. */
export async function challenge(
  contest: Contest,
  challenger: Program,
  incumbent: Program,
): Promise<boolean> {
  const { scenario } = contest;
  const [ours, theirs]: [Runner, Runner] = [
    { program: challenger, scores: [] },
    { program: incumbent, scores: [] },
  ];
  for (const [look, tenths] of CHALLENGE_LOOKS.entries()) {
    await bringTo(contest, [ours, theirs], tenthsOf(scenario, tenths));
    if (clearlyBeats(scenario, ours, theirs)) return true;
    // The first look is too short to give up on one that is merely behind.
    const isBehind = look > 0 && costOf(scenario, ours) >= costOf(scenario, theirs);
    if (isBehind || clearlyBeats(scenario, theirs, ours)) return false;
  }
  return false;
}
