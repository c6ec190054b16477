import { meanValues } from '../analysis/episodes';
import { mean } from '../analysis/moments';
import { required } from '../errors';
import type { Node } from '../language/node';
import type { EpisodeTable, Scenario } from '../worlds/world';

/** How an individual came to be. A `copy` is what an operator gives when it cannot apply. */
export type Operator = 'seed' | 'random' | 'elite' | 'crossover' | 'mutation' | 'copy';

export interface Score {
  readonly fitness: number;
  readonly episodes: number;
  /** The raw means: agent by agent, then in the order of the world's measures. */
  readonly measures: readonly number[];
}

export interface Candidate {
  /** One for each agent, in team order. */
  readonly trees: readonly Node[];
  readonly operator: Operator;
  /** Slots in the generation before. The first is the one whose trees were changed. */
  readonly parents: readonly number[];
  /** For a `seed`, its place among the run's `--from` files. */
  readonly seed?: number;
}

export interface Individual extends Candidate, Score {}

export function scoreOf(scenario: Scenario, table: EpisodeTable): Score {
  return {
    fitness: mean(scenario.fitness(table)),
    episodes: table.turns.length,
    measures: meanValues(table),
  };
}

/** The score over the episodes of both. */
export function pooled(a: Score, b: Score): Score {
  const episodes = a.episodes + b.episodes;
  const blend = (x: number, y: number): number => (x * a.episodes + y * b.episodes) / episodes;
  return {
    fitness: blend(a.fitness, b.fitness),
    episodes,
    measures: a.measures.map((value, index) => blend(value, required(b.measures[index]))),
  };
}

/** The indices of `scores`, best first. Earlier ones win ties. */
export function ranked(scores: readonly Score[], better: Scenario['better']): number[] {
  const sign = better === 'lower' ? 1 : -1;
  const fitnessAt = (index: number): number => sign * required(scores[index]).fitness;
  return [...scores.keys()].toSorted((a, b) => fitnessAt(a) - fitnessAt(b));
}

export function bestOf(scores: readonly Score[], better: Scenario['better']): number {
  return required(ranked(scores, better)[0], 'a score');
}
