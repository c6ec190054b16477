import type { Interval } from '../analysis/interval';
import type { Comparison } from '../analysis/paired';
import type { Summary } from '../analysis/summary';
import type { Declaration, Param, Program } from '../language/program/program';
import type { Tested } from '../testing/constraints';
import type { EpisodeTable, Scenario, SearchHints } from '../worlds/world';
import type { Individual } from './individual';
import type { FunctionSet, PrimitiveSet } from './primitive-set';
import type { SearchSettings, SearchValues } from './search-settings';
import type { SeedMaterial, SeedTeam } from './seeding';
import type { TuningSettings } from './tuning/locks';

export interface RunSettings {
  readonly preset: string;
  readonly team: number;
  /** Every member of the team has the same tree. */
  readonly sharedTree: boolean;
  readonly population: number;
  /** How many the run is to have, counting the first. It already allows for the budget. */
  readonly generations: number;
  readonly seed: number;
  readonly functions: FunctionSet;
  /** The most episodes that the generations may play. */
  readonly budget: number | null;
  /** How many fresh episodes give the champion's reported score. */
  readonly championEpisodes: number;
  /** A value for each of the preset's own settings. */
  readonly search: SearchValues;
  /** What a run that seeks a front trades off, each with its direction, such as `nodes:min`. */
  readonly objectives?: readonly string[];
  /** Only a run that tunes `param`s has this. Its `preset` then names a tuner. */
  readonly tuning?: TuningSettings;
}

/** The depth that no tree may pass, and the size that none may grow past. */
export interface TreeLimits {
  readonly depth: number;
  readonly nodes: number;
}

/** Where a run trains, and where its champion is tried besides. */
export interface Suite {
  readonly scenario: Scenario;
  /** More scenarios with the same objective, which take turns with the first, episode by episode. */
  readonly alsoTrainOn: readonly Scenario[];
  /** Scenarios that selection never sees. */
  readonly testOn: readonly Scenario[];
}

/** What any run is asked, whether it evolves trees or tunes one. */
export interface Task extends Suite {
  readonly settings: RunSettings;
  /** Shared by every individual. */
  readonly declarations: readonly Declaration[];
  /** The seeds whose tests every tree must pass. */
  readonly tested?: readonly Tested[];
  /** Sentences on what was accepted, but may not be what was meant. */
  readonly warnings: readonly string[];
}

/** All that a search is asked. Its results depend on nothing else. */
export interface Problem extends SeedMaterial, Task {
  readonly primitives: PrimitiveSet;
  readonly limits: TreeLimits;
}

export interface Trial {
  readonly program: Program;
  readonly seeds: Uint32Array;
}

/**
 * Plays the trials on the problem's training scenarios, and gives a table for each. It draws them only as it
 * has room, so a search that breeds inside the iterable breeds while the simulation runs. A table may have a `fault`.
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

export interface PlayOffRow {
  readonly name: string;
  /** In the last generation. The untuned original has none. */
  readonly slot: number | null;
  readonly params: readonly Param[];
  readonly summary: Summary;
}

/** How a tuning run ends. It is plain JSON. */
export interface PlayOff {
  /** From the champion down. Their scores are from the champion's fresh seeds, which placed none. */
  readonly rows: readonly PlayOffRow[];
  /** The champion's row. It is the first, but in some runs that older releases archived. */
  readonly winner: number;
  /** The original on the champion's fresh seeds, and how the champion did against it there. */
  readonly original: Summary;
  readonly comparison: Comparison;
}

/** How a run's champion stands to the best of its seeds. It is plain JSON. */
export interface AgainstSeed {
  /** The seed's place among the run's files. */
  readonly file: number;
  /** Nothing proved better, so the seed itself is the champion. */
  readonly isKept: boolean;
  /** False for a kept seed that no generation holds, such as a donor. The champion's slot is then another's. */
  readonly isIndividual: boolean;
  /** The seed on the champion's fresh seeds, and how the champion did against it there. */
  readonly summary: Summary;
  readonly comparison: Comparison;
}

/** A tree that no other of its run's front dominates. It is plain JSON. */
export interface FrontMember {
  readonly generation: number;
  readonly slot: number;
  /** On the champion's fresh seeds. */
  readonly summary: Summary;
  /** By the key of each objective but `nodes`. */
  readonly intervals: Readonly<Record<string, Interval>>;
}

export interface ScenarioScore {
  readonly scenario: string;
  readonly summary: Summary;
}

export interface Champion {
  /** The last, unless it says otherwise. */
  readonly generation?: number;
  readonly slot: number;
  /** On seeds that selection never saw, and by the scenario's own scoring. */
  readonly summary: Summary;
  /** The same, on each scenario that the run was to be tested on. */
  readonly tests: readonly ScenarioScore[];
  /** On what its world held out from the run, if anything. Champions from older releases have none. */
  readonly unseen?: ScenarioScore;
  readonly playOff?: PlayOff;
  /** Of a run that has objectives. */
  readonly front?: readonly FrontMember[];
  readonly seed?: AgainstSeed;
  /** How many were played to choose and score it. */
  readonly episodes?: number;
}

/** A search strategy. It keeps nothing between calls, so a stored generation resumes it exactly. */
export interface Preset {
  readonly name: string;
  /** One sentence. */
  readonly summary: string;
  readonly searchSettings: SearchSettings;
  readonly defaults: Pick<
    RunSettings,
    'population' | 'generations' | 'functions' | 'championEpisodes'
  >;
  /** Where a user's world is better served by other values than those and than its settings' own. */
  suitedTo?(hints: SearchHints): { readonly search: SearchValues; readonly generations: number };
  /** A budget that would give fewer generations than this shrinks the default population. */
  readonly fewestGenerations: number;
  limits(search: SearchValues): TreeLimits;
  /** The most that a run's generations play, on average. */
  episodesPerGeneration(population: number, search: SearchValues): number;
  mostEpisodesIn(settings: RunSettings, generation: number): number;
  /** A generation's slots, from the one that it thinks best. */
  rank(problem: Problem, individuals: readonly Individual[]): number[];
  /** Breeds and scores the generation after `previous`, or the first one. */
  advance(problem: Problem, previous: Generation | undefined, play: Play): Promise<Generation>;
  /** The slot of the champion. */
  choose(problem: Problem, last: Generation, play: Play): Promise<number>;
  mostEpisodesToChoose(problem: Problem): number;
  /** Where the run has a seed exactly as it was given, if anywhere. */
  placeOf(
    problem: Problem,
    seed: SeedTeam,
    last: Generation,
  ): Pick<Champion, 'generation' | 'slot'> | undefined;
}

/** Each use of randomness has a stream of its own, for each generation and slot. */
export const STREAM = {
  breeding: 1,
  scoring: 2,
  finals: 3,
  report: 4,
  unseen: 20,
  seedRace: 5,
  challenge: 6,
  pickChallenge: 7,
  pickReport: 8,
  bestOfRepeats: 9,
  extension: 10,
  rescoring: 11,
} as const;
