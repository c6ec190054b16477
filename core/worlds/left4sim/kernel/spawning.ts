import { AMMO_BOX, FLOOR, GUESSES, MEDIKIT, Needs, NO_ITEM, Rule, Stream } from '../engine/codes';
import { setBit } from './board';
import { byteAt, cellAt, distance, MOST_CELLS, NOWHERE, putShort, shortAt } from './cells';
import { addZombie } from './horde';
import { BLOCKED, FEATURES, GROUND, rule } from './level';
import { below, fold, keyOf } from './random';
import { survivorAt } from './survivor';
import { isOccupied, ITEMS, LANDMARKS, world } from './world';

const ZOMBIE = NO_ITEM;

const FREE_CELLS = memory.data(2 * MOST_CELLS, 16);

/** Puts an item on a cell, or with `NO_ITEM` takes it away. */
export function putItem(cell: i32, item: i32): void {
  store<u8>(ITEMS + cell, item);
  setBit(LANDMARKS, cell);
  for (let index = 0; index < world.teamSize; index++) {
    const me = survivorAt(index);
    if (me.hasNeed(Needs.map)) me.memory.outdate(cell);
  }
}

export function spawn(zombies: i32, medikits: i32, ammoBoxes: i32): void {
  spawnAll(ZOMBIE, zombies);
  spawnAll(MEDIKIT, medikits);
  spawnAll(AMMO_BOX, ammoBoxes);
}

function spawnAll(kind: i32, count: i32): void {
  const key = fold(keyOf(world.seed, Stream.spawning, kind), world.turn);
  for (let index = 0; index < count; index++) {
    const cell = chooseCell(kind, fold(key, index));
    if (cell === NOWHERE) return;
    if (kind === ZOMBIE) addZombie(cell);
    else putItem(cell, kind);
  }
}

function chooseCell(kind: i32, key: i32): i32 {
  const width = rule(Rule.width);
  const height = rule(Rule.height);
  for (let guess = 0; guess < GUESSES; guess++) {
    const roll = fold(key, guess);
    // This is the row of the cell that the roll picks of all, found with no division.
    const y = below(roll, height);
    const cell = cellAt(below(roll, width * height) - y * width, y);
    if (isFree(kind, cell)) return cell;
  }
  let count = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      if (isFree(kind, cellAt(x, y))) putShort(FREE_CELLS, count++, cellAt(x, y));
  }
  return count === 0 ? NOWHERE : shortAt(FREE_CELLS, below(fold(key, GUESSES), count));
}

function isFree(kind: i32, cell: i32): bool {
  const hasRoom =
    kind === ZOMBIE
      ? byteAt(GROUND, cell) !== BLOCKED && !isOccupied(cell)
      : byteAt(FEATURES, cell) === FLOOR && byteAt(ITEMS, cell) === NO_ITEM;
  if (!hasRoom) return false;
  for (let index = 0; index < world.teamSize; index++) {
    const me = survivorAt(index);
    if (me.isActive && distance(me.cell, cell) < rule(Rule.clearance)) return false;
  }
  return true;
}
