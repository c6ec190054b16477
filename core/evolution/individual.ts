import { meanValues, scoresOf } from '../analysis/episodes';
import { type Estimate, mean, squaresOf, standardDeviation } from '../analysis/moments';
import { required } from '../errors';
import type { Node } from '../language/program/node';
import type { Param } from '../language/program/program';
import { costSign, type EpisodeTable, type Scenario } from '../worlds/world';

/** The ways of changing a tree at one place. */
export const MOVE_NAMES = [
  'crossover',
  'mutation',
  'point',
  'constant',
  'wrap',
  'refine',
  'borrow',
  'hoist',
  'reorder',
  'guard',
  'mix',
] as const;
export type MoveName = (typeof MOVE_NAMES)[number];

/** How an individual came to be. A `copy` is what an operator gives when it cannot apply. */
export const OPERATORS = ['seed', 'random', 'elite', 'copy', 'imported', ...MOVE_NAMES] as const;
export type Operator = (typeof OPERATORS)[number];

/** One tree for each agent, in team order. */
export type Team = readonly Node[];

export interface Score extends Estimate {
  /** The raw means: agent by agent, then in the order of the world's measures. */
  readonly measures: readonly number[];
}

export interface Candidate {
  readonly trees: Team;
  /** In a tuning run, its own values of the genes. */
  readonly params?: readonly Param[];
  readonly operator: Operator;
  /** Slots in the generation before. The first is the one whose trees were changed. */
  readonly parents: readonly number[];
  /** The seed that its line of first parents began with, by its place among the run's files. */
  readonly seed?: number;
  /** Every seed that it descends from, through any parent or donor, in rising order. */
  readonly ancestry: readonly number[];
}

export interface Individual extends Candidate, Score {}

export function scoreOf(scenario: Scenario, table: EpisodeTable): Score {
  const scores = scoresOf(scenario, table);
  return {
    fitness: mean(scores),
    deviation: standardDeviation(scores),
    episodes: table.turns.length,
    measures: meanValues(table),
  };
}

/** Written out, since V8 gives spread objects ever new shapes, and discards the code that reads them. */
export function individualOf(
  { trees, params, operator, parents, seed, ancestry }: Candidate,
  { fitness, deviation, episodes, measures }: Score,
): Individual {
  return {
    trees,
    params,
    operator,
    parents,
    seed,
    ancestry,
    fitness,
    deviation,
    episodes,
    measures,
  };
}

/** What a child takes from the individuals that it was made from, the one that was changed first. */
export function heritageOf(
  first: Pick<Candidate, 'seed' | 'ancestry'>,
  ...others: readonly Pick<Candidate, 'ancestry'>[]
): Pick<Candidate, 'seed' | 'ancestry'> {
  const seeds = new Set([first, ...others].flatMap(({ ancestry }) => ancestry));
  return { seed: first.seed, ancestry: [...seeds].toSorted((a, b) => a - b) };
}

/** Whether its trees stopped with an error. Any episode that is played to its end has an outcome. */
export function hasFaulted({ measures }: Score): boolean {
  return measures.length > 0 && measures.every((value) => value === 0);
}

/** The score over the episodes of both. Trees that have once stopped keep the worst fitness. */
export function pooled(a: Score, b: Score): Score {
  const episodes = a.episodes + b.episodes;
  const faulted = [a, b].find(hasFaulted);
  if (faulted)
    return { fitness: faulted.fitness, deviation: 0, episodes, measures: faulted.measures };
  const blend = (x: number, y: number): number => (x * a.episodes + y * b.episodes) / episodes;
  const between = ((a.fitness - b.fitness) ** 2 * a.episodes * b.episodes) / episodes;
  return {
    fitness: blend(a.fitness, b.fitness),
    deviation: Math.sqrt((squaresOf(a) + squaresOf(b) + between) / (episodes - 1)),
    episodes,
    measures: a.measures.map((value, index) => blend(value, required(b.measures[index]))),
  };
}

/** The indices of `scores`, best first. Earlier ones win ties. */
export function ranked(scores: readonly Score[], better: Scenario['better']): number[] {
  const sign = costSign(better);
  const fitnessAt = (index: number): number => sign * required(scores[index]).fitness;
  return [...scores.keys()].toSorted((a, b) => fitnessAt(a) - fitnessAt(b));
}

export function bestOf(scores: readonly Score[], better: Scenario['better']): number {
  return required(ranked(scores, better)[0], 'a score');
}
