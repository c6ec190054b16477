import { distance, NOWHERE } from '../../../grid/cells';
import { FALSE, type Implementations, MISSING, truthOf } from '../../controllers/evaluator';
import type { Player } from '../engine/player';
import { CELL_UNITS, TURN_MS } from '../scenario/settings';
import { ofNumber, ofObserved, ofThing, ofThingAndNumber, reading } from './builders';

/** Ties go to the lowest number, so that a choice does not flicker from turn to turn. */
function nearestVisible(me: Player, mustFaceMe: boolean): number {
  let nearest = MISSING;
  let least = Infinity;
  for (let agent = 0; agent < me.episode.players.length; agent++) {
    const { isVisible, isFacingMe, cell } = me.observations[agent]!;
    if (!(mustFaceMe ? isFacingMe : isVisible) || distance(cell, me.cell) >= least) continue;
    nearest = agent;
    least = distance(cell, me.cell);
  }
  return nearest;
}

function latestEnemy(me: Player): number {
  let latest = nearestVisible(me, false);
  if (latest !== MISSING) return latest;
  let latestTurn = -1;
  for (let agent = 0; agent < me.episode.players.length; agent++) {
    const { cell, seenTurn, heardTurn } = me.observations[agent]!;
    if (cell === NOWHERE || Math.max(seenTurn, heardTurn) <= latestTurn) continue;
    latest = agent;
    latestTurn = Math.max(seenTurn, heardTurn);
  }
  return latest;
}

/** The functions that choose players or ask about them. An agent's value is its seat. */
export const AGENT_FUNCTIONS: Implementations<Player> = {
  Me: reading((me) => me.index),
  NearestEnemy: reading((me) => nearestVisible(me, false)),
  NearestWatcher: reading((me) => nearestVisible(me, true)),
  LatestEnemy: reading(latestEnemy),
  Attacker: reading((me) => me.attacker),
  Player: ofNumber(MISSING, (me, number) =>
    me.episode.players[number - 1] ? number - 1 : MISSING,
  ),
  NumberOf: ofThing(NaN, (_me, agent) => agent + 1),

  EnemiesInSight: reading((me) => truthOf(nearestVisible(me, false) !== MISSING)),
  IsVisible: ofObserved(MISSING, ({ isVisible }) => truthOf(isVisible)),
  IsFacingMe: ofObserved(MISSING, ({ isFacingMe }) => truthOf(isFacingMe)),
  WasFiring: ofThingAndNumber(MISSING, (me, agent, turnsAgo) => {
    const seen = me.observations[agent]!;
    const slot = seen.slotOf(turnsAgo, me.episode.turn);
    return slot < 0 ? FALSE : seen.shots[slot]!;
  }),

  Health: ofThing(NaN, (me, agent) =>
    agent === me.index ? me.life : me.observations[agent]!.life,
  ),
  Shield: reading((me) => me.shield),
  SinceSpawn: reading((me) => me.episode.turn - me.spawnTurn),
  SinceSeen: ofObserved(NaN, ({ seenTurn }, me) => me.episode.turn - seenTurn),
  SinceHeard: ofObserved(NaN, ({ heardTurn }, me) => me.episode.turn - heardTurn),
  SinceMoved: ofObserved(NaN, ({ movedTurn }, me) => me.episode.turn - movedTurn),
  SinceHurtBy: ofObserved(NaN, ({ hurtMeTurn }, me) => me.episode.turn - hurtMeTurn),
  TimesViolent: ofThingAndNumber(NaN, (me, agent, turn) =>
    me.observations[agent]!.violent.countAfter(turn),
  ),
  TimesPeaceful: ofThingAndNumber(NaN, (me, agent, turn) =>
    me.observations[agent]!.peaceful.countAfter(turn),
  ),
  TurnsIn: ofNumber(NaN, (_me, milliseconds) => Math.round(milliseconds / TURN_MS)),
  CellsIn: ofNumber(NaN, (_me, units) => units / CELL_UNITS),
};
