import type { Summary } from '../analysis/summary';
import type { Program } from '../language/program';
import type { EpisodeTable, Scenario } from '../worlds/world';
import type { Individual } from './individual';
import type { FunctionSet, Palette } from './palette';
import type { Stock } from './seeding';

export interface RunSettings {
  readonly preset: string;
  readonly team: number;
  readonly population: number;
  /** How many the run is to have, counting the first. It already allows for the budget. */
  readonly generations: number;
  readonly seed: number;
  readonly functions: FunctionSet;
  /** The most episodes that the generations may play. */
  readonly budget: number | null;
  /** How many fresh episodes give the champion's reported score. */
  readonly championEpisodes: number;
}

/** All that a search is asked. Its results depend on nothing else. */
export interface Problem extends Stock {
  readonly scenario: Scenario;
  readonly settings: RunSettings;
  readonly palette: Palette;
}

export interface Trial {
  readonly program: Program;
  readonly seeds: Uint32Array;
}

/**
 * Plays the trials on the problem's scenario, and gives a table for each. It draws them only as it
 * has room, so a search that breeds inside the iterable breeds while the simulation runs.
 */
export type Play = (trials: Iterable<Trial>) => Promise<EpisodeTable[]>;

/** A search as it stands after a generation. A preset can go on from this alone. */
export interface Generation {
  /** From 0. */
  readonly index: number;
  /** By slot. */
  readonly individuals: readonly Individual[];
  /** How many episodes it played. */
  readonly episodes: number;
  /** Whatever else the preset remembers, as plain JSON. */
  readonly state: unknown;
}

export interface Champion {
  /** In the last generation. */
  readonly slot: number;
  /** On seeds that selection never saw, and by the scenario's own scoring. */
  readonly summary: Summary;
}

/** A search strategy. It keeps nothing between calls, so a stored generation resumes it exactly. */
export interface Preset {
  readonly name: string;
  readonly defaults: Pick<
    RunSettings,
    'population' | 'generations' | 'functions' | 'championEpisodes'
  >;
  /** The deepest tree that it allows. */
  readonly depthLimit: number;
  episodesPerGeneration(population: number): number;
  /** Breeds and scores the generation after `previous`, or the first one. */
  advance(problem: Problem, previous: Generation | undefined, play: Play): Promise<Generation>;
  crown(problem: Problem, last: Generation, play: Play): Promise<Champion>;
}
