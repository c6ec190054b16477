import type { Program } from '../language/program/program';
import { TickError } from '../tasks/task';
import { type BuiltInScenario, columnsOf, type EpisodeTable, type Manifest } from './world';

export function emptyTable(world: Manifest, agents: number, episodes: number): EpisodeTable {
  const values = new Float64Array(episodes * agents * columnsOf(world).length);
  return { agents, turns: new Int32Array(episodes), values };
}

/** Plays the episodes, or gives a table with a `fault` if a tick of any ends in an error. */
export function playOrFault(
  scenario: BuiltInScenario,
  program: Program,
  seeds: ArrayLike<number>,
): EpisodeTable {
  try {
    return scenario.play(program, seeds);
  } catch (error) {
    if (!(error instanceof TickError)) throw error;
    const table = emptyTable(scenario.world, program.trees.length, seeds.length);
    return { ...table, fault: error.message };
  }
}
