import { episodeSeeds } from '../../analysis/episodes';
import { sum } from '../../analysis/moments';
import { InputError, required } from '../../errors';
import { deriveSeed } from '../../random';
import type { EpisodeTable } from '../../worlds/world';
import { teamSize } from '../census';
import {
  type Candidate,
  type Individual,
  individualOf,
  pooled,
  type Score,
  scoreOf,
} from '../individual';
import { type Play, type Problem, type RunSettings, STREAM, type Trial } from '../search';
import type { SearchValues } from '../search-settings';
import { programOf } from '../teams';
import { nichesIn } from './clusters';
import { firstOfTheirKind, playAlike, recordsOf } from './likeness';
import { Ranker } from './ranker';
import { valuesOf } from './settings';

/** Each round brings its runners to this many times the episodes that they had. */
const LENGTHENING = 3;
const SHORT_ROUNDS = 3;
const FULL_LEANING_AT = 0.6;

export interface Round {
  readonly runners: number;
  readonly episodes: number;
}

export interface Entrant extends Candidate {
  /** From the generations that it has already lived through. */
  readonly earlier?: Score;
}

/** From 0 in a run's first generation to 1 in its last, as it turns from exploring to refining. */
export function focusAt({ generations }: RunSettings, generation: number): number {
  return generations > 1 ? generation / (generations - 1) : 0.5;
}

/** How far parents and places in a race go to the leaders rather than the niches, from 0 to 1. */
export function leaningAt(settings: RunSettings, generation: number): number {
  return Math.min(1, focusAt(settings, generation) / FULL_LEANING_AT);
}

/** The long rounds begin empty and fill with the focus, so a run's mean cost is that at a focus of a half. */
export function roundsOf(population: number, search: SearchValues, focus: number): Round[] {
  const { firstEpisodes, rounds, narrowing } = valuesOf(search);
  const plan = [{ runners: population, episodes: firstEpisodes }];
  for (
    let [field, played] = [population, firstEpisodes];
    plan.length < rounds;
    played *= LENGTHENING
  ) {
    field /= narrowing;
    // A small population would spend most of its episodes on the one runner of a long round.
    const share = plan.length < SHORT_ROUNDS ? 1 : field < 0.5 ? 0 : 2 * focus;
    const runners = Math.ceil(field) * share;
    plan.push({ runners: Math.floor(runners), episodes: played * (LENGTHENING - 1) });
  }
  return plan;
}

export function costOf(rounds: readonly Round[]): number {
  return sum(rounds.map(({ runners, episodes }) => runners * episodes));
}

/**
 * Scores a generation. All play a few episodes, and ever fewer play ever more. Within a round the
 * seeds are shared, so no runner has an easier draw, and no seed is ever used again.
 */
export async function race(
  problem: Problem,
  generation: number,
  entrants: Iterable<Entrant>,
  play: Play,
  byPromise = mostPromising,
): Promise<{ individuals: Individual[]; episodes: number }> {
  const { scenario, settings } = problem;
  const focus = focusAt(settings, generation);
  const rounds = roundsOf(settings.population, settings.search, focus);
  const seeds = rounds.map(({ runners, episodes }, round) =>
    episodeSeeds(
      deriveSeed(settings.seed, STREAM.scoring, generation, round),
      runners > 0 ? episodes : 0,
    ),
  );
  const trialIn = (round: number, { trees }: Candidate): Trial => ({
    program: programOf(problem, trees),
    seeds: required(seeds[round]),
  });

  const field: Entrant[] = [];
  function* firstTrials(): Generator<Trial> {
    for (const entrant of entrants) {
      field.push(entrant);
      yield trialIn(0, entrant);
    }
  }
  let tables = await play(firstTrials());
  if (field.length === 0) {
    throw new InputError(
      `The allowed functions made no tree within the node limit of ${problem.limits.nodes}.`,
    );
  }
  const individuals = field.map((entrant, slot) => {
    const { earlier } = entrant;
    const score = scoreOf(scenario, required(tables[slot]));
    return individualOf(entrant, earlier ? pooled(earlier, score) : score);
  });
  let episodes = field.length * required(rounds[0]).episodes;
  let runners = withoutRepeats(individuals, tables);
  let distinct = new Set(runners);
  // As the best of many scores, the leader's is likely to be a lucky one. Unless it plays on, that
  // score keeps out better trees for good.
  const incumbent = generation > 0 ? new Ranker(problem, individuals).ranking().slice(0, 1) : [];

  for (let round = 1; round < rounds.length; round++) {
    const plan = required(rounds[round]);
    const nicheWeight = 1 - (leaningAt(settings, generation) * (round + 1)) / rounds.length;
    const queue = byPromise(problem, individuals, runners, nicheWeight).toSorted(
      (a, b) => Number(distinct.has(b)) - Number(distinct.has(a)),
    );
    const first = plan.runners > 1 ? incumbent : [];
    runners = [...new Set([...first, ...queue])].slice(0, plan.runners);
    tables = await play(runners.map((slot) => trialIn(round, required(individuals[slot]))));
    const heat = runners.map((slot, place) => {
      const before = required(individuals[slot]);
      const score = scoreOf(scenario, required(tables[place]));
      individuals[slot] = individualOf(before, pooled(before, score));
      return individualOf(before, score);
    });
    episodes += runners.length * plan.episodes;
    // Only a later round asks who is distinct.
    if (!rounds[round + 1]?.runners) continue;
    distinct = new Set(bestOfTwins(problem, heat, tables).map((place) => required(runners[place])));
  }
  return { individuals, episodes };
}

/** The places in one round of those with no better twin. Twins differ in few episodes, so those decide. */
function bestOfTwins(
  problem: Problem,
  heat: readonly Individual[],
  tables: readonly EpisodeTable[],
): number[] {
  const ranker = new Ranker(problem, heat);
  const costs = heat.map((runner) => ranker.cost(runner));
  const records = tables.map(recordsOf);
  const order = [...heat.keys()].toSorted((a, b) => required(costs[a]) - required(costs[b]));
  return firstOfTheirKind(order, (a, b) => playAlike(required(records[a]), required(records[b])));
}

/**
 * The slots worth more episodes. A child whose episodes all went just as those of an earlier and no
 * larger runner has probably changed nothing, and would only get ahead by luck.
 */
function withoutRepeats(
  individuals: readonly Individual[],
  tables: readonly EpisodeTable[],
): number[] {
  const smallest = new Map<string, number>();
  return [...individuals.keys()].filter((slot) => {
    const { trees, operator } = required(individuals[slot]);
    const record = recordsOf(required(tables[slot])).join();
    const isFirst = teamSize(trees) < (smallest.get(record) ?? Infinity);
    if (isFirst) smallest.set(record, teamSize(trees));
    return isFirst || operator === 'elite' || operator === 'seed';
  });
}

/**
 * Orders runners by how far they might beat a mark between the best of their niche and the best of
 * all. Short rounds lean to the niche, which finds new behaviours, and long ones to the leader.
 */
export function mostPromising(
  problem: Problem,
  individuals: readonly Individual[],
  runners: readonly number[],
  nicheWeight: number,
): number[] {
  const ranker = new Ranker(problem, individuals);
  const niches = nichesIn(problem, individuals, () => ranker.ranking());
  const marks = new Map<number, number>();
  for (const [slot, niche] of niches.entries()) {
    const standing = ranker.standing(required(individuals[slot]));
    marks.set(niche, Math.min(standing, marks.get(niche) ?? Infinity));
  }
  // The leader's mark is the same for everyone, so it drops out of the order.
  const shortfallOf = (slot: number): number =>
    ranker.optimisticCost(required(individuals[slot])) -
    nicheWeight * required(marks.get(required(niches[slot])));
  return runners
    .map((slot) => ({ slot, shortfall: shortfallOf(slot) }))
    .toSorted((a, b) => a.shortfall - b.shortfall)
    .map(({ slot }) => slot);
}
