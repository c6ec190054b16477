import { z } from 'zod';

import { LONGEST_SIGHT } from '../../grid/sight';
import { LIMITS } from '../../limits';
import { decimal, flag, group, list, mapRows, text, whole } from '../files/fields';
import { LONGEST_PLAYER_NAME } from '../world';
import { MOST_PLAYERS, OBJECTIVES, type Settings } from './settings';

const points = (least: number): z.ZodNumber => whole(least, 10_000);
const reach = whole(0, 2 * LIMITS.mapSide);
const period = whole(1, LIMITS.turns);

const weapon = group({
  leastRange: whole(0, LONGEST_SIGHT),
  range: whole(1, LONGEST_SIGHT),
  damage: points(0),
  precision: decimal(0, 1),
  spread: decimal(0, 1),
  cooldown: period,
  ammo: points(0),
  heldAtStart: flag,
  respawn: period,
});

const item = group({ amount: points(1), most: points(1), respawn: period });

export const OPPONENT_SCHEMA = z.strictObject(
  { name: text(1, LONGEST_PLAYER_NAME), tree: text(1, LIMITS.treeFileBytes) },
  {
    error:
      'must be the name of a bot, the path of a tree file, or an object with a name and a tree',
  },
);

/** Each field on its own. What must hold between fields is checked afterwards. */
export const SETTINGS_SCHEMA: z.ZodType<Settings> = group({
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
    switchTurns: whole(0, LIMITS.turns),
    respawn: period,
    clearance: reach,
  }),
  weapons: group({
    hammer: weapon,
    pistol: weapon,
    sludger: weapon,
    shocker: weapon,
    beam: weapon,
    minigun: weapon,
    scattergun: weapon,
    rockets: weapon,
    sniper: weapon,
  }),
  items: group({
    smallHealth: item,
    normalHealth: item,
    largeHealth: item,
    smallShield: item,
    largeShield: item,
    ammo: item,
  }),
  map: mapRows,
  opponents: list(OPPONENT_SCHEMA, 0, MOST_PLAYERS - 1, 'opponents'),
});
