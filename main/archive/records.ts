import type { Standing } from '#core/analysis/standings';
import type { Measures, Summary } from '#core/analysis/summary';
import type { Operator } from '#core/evolution/individual';
import type { Champion, FrontMember, PlayOff, RunSettings } from '#core/evolution/search';
import type { SeedOptions } from '#core/evolution/seeding';

/** `interrupted` is a run whose process ended before it did. */
export type RunStatus =
  'queued' | 'running' | 'paused' | 'finished' | 'cancelled' | 'interrupted' | 'failed';

/** The stored status of a run that is only partly imported, and which nothing shows. */
export const IMPORTING = 'importing';

/** Whether a process has the run in hand, or claims to. */
export function isUnderWay(status: RunStatus): boolean {
  return status === 'running' || status === 'queued';
}

export interface RunListing {
  readonly id: number;
  readonly name: string;
  readonly tags: string[];
  readonly note: string;
  readonly status: RunStatus;
  /** Why it failed. */
  readonly error: string | null;
  /** In ISO 8601. */
  readonly createdAt: string;
  readonly world: string;
  readonly scenarioName: string;
  readonly better: 'lower' | 'higher';
  readonly preset: string;
  /** It tunes a tree's `param`s, and its `preset` names the method. */
  readonly isTuning: boolean;
  readonly team: number;
  readonly population: number;
  /** How many are archived. */
  readonly generations: number;
  readonly plannedGenerations: number;
  /** Played by the archived generations. */
  readonly episodes: number;
  /** How many generations it had when its champion was chosen, which an extension does not undo. */
  readonly championAfter: number | null;
  /** The champion's on fresh seeds, or until there is one, the best of the latest generation. */
  readonly bestFitness: number | null;
  /** It was scored under other rules than this program's, or by another version of a user's simulator. */
  readonly stale: boolean;
  /** From 0 to 1. */
  readonly progress: number;
  /** Known only to the process that is running it. */
  readonly secondsLeft: number | null;
  /** The id of the experiment that it is part of, which is that of the experiment's first run. */
  readonly experiment: number | null;
}

export interface ChampionRecord extends Pick<Champion, 'seed' | 'episodes' | 'unseen'> {
  /** The individual's id. A seed that was kept has none if no generation holds it. */
  readonly individual: number | null;
  /** A formatted tree file that needs no other. */
  readonly text: string;
  readonly nodes: number;
  readonly summary: Summary;
  readonly tests: Champion['tests'];
  /** Of a tuning run. */
  readonly playOff?: PlayOff;
  /** Of a run that has objectives. */
  readonly front?: readonly FrontRecord[];
}

export interface FrontRecord extends FrontMember, Pick<ChampionRecord, 'text' | 'nodes'> {}

export interface SeedRecord extends SeedOptions {
  readonly name: string;
  /** Resolved text. */
  readonly program: string;
  /** The text of the tests that its run must keep, with their scenarios in it. */
  readonly tests?: string;
}

/** Something that happened to a run: a change of status, `extended`, `seeded`, `locked`, `unlocked`, `reloaded`, `play-off` or `imported`. */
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

/** How many of a run's generations were scored by an earlier version of its simulator than it now has. */
export function generationsBeforeReload({ events }: Pick<RunRecord, 'events'>): number {
  return events.findLast(({ kind }) => kind === 'reloaded')?.generation ?? 0;
}

export interface GenerationKey {
  readonly run: number;
  readonly generation: number;
}

export interface IndividualRow extends Standing {
  readonly id: number;
  readonly slot: number;
  readonly fitness: number;
  /** Of fitness, between episodes. */
  readonly deviation: number;
  readonly episodes: number;
  readonly nodes: number;
  readonly depth: number;
  readonly operator: Operator;
  /** Means over the team. */
  readonly measures: Measures;
  /** The start of its trees, or of its tuned values, on one line. */
  readonly preview: string;
}

export interface ParentRecord {
  readonly id: number;
  readonly generation: number;
  readonly slot: number;
  readonly fitness: number;
}

export interface IndividualRecord extends IndividualRow, GenerationKey {
  /** The measures of each agent, in team order. */
  readonly agents: Measures[];
  readonly parents: ParentRecord[];
  /** A formatted tree file that needs no other. */
  readonly text: string;
}

export interface PopulationRow extends IndividualRow {
  /** How many individuals it stands for, which is 1 unless equivalents are grouped. */
  readonly copies: number;
}

export interface Page {
  /** How many rows the view has. */
  readonly total: number;
  /** How many individuals pass its filters, and how many the generation has. */
  readonly matching: number;
  readonly size: number;
  readonly rows: PopulationRow[];
}

/** An ancestor that differs from its first parent, with the generations that it then lived on for. */
export interface LineageStep extends ParentRecord {
  readonly operator: Operator;
  readonly episodes: number;
  readonly nodes: number;
  /** The last generation in which this line has it unchanged. Its score is the one it had then. */
  readonly keptUntil: number;
  readonly parents: ParentRecord[];
}

export interface Lineage {
  /** From the individual itself, back through first parents. */
  readonly steps: LineageStep[];
  /** The seed that the last step was made from, if it was not random. */
  readonly root: Pick<SeedRecord, 'name' | 'program'> | null;
  /** The other seeds that gave it subtrees. */
  readonly donors: string[];
}

/** What is remembered of a starred individual besides its text. */
export interface StarFacts
  extends
    GenerationKey,
    Pick<IndividualRow, 'slot' | 'fitness' | 'margin' | 'episodes' | 'nodes' | 'measures'> {
  readonly runName: string;
  readonly world: string;
  readonly scenarioName: string;
  /** Its score is then the one on fresh seeds. */
  readonly isChampion: boolean;
}

export interface StarListing extends StarFacts {
  /** The id that it has, or had until its run was deleted. */
  readonly individual: number;
  readonly name: string;
  readonly note: string;
  /** In ISO 8601. */
  readonly starredAt: string;
  /** It was scored by another version of a user's simulator than is now on the disk. */
  readonly stale: boolean;
}

export interface StarRecord extends StarListing {
  /** A formatted tree file that needs no other. */
  readonly text: string;
  /** The text of its run's scenario file. */
  readonly scenario: string;
}
