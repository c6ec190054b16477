import { distance } from '../../../grid/cells';
import type { ItemSettings } from '../scenario/schema';
import { PICKUP, WEAPONS } from '../scenario/settings';
import { NO_SPOT } from './level';
import { NOT_HELD, type Player } from './player';

const itemOf = (me: Player, kind: number): ItemSettings =>
  me.episode.level.items[kind - WEAPONS.length]!;

/** A percentage of the rounds that a weapon comes with. */
const roundsOf = (me: Player, weapon: number, percent: number): number =>
  Math.ceil((me.episode.level.weapons[weapon]!.ammo * percent) / 100);

function hasRoomForRounds(me: Player, weapon: number): boolean {
  const rounds = me.ammo[weapon]!;
  return rounds !== NOT_HELD && rounds < roundsOf(me, weapon, itemOf(me, PICKUP.ammo).most);
}

function load(me: Player, weapon: number, percent: number): void {
  if (!hasRoomForRounds(me, weapon)) return;
  const most = roundsOf(me, weapon, itemOf(me, PICKUP.ammo).most);
  me.ammo[weapon] = Math.min(most, me.ammo[weapon]! + roundsOf(me, weapon, percent));
}

/** Whether a kind of pickup would give a player anything. If not, it is left lying. */
export function isOfUse(me: Player, kind: number): boolean {
  if (kind < WEAPONS.length) return me.ammo[kind] === NOT_HELD || hasRoomForRounds(me, kind);
  if (kind <= PICKUP.largeHealth) return me.life < itemOf(me, kind).most;
  if (kind <= PICKUP.largeShield) return me.shield < itemOf(me, kind).most;
  for (let weapon = 0; weapon < WEAPONS.length; weapon++)
    if (hasRoomForRounds(me, weapon)) return true;
  return false;
}

function take(me: Player, kind: number): void {
  if (kind < WEAPONS.length) {
    if (me.ammo[kind] === NOT_HELD) me.ammo[kind] = roundsOf(me, kind, 100) || Infinity;
    else load(me, kind, 100);
    return;
  }
  const { amount, most } = itemOf(me, kind);
  if (kind <= PICKUP.largeHealth) me.life = Math.min(most, me.life + amount);
  else if (kind <= PICKUP.largeShield) me.shield = Math.min(most, me.shield + amount);
  else for (let weapon = 0; weapon < WEAPONS.length; weapon++) load(me, weapon, amount);
  if (kind === PICKUP.smallShield) me.tally.smallShields++;
  if (kind === PICKUP.largeShield) me.tally.largeShields++;
}

/** Takes whatever of use lies on the player's cell. */
export function pickUp(me: Player): void {
  const { episode: match, cell } = me;
  const { level, fullTurns, turn } = match;
  const spot = level.spotAt[cell]!;
  if (spot === NO_SPOT || fullTurns[spot]! > turn) return;
  const kind = level.spotKinds[spot]!;
  if (!isOfUse(me, kind)) return;
  take(me, kind);
  fullTurns[spot] = turn + level.respawnOf(spot);
  const { hearsPickups } = level.settings.player;
  match.sound(me, hearsPickups);
  const isHealth = kind >= PICKUP.smallHealth && kind <= PICKUP.largeHealth;
  for (const other of match.players) {
    const observation = other.observations[me.index]!;
    const isNoticed = observation.isVisible || distance(other.cell, cell) <= hearsPickups;
    if (!other.isAlive || !isNoticed) continue;
    other.memory.noteTaken(spot, turn);
    if (!isHealth) continue;
    const { amount, most } = itemOf(me, kind);
    observation.life = Math.max(observation.life, Math.min(most, observation.life + amount));
  }
  match.observer?.pickup(me, spot);
}
