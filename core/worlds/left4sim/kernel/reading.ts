// What a replay or a debugger can read of an episode. None of it changes what happens next.

import { Cells, Field, NO_ITEM, Rule, ZombieField } from '../engine/codes';
import { hasBit } from './board';
import { CellSet } from './cell-set';
import { byteAt, cellAt, intAt, NOWHERE, putShort } from './cells';
import { IDS, LIVES, zombieCell } from './horde';
import { rule } from './level';
import { alliesOf, enemiesOf, look } from './perception';
import { EXCHANGE } from './state';
import { fieldAt } from './stimuli';
import { Survivor, survivorAt } from './survivor';
import { NOBODY } from './view';
import { ITEMS, world } from './world';

export function agentInSight(index: i32, place: i32): i32 {
  const allies = alliesOf(survivorAt(index));
  const enemies = enemiesOf(survivorAt(index));
  if (place < allies.count) return allies.agentAt(place);
  return place - allies.count < enemies.count ? enemies.agentAt(place - allies.count) : NOBODY;
}

export function readSurvivor(index: i32, field: Field): i32 {
  const me = survivorAt(index);
  switch (field) {
    case Field.cell:
      return me.cell;
    case Field.facing:
      return me.facing;
    case Field.life:
      return me.life;
    case Field.ammo:
      return me.ammo;
    case Field.kills:
      return me.kills;
    case Field.waits:
      return me.waits;
    case Field.isActive:
      return i32(me.isActive);
    case Field.outcome:
      return me.outcome;
    case Field.lastEnemyCell:
      return me.lastEnemyCell;
    case Field.startCell:
      return me.startCell;
    default:
      return me.closestCell;
  }
}

export function zombieCount(): i32 {
  return world.zombies;
}

export function readZombie(zombie: i32, field: ZombieField): i32 {
  if (field === ZombieField.cell) return zombieCell(zombie);
  return intAt(field === ZombieField.id ? IDS : LIVES, zombie);
}

export function itemAt(cell: i32): i32 {
  return byteAt(ITEMS, cell);
}

export function drawField(scale: f64): void {
  let at = EXCHANGE;
  for (let y = 0; y < rule(Rule.height); y++) {
    for (let x = 0; x < rule(Rule.width); x++, at += 4)
      store<f32>(at, f32(fieldAt(cellAt(x, y)) / scale));
  }
}

export function listCells(index: i32, which: Cells): i32 {
  const me = survivorAt(index);
  switch (which) {
    case Cells.boundary:
      return listSet(me.memory.boundary(NOWHERE));
    case Cells.exits:
      return listSet(me.memory.exits);
    case Cells.medikits:
      return listSet(me.memory.medikits);
    case Cells.ammoBoxes:
      return listSet(me.memory.ammoBoxes);
    default:
      return listWhere(me, which);
  }
}

function listSet(set: CellSet): i32 {
  return set.list(EXCHANGE);
}

function listWhere(me: Survivor, which: Cells): i32 {
  if (which === Cells.visible) {
    look(me);
    // Others may move before it decides.
    me.lookedAt = -1;
  }
  let count = 0;
  for (let y = 0; y < rule(Rule.height); y++) {
    for (let cell = cellAt(0, y), end = cell + rule(Rule.width); cell < end; cell++) {
      putShort(EXCHANGE, count, cell);
      if (which === Cells.items) count += i32(itemAt(cell) !== NO_ITEM);
      else if (which === Cells.known) count += i32(!hasBit(me.memory.unknown, cell));
      else count += i32(me.view.isInRange(cell) && me.view.sees(cell));
    }
  }
  return count;
}
