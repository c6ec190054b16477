import { InputError, required } from '../errors';
import { LIMITS } from '../limits';
import { deriveSeed } from '../random';
import { baseName, numberedApart, shortened, withoutBt } from '../wording';
import {
  costSign,
  LONGEST_PLAYER_NAME,
  type Measure,
  type Rival,
  type Scenario,
  type World,
} from '../worlds/world';
import type { EpisodeResult } from './episodes';
import { intervalText, meanWithin } from './interval';
import { mean } from './moments';
import type { Difference } from './paired';
import type { Measures, Summary } from './summary';

/** One entrant against another. Each pair meets twice, so that each is scored from the same seat. */
export interface Pairing {
  readonly entrant: number;
  readonly rival: number;
  readonly scenario: Scenario;
}

export interface PairingResult {
  readonly summary: Summary;
  readonly episodes: readonly EpisodeResult[];
}

/** How an entrant did against one rival, or on average against several. Intervals are of 95%. */
export interface MatchRecord {
  readonly fitness: Difference;
  /** The share of matches that had the world's best outcome. */
  readonly wins: Difference;
  readonly measures: Measures;
}

export interface Ranking extends MatchRecord {
  readonly entrant: number;
  /** From 1. Equal fitness shares a rank. */
  readonly rank: number;
}

export function whyNoRoundRobin(world: World): string | undefined {
  return world.scenario(world.scenarioNames[0])?.against === undefined
    ? `Trees for ${world.title} do not play against each other, so it has no round robin. Compare scores them on the same seeds.`
    : undefined;
}

export function assertEntrantCount(count: number): void {
  if (count >= 2 && count <= LIMITS.entrants) return;
  throw new InputError(`A round robin takes from 2 to ${LIMITS.entrants} trees, not ${count}.`);
}

/** The scenario with one rival in place of its own opponents. */
export function hostedBy(scenario: Scenario, { name, program }: Rival): Scenario {
  const hosted = scenario.against?.([{ name: shortened(name, LONGEST_PLAYER_NAME), program }]);
  if (!hosted) throw new InputError(required(whyNoRoundRobin(scenario.world)));
  return hosted;
}

export function pairingsOf(scenario: Scenario, entrants: readonly Rival[]): Pairing[] {
  assertEntrantCount(entrants.length);
  return entrants
    .map((rival) => hostedBy(scenario, rival))
    .flatMap((hosted, rival) =>
      [...entrants.keys()]
        .filter((entrant) => entrant !== rival)
        .map((entrant) => ({ entrant, rival, scenario: hosted })),
    );
}

/** A world lists its outcomes from the best. */
export function winOf({ measures }: World): Measure {
  return required(measures.find(({ kind }) => kind === 'outcome'));
}

/** Results on one seed are not independent, so each seed's mean over the rivals is one observation. */
export function recordOf(scenario: Scenario, results: readonly PairingResult[]): MatchRecord {
  const { world, fitnessRange, fitnessScale } = scenario;
  const bySeed = (valueOf: (episode: EpisodeResult) => number): number[] =>
    required(results[0]).episodes.map((_, index) =>
      mean(results.map(({ episodes }) => valueOf(required(episodes[index])))),
    );
  const win = winOf(world).key;
  const wins = bySeed(({ outcomes }) => mean(outcomes.map((outcome) => Number(outcome === win))));
  return {
    fitness: meanWithin(
      bySeed(({ fitness }) => fitness),
      fitnessRange,
      fitnessScale,
    ),
    wins: meanWithin(wins, [0, 1]),
    measures: Object.fromEntries(
      world.measures.map(({ key }) => [
        key,
        mean(results.map(({ summary }) => summary.measures[key] ?? 0)),
      ]),
    ),
  };
}

/** The entrants from the best fitness to the worst, given each one's results against all the others. */
export function rankingsOf(
  scenario: Scenario,
  results: readonly (readonly PairingResult[])[],
): Ranking[] {
  const sign = costSign(scenario.better);
  const sorted = results
    .map((own, entrant) => ({ entrant, ...recordOf(scenario, own) }))
    .toSorted((a, b) => sign * (a.fitness.mean - b.fitness.mean));
  return sorted.map((placing) => ({
    ...placing,
    rank: 1 + sorted.findIndex(({ fitness }) => fitness.mean === placing.fitness.mean),
  }));
}

/** Coming first is partly luck, so the leader plays its rivals again, on episodes from this seed. */
export function rematchSeed(seed: number): number {
  // An episode's seed is derived from two numbers, so one from three is none of theirs.
  return deriveSeed(seed, 0, 0);
}

export function leaderText(
  { world }: Scenario,
  name: string,
  { fitness, wins }: MatchRecord,
): string {
  return (
    `${name} came first. On fresh episodes its fitness is ${intervalText(fitness)}, ` +
    `with ${Math.round(100 * wins.mean)}% ${winOf(world).label.toLowerCase()}.`
  );
}

/** Short names for files: without folder or extension, and numbered where two would be the same. */
export function entrantNames(files: readonly string[]): string[] {
  const nameOf = (file: string): string => (/\.bt$/i.test(file) ? withoutBt(baseName(file)) : file);
  return numberedApart(files.map((file) => nameOf(file) || file));
}
