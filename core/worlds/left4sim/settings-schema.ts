import { z } from 'zod';
import { LONGEST_SIGHT } from '../../grid/sight';
import { LIMITS } from '../../limits';
import { AN_OBJECT, decimal, flag, group, list, mapRows, text, whole } from '../files/fields';
import type { Settings } from './settings';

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
