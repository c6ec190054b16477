import { xOf, yOf } from '../../grid/cells';
import type { Declaration, Program } from '../../language/program/program';
import type { Profile } from '../../tracing/profile';
import { counting } from '../controllers/probes';
import { decisionsIn } from '../controllers/recording';
import { scenarioText } from '../files/reading';
import type {
  BuiltInScenario,
  EpisodeTable,
  Family,
  Person,
  Scenario,
  Variant,
  World,
} from '../world';
import { Episode } from './engine/episode';
import type { Level } from './engine/level';
import { Levels } from './engine/levels';
import { playAll } from './engine/play';
import { DESCRIPTORS, fitnessOf, fitnessRangeOf, MEASURES, mostKills } from './engine/score';
import type { Survivor } from './engine/survivor';
import { controllersOf, describeThing, teamOf } from './functions/controllers';
import { type Left4SimRecording, recordEpisode } from './replay/recording';
import { BUILT_IN } from './scenario/built-in';
import { exitWarnings } from './scenario/exits';
import {
  familyWarnings,
  heldOutFrom,
  memberOf,
  TERRAIN_LABELS,
  terrainOf,
} from './scenario/family';
import { parseLeaves, readSettings } from './scenario/file';
import type { Settings } from './scenario/settings';
import { LEFT4SIM_VOCABULARY } from './vocabulary';

export class Left4SimScenario implements BuiltInScenario {
  readonly better = 'lower';
  readonly name: string;
  readonly description: string;
  readonly fitnessRange: readonly [least: number, greatest: number];
  private parsedLeaves: readonly Declaration[] | undefined;

  /** Scenarios that differ only in how they weigh the measures can share their levels. */
  constructor(
    readonly settings: Settings,
    private readonly levels = new Levels(settings),
  ) {
    this.name = settings.name;
    this.description = settings.description;
    this.fitnessRange = fitnessRangeOf(settings.fitness);
  }

  get world(): World {
    return LEFT4SIM;
  }

  get json(): string {
    return scenarioText(LEFT4SIM_VOCABULARY.world, this.settings);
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
    return [...exitWarnings(this.settings), ...familyWarnings(this.settings)];
  }

  /** The level on which the episode with this seed is played. */
  levelAt(seed: number): Level {
    return this.levels.at(seed);
  }

  get family(): Family | undefined {
    const { settings } = this;
    const { family } = settings;
    if (!family) return undefined;
    const member = (seed: number): Scenario =>
      new Left4SimScenario(memberOf(settings, family, seed));
    return { member, isUnlimited: family.members === 0 };
  }

  heldOut(): Scenario | undefined {
    const settings = heldOutFrom(this.settings);
    return settings && new Left4SimScenario(settings);
  }

  variant(seed: number): Variant | undefined {
    const settings = this.settings.family ? this.settings : heldOutFrom(this.settings);
    if (!settings?.family) return undefined;
    const scenario = new Left4SimScenario(memberOf(settings, settings.family, seed));
    return { scenario, kind: TERRAIN_LABELS[terrainOf(settings.family, seed)], isWinnable: true };
  }

  play(program: Program, seeds: ArrayLike<number>): EpisodeTable {
    return playAll(this.levels, teamOf(program), seeds);
  }

  profile(program: Program, seeds: ArrayLike<number>): Profile {
    return profileAll(this.settings, this.levels, program, seeds);
  }

  decisions(program: Program, seed: number): ReturnType<BuiltInScenario['decisions']> {
    return decisionsIn(program, describeThing, (probe) => {
      const episode = new Episode(this.levelAt(seed));
      episode.seat(controllersOf(program, probe));
      episode.begin(seed);
      return episode;
    });
  }

  record(program: Program, seed: number, person?: Person): Left4SimRecording {
    return recordEpisode(this.levelAt(seed), program, seed, person);
  }

  fitness(table: EpisodeTable): Float64Array {
    return fitnessOf(table, this.settings.fitness);
  }

  relativeTo(tables: readonly EpisodeTable[]): Scenario {
    const fitness = { ...this.settings.fitness, killTarget: mostKills(tables) };
    return new Left4SimScenario({ ...this.settings, fitness }, this.levels);
  }
}

const SCENARIOS = BUILT_IN.map((settings) => new Left4SimScenario(settings));
const [USUAL, ...OTHERS] = BUILT_IN;

export const LEFT4SIM: World<BuiltInScenario> = {
  name: LEFT4SIM_VOCABULARY.world,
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

/** Plays an episode on each seed, counting where the team goes and which nodes run. */
function profileAll(
  { map, family }: Settings,
  levels: Levels,
  program: Program,
  seeds: ArrayLike<number>,
): Profile {
  const [width, height] = family
    ? [family.width[1], family.height[1]]
    : [map[0]!.length, map.length];
  const visits = Array.from({ length: width * height }, () => 0);
  const deaths = [...visits];
  const { probe, runs, successes } = counting<Survivor>(program);
  const controllers = controllersOf(program, probe);
  const indexOf = (cell: number): number => yOf(cell) * width + xOf(cell);
  for (let index = 0; index < seeds.length; index++) {
    const episode = new Episode(levels.at(seeds[index]!));
    episode.seat(controllers);
    episode.begin(seeds[index]!);
    while (!episode.isOver) {
      episode.playTurn();
      for (const me of episode.team) if (me.isActive) visits[indexOf(me.cell)]!++;
    }
    for (const me of episode.team) if (me.outcome === 'died') deaths[indexOf(me.cell)]!++;
    episode.end();
  }
  return { width, height, visits, deaths, runs, successes };
}
