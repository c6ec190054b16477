import type { Measures, Summary } from '#core/analysis/summary';
import type { Operator } from '#core/evolution/individual';
import type { RunSettings } from '#core/evolution/search';

/** `interrupted` is a run whose process ended before it did. */
export type RunStatus = 'queued' | 'running' | 'finished' | 'cancelled' | 'interrupted' | 'failed';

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
}

export interface ChampionRecord {
  /** The individual's id. */
  readonly individual: number;
  /** A formatted tree file that needs no other. */
  readonly text: string;
  readonly nodes: number;
  readonly summary: Summary;
}

export interface RunRecord extends RunListing {
  readonly settings: RunSettings;
  readonly seed: number;
  readonly rulesVersion: number;
  /** The text of a scenario file. */
  readonly scenario: string;
  /** The names of the files that it started from. */
  readonly seeds: string[];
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
