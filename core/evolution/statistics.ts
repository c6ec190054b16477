import { mean, sum } from '../analysis/moments';
import { nameMeasures, type TeamMeasures } from '../analysis/summary';
import { required } from '../errors';
import { depthOf, type Node, sizeOf, walk } from '../language/node';
import type { Scenario } from '../worlds/world';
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

export function teamSize(trees: readonly Node[]): number {
  return sum(trees.map(sizeOf));
}

export function teamDepth(trees: readonly Node[]): number {
  return Math.max(...trees.map(depthOf));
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
  const counts = new Map<string, number>();
  const count = (name: string): void => void counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const tree of trees) {
    walk(tree, (node) => {
      if (node.kind === 'call') count(node.fn.name);
      else if (node.kind === 'reference') count(node.name);
      else if (node.kind === 'literal') count(node.type);
    });
  }
  return Object.fromEntries(counts);
}
