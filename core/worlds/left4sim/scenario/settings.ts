import { z } from 'zod';

import { WIDEST_PASSAGE } from '../../../grid/generators';
import { LONGEST_SIGHT } from '../../../grid/sight';
import { SMALLEST_TERRAIN_SIDE, TERRAINS } from '../../../grid/terrains';
import { LIMITS } from '../../../limits';
import {
  AN_OBJECT,
  decimal,
  flag,
  group,
  groupOfEach,
  list,
  mapRows,
  text,
  type ValueOf,
  whole,
} from '../../files/fields';
import { range } from '../../files/ranges';

/** What the characters of a map mean, besides the symbols of its obstacle kinds. */
export const MAP_SYMBOLS = { floor: '.', entrance: 'S', exit: 'X' } as const;

export const OUTCOMES = ['escaped', 'survived', 'died', 'suicide'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const SPAWNED = ['zombies', 'medikits', 'ammoBoxes'] as const;

/** Bounds that keep every sum exact and every episode within reach of time and memory. */
export const SCENARIO_LIMITS = {
  obstacleKinds: 32,
  /** Of each of zombies, medikits and ammo boxes, over a whole episode. */
  spawns: 10_000,
  /** The fewest turns in which a family can always put an exit within reach. */
  familyTurns: 20,
} as const;

const life = whole(1, 1_000_000);
const damage = whole(0, 1_000_000);
const rounds = whole(0, 10_000);
const reach = whole(0, 2 * LIMITS.mapSide);
const period = whole(1, LIMITS.turns);
const strength = whole(0, 100);
const weight = decimal(0, 1000);
const count = whole(0, SCENARIO_LIMITS.spawns);
const spawns = groupOfEach(SPAWNED, count);

const weapon = group({
  range: reach,
  damage,
  attacksPerTurn: whole(1, 10),
  /** An attack hits with probability aim × precision. */
  aim: decimal(0, 1),
  precision: decimal(0, 1),
});

const ONE_SYMBOL = { error: 'must be one ASCII letter, digit or punctuation mark' };

export const OBSTACLE_SCHEMA = group({
  /** The character that stands for it in a map. */
  symbol: z.string(ONE_SYMBOL).regex(/^[!-~]$/, ONE_SYMBOL),
  blocksMovement: flag,
  blocksSight: flag,
  /** The probability that an agent which tries to leave it stays put. */
  stallChance: decimal(0, 0.99),
  survivorDamage: damage,
  zombieDamage: damage,
});

const side = range(whole(SMALLEST_TERRAIN_SIDE, LIMITS.mapSide));

const FAMILY_SCHEMA = group({
  /** Another seed gives other members. */
  seed: whole(0, 2 ** 32 - 1),
  /** How many members there are. At 0, each episode's seed has its own. */
  members: whole(0, 1_000_000),
  /** How often each comes up, beside the others. */
  terrains: groupOfEach(TERRAINS, weight),
  width: side,
  height: side,
  passage: range(whole(1, WIDEST_PASSAGE)),
  /** How far the entrance is from the edge, in percent of the way to the middle. */
  start: range(whole(0, 100)),
  /** How far the exit is on foot, in percent of the farthest that it could be. */
  exit: range(whole(0, 100)),
  /** In percent of what `spawning` gives. */
  zombies: range(whole(0, 1000)),
  items: range(whole(0, 1000)),
});

/** Everything that a scenario file can say, each field on its own. */
export const SETTINGS_SCHEMA = group({
  name: text(1, 200),
  description: text(0, 2000),
  turns: period,
  doors: group({
    /** Each episode draws one entrance and one exit, and the painted ones count as floor. */
    random: flag,
    leastDistance: whole(1, 2 * LIMITS.mapSide),
  }),
  survivor: group({
    fullLife: life,
    startLife: life,
    startAmmo: rounds,
    sightRange: whole(0, LONGEST_SIGHT),
    /** The whole width of the field of view, in degrees. */
    sightAngle: whole(0, 360),
    /** How far from the facing a step may lie and still be taken at once, in degrees. */
    stepAngle: whole(0, 180),
    /** How far LookLeft and LookRight turn, in degrees. */
    lookAngle: z.literal([45, 90, 135, 180], { error: 'must be 45, 90, 135 or 180' }),
    shareRange: reach,
    suicideWaits: whole(1, 1_000_000),
    weapon,
  }),
  zombie: group({ fullLife: life, weapon }),
  items: group({ medikitLife: damage, ammoBoxRounds: rounds }),
  spawning: group({
    start: spawns,
    wave: spawns,
    interval: period,
    /** The least distance from every active survivor. */
    clearance: reach,
  }),
  stimuli: group({
    shot: strength,
    target: strength,
    move: strength,
    presence: strength,
    range: whole(0, 12),
    /** What the emissions of the last turn, and of each turn before it, are divided by. */
    fade: list(whole(1, 10), 1, 8, 'divisors'),
  }),
  fitness: group({
    outcomes: groupOfEach(OUTCOMES, weight),
    distanceWeight: weight,
    killWeight: weight,
    lifeWeight: weight,
    /** K*, the kills that earn a perfect killScore. At 0, killScore is always 1. */
    killTarget: whole(0, 1_000_000),
    distanceInterval: period,
  }),
  /** `define` forms that evolution is offered as leaves. */
  leaves: list(text(1, 100_000), 0, 100, 'define forms'),
  obstacles: z.record(z.string(), OBSTACLE_SCHEMA, AN_OBJECT),
  map: mapRows,
  /** With this, each episode's seed generates a map, and `map` and `doors` are not used. */
  family: FAMILY_SCHEMA.optional(),
});

export type Settings = ValueOf<typeof SETTINGS_SCHEMA>;
export type FamilySettings = ValueOf<typeof FAMILY_SCHEMA>;
export type ObstacleSettings = ValueOf<typeof OBSTACLE_SCHEMA>;
export type Weapon = ValueOf<typeof weapon>;
export type Spawns = ValueOf<typeof spawns>;

export interface ObstacleKind extends ObstacleSettings {
  /** `wall`, `mud`, `water`, or a name from the scenario file. */
  readonly name: string;
}

/** How many of something can appear in one episode. */
export function mostSpawned({ turns, spawning }: Settings, what: keyof Spawns): number {
  return spawning.start[what] + Math.floor(turns / spawning.interval) * spawning.wave[what];
}
