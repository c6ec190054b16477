// What the kernel exports. `engine/kernel.ts` declares the same functions, and says what each is for.

import { NODE_BYTES, Op, Table } from '../engine/codes';
import { GIVEN_BOARDS, loadBoards } from './board';
import { byteAt, sideToTake } from './cells';
import { TREES } from './episode';
import { Node, numberOf, valueOf } from './functions';
import {
  COSTS,
  FEATURES,
  FOOTING,
  GROUND,
  HIT_CHANCES,
  INNER_SIDES,
  OBSTACLES,
  ROUTE_TO_EXIT,
  RULES,
  SIDES_AHEAD,
} from './level';
import { forgetBlinds, GIVEN_SIGHT } from './sight';
import { EXCHANGE } from './state';
import { BY_AGE, BY_DISTANCE, loadStimuli } from './stimuli';
import { seatCount, survivorAt } from './survivor';

export { act, clear, isOver, moveWorld, playOut, populate, ready, seat } from './episode';
export { cellOf } from './perception';
export {
  agentInSight,
  drawField,
  itemAt,
  listCells,
  readSurvivor,
  readZombie,
  zombieCount,
} from './reading';
export { loadSight } from './sight';
export { restore, save } from './state';

export function addressOf(table: Table): usize {
  switch (table) {
    case Table.rules:
      return RULES;
    case Table.hitChances:
      return HIT_CHANCES;
    case Table.obstacles:
      return OBSTACLES;
    case Table.footing:
      return FOOTING;
    case Table.innerSides:
      return INNER_SIDES;
    case Table.ground:
      return GROUND;
    case Table.costs:
      return COSTS;
    case Table.sidesAhead:
      return SIDES_AHEAD;
    case Table.boards:
      return GIVEN_BOARDS;
    case Table.stimulusByAge:
      return BY_AGE;
    case Table.stimulusByDistance:
      return BY_DISTANCE;
    case Table.features:
      return FEATURES;
    case Table.routeToExit:
      return ROUTE_TO_EXIT;
    case Table.sight:
      return GIVEN_SIGHT;
    case Table.trees:
      return TREES;
    default:
      return EXCHANGE;
  }
}

export function loadLevel(): void {
  loadBoards();
  loadStimuli();
  forgetBlinds();
  for (let index = 0; index < seatCount(); index++) survivorAt(index).memory.routes.forgetRegion();
}

const CALL = changetype<Node>(memory.data(3 * NODE_BYTES, 16));

function makeConstant(node: Node, value: f64): void {
  node.header = (NODE_BYTES << 8) | Op.constant;
  node.whole = i32(value);
  node.number = value;
}

export function evaluate(index: i32, op: Op, purpose: i32, planned: i32, a: f64, b: f64): f64 {
  const me = survivorAt(index);
  me.planned = planned;
  CALL.header = op;
  CALL.whole = purpose;
  makeConstant(CALL.first, a);
  makeConstant(CALL.second, b);
  return op >= Op.Add ? numberOf(me, CALL) : f64(valueOf(me, CALL));
}

export function roll(index: i32, purpose: i32): i32 {
  return survivorAt(index).roll(purpose);
}

export function firstSteps(index: i32, from: i32, to: i32): i32 {
  return survivorAt(index).memory.routes.firstSteps(from, to);
}

export function sideOfGoTo(index: i32, from: i32, facing: i32, to: i32): i32 {
  const sides = firstSteps(index, from, to);
  return sides === 0 ? -1 : sideToTake(sides, byteAt(SIDES_AHEAD, facing), from, to);
}
