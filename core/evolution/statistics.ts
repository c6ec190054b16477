import { mean, sum } from '../analysis/moments';
import { type Measures, nameMeasures, type TeamMeasures } from '../analysis/summary';
import { required } from '../errors';
import type { Node } from '../language/program/node';
import type { Declaration } from '../language/program/program';
import { columnsOf, type Scenario } from '../worlds/world';
import { censusOf, teamCounter, teamDepth } from './census';
import type { Individual } from './individual';
import { bandsOf, groupByNiche } from './niches';
import type { Generation } from './search';
import { type RunProblem, strategyFor } from './strategy';

/** The best individual among those that behave in one way. */
export interface NicheLeader {
  /** Its band of each of the world's descriptors. */
  readonly bands: readonly number[];
  readonly slot: number;
  readonly fitness: number;
}

/** One gene's values in a generation. */
export interface GeneStatistics {
  /** That of the individual that is ranked first. */
  readonly best: number;
  readonly mean: number;
  readonly least: number;
  readonly greatest: number;
}

/** Its `measures` and `agents` are means over the population. It is plain JSON. */
export interface GenerationStatistics extends TeamMeasures {
  readonly generation: number;
  /** The fitness, the slot and the measures of the individual that the preset ranks first. */
  readonly best: number;
  readonly bestSlot: number;
  readonly bestMeasures: Measures;
  readonly mean: number;
  readonly worst: number;
  /** Played in this generation alone. */
  readonly episodes: number;
  readonly bestNodes: number;
  readonly meanNodes: number;
  readonly mostNodes: number;
  readonly meanDepth: number;
  /** How often each function or named leaf occurs. Literals count under their type's name. */
  readonly functions: Record<string, number>;
  /** Of the functions that either of two individuals uses, the share that only one does. */
  readonly diversity: number;
  /** From the best. */
  readonly niches: readonly NicheLeader[];
  /** For each of the run's files, the share of the population that descends from it. */
  readonly descent: readonly number[];
  /** In a tuning run, in the order of its genes. */
  readonly genes?: readonly GeneStatistics[];
}

export function statisticsOf(problem: RunProblem, generation: Generation): GenerationStatistics {
  const strategy = strategyFor(problem);
  const order = strategy.rank(generation.individuals);
  return statisticsIn(problem.scenario, generation, order, strategy.files, problem.declarations);
}

/** `order` is the generation's slots from the best, and `files` is how many its run was given. */
export function statisticsIn(
  scenario: Scenario,
  generation: Generation,
  order: readonly number[],
  files: number,
  declarations: readonly Declaration[] = [],
): GenerationStatistics {
  const { individuals } = generation;
  const fitnesses = individuals.map(({ fitness }) => fitness).toSorted((a, b) => a - b);
  const best = required(individuals[required(order[0])]);
  const nodesIn = teamCounter(declarations);
  const sizes = individuals.map(({ trees }) => nodesIn(trees));
  const means = best.measures.map((_, column) =>
    mean(individuals.map(({ measures }) => required(measures[column]))),
  );
  const keys = columnsOf(scenario.world);
  return {
    generation: generation.index,
    best: best.fitness,
    bestSlot: required(order[0]),
    bestMeasures: nameMeasures(keys, best.measures).measures,
    mean: mean(fitnesses),
    worst: required(fitnesses.at(scenario.better === 'lower' ? -1 : 0)),
    episodes: generation.episodes,
    bestNodes: nodesIn(best.trees),
    meanNodes: mean(sizes),
    mostNodes: sizes.reduce((most, size) => Math.max(most, size)),
    meanDepth: mean(individuals.map(({ trees }) => teamDepth(trees))),
    ...nameMeasures(keys, means),
    functions: countFunctions(individuals.flatMap(({ trees }) => trees)),
    diversity: diversityOf(individuals),
    niches: groupByNiche(scenario.world, individuals, order).map(([slot = 0]) => {
      const leader = required(individuals[slot]);
      return { bands: bandsOf(scenario.world, leader), slot, fitness: leader.fitness };
    }),
    descent: Array.from({ length: files }, (_, file) =>
      mean(individuals.map(({ ancestry }) => Number(ancestry.includes(file)))),
    ),
    ...(best.params && {
      genes: best.params.map(({ value }, place) => ({
        best: value,
        ...spreadOf(individuals, place),
      })),
    }),
  };
}

function spreadOf(individuals: readonly Individual[], gene: number): Omit<GeneStatistics, 'best'> {
  const values = individuals
    .map(({ params }) => required(params?.[gene]).value)
    .toSorted((a, b) => a - b);
  return { mean: mean(values), least: required(values[0]), greatest: required(values.at(-1)) };
}

function diversityOf(individuals: readonly Individual[]): number {
  const users = new Map<string, number>();
  for (const { trees } of individuals) {
    for (const name of functionsOf(trees)) users.set(name, (users.get(name) ?? 0) + 1);
  }
  const shares = [...users.values()].map((count) => count / individuals.length);
  const inOne = sum(shares.map((share) => 2 * share * (1 - share)));
  return inOne / sum(shares.map((share) => share * (2 - share)));
}

function functionsOf(trees: readonly Node[]): Iterable<string> {
  if (trees.length === 1) return censusOf(required(trees[0])).functions.keys();
  return new Set(trees.flatMap((tree) => [...censusOf(tree).functions.keys()]));
}

function countFunctions(trees: readonly Node[]): Record<string, number> {
  const totals = new Map<string, number>();
  for (const tree of trees) {
    censusOf(tree).functions.forEach((count, name) =>
      totals.set(name, (totals.get(name) ?? 0) + count),
    );
  }
  return Object.fromEntries(totals);
}
