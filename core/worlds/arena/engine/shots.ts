import { distance, xOf, yOf } from '../../../grid/cells';
import { fractionOf } from '../../controllers/random-streams';
import type { WeaponSettings } from '../scenario/schema';
import { type Player, PURPOSE } from './player';

/** The chance that a weapon hits a player who is on its line of fire, at some distance. */
export function precisionAt(
  { leastRange, range, precision }: WeaponSettings,
  away: number,
): number {
  if (away > range) return 0;
  return away < leastRange ? precision / 2 : precision;
}

/** Carries out the fire channel. A player who was killed earlier in the turn still gets its shot. */
export function fire(me: Player): void {
  const { episode: match, weapon: held } = me;
  me.hasFired = me.orders.fire && match.turn >= me.readyTurn && me.ammo[held]! > 0;
  if (!me.hasFired) return;
  const weapon = match.level.weapons[held]!;
  me.ammo[held]!--;
  me.readyTurn = match.turn + weapon.cooldown;
  match.sound(me, match.level.settings.player.hearsShots);
  let victim: Player | undefined;
  for (const other of match.players) {
    if (other === me || other.life <= 0) continue;
    if (victim && distance(victim.cell, me.cell) <= distance(other.cell, me.cell)) continue;
    const roll = fractionOf(me.roll(PURPOSE.hit + other.index));
    if (roll < chanceToHit(me, other, weapon)) victim = other;
  }
  const damage = victim ? wound(victim, me, weapon.damage) : 0;
  match.observer?.shot(me, victim, damage);
}

function chanceToHit(me: Player, other: Player, weapon: WeaponSettings): number {
  const { aimX, aimY, cell } = me;
  const dx = xOf(other.cell) - xOf(cell);
  const dy = yOf(other.cell) - yOf(cell);
  if (dx * aimX + dy * aimY <= 0 || !me.episode.level.sight.hasLine(cell, other.cell)) return 0;
  // Twice its distance from the line of fire, squared, and times the aim's squared length.
  const offLine = 4 * (dx * aimY - dy * aimX) ** 2;
  const unit = aimX * aimX + aimY * aimY;
  const share = offLine <= unit ? 1 : offLine <= 9 * unit ? weapon.spread : 0;
  return share * precisionAt(weapon, distance(cell, other.cell));
}

/** A shield takes half of each hit while it lasts. Gives the damage done to shield and life together. */
function wound(victim: Player, shooter: Player, damage: number): number {
  const absorbed = Math.min(victim.shield, damage >> 1);
  const lost = Math.min(victim.life, damage - absorbed);
  victim.shield -= absorbed;
  victim.life -= lost;
  victim.attacker = shooter.index;
  victim.observations[shooter.index]!.hurtMeTurn = victim.episode.turn;
  victim.tally.damageTaken += absorbed + lost;
  shooter.tally.damageGiven += absorbed + lost;
  const reckoning = shooter.observations[victim.index]!;
  reckoning.life = Math.max(1, reckoning.life - damage);
  return absorbed + lost;
}
