import type { Program } from '../language/program/program';
import type { EpisodeTable, Person, Scenario } from './world';

/** All that decides an episode. */
export interface EpisodeChoice<Its extends Scenario = Scenario> {
  readonly scenario: Its;
  readonly program: Program;
  readonly seed: number;
  /** Who played in the first seat, before the program's trees. */
  readonly person?: Person;
}

/**
 * One episode of any world, as plain JSON. Each format adds what its painter needs. A list of turns
 * begins with turn 0, the start.
 */
export interface Recording {
  /** The name of a built-in world, or `own` for any user's. */
  readonly format: string;
  readonly seed: number;
  /** The last that was played to its end. */
  readonly lastTurn: number;
  /** The team's measures, as its world lays them out, unless an error stopped the episode. */
  readonly row: readonly number[] | null;
  /** The simulator's error, if one stopped it. A tree's own error comes again as it is ticked. */
  readonly failure: string | null;
}

/** A recording as its own world reads it. */
export function inFormat<Its extends Recording>(format: Its['format'], recording: Recording): Its {
  if (recording.format !== format)
    throw new Error(`Expected a recording of ${format}, not of ${recording.format}`);
  return recording as Its;
}

/** Whether an error in a tick stopped the episode, on the turn after its last. */
export function hasTickError({ row, failure }: Recording): boolean {
  return row === null && failure === null;
}

/** Fills an empty table of one episode from the recording of a built-in world. */
export function tableOf({ lastTurn, row }: Recording, empty: EpisodeTable): EpisodeTable {
  empty.turns[0] = lastTurn;
  empty.values.set(row ?? []);
  return empty;
}
