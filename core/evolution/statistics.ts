import { mean, sum } from '../analysis/moments';
import { type Measures, nameMeasures, type TeamMeasures } from '../analysis/summary';
import { required } from '../errors';
import type { Node } from '../language/node';
import { censusOf, teamDepth, teamSize } from './census';
import type { Individual } from './individual';
import { bandsOf, groupByNiche } from './niches';
import { presetNamed } from './problem';
import type { Generation, Problem } from './search';

/** The best individual among those that behave in one way. */
export interface NicheLeader {
  /** Its band of each of the world's descriptors. */
  readonly bands: readonly number[];
  readonly slot: number;
  readonly fitness: number;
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
}

export function statisticsOf(problem: Problem, generation: Generation): GenerationStatistics {
  const { scenario, settings, seedTeams } = problem;
  const { individuals } = generation;
  const order = presetNamed(settings.preset).rank(problem, individuals);
  const fitnesses = individuals.map(({ fitness }) => fitness).toSorted((a, b) => a - b);
  const files = Math.max(0, ...seedTeams.map(({ file }) => file + 1));
  const best = required(individuals[required(order[0])]);
  const sizes = individuals.map(({ trees }) => teamSize(trees));
  const means = best.measures.map((_, column) =>
    mean(individuals.map(({ measures }) => required(measures[column]))),
  );
  const keys = scenario.world.measures.map(({ key }) => key);
  return {
    generation: generation.index,
    best: best.fitness,
    bestSlot: required(order[0]),
    bestMeasures: nameMeasures(keys, best.measures).measures,
    mean: mean(fitnesses),
    worst: required(fitnesses.at(scenario.better === 'lower' ? -1 : 0)),
    episodes: generation.episodes,
    bestNodes: teamSize(best.trees),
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
  };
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
