import { getOrInsert } from '../collections';
import type { UsedFileReader } from '../language/checking/scope';
import type { Declaration, Program } from '../language/program/program';
import type { SourceFile } from '../language/syntax/diagnostics';
import type { Vocabulary } from '../language/vocabulary/vocabulary';
import type { Decision } from '../tracing/decision';
import type { Profile } from '../tracing/profile';
import type { WorldVersion } from './own/version';
import type { Recording } from './recording';

/** The longest name that a scenario file takes for an opponent, and so that any player can have. */
export const LONGEST_PLAYER_NAME = 60;

/** Something that a world records of each agent in each episode. */
export interface Measure {
  /** Its name in JSON output and in the archive. */
  readonly key: string;
  readonly label: string;
  /** An outcome is 1 or 0, and exactly one of an agent's outcomes is 1, so its mean is a rate. */
  readonly kind: 'outcome' | 'amount';
  /** Of an outcome that everybody would judge alike, such as a win. It picks the colour and the icon. */
  readonly tone?: 'good' | 'even' | 'bad';
  /** Which way a run that has it as an objective goes, unless it is told. Without this, the tone decides. */
  readonly better?: 'lower' | 'higher';
  /** A heading that it shares with others of its sort. These are details, which a summary may fold away. */
  readonly group?: string;
}

export function measureLabel({ measures, traits = [] }: Manifest, key: string): string {
  return [...measures, ...traits].find((measure) => measure.key === key)?.label ?? key;
}

/** The start of every trait's key, and of no measure's. */
export const TRAIT_MARK = '#';

/** A search asks for these several times for each individual. */
const columns = new WeakMap<Manifest, readonly string[]>();

/** The keys of the columns of an agent's row in an `EpisodeTable`. */
export function columnsOf(world: Manifest): readonly string[] {
  return getOrInsert(columns, world, ({ measures, traits = [] }) =>
    [...measures, ...traits].map(({ key }) => key),
  );
}

/** A way in which behaviours differ, whatever their fitness. Evolution keeps the best of each kind. */
export interface Descriptor {
  /** The key of a measure or a trait, whose mean over a team's agents and episodes is cut into bands. */
  readonly measure: string;
  /** Where each band after the first begins, in rising order. */
  readonly edges: readonly number[];
}

/** The raw results of some episodes, from which any fitness can be worked out. */
export interface EpisodeTable {
  readonly agents: number;
  /** How many turns each episode lasted. Its length is the number of episodes. */
  readonly turns: Int32Array;
  /** Episode by episode, then agent by agent, then in the order of the world's columns. */
  readonly values: Float64Array;
  /** The error that stopped a tick of one of its episodes. All of its numbers are then 0. */
  readonly fault?: string;
}

/** The numbers that something is worth comparing with. */
export interface Scale {
  readonly least: number;
  readonly greatest: number;
  readonly isWhole: boolean;
  /** Rising values, between each two of which a reading was seen equally often. */
  readonly quantiles?: readonly number[];
}

/** What evolution must be told of a user's world, since its own defaults were chosen for ours. */
export interface SearchHints {
  /** By the names of the functions that give numbers. */
  readonly readings: ReadonlyMap<string, Scale>;
  /** How long an episode is likely to be. */
  readonly turns: number;
  /** How many episodes a search can play in a few minutes. */
  readonly episodes: number;
  /** Every seed gives the same episode, unless the tree itself draws lots. */
  readonly ignoresSeed: boolean;
  /** The search is to find its own niches, and the world's descriptors only lay out a chart. */
  readonly lacksDescriptors: boolean;
}

/** What a scenario has if each episode's seed picks the map or the settings that it is played with. */
export interface Family {
  /** The plain scenario that plays this seed just as the family does. Its `json` is a scenario file. */
  member(seed: number): Scenario;
  /** Every seed makes its own draw, as opposed to picking from a set number of members. */
  readonly isUnlimited: boolean;
}

/** A plain scenario in which to look for a tree's weaknesses. */
export interface Variant {
  readonly scenario: Scenario;
  /** In a few words. Variants of one kind are likely to show the same weakness. */
  readonly kind: string;
  /** The way that it was made ensures that it can be won. */
  readonly isWinnable: boolean;
}

/** One setting of a world: its map, its numbers and its objective. */
export interface Scenario {
  readonly world: World;
  readonly name: string;
  readonly description: string;
  /** A scenario file that gives every value, so it keeps its meaning if defaults change. */
  readonly json: string;
  readonly better: 'lower' | 'higher';
  /** The same text in two scenarios that score an episode alike. */
  readonly objective: string;
  /** The least and the greatest fitness that an episode can have. Either may be infinite. */
  readonly fitnessRange: readonly [least: number, greatest: number];
  /** How far apart a very good and a very bad team score, where that is far less than the range. */
  readonly fitnessScale?: number;
  /** What a tree that stops with an error scores, where the range has no worst. */
  readonly faultFitness?: number;
  /** Roughly how many of Left4Sim's usual episodes take as long to play as one of these. It is 1 if absent. */
  readonly episodeCost?: number;
  readonly hints?: SearchHints;
  readonly family?: Family;
  /** `define`s that evolution is offered as leaves. */
  readonly leaves: readonly Declaration[];
  /** Sentences on what can be played but is probably not meant, such as an exit out of reach. */
  readonly warnings: readonly string[];
  /** The fitness of each episode: the mean of its agents' scores. */
  fitness(table: EpisodeTable): Float64Array;
  /** This scenario, scoring against the best that these episodes achieved, as the thesis does. */
  relativeTo(tables: readonly EpisodeTable[]): Scenario;
  /**
   * Its rules and objective, with maps or settings that a run on it and the rest of `training` does not
   * meet. There may be none.
   */
  heldOut?(training: readonly Scenario[]): Scenario | undefined;
  /** Its rules and objective on another map or with other settings, which the seed picks, if it has any to vary. */
  variant(seed: number): Variant | undefined;
  /** In a world where trees play against each other: this scenario, with these as its opponents. */
  against?(rivals: readonly Rival[]): Scenario;
}

/** One whose engine is ours, and so is safe to run on any thread. */
export interface BuiltInScenario extends Scenario {
  /** Plays an episode on each seed, an unsigned 32-bit integer. The team is the program's trees. */
  play(program: Program, seeds: ArrayLike<number>): EpisodeTable;
  /** Plays the same episodes as `play`, counting where the team goes and which nodes run. */
  profile(program: Program, seeds: ArrayLike<number>): Profile;
  /** Plays one of those episodes as far as it is asked to, and gives each tree's latest decision after each turn. */
  decisions(program: Program, seed: number): Iterable<readonly (Decision | undefined)[]>;
  /** Plays one of those episodes for a replay. A person who played sits before the program's trees. */
  record(program: Program, seed: number, person?: Person): Recording;
}

export function isBuiltIn(scenario: Scenario): scenario is BuiltInScenario {
  return scenario.world.version === undefined;
}

/** What a run's name calls it. Every user's world has one called "default", so that goes by its world. */
export function placeOf({ name, world }: Scenario): string {
  return world.version && name === world.scenarioNames[0] ? world.title : name;
}

/** Trees to play against. */
export interface Rival {
  readonly name: string;
  readonly program: Program;
}

/** The yardstick for whatever is a share of fitness, such as the cost of a node. */
export function fitnessScaleOf({
  fitnessScale,
  fitnessRange: [least, greatest],
}: Pick<Scenario, 'fitnessScale' | 'fitnessRange'>): number {
  return fitnessScale ?? greatest - least;
}

/**
 * That yardstick, for some scores. Where fitness has no bounds it is a guess from random trees, which can
 * do arbitrarily badly, so it is then held to the size and the spread of these.
 */
export function fitnessScaleNear(
  scenario: Pick<Scenario, 'fitnessScale' | 'fitnessRange'>,
  scores: Iterable<number>,
): number {
  if (scenario.fitnessRange.every(Number.isFinite)) return fitnessScaleOf(scenario);
  let [least, greatest] = [0, 0];
  for (const score of scores)
    [least, greatest] = [Math.min(least, score), Math.max(greatest, score)];
  return Math.min(fitnessScaleOf(scenario), greatest - least);
}

/** A world as plain data, which is what the service tells the page of it. */
export interface Manifest {
  /** That of a built-in world, or the whole path of a user's vocabulary file. */
  readonly name: string;
  readonly title: string;
  /** What it calls a member of the team, such as "survivor". */
  readonly agentNoun: string;
  /** Changes whenever the same trees, scenario and seed could give another episode or score. */
  readonly rulesVersion: number;
  readonly measures: readonly Measure[];
  /** More columns after the measures, which only scoring and the search read. */
  readonly traits?: readonly Measure[];
  readonly descriptors: readonly [Descriptor, Descriptor];
  /** How many episodes a test plays unless it is told, where a thousand would keep the user waiting. */
  readonly usualEpisodes?: number;
  /** The names of its built-in scenarios, the usual one first. */
  readonly scenarioNames: readonly [string, ...string[]];
  /** Of a user's own world. */
  readonly version?: WorldVersion;
}

/** All that the language, evolution, the archive and the hosts know of a world. */
export interface World<Its extends Scenario = Scenario> extends Manifest {
  readonly vocabulary: Vocabulary;
  /** A built-in scenario, by its name in any letter case. */
  scenario(name: string): Its | undefined;
  /**
   * Reads a scenario file, or throws an `InputError` that names the file and the field. `readUsed`
   * fetches any tree files that it names. A scenario's own `json` names none.
   */
  parseScenario(source: SourceFile, readUsed?: UsedFileReader): Its;
}

/** What to call two worlds in one sentence: their titles or, if those are the same, their paths. */
export function namesApart(one: World, other: World): [string, string] {
  return one.title === other.title ? [one.name, other.name] : [one.title, other.title];
}

export function manifestOf(world: World): Manifest {
  const { name, title, agentNoun, rulesVersion, measures, traits, descriptors } = world;
  const { usualEpisodes, scenarioNames, version } = world;
  const scoring = { rulesVersion, measures, traits, descriptors, usualEpisodes };
  return { name, title, agentNoun, ...scoring, scenarioNames, version };
}

/** Those worth showing. A world that declares none has only that an episode ended or ran out of turns. */
export function outcomesOf({ measures, vocabulary: { declaration } }: World): Measure[] {
  return declaration?.outcomes.length === 0
    ? []
    : measures.filter(({ kind }) => kind === 'outcome');
}

/** The outcomes that count as winning: those of a good tone, or else the first, if more of it is better. */
export function winsOf({ measures }: Manifest): Measure[] {
  const outcomes = measures.filter(({ kind }) => kind === 'outcome');
  const good = outcomes.filter(({ tone }) => tone === 'good');
  return good.length > 0 ? good : outcomes.slice(0, 1).filter(({ better }) => better === 'higher');
}

export function usualEpisodesOf({ usualEpisodes = 1000 }: World): number {
  return usualEpisodes;
}

/** Times a fitness, this gives a cost: a number of which less is better in every world. */
export function costSign(better: Scenario['better']): 1 | -1 {
  return better === 'lower' ? 1 : -1;
}

/** Somebody who played in the first seat of an episode. */
export interface Person {
  readonly name: string;
  /** For each turn from the first, a tree such as `(GoTo (Cell 3 4))`, or nothing for a wait. */
  readonly inputs: readonly string[];
}

/** An episode that waits on each turn for a person. `Sight` is all that the person may be shown. */
export interface Seat<Sight = unknown> {
  readonly isOver: boolean;
  readonly inputs: readonly string[];
  /** What a tree in this seat could know as it made its next decision. */
  sight(): Sight;
  play(input: string): void;
  /** Ends the episode here, if it is not over. The scenario then has that many turns. */
  finish(): { readonly scenario: Scenario; readonly table: EpisodeTable };
}
