import { mean } from '../analysis/moments';
import { nameMeasures, type TeamMeasures } from '../analysis/summary';
import { required } from '../errors';
import type { Node } from '../language/node';
import type { Scenario } from '../worlds/world';
import { censusOf, teamDepth, teamSize } from './census';
import { ranked } from './individual';
import type { Generation } from './search';

/** Its `measures` and `agents` are means over the population. It is plain JSON. */
export interface GenerationStatistics extends TeamMeasures {
  readonly generation: number;
  readonly best: number;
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
}

export function statisticsOf(scenario: Scenario, generation: Generation): GenerationStatistics {
  const { individuals } = generation;
  const order = ranked(individuals, scenario.better);
  const best = required(individuals[required(order[0])]);
  const sizes = individuals.map(({ trees }) => teamSize(trees));
  const means = best.measures.map((_, column) =>
    mean(individuals.map(({ measures }) => required(measures[column]))),
  );
  const keys = scenario.world.measures.map(({ key }) => key);
  return {
    generation: generation.index,
    best: best.fitness,
    mean: mean(individuals.map(({ fitness }) => fitness)),
    worst: required(individuals[required(order.at(-1))]).fitness,
    episodes: generation.episodes,
    bestNodes: teamSize(best.trees),
    meanNodes: mean(sizes),
    mostNodes: sizes.reduce((most, size) => Math.max(most, size)),
    meanDepth: mean(individuals.map(({ trees }) => teamDepth(trees))),
    ...nameMeasures(keys, means),
    functions: countFunctions(individuals.flatMap(({ trees }) => trees)),
  };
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
