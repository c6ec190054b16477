import { z } from 'zod';

import { LONGEST_SIGHT } from '../../../grid/sight';
import { LIMITS } from '../../../limits';
import {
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
import { LONGEST_PLAYER_NAME } from '../../world';
import { ITEMS, MOST_PLAYERS, OBJECTIVES, WEAPONS } from './settings';

/* These stand apart from settings.ts, which the judges' page bundles and which needs no zod. */

const points = (least: number): z.ZodNumber => whole(least, 10_000);
const reach = whole(0, 2 * LIMITS.mapSide);
const period = whole(1, LIMITS.turns);

const weapon = group({
  /** Any nearer than this, its precision halves. Any farther than `range`, it does not reach. */
  leastRange: whole(0, LONGEST_SIGHT),
  range: whole(1, LONGEST_SIGHT),
  damage: points(0),
  /** The chance of hitting a player on the line of fire. */
  precision: decimal(0, 1),
  /** The share of that chance which is left for a player one cell off the line. */
  spread: decimal(0, 1),
  /** Turns from one shot to the next. */
  cooldown: period,
  /** The rounds that come with it. With 0, it needs none. */
  ammo: points(0),
  heldAtStart: flag,
  respawn: period,
});

const item = group({
  /** Of life or shield. For ammo, a percentage of the rounds that each weapon comes with. */
  amount: points(1),
  /** It adds nothing beyond this. */
  most: points(1),
  respawn: period,
});

/** Its `tree` is the resolved text of one tree, or of several. */
export const OPPONENT_SCHEMA = z.strictObject(
  { name: text(1, LONGEST_PLAYER_NAME), tree: text(1, LIMITS.treeFileBytes) },
  {
    error:
      'must be the name of a bot, the path of a tree file, or an object with a name and a tree',
  },
);

/** Each field on its own. What must hold between fields is checked afterwards. */
export const SETTINGS_SCHEMA = group({
  name: text(1, 200),
  description: text(0, 2000),
  turns: period,
  objective: z.literal(OBJECTIVES, { error: 'must be "damage" or "frags"' }),
  player: group({
    life: points(1),
    sightRange: whole(0, LONGEST_SIGHT),
    sightAngle: whole(0, 360),
    hearsShots: reach,
    hearsPickups: reach,
    /** Turns from changing weapon to being able to fire. */
    switchTurns: whole(0, LIMITS.turns),
    respawn: period,
    /** It comes back at least this far from every other, if any start is. */
    clearance: reach,
  }),
  weapons: groupOfEach(WEAPONS, weapon),
  items: groupOfEach(ITEMS, item),
  map: mapRows,
  opponents: list(OPPONENT_SCHEMA, 0, MOST_PLAYERS - 1, 'opponents'),
});

export type Settings = ValueOf<typeof SETTINGS_SCHEMA>;
export type WeaponSettings = ValueOf<typeof weapon>;
export type ItemSettings = ValueOf<typeof item>;
export type Opponent = ValueOf<typeof OPPONENT_SCHEMA>;
