import { lowestBit } from '../../../grid/board';
import { distance, EAST, NORTH, SOUTH, STEP, WEST, xOf, yOf } from '../../../grid/cells';
import { FACINGS, facingTowards, preferring, sideOnRoute } from '../../../grid/facing';
import { WAIT } from '../../controllers/plan';
import { fractionOf } from '../../controllers/random-streams';
import { EXIT } from './level';
import { MEDIKIT, NO_ITEM } from './memory';
import { PURPOSE } from './random-streams';
import { OWN_CELL, TARGET_CELL } from './stimuli';
import {
  ATTACK,
  AVOID,
  FACE,
  GO_TO,
  LOOK_LEFT,
  LOOK_RIGHT,
  momentOf,
  NEEDS,
  SHARE_MAP,
  type Survivor,
} from './survivor';

export function carryOut(me: Survivor, action: number, target: number): void {
  const { survivor: rules } = me.episode.level.settings;
  me.waits = action === WAIT ? me.waits + 1 : 0;
  switch (action) {
    case GO_TO:
      return goTo(me, target);
    case LOOK_LEFT:
      return turnBy(me, 360 - rules.lookAngle);
    case LOOK_RIGHT:
      return turnBy(me, rules.lookAngle);
    case AVOID:
      return avoid(me, target);
    case ATTACK:
      return attack(me, target);
    case FACE:
      return face(me, target);
    case SHARE_MAP:
      return shareMap(me, me.episode.team[target]!);
    default:
      if (me.waits >= rules.suicideWaits) me.episode.retire(me, 'suicide');
  }
}

function turnBy(me: Survivor, degreesClockwise: number): void {
  me.facing = (me.facing + degreesClockwise / 45) & (FACINGS - 1);
}

function face(me: Survivor, target: number): void {
  if (target !== me.cell) me.facing = facingTowards(me.cell, target);
}

/** Which of the sides that begin a shortest route `GoTo` takes. */
export const sideToTake = (sides: number, ahead: number, cell: number, target: number): number =>
  sideOnRoute(preferring(sides, ahead), cell, target);

function goTo(me: Survivor, target: number): void {
  const { cell } = me;
  const { occupied, level } = me.episode;
  let sides = me.memory.routes.firstSteps(cell, target);
  for (let rest = sides; rest !== 0; rest &= rest - 1) {
    const side = lowestBit(rest);
    if (occupied[cell + STEP[side]!] === 1) sides ^= 1 << side;
  }
  if (sides === 0) return face(me, target);
  const ahead = level.sidesAhead[me.facing]!;
  const side = sideToTake(sides, ahead, cell, target);
  me.facing = 2 * side;
  if ((ahead >> side) & 1) step(me, side);
}

function avoid(me: Survivor, threat: number): void {
  const dx = xOf(me.cell) - xOf(threat);
  const dy = yOf(me.cell) - yOf(threat);
  if (dx === 0 && dy === 0) return;
  const lead = Math.abs(dx) - Math.abs(dy);
  if (lead > 0 || (lead === 0 && me.roll(PURPOSE.coin) >= 0)) step(me, dx > 0 ? EAST : WEST);
  else step(me, dy > 0 ? SOUTH : NORTH);
}

function step(me: Survivor, side: number): void {
  const { episode } = me;
  const { level, occupied, items } = episode;
  const to = me.cell + STEP[side]!;
  if (((level.map.openSides[me.cell]! >> side) & 1) === 0 || occupied[to] === 1) return;
  if (level.hasHazards && episode.stalls(me.cell, me.turnRoll())) return;
  occupied[me.cell] = 0;
  occupied[to] = 1;
  me.cell = to;
  episode.stimuli.emit(me.index, OWN_CELL, to, level.settings.stimuli.move);
  if (items[to] !== NO_ITEM) pickUp(me);
  if (episode.doors.features[to] === EXIT) episode.retire(me, 'escaped');
}

function pickUp(me: Survivor): void {
  const { episode } = me;
  const { items, survivor } = episode.level.settings;
  if (episode.items[me.cell] === MEDIKIT) {
    me.life = Math.min(survivor.fullLife, me.life + items.medikitLife);
  } else {
    me.ammo += items.ammoBoxRounds;
  }
  episode.putItem(me.cell, NO_ITEM);
  episode.observer?.event('pickup', me, me.cell);
}

function attack(me: Survivor, target: number): void {
  const { weapon } = me.episode.level.settings.survivor;
  if (me.ammo === 0) return;
  if (distance(me.cell, target) > weapon.range) return goTo(me, target);
  me.perception.refresh();
  if (!me.perception.view.sees(target)) return face(me, target);
  for (let shot = 0; shot < weapon.attacksPerTurn && me.ammo > 0; shot++) shoot(me, target, shot);
}

function shoot(me: Survivor, target: number, shot: number): void {
  const { level, stimuli, horde, observer, turn } = me.episode;
  const { weapon } = level.settings.survivor;
  stimuli.emit(me.index, OWN_CELL, me.cell, level.settings.stimuli.shot);
  stimuli.emit(me.index, TARGET_CELL, target, level.settings.stimuli.target);
  const zombie = horde.at(target);
  if (zombie >= 0) me.ammo--;
  const hit =
    zombie >= 0 && fractionOf(me.roll(PURPOSE.hit + shot)) < weapon.aim * weapon.precision;
  observer?.shot(me, target, hit);
  if (!hit) return;
  horde.hurtAt[zombie] = momentOf(turn, me.index);
  if (!horde.wound(zombie, weapon.damage)) return;
  me.kills++;
  observer?.event('kill', me, target);
}

function shareMap(me: Survivor, ally: Survivor): void {
  if (!ally.isActive) return;
  const { shareRange } = me.episode.level.settings.survivor;
  if (distance(me.cell, ally.cell) > shareRange) goTo(me, ally.cell);
  else if (ally.needs & NEEDS.map) ally.memory.learnFrom(me.memory);
}
