// Choosing cells on the remembered map.

import { CellSet } from './cell-set';
import { NOWHERE } from './cells';
import { alliesOf, enemiesOf } from './perception';
import { Survivor } from './survivor';
import { Ties } from './ties';
import { Sighted } from './view';

const farthest = new Ties();
const setAside = new Ties();

/**
 * A survivor that makes for the farthest boundary paces to and fro, learning nothing, so answers are
 * kept. Each has the version of a memory, a cell, a count, and room for eight ties.
 */
const ANSWERS = 256;
const ANSWER_BYTES = 32;
const MOST_KEPT_TIES = 8;
const KEPT_ANSWERS = memory.data(ANSWERS * ANSWER_BYTES, 16);

function oneOf(me: Survivor, ties: Ties, purpose: i32): i32 {
  return ties.count === 0 ? NOWHERE : ties.at(me.breakTie(purpose, ties.count));
}

/** The boundary cells other than the survivor's own. */
export function boundaryOf(me: Survivor): CellSet {
  return me.memory.boundary(me.cell);
}

export function nearestIn(me: Survivor, set: CellSet, purpose: i32): i32 {
  return set.isSurelyEmpty ? NOWHERE : oneOf(me, me.memory.routes.nearest(me.cell, set), purpose);
}

export function anyIn(me: Survivor, set: CellSet, purpose: i32): i32 {
  const members = me.memory.routes.reachable(me.cell, set);
  return members.size === 0 ? NOWHERE : members.at(me.chooseAny(purpose, members.size));
}

export function canReachAny(me: Survivor, set: CellSet): bool {
  return !set.isSurelyEmpty && me.memory.routes.reachable(me.cell, set).size > 0;
}

export function farthestBoundary(me: Survivor, purpose: i32): i32 {
  const cell = me.cell;
  const version = me.memory.version;
  const slot = ((cell + (cell >> 4)) ^ (me.index << 3)) & (ANSWERS - 1);
  const kept = KEPT_ANSWERS + slot * ANSWER_BYTES;
  const ties = farthest;
  if (load<i64>(kept) === version && load<i32>(kept, 8) === cell) {
    ties.count = load<i32>(kept, 12);
    v128.store(ties.members, v128.load(kept, 16));
    return oneOf(me, ties, purpose);
  }
  me.memory.routes.findFarthest(cell, boundaryOf(me), ties);
  if (ties.count <= MOST_KEPT_TIES) {
    store<i64>(kept, version);
    store<i32>(kept, cell, 8);
    store<i32>(kept, ties.count, 12);
    v128.store(kept, v128.load(ties.members), 16);
  }
  return oneOf(me, ties, purpose);
}

function takeOut(set: CellSet, sighted: Sighted): void {
  for (let index = 0; index < sighted.count; index++) {
    const cell = sighted.cellAt(index);
    if (!set.has(cell)) continue;
    set.put(cell, false);
    setAside.add(cell);
  }
}

/** The nearest boundary cell on which no agent is seen. */
export function nearestFreeBoundary(me: Survivor, purpose: i32): i32 {
  const set = boundaryOf(me);
  setAside.count = 0;
  takeOut(set, enemiesOf(me));
  takeOut(set, alliesOf(me));
  const chosen = nearestIn(me, set, purpose);
  for (let index = 0; index < setAside.count; index++) set.put(setAside.at(index), true);
  return chosen;
}
