import type { Individual, Operator } from '#core/evolution/individual';
import type { Problem } from '#core/evolution/search';
import { statisticsOf } from '#core/evolution/statistics';
import { parseProgram } from '#core/worlds/registry';
import type { Archive } from '#main/archive/archive';
import type { SeedRecord } from '#main/archive/records';

/** An individual with a score that it never played for. */
export function invented(
  text: string,
  fitness: number,
  operator: Operator = 'random',
  parents: readonly number[] = [],
  more: Partial<Individual> = {},
): Individual {
  const score = { fitness, deviation: 0.5, episodes: 25, measures: [0, 1, 0, 0, 0, 0, 0] };
  return { trees: parseProgram(text).trees, operator, parents, ancestry: [], ...score, ...more };
}

/** Archives a paused run with these generations, and gives its id. */
export function archiveRun(
  archive: Archive,
  problem: Problem,
  generations: Iterable<readonly Individual[]>,
  { name = 'A run', seeds = [] as readonly SeedRecord[] } = {},
): number {
  const id = archive.lifecycle.create(name, problem, seeds);
  let index = 0;
  for (const individuals of generations) {
    const generation = {
      index: index++,
      individuals,
      episodes: 25 * individuals.length,
      state: null,
    };
    archive.generations.add(id, generation, statisticsOf(problem, generation));
  }
  archive.lifecycle.setStatus(id, 'paused');
  return id;
}
