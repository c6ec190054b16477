import type { Declaration, Program } from '../../language/program/program';
import type { Profile } from '../../tracing/profile';
import type { EpisodeTable, Scenario, World } from '../world';
import { Episode } from './engine/episode';
import { Level } from './engine/level';
import { playAll } from './engine/play';
import { DESCRIPTORS, fitnessOf, fitnessRangeOf, MEASURES, mostKills } from './engine/score';
import { controllersOf } from './functions/controllers';
import { LEFT4SIM_VOCABULARY } from './functions/vocabulary';
import { profileAll } from './replay/profile';
import { BUILT_IN } from './scenario/built-in';
import { exitWarnings } from './scenario/exits';
import { readSettings, writeSettings } from './scenario/file';
import { parseLeaves } from './scenario/leaves';
import type { Settings } from './scenario/settings';

/** The engine's tables and working memory. They are built on first use, and then kept. */
interface Machinery {
  episode?: Episode;
}

export class Left4SimScenario implements Scenario {
  readonly better = 'lower';
  readonly name: string;
  readonly description: string;
  readonly fitnessRange: readonly [least: number, greatest: number];
  private parsedLeaves: readonly Declaration[] | undefined;

  /** Scenarios that differ only in how they weigh the measures can share their machinery. */
  constructor(
    readonly settings: Settings,
    private readonly machinery: Machinery = {},
  ) {
    this.name = settings.name;
    this.description = settings.description;
    this.fitnessRange = fitnessRangeOf(settings.fitness);
  }

  get world(): World {
    return LEFT4SIM;
  }

  get json(): string {
    return writeSettings(this.settings);
  }

  get episodeCost(): number {
    return this.settings.turns / USUAL.turns;
  }

  get objective(): string {
    return JSON.stringify(this.settings.fitness);
  }

  get leaves(): readonly Declaration[] {
    return (this.parsedLeaves ??= parseLeaves(this.settings.leaves).declarations);
  }

  get warnings(): readonly string[] {
    return exitWarnings(this.settings);
  }

  get level(): Level {
    return this.episode.level;
  }

  private get episode(): Episode {
    return (this.machinery.episode ??= new Episode(new Level(this.settings)));
  }

  play(program: Program, seeds: ArrayLike<number>): EpisodeTable {
    return playAll(this.episode, controllersOf(program), seeds);
  }

  profile(program: Program, seeds: ArrayLike<number>): Profile {
    return profileAll(this.episode, program, seeds);
  }

  fitness(table: EpisodeTable): Float64Array {
    return fitnessOf(table, this.settings.fitness);
  }

  relativeTo(tables: readonly EpisodeTable[]): Scenario {
    const fitness = { ...this.settings.fitness, killTarget: mostKills(tables) };
    return new Left4SimScenario({ ...this.settings, fitness }, this.machinery);
  }
}

const SCENARIOS = BUILT_IN.map((settings) => new Left4SimScenario(settings));
const [USUAL, ...OTHERS] = BUILT_IN;

export const LEFT4SIM: World = {
  title: 'Left4Sim',
  agentNoun: 'survivor',
  vocabulary: LEFT4SIM_VOCABULARY,
  rulesVersion: 1,
  measures: MEASURES,
  descriptors: DESCRIPTORS,
  scenarioNames: [USUAL.name, ...OTHERS.map(({ name }) => name)],
  scenario: (name) => SCENARIOS.find((scenario) => scenario.name === name.toLowerCase()),
  parseScenario: (source) => new Left4SimScenario(readSettings(source)),
};
