import {
  ATTACK,
  AVOID,
  EXIT,
  FACE,
  GO_TO,
  LOOK_LEFT,
  LOOK_RIGHT,
  MEDIKIT,
  Needs,
  NO_ITEM,
  Purpose,
  Report,
  Rule,
  SHARE_MAP,
} from '../engine/codes';
import {
  byteAt,
  distance,
  EAST,
  facingTowards,
  NORTH,
  putInt,
  sideToTake,
  SOUTH,
  stepThrough,
  STRIDE,
  WEST,
  xOf,
  yOf,
} from './cells';
import { HURT_AT, removeDead, woundZombie, zombieAt } from './horde';
import { FEATURES, holds, openSides, rule, shotChance, SIDES_AHEAD } from './level';
import { perceive } from './perception';
import { fractionOf } from './random';
import { putItem } from './spawning';
import { emit, OWN_CELL, TARGET_CELL } from './stimuli';
import { Survivor, survivorAt } from './survivor';
import {
  isOccupied,
  ITEMS,
  momentOf,
  OCCUPIED,
  occupy,
  stalls,
  tell,
  vacate,
  world,
} from './world';

export const WAIT = 0;

export function carryOut(me: Survivor, action: i32, target: i32): void {
  me.waits = select(me.waits + 1, 0, action === WAIT);
  switch (action) {
    case GO_TO:
      return goTo(me, target);
    case ATTACK:
      return attack(me, target);
    case AVOID:
      return avoid(me, target);
    case FACE:
      return face(me, target);
    case LOOK_LEFT:
      return turnBy(me, -rule(Rule.lookTurn));
    case LOOK_RIGHT:
      return turnBy(me, rule(Rule.lookTurn));
    case SHARE_MAP:
      return shareMap(me, survivorAt(target));
    default:
      if (me.waits >= rule(Rule.suicideWaits)) me.retire(Report.suicide);
  }
}

function turnBy(me: Survivor, eighthsClockwise: i32): void {
  me.facing = (me.facing + eighthsClockwise) & 7;
}

function face(me: Survivor, target: i32): void {
  if (target !== me.cell) me.facing = facingTowards(me.cell, target);
}

function occupiedSides(cell: i32): i32 {
  return (
    (byteAt(OCCUPIED, cell + 1) << EAST) |
    (byteAt(OCCUPIED, cell + STRIDE) << SOUTH) |
    (byteAt(OCCUPIED, cell - 1) << WEST) |
    (byteAt(OCCUPIED, cell - STRIDE) << NORTH)
  );
}

function goTo(me: Survivor, target: i32): void {
  const cell = me.cell;
  const sides = me.memory.routes.firstSteps(cell, target) & ~occupiedSides(cell);
  if (sides === 0) return face(me, target);
  const ahead = byteAt(SIDES_AHEAD, me.facing);
  const side = sideToTake(sides, ahead, cell, target);
  me.facing = 2 * side;
  if (((ahead >> side) & 1) !== 0) step(me, side);
}

function avoid(me: Survivor, threat: i32): void {
  if (threat === me.cell) return;
  const dx = xOf(me.cell) - xOf(threat);
  const dy = yOf(me.cell) - yOf(threat);
  const lead = abs(dx) - abs(dy);
  const isAlongX = lead === 0 ? me.roll(Purpose.coin) >= 0 : lead > 0;
  step(me, select(select(EAST, WEST, dx > 0), select(SOUTH, NORTH, dy > 0), isAlongX));
}

function step(me: Survivor, side: i32): void {
  const to = me.cell + stepThrough(side);
  if (((openSides(me.cell) >> side) & 1) === 0 || isOccupied(to)) return;
  if (holds(Rule.hasHazards) && stalls(me.cell, me.turnRoll())) return;
  vacate(me.cell);
  occupy(to);
  me.cell = to;
  emit(me.index, OWN_CELL, to, rule(Rule.moveStimulus));
  if (byteAt(ITEMS, to) !== NO_ITEM) pickUp(me);
  if (byteAt(FEATURES, to) === EXIT) me.retire(Report.escaped);
}

function pickUp(me: Survivor): void {
  if (byteAt(ITEMS, me.cell) === MEDIKIT)
    me.life = min(rule(Rule.fullLife), me.life + rule(Rule.medikitLife));
  else me.ammo += rule(Rule.ammoBoxRounds);
  putItem(me.cell, NO_ITEM);
  tell(Report.pickup, me.index, me.cell);
}

function attack(me: Survivor, target: i32): void {
  if (me.ammo === 0) return;
  if (distance(me.cell, target) > rule(Rule.shotRange)) return goTo(me, target);
  perceive(me);
  if (!me.view.isInRange(target) || !me.view.sees(target)) return face(me, target);
  for (let shot = 0; shot < rule(Rule.shotsPerTurn) && me.ammo > 0; shot++) shoot(me, target, shot);
}

function shoot(me: Survivor, target: i32, shot: i32): void {
  emit(me.index, OWN_CELL, me.cell, rule(Rule.shotStimulus));
  emit(me.index, TARGET_CELL, target, rule(Rule.targetStimulus));
  const zombie = zombieAt(target);
  if (zombie >= 0) me.ammo--;
  const hit = zombie >= 0 && fractionOf(me.roll(Purpose.hit + shot)) < shotChance();
  tell(Report.shot, me.index, target, hit);
  if (!hit) return;
  putInt(HURT_AT, zombie, momentOf(world.turn, me.index));
  if (!woundZombie(zombie, rule(Rule.shotDamage))) return;
  removeDead(zombie);
  me.kills++;
  tell(Report.kill, me.index, target);
}

function shareMap(me: Survivor, ally: Survivor): void {
  if (!ally.isActive) return;
  if (distance(me.cell, ally.cell) > rule(Rule.shareRange)) goTo(me, ally.cell);
  else if (ally.hasNeed(Needs.map)) ally.memory.learnFrom(me.memory);
}
