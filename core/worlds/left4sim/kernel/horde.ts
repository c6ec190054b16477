// The living zombies, oldest first, as parallel arrays.

import { Rule, Stream } from '../engine/codes';
import { distances, intAt, putInt, putShort, shortAt } from './cells';
import { rule } from './level';
import { keyOf } from './random';
import { isOccupied, occupy, vacate, world } from './world';

/** Zombies are looked at this many at a time, and a set of them is a bit for each. */
export const GROUP = 32;

const CAPACITY = 10_000 + GROUP;

/** Two bytes for each. The others have four. */
export const CELLS = memory.data(2 * CAPACITY, 16);
export const IDS = memory.data(4 * CAPACITY, 16);
export const KEYS = memory.data(4 * CAPACITY, 16);
export const LIVES = memory.data(4 * CAPACITY, 16);
/** The moment, by `momentOf`, at which each was last hit. */
export const HURT_AT = memory.data(4 * CAPACITY, 16);

export function zombieCell(zombie: i32): i32 {
  return shortAt(CELLS, zombie);
}

export function addZombie(cell: i32): void {
  const zombie = world.zombies++;
  putShort(CELLS, zombie, cell);
  putInt(IDS, zombie, world.born);
  putInt(KEYS, zombie, keyOf(world.seed, Stream.zombie, world.born++));
  putInt(LIVES, zombie, rule(Rule.zombieLife));
  putInt(HURT_AT, zombie, 0);
  occupy(cell);
}

/** Returns whether it died. It then keeps its place in the horde until `removeDead`. */
export function woundZombie(zombie: i32, damage: i32): bool {
  const life = intAt(LIVES, zombie) - damage;
  putInt(LIVES, zombie, life);
  if (life <= 0) vacate(zombieCell(zombie));
  return life <= 0;
}

/** None of the zombies before `first` is dead. */
export function removeDead(first: i32): void {
  let kept = first;
  for (let zombie = first; zombie < world.zombies; zombie++) {
    if (intAt(LIVES, zombie) <= 0) continue;
    putShort(CELLS, kept, zombieCell(zombie));
    putInt(IDS, kept, intAt(IDS, zombie));
    putInt(KEYS, kept, intAt(KEYS, zombie));
    putInt(LIVES, kept, intAt(LIVES, zombie));
    putInt(HURT_AT, kept++, intAt(HURT_AT, zombie));
  }
  world.zombies = kept;
}

/** The zombies of the group that starts at `first` that are within a distance of a cell. Past 254, all are. */
export function zombiesWithin(first: i32, cell: i32, range: i32): u32 {
  const at = CELLS + (first << 1);
  const centre = i16x8.splat(i16(cell));
  const limit = i8x16.splat(i8(min(range, 255)));
  const low = i8x16.narrow_i16x8_u(
    distances(v128.load(at), centre),
    distances(v128.load(at, 16), centre),
  );
  const high = i8x16.narrow_i16x8_u(
    distances(v128.load(at, 32), centre),
    distances(v128.load(at, 48), centre),
  );
  const found =
    i8x16.bitmask(i8x16.le_u(low, limit)) | (i8x16.bitmask(i8x16.le_u(high, limit)) << 16);
  return u32(found) & (u32.MAX_VALUE >> (GROUP - min(world.zombies - first, GROUP)));
}

/** The zombie on a cell, or -1. */
export function zombieAt(cell: i32): i32 {
  if (!isOccupied(cell)) return -1;
  for (let first = 0; first < world.zombies; first += GROUP) {
    const found = zombiesWithin(first, cell, 0);
    if (found !== 0) return first + i32(ctz(found));
  }
  return -1;
}
