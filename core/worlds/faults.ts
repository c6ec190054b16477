import type { Program } from '../language/program/program';
import { TickError } from '../tasks/task';
import type { EpisodeTable, Scenario } from './world';

/** Plays the episodes, or gives a table with a `fault` if a tick of any ends in an error. */
export function playOrFault(
  scenario: Scenario,
  program: Program,
  seeds: ArrayLike<number>,
): EpisodeTable {
  try {
    return scenario.play(program, seeds);
  } catch (error) {
    if (!(error instanceof TickError)) throw error;
    const agents = program.trees.length;
    const values = new Float64Array(seeds.length * agents * scenario.world.measures.length);
    return { agents, turns: new Int32Array(seeds.length), values, fault: error.message };
  }
}
