import { Rule } from '../engine/codes';
import { OPAQUE, offsetOf } from './board';
import { byteAt, intAt, MOST_CELLS, putInt, xOf, yOf } from './cells';
import { holds, rule, span } from './level';

/**
 * The address of a bit for each offset within sight: a word for each row, in which bit `range` is
 * the eye's own column. An empty row follows, so that rows can be taken in pairs.
 */
export type Window = usize;

const MOST_ROWS = 61;
export const MOST_WINDOW_BYTES = 8 * (MOST_ROWS + 1);
const FACINGS = 8;

/** The cones and then the shadows of `core/grid/sight.ts`, as it stores them, and then its concerns. */
export const GIVEN_SIGHT = heap.alloc((FACINGS + MOST_ROWS ** 2) * MOST_WINDOW_BYTES);

/** By facing, the field of view. After those, by offset, what something standing there hides. */
const WINDOWS = heap.alloc((FACINGS + MOST_ROWS ** 2) * MOST_WINDOW_BYTES);
/** By facing, the first row of a cone that is not empty, and then the last. */
const CONE_ROWS = memory.data(2 * FACINGS * 4, 16);
/** By offset, a bit for each facing in which something standing there is in view or casts a shadow in it. */
const CONCERNS = memory.data(MOST_ROWS * MOST_ROWS, 16);

export const NOTHING_HIDDEN: Window = memory.data(MOST_WINDOW_BYTES, 16);

/** By cell, what obstacles hide from there. Each is drawn when it is first wanted. */
let blinds: usize = 0;
let blindsBytes = 0;
const HAS_BLIND = memory.data(MOST_CELLS, 16);

export function rows(): i32 {
  return 2 * rule(Rule.sightRange) + 1;
}

function windowBytes(): i32 {
  return (rule(Rule.sightRange) + 1) << 4;
}

export function coneOf(facing: i32): Window {
  return WINDOWS + facing * windowBytes();
}

export function firstRowOf(facing: i32): i32 {
  return intAt(CONE_ROWS, 2 * facing);
}

export function lastRowOf(facing: i32): i32 {
  return intAt(CONE_ROWS, 2 * facing + 1);
}

/** The number of the offset from an eye to a cell within its range. */
export function offsetFrom(eye: i32, cell: i32): i32 {
  const range = rule(Rule.sightRange);
  return (yOf(cell) - yOf(eye) + range) * rows() + xOf(cell) - xOf(eye) + range;
}

export function shadowAt(offset: i32): Window {
  return WINDOWS + (FACINGS + offset) * windowBytes();
}

/** False if something at an offset can neither be seen nor hide anything that could. */
export function matters(offset: i32, facing: i32): bool {
  return ((byteAt(CONCERNS, offset) >> facing) & 1) !== 0;
}

/** Writes the union of two windows. */
export function join(to: Window, a: Window, b: Window): void {
  for (let at = 0, end = windowBytes(); at < end; at += 16)
    v128.store(to + at, v128.or(v128.load(a + at), v128.load(b + at)));
}

/** What obstacles hide from a cell. */
export function blindOf(cell: i32): Window {
  if (!holds(Rule.hasCover)) return NOTHING_HIDDEN;
  const blind = blinds + (yOf(cell) * rule(Rule.width) + xOf(cell)) * windowBytes();
  if (byteAt(HAS_BLIND, cell) === 0) drawBlind(blind, cell);
  return blind;
}

function drawBlind(blind: Window, cell: i32): void {
  const range = rule(Rule.sightRange);
  const left = xOf(cell) - range;
  const strip = left >> 6;
  store<u8>(HAS_BLIND + cell, 1);
  join(blind, NOTHING_HIDDEN, NOTHING_HIDDEN);
  // What stands at the very limit of sight hides nothing.
  const bottom = min(yOf(cell) + range, rule(Rule.height));
  for (let y = max(yOf(cell) - range + 1, 0); y < bottom; y++) {
    const row = y - yOf(cell) + range;
    const west = load<u64>(OPAQUE + offsetOf(strip, y));
    const east = load<u64>(OPAQUE + offsetOf(strip + 1, y));
    const inset = abs(row - range) + 1;
    const within = ((u64(1) << (rows() - 2 * inset)) - 1) << inset;
    let walls = ((west >> left) | ((east << 1) << (63 - (left & 63)))) & within;
    for (; walls !== 0; walls &= walls - 1)
      join(blind, blind, shadowAt(row * rows() + i32(ctz(walls))));
  }
}

/** Takes in `GIVEN_SIGHT`, whose windows hold 32 columns of every row and then, if needed, 32 more. */
export function loadSight(): void {
  const count = rows();
  const isWide = count > 32;
  let given = GIVEN_SIGHT;
  for (let index = 0; index < FACINGS + count * count; index++) {
    const window = WINDOWS + index * windowBytes();
    for (let row = 0; row < count; row++) {
      store<i32>(window + (row << 3), intAt(given, row));
      store<i32>(window + (row << 3), isWide ? intAt(given, count + row) : 0, 4);
    }
    store<u64>(window + (count << 3), 0);
    given += count << (isWide ? 3 : 2);
  }
  memory.copy(CONCERNS, given, count * count);
  for (let facing = 0; facing < FACINGS; facing++) {
    let first = 0;
    let last = count - 1;
    while (load<u64>(coneOf(facing) + (first << 3)) === 0) first++;
    while (load<u64>(coneOf(facing) + (last << 3)) === 0) last--;
    putInt(CONE_ROWS, 2 * facing, first);
    putInt(CONE_ROWS, 2 * facing + 1, last);
  }
}

export function forgetBlinds(): void {
  if (!holds(Rule.hasCover)) return;
  memory.fill(HAS_BLIND, 0, span());
  const bytes = rule(Rule.width) * rule(Rule.height) * windowBytes();
  if (bytes <= blindsBytes) return;
  // Nothing is ever freed, so it grows by doubling.
  blindsBytes = max(bytes, 2 * blindsBytes);
  blinds = heap.alloc(blindsBytes);
}
