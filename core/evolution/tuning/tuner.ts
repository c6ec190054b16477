import type { Individual, Team } from '../individual';
import type { Generation, Play, RunSettings, Task } from '../search';
import { type SearchSettings, type SearchValues, wholeSetting } from '../search-settings';
import type { TuningSettings } from './locks';

/** Its `declarations` leave out the genes, which each individual declares for itself. */
export interface TuningProblem extends Task {
  readonly settings: RunSettings & { readonly tuning: TuningSettings };
  /** Those of every individual. */
  readonly trees: Team;
}

export interface Finalist {
  readonly name: string;
  readonly slot: number;
}

/** A way of tuning. Like a preset, it keeps nothing between calls. */
export interface Tuner {
  readonly name: string;
  readonly title: string;
  /** One sentence. */
  readonly summary: string;
  readonly searchSettings: SearchSettings;
  /** How many populations a generation holds, side by side. */
  populations(search: SearchValues): number;
  /** The most that a generation plays. */
  episodesPerGeneration(population: number, search: SearchValues): number;
  /** A generation's slots, from the one that it thinks best. */
  rank(problem: TuningProblem, individuals: readonly Individual[]): number[];
  advance(
    problem: TuningProblem,
    previous: Generation | undefined,
    play: Play,
  ): Promise<Generation>;
  mostFinalists(settings: RunSettings): number;
  /** Those of the last generation that meet in the play-off. */
  finalists(problem: TuningProblem, last: Generation): Finalist[];
}

/** What every tuner can be given. */
export const PLAY_OFF_SETTINGS = {
  playOffEpisodes: wholeSetting(
    'Play-off episodes',
    [10, 1, 10_000],
    'What each finalist plays first. Those that stay close to the leader then play more.',
  ),
};
