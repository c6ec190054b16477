import { capitalised } from '../../../wording';
import { type Implementation, type Implementations, MISSING } from '../../controllers/evaluator';
import { isOfUse } from '../engine/pickups';
import type { Player } from '../engine/player';
import { precisionAt } from '../engine/shots';
import { ITEMS, PICKUP, PICKUPS, WEAPONS } from '../scenario/settings';
import { ofNumber, ofNumbers, ofThing, ofThingAndNumber, reading } from './builders';

const UNWANTED = -1;

/** Longer than any route, and small enough that taking a route's length from it is exact. */
const MOST_WORTH = 1e9;

/** Scratch space: how many steps each kind of pickup is worth, for one question. */
const WORTHS = new Float64Array(PICKUPS.length);

/** The damage that a weapon does in a turn, on average, to a player on its line of fire. */
function firepower(me: Player, weapon: number, away: number): number {
  const settings = me.episode.level.weapons[weapon]!;
  return (settings.damage * precisionAt(settings, away)) / settings.cooldown;
}

/** `amounts` holds a distance, and then a priority for each weapon. */
function bestWeapon(me: Player, amounts: Float64Array): number {
  const away = amounts[0]!;
  let best = MISSING;
  let bestSuits = false;
  for (let weapon = 0; weapon < WEAPONS.length; weapon++) {
    if (me.ammo[weapon]! <= 0) continue;
    const { leastRange, range } = me.episode.level.weapons[weapon]!;
    const suits = away >= leastRange && away <= range;
    const lead =
      best === MISSING
        ? 1
        : Number(suits) - Number(bestSuits) ||
          amounts[1 + weapon]! - amounts[1 + best]! ||
          firepower(me, weapon, away) - firepower(me, best, away);
    if (lead <= 0) continue;
    best = weapon;
    bestSuits = suits;
  }
  return best;
}

/** A weapon is worth fetching only to a player who cannot fire it. */
const isWanted = (me: Player, kind: number): boolean =>
  kind < WEAPONS.length ? me.ammo[kind]! <= 0 : isOfUse(me, kind);

/** Among the kinds from `first`, with a worth for each, or one for them all. */
function worthwhile(
  me: Player,
  first: number,
  kinds: number,
  worth: Float64Array | number,
): number {
  for (let kind = 0; kind < WORTHS.length; kind++) {
    const isAsked = kind >= first && kind < first + kinds && isWanted(me, kind);
    if (!isAsked) WORTHS[kind] = UNWANTED;
    else
      WORTHS[kind] = Math.min(MOST_WORTH, typeof worth === 'number' ? worth : worth[kind - first]!);
  }
  return me.memory.mostWorthwhile(WORTHS, me.cell, me.episode.turn);
}

const nearestWithin = (first: number, kinds: number): Implementation<Player> =>
  ofNumber(MISSING, (me, steps) => worthwhile(me, first, kinds, steps));

/** The functions about weapons and items. A weapon's value is its place in `WEAPONS`. */
export const SUPPLY_FUNCTIONS: Implementations<Player> = {
  ...Object.fromEntries(WEAPONS.map((name, weapon) => [capitalised(name), reading(() => weapon)])),
  WeaponOf: ofThing(MISSING, (me, agent) =>
    agent === me.index ? me.weapon : me.observations[agent]!.weapon,
  ),
  BestWeapon: ofNumbers(bestWeapon),
  Ammo: ofThing(NaN, (me, weapon) => Math.max(0, me.ammo[weapon]!)),
  Firepower: ofThingAndNumber(NaN, firepower),

  WeaponWithin: nearestWithin(0, WEAPONS.length),
  HealthWithin: nearestWithin(PICKUP.smallHealth, 3),
  ShieldWithin: nearestWithin(PICKUP.smallShield, 2),
  AmmoWithin: nearestWithin(PICKUP.ammo, 1),
  WorthwhileWeapon: ofNumbers((me, worths) => worthwhile(me, 0, WEAPONS.length, worths)),
  WorthwhileItem: ofNumbers((me, worths) => worthwhile(me, WEAPONS.length, ITEMS.length, worths)),
};
