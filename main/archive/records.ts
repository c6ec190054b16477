import type { Measures, Summary } from '#core/analysis/summary';
import type { Operator } from '#core/evolution/individual';
import type { Champion, RunSettings } from '#core/evolution/search';
import type { SeedOptions } from '#core/evolution/seeding';

/** `interrupted` is a run whose process ended before it did. */
export type RunStatus =
  'queued' | 'running' | 'paused' | 'finished' | 'cancelled' | 'interrupted' | 'failed';

export interface RunListing {
  readonly id: number;
  readonly name: string;
  readonly status: RunStatus;
  /** Why it failed. */
  readonly error: string | null;
  /** In ISO 8601. */
  readonly createdAt: string;
  readonly world: string;
  readonly scenarioName: string;
  readonly better: 'lower' | 'higher';
  readonly preset: string;
  readonly team: number;
  readonly population: number;
  /** How many are archived. */
  readonly generations: number;
  readonly plannedGenerations: number;
  /** Played by the archived generations. */
  readonly episodes: number;
  /** The champion's on fresh seeds, or until there is one, the best of the latest generation. */
  readonly bestFitness: number | null;
  /** It was scored under other rules than this program's. */
  readonly stale: boolean;
  /** From 0 to 1. */
  readonly progress: number;
  /** Known only to the process that is running it. */
  readonly secondsLeft: number | null;
  /** The id of the first of the runs that repeat these settings on other seeds, if there are any. */
  readonly series: number | null;
}

export interface ChampionRecord {
  /** The individual's id. */
  readonly individual: number;
  /** A formatted tree file that needs no other. */
  readonly text: string;
  readonly nodes: number;
  readonly summary: Summary;
  readonly tests: Champion['tests'];
}

export interface SeedRecord extends SeedOptions {
  readonly name: string;
  /** Resolved text. */
  readonly program: string;
}

/** Something that happened to a run: a change of status, `extended` or `seeded`. */
export interface RunEvent {
  readonly kind: string;
  /** How many were archived at the time. */
  readonly generation: number;
  readonly at: string;
}

export interface RunRecord extends RunListing {
  readonly settings: RunSettings;
  readonly seed: number;
  readonly rulesVersion: number;
  /** The text of a scenario file. */
  readonly scenario: string;
  /** The texts of its other scenario files. */
  readonly alsoTrainOn: string[];
  readonly testOn: string[];
  /** The files that it was given, in order. */
  readonly seeds: SeedRecord[];
  readonly events: RunEvent[];
  readonly champion: ChampionRecord | null;
}

export interface IndividualRow {
  readonly id: number;
  readonly slot: number;
  readonly fitness: number;
  readonly episodes: number;
  readonly nodes: number;
  readonly depth: number;
  readonly operator: Operator;
  /** Means over the team. */
  readonly measures: Measures;
  /** The start of its trees, on one line. */
  readonly preview: string;
}

export interface ParentRecord {
  readonly id: number;
  readonly generation: number;
  readonly slot: number;
  readonly fitness: number;
}

export interface IndividualRecord extends IndividualRow {
  readonly run: number;
  readonly generation: number;
  /** The measures of each agent, in team order. */
  readonly agents: Measures[];
  readonly parents: ParentRecord[];
  /** A formatted tree file that needs no other. */
  readonly text: string;
}

export interface PageRequest {
  /** The run's id. */
  readonly id: number;
  readonly generation: number;
  readonly sort: 'fitness' | 'nodes';
  readonly descending: boolean;
  readonly offset: number;
  readonly limit: number;
}

export interface Page {
  readonly total: number;
  readonly rows: IndividualRow[];
}
