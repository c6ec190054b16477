import { z } from 'zod';

import { LONGEST_SIGHT } from '../../../grid/sight';
import type { SourceFile } from '../../../language/syntax/diagnostics';
import { LIMITS } from '../../../limits';
import { grouped } from '../../../wording';
import { type Fault, type JsonObject, merged, valueAt } from '../../files/editing';
import { AN_OBJECT, decimal, flag, group, list, mapRows, text, whole } from '../../files/fields';
import { faultInMap } from '../../files/map-faults';
import {
  baseOf,
  checkFields,
  type Examined,
  faultInSize,
  keysOf,
  nameFromFile,
  readScenarioFile,
  scenarioText,
  withoutHeader,
} from '../../files/reading';
import { mostSpawned } from '../engine/spawning';
import { LEFT4SIM_VOCABULARY } from '../functions/vocabulary';
import { BUILT_IN, HARMLESS } from './built-in';
import { doorPairsOf } from './exits';
import { faultInLeaves } from './leaves';
import { MAP_SYMBOLS, type Settings } from './settings';

/** Bounds that keep every sum exact and every episode within reach of time and memory. */
export const SCENARIO_LIMITS = {
  obstacleKinds: 32,
  /** Of each of zombies, medikits and ammo boxes, over a whole episode. */
  spawns: 10_000,
} as const;

const life = whole(1, 1_000_000);
const damage = whole(0, 1_000_000);
const rounds = whole(0, 10_000);
const reach = whole(0, 2 * LIMITS.mapSide);
const period = whole(1, LIMITS.turns);
const strength = whole(0, 100);
const weight = decimal(0, 1000);
const count = whole(0, SCENARIO_LIMITS.spawns);
const spawns = group({ zombies: count, medikits: count, ammoBoxes: count });

const weapon = group({
  range: reach,
  damage,
  attacksPerTurn: whole(1, 10),
  aim: decimal(0, 1),
  precision: decimal(0, 1),
});

const ONE_SYMBOL = { error: 'must be one ASCII letter, digit or punctuation mark' };

export const OBSTACLE_SCHEMA = group({
  symbol: z.string(ONE_SYMBOL).regex(/^[!-~]$/, ONE_SYMBOL),
  blocksMovement: flag,
  blocksSight: flag,
  stallChance: decimal(0, 0.99),
  survivorDamage: damage,
  zombieDamage: damage,
});

/** Each field on its own. What must hold between fields is checked afterwards. */
export const SETTINGS_SCHEMA: z.ZodType<Settings> = group({
  name: text(1, 200),
  description: text(0, 2000),
  turns: period,
  doors: group({ random: flag, leastDistance: whole(1, 2 * LIMITS.mapSide) }),
  survivor: group({
    fullLife: life,
    startLife: life,
    startAmmo: rounds,
    sightRange: whole(0, LONGEST_SIGHT),
    sightAngle: whole(0, 360),
    stepAngle: whole(0, 180),
    lookAngle: z.literal([45, 90, 135, 180], { error: 'must be 45, 90, 135 or 180' }),
    shareRange: reach,
    suicideWaits: whole(1, 1_000_000),
    weapon,
  }),
  zombie: group({ fullLife: life, weapon }),
  items: group({ medikitLife: damage, ammoBoxRounds: rounds }),
  spawning: group({ start: spawns, wave: spawns, interval: period, clearance: reach }),
  stimuli: group({
    shot: strength,
    target: strength,
    move: strength,
    presence: strength,
    range: whole(0, 12),
    fade: list(whole(1, 10), 1, 8, 'divisors'),
  }),
  fitness: group({
    outcomes: group({ escaped: weight, survived: weight, died: weight, suicide: weight }),
    distanceWeight: weight,
    killWeight: weight,
    lifeWeight: weight,
    killTarget: whole(0, 1_000_000),
    distanceInterval: period,
  }),
  leaves: list(text(1, 100_000), 0, 100, 'define forms'),
  obstacles: z.record(z.string(), OBSTACLE_SCHEMA, AN_OBJECT),
  map: mapRows,
});

/** What is wrong between fields that are each in order on their own. */
export function* faultsIn(settings: Settings): Generator<Fault> {
  const { startLife, fullLife } = settings.survivor;
  if (startLife > fullLife) {
    const problem = `is ${startLife}, which is above survivor.fullLife (${fullLife})`;
    yield { path: ['survivor', 'startLife'], problem };
  }
  for (const what of ['zombies', 'medikits', 'ammoBoxes'] as const) {
    const most = mostSpawned(settings, what);
    if (most <= SCENARIO_LIMITS.spawns) continue;
    const limit = grouped(SCENARIO_LIMITS.spawns);
    const problem = `brings ${grouped(most)} in an episode, which is past the limit of ${limit}`;
    yield { path: ['spawning', 'wave', what], problem };
  }
  const leafFault = faultInLeaves(settings.leaves);
  if (leafFault) yield { path: ['leaves'], problem: `cannot be used. ${leafFault}` };

  const implementations = new Map<string, string>(
    Object.entries(MAP_SYMBOLS).map(([name, symbol]) => [symbol, name]),
  );
  const obstacles = Object.entries(settings.obstacles);
  if (obstacles.length > SCENARIO_LIMITS.obstacleKinds) {
    const limit = SCENARIO_LIMITS.obstacleKinds;
    const problem = `has ${obstacles.length} kinds, which is past the limit of ${limit}`;
    yield { path: ['obstacles'], problem };
  }
  for (const [name, { symbol }] of obstacles) {
    const taken = implementations.get(symbol);
    if (taken === undefined) implementations.set(symbol, name);
    else
      yield { path: ['obstacles', name, 'symbol'], problem: `"${symbol}" already means ${taken}` };
  }
  const fault =
    faultInMap(settings.map, implementations) ??
    faultInDoors(settings) ??
    faultInSize(LEFT4SIM_VOCABULARY.world, settings, 'leaves');
  if (fault) yield fault;
}

function faultInDoors(settings: Settings): Fault | undefined {
  const { map, doors } = settings;
  if (!doors.random) {
    if (map.some((row) => row.includes(MAP_SYMBOLS.entrance))) return undefined;
    return { path: ['map'], problem: `has no entrance. Mark one with "${MAP_SYMBOLS.entrance}"` };
  }
  const { widest } = doorPairsOf(settings);
  if (widest >= doors.leastDistance) return undefined;
  if (widest === 0) {
    return { path: ['map'], problem: 'needs two floor cells that a route joins, for random doors' };
  }
  const problem =
    `is ${doors.leastDistance}, but floor cells that a route joins ` +
    `are at most ${widest} apart on this map`;
  return { path: ['doors', 'leastDistance'], problem };
}

const OBSTACLE_NAME = /^\p{L}[\p{L}\p{N} _-]{0,39}$/u;

/** A scenario file that gives every value. */
export function writeSettings(settings: Settings): string {
  return scenarioText(LEFT4SIM_VOCABULARY.world, settings);
}

/** Reads a scenario file, or throws an `InputError` with a line for each field at fault. */
export function readSettings(source: SourceFile): Settings {
  return readScenarioFile(source, examine);
}

/** The settings that a file's object gives, or else what is wrong with it. */
export function examine(value: JsonObject, file: string): Examined<Settings> {
  const header = baseOf(value, LEFT4SIM_VOCABULARY.world, BUILT_IN);
  const [base, changes] = [header.settings, withoutHeader(value)];
  if (!base) return header;
  const inNames = newKindsIn(changes, base).flatMap(obstacleNameFaults);
  if (inNames.length > 0) return { faults: inNames };

  const defaults = defaultsFor(nameFromFile(file) || base.name, base, changes);
  const checked = checkFields(SETTINGS_SCHEMA, merged(defaults, changes), (path) =>
    keysOf(path[0] === 'obstacles' ? OBSTACLE_SCHEMA.shape : valueAt(base, path)),
  );
  const faults = checked.settings ? [...faultsIn(checked.settings)] : [];
  return faults.length > 0 ? { faults } : checked;
}

/** What each field is if a file with these changes leaves it out. */
export function defaultsFor(name: string, base: Settings, changes: JsonObject): JsonObject {
  const blanks = Object.fromEntries(newKindsIn(changes, base).map((kind) => [kind, HARMLESS]));
  // Survivors who started at full life still do, when a file changes only what full life is.
  const fullLife = valueAt(changes, ['survivor', 'fullLife']);
  const startsFull = base.survivor.startLife === base.survivor.fullLife;
  const follows = startsFull && typeof fullLife === 'number';
  return {
    ...base,
    name,
    description: '',
    survivor: follows ? { ...base.survivor, startLife: fullLife } : base.survivor,
    obstacles: { ...base.obstacles, ...blanks },
  };
}

function newKindsIn(changes: JsonObject, base: Settings): string[] {
  return keysOf(changes.obstacles).filter((name) => !Object.hasOwn(base.obstacles, name));
}

function obstacleNameFaults(name: string): Fault[] {
  if (OBSTACLE_NAME.test(name)) return [];
  const problem = 'needs a name of up to 40 letters, digits and spaces that starts with a letter';
  return [{ path: ['obstacles', name], problem }];
}
