import { InputError } from '../../errors';
import { xOf, yOf } from '../../grid/cells';
import { cellsWith } from '../../grid/drawing';
import type { Program } from '../../language/program/program';
import type { Profile } from '../../tracing/profile';
import { counted } from '../../wording';
import { counting } from '../controllers/probes';
import { decisionsIn } from '../controllers/recording';
import type { TreeController } from '../controllers/tree';
import { sameJson } from '../files/editing';
import { memberName } from '../files/ranges';
import { faultInSize, scenarioText } from '../files/reading';
import type {
  BuiltInScenario,
  EpisodeTable,
  Person,
  Rival,
  Scenario,
  Variant,
  World,
} from '../world';
import { Level } from './engine/level';
import { Match } from './engine/match';
import type { Controller, Player } from './engine/player';
import {
  DESCRIPTORS,
  emptyTable,
  fitnessOf,
  fitnessRangeOf,
  fitnessScaleFor,
  MEASURES,
  record,
} from './engine/score';
import { controllersOf } from './functions/controllers';
import { describerOf, namesOf } from './replay/names';
import { type ArenaRecording, personController, recordMatch } from './replay/recording';
import { BUILT_IN } from './scenario/built-in';
import { generatedMap } from './scenario/editing';
import { readSettings } from './scenario/file';
import { opponentOf, programOf } from './scenario/opponents';
import type { Opponent, Settings } from './scenario/schema';
import { MAP_SYMBOLS, MOST_PLAYERS } from './scenario/settings';
import { ARENA_VOCABULARY } from './vocabulary';

/** A program's trees take the first seats, and the opponents the rest. It is every player for itself. */
export class ArenaScenario implements BuiltInScenario {
  readonly better = 'higher';
  readonly leaves = [];
  readonly warnings = [];
  readonly name: string;
  readonly description: string;
  readonly objective: string;
  readonly fitnessRange: readonly [least: number, greatest: number];
  readonly fitnessScale: number;
  /** These are built on first use, and then kept. */
  private keptMatch: Match | undefined;
  private keptRivals: readonly Rival[] | undefined;

  constructor(readonly settings: Settings) {
    this.name = settings.name;
    this.description = settings.description;
    this.objective = settings.objective;
    this.fitnessRange = fitnessRangeOf(settings);
    this.fitnessScale = fitnessScaleFor(settings);
  }

  get world(): World {
    return ARENA;
  }

  get json(): string {
    return scenarioText(ARENA_VOCABULARY.world, this.settings);
  }

  /** A player's turn takes about as long as a hundredth of one of Left4Sim's episodes. */
  get episodeCost(): number {
    return (this.settings.turns * (1 + this.settings.opponents.length)) / 100;
  }

  get level(): Level {
    return this.match.level;
  }

  get rivals(): readonly Rival[] {
    return (this.keptRivals ??= this.settings.opponents.map((each) => ({
      name: each.name,
      program: programOf(each),
    })));
  }

  private get match(): Match {
    return (this.keptMatch ??= new Match(new Level(this.settings)));
  }

  /** A controller for every seat: the team's, and then new ones for the opponents. */
  seating<Seated extends Controller>(team: readonly Seated[]): (Seated | TreeController<Player>)[] {
    const opponents = this.rivals.flatMap(({ program }) => controllersOf(program));
    this.assertRoom(team.length, opponents.length);
    return [...team, ...opponents];
  }

  private assertRoom(team: number, opponents: number): void {
    const players = team + opponents;
    const who = `${counted(team, 'tree')} and ${counted(opponents, 'opponent')}`;
    if (team === 0 || players < 2 || players > MOST_PLAYERS) {
      throw new InputError(
        `A match has from 2 to ${MOST_PLAYERS} players, but ${who} make ${players}.`,
      );
    }
    const starts = cellsWith(this.settings.map, MAP_SYMBOLS.start).length;
    if (players > starts) {
      throw new InputError(
        `The map of ${this.name} has ${counted(starts, 'start')}, too few for ${who}.`,
      );
    }
  }

  play(program: Program, seeds: ArrayLike<number>): EpisodeTable {
    const { match } = this;
    const table = emptyTable(program.trees.length, seeds.length);
    match.seat(this.seating(controllersOf(program)));
    for (let index = 0; index < seeds.length; index++) {
      match.begin(seeds[index]!);
      while (!match.isOver) match.playTurn();
      record(match, table, index);
    }
    return table;
  }

  profile(program: Program, seeds: ArrayLike<number>): Profile {
    const { match } = this;
    const { width, height } = match.level.map;
    const visits = Array.from({ length: width * height }, () => 0);
    const deaths = [...visits];
    const { probe, runs, successes } = counting<Player>(program);
    match.seat(this.seating(controllersOf(program, probe)));
    const team = match.players.slice(0, program.trees.length);
    for (let index = 0; index < seeds.length; index++) {
      match.begin(seeds[index]!);
      while (!match.isOver) {
        match.playTurn();
        for (const { cell, isAlive, spawnTurn } of team) {
          const at = yOf(cell) * width + xOf(cell);
          if (isAlive) visits[at]!++;
          else if (spawnTurn === match.turn + this.settings.player.respawn) deaths[at]!++;
        }
      }
    }
    return { width, height, visits, deaths, runs, successes };
  }

  decisions(program: Program, seed: number): ReturnType<BuiltInScenario['decisions']> {
    const describe = describerOf(namesOf(this.rivals, program.trees.length));
    return decisionsIn(program, describe, (probe) => {
      const match = new Match(this.level);
      match.seat(this.seating(controllersOf(program, probe)));
      match.begin(seed);
      return match;
    });
  }

  record(program: Program, seed: number, person?: Person): ArenaRecording {
    const team = [...(person ? [personController(person.inputs)] : []), ...controllersOf(program)];
    return recordMatch(this.level, this.seating(team), team.length, seed);
  }

  fitness(table: EpisodeTable): Float64Array {
    return fitnessOf(table, this.settings.objective);
  }

  relativeTo(): Scenario {
    return this;
  }

  /** The first built-in map that none of the training scenarios has. */
  heldOut(training: readonly Scenario[]): Scenario | undefined {
    const isTrainedOn = (map: Settings['map']): boolean =>
      training.some((each) => each instanceof ArenaScenario && sameJson(each.settings.map, map));
    const other = BUILT_IN.find(({ map }) => !isTrainedOn(map));
    return other && new ArenaScenario({ ...this.settings, name: other.name, map: other.map });
  }

  variant(seed: number): Variant {
    const { map, kind } = generatedMap(seed);
    const description = `${kind}, ${map[0]!.length}×${map.length}`;
    const settings = { ...this.settings, name: memberName(this.name, seed), description, map };
    return { scenario: new ArenaScenario(settings), kind, isWinnable: false };
  }

  against(rivals: readonly Rival[]): Scenario {
    return this.withOpponents(rivals.map(({ name, program }) => opponentOf(name, program)));
  }

  /** It refuses now, in words about the match, what would later be refused as a fault in its `json`. */
  withOpponents(opponents: readonly Opponent[], turns = this.settings.turns): ArenaScenario {
    const match = new ArenaScenario({ ...this.settings, opponents, turns });
    match.assertRoom(1, match.rivals.flatMap(({ program }) => program.trees).length);
    const fault = faultInSize(ARENA_VOCABULARY.world, match.settings, 'opponents');
    if (fault) throw new InputError(`These opponents ${fault.problem}.`);
    return match;
  }
}

const SCENARIOS = BUILT_IN.map((settings) => new ArenaScenario(settings));
const [USUAL, ...OTHERS] = BUILT_IN;

export const ARENA: World<BuiltInScenario> = {
  name: ARENA_VOCABULARY.world,
  title: 'Arena',
  agentNoun: 'player',
  vocabulary: ARENA_VOCABULARY,
  rulesVersion: 1,
  measures: MEASURES,
  descriptors: DESCRIPTORS,
  usualEpisodes: 100,
  scenarioNames: [USUAL.name, ...OTHERS.map(({ name }) => name)],
  scenario: (name) => SCENARIOS.find((scenario) => scenario.name === name.toLowerCase()),
  parseScenario: (source, readUsed) => new ArenaScenario(readSettings(source, readUsed)),
};
