// The order of an episode's turns.

import { MOST_NODES, Needs, NO_ITEM, NODE_BYTES, Rule } from '../engine/codes';
import { carryOut } from './actions';
import { copyBoard, FIXTURES, setBit } from './board';
import { doubleAt, NOWHERE } from './cells';
import { decide } from './functions';
import { holds, ROUTE_TO_EXIT, rule, span, survivorDamageAt } from './level';
import { cellOf, nearestEnemy, perceive } from './perception';
import { spawn } from './spawning';
import { clearStimuli, emit, OWN_CELL } from './stimuli';
import { buildSeats, survivorAt } from './survivor';
import { NOBODY } from './view';
import { ITEMS, LANDMARKS, OCCUPIED, world } from './world';
import { moveZombies } from './zombies';

/** The team's trees, one after another. */
export const TREES = heap.alloc(MOST_NODES * NODE_BYTES);

/** Empties the world, for `seat` and then `populate` to set up turn 0. `exit` is the one that was drawn, if any. */
export function clear(seed: i32, teamSize: i32, exit: i32, isObserved: bool): void {
  buildSeats(teamSize);
  world.seed = seed;
  world.teamSize = teamSize;
  world.isObserved = isObserved;
  world.turn = world.active = world.zombies = world.born = world.nextSample = 0;
  world.nextWave = rule(Rule.waveInterval);
  memory.fill(OCCUPIED, 0, span());
  memory.fill(ITEMS, u8(NO_ITEM), span());
  copyBoard(LANDMARKS, FIXTURES);
  if (exit !== NOWHERE) setBit(LANDMARKS, exit);
  clearStimuli();
}

export function seat(index: i32, cell: i32, needs: Needs): void {
  survivorAt(index).enter(cell, needs);
}

export function populate(): void {
  spawn(rule(Rule.startZombies), rule(Rule.startMedikits), rule(Rule.startAmmoBoxes));
}

export function isOver(): bool {
  return world.active === 0 || world.turn === rule(Rule.turns);
}

/** The first half of a turn. */
export function moveWorld(): void {
  const turn = ++world.turn;
  if (turn > world.nextSample) world.nextSample += rule(Rule.distanceInterval);
  moveZombies();
  if (turn !== world.nextWave) return;
  world.nextWave += rule(Rule.waveInterval);
  spawn(rule(Rule.waveZombies), rule(Rule.waveMedikits), rule(Rule.waveAmmoBoxes));
}

/** Begins a survivor's part of a turn, before it decides. False if it has left the grid. */
export function ready(index: i32): bool {
  const me = survivorAt(index);
  if (!me.isActive) return false;
  if (me.hasNeed(Needs.map) && me.memory.mayLearn(me.cell, me.facing)) {
    perceive(me);
    me.memory.look(me.view);
  }
  if (me.hasNeed(Needs.sightings)) {
    const enemy = nearestEnemy(me);
    if (enemy !== NOBODY) me.lastEnemyCell = cellOf(enemy);
  }
  return true;
}

/** Ends it, with one step of its plan. */
export function act(index: i32, action: i32, target: i32): void {
  const me = survivorAt(index);
  carryOut(me, action, target);
  if (holds(Rule.hasHazards) && me.isActive) me.wound(survivorDamageAt(me.cell));
  if (!me.isActive) return;
  emit(index, OWN_CELL, me.cell, rule(Rule.presenceStimulus));
  if (world.turn !== world.nextSample) return;
  const isCloser = doubleAt(ROUTE_TO_EXIT, me.cell) < doubleAt(ROUTE_TO_EXIT, me.closestCell);
  me.closestCell = select(me.cell, me.closestCell, isCloser);
}

function playTurn(): void {
  moveWorld();
  for (let index = 0; index < world.teamSize; index++) {
    if (!ready(index)) continue;
    const me = survivorAt(index);
    if (me.done === me.planned) decide(me);
    const step = me.takeStep();
    act(index, step & 15, step >> 4);
  }
}

/** Plays the episode to its end with `TREES`, and gives its last turn. */
export function playOut(): i32 {
  let root = TREES;
  for (let index = 0; index < world.teamSize; index++) {
    survivorAt(index).root = root;
    root += load<i32>(root) >> 8;
  }
  while (!isOver()) playTurn();
  return world.turn;
}
