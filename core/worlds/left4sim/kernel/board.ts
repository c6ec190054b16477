import { Rule } from '../engine/codes';
import { cellAt, STRIDE, xOf, yOf } from './cells';
import { rule } from './level';

/**
 * The address of a bit for each cell. A board is cut into strips of 64 columns, and a strip has a
 * word for each row, so one vector holds two rows and most maps need only one strip.
 *
 * The rows just above and below the map, and the strips to either side, are empty. A loop can then
 * read a neighbour, or run one row past its end, with no check.
 */
export type Board = usize;

const MARGIN_BYTES = 32;
export const STRIP_BYTES = 8 * STRIDE + 2 * MARGIN_BYTES;
export const BOARD_BYTES = 6 * STRIP_BYTES;

/** Where a board starts in its `BOARD_BYTES`. */
export const ORIGIN = STRIP_BYTES + MARGIN_BYTES;

export function newBoard(): Board {
  return heap.alloc(BOARD_BYTES) + ORIGIN;
}

/** How many strips the map has. */
export function strips(): i32 {
  return (rule(Rule.width) + 63) >> 6;
}

/** Where a word stands in any board. */
export function offsetOf(strip: i32, y: i32): i32 {
  return strip * STRIP_BYTES + (y << 3);
}

export function hasBit(board: Board, cell: i32): bool {
  return ((load<u64>(board + offsetOf(xOf(cell) >> 6, yOf(cell))) >> cell) & 1) !== 0;
}

export function setBit(board: Board, cell: i32): void {
  const at = board + offsetOf(xOf(cell) >> 6, yOf(cell));
  store<u64>(at, load<u64>(at) | (u64(1) << cell));
}

export function clearBit(board: Board, cell: i32): void {
  const at = board + offsetOf(xOf(cell) >> 6, yOf(cell));
  store<u64>(at, load<u64>(at) & ~(u64(1) << cell));
}

/** The first of the cells in a word. */
export function firstCellIn(word: u64, strip: i32, y: i32): i32 {
  return cellAt((strip << 6) | i32(ctz(word)), y);
}

/** Where the part of a board that this map uses starts. It ends with the strip beyond the map. */
export function extentOf(board: Board): usize {
  return board - MARGIN_BYTES;
}

/** The bytes of each strip of that part. */
export function extentBytes(): i32 {
  return (rule(Rule.height) << 3) + 2 * MARGIN_BYTES;
}

export function copyBoard(to: Board, from: Board): void {
  const bytes = extentBytes();
  for (let strip = strips(); strip >= 0; strip--) {
    const target = extentOf(to) + offsetOf(strip, 0);
    const source = extentOf(from) + offsetOf(strip, 0);
    for (let at = 0; at < bytes; at += 16) v128.store(target + at, v128.load(source + at));
  }
}

/** Copies these rows, less the cells that are on `unwanted`. */
export function copyWithout(to: Board, from: Board, unwanted: Board, top: i32, bottom: i32): void {
  for (let strip = strips() - 1; strip >= 0; strip--) {
    for (let at = offsetOf(strip, top), last = offsetOf(strip, bottom); at <= last; at += 8)
      store<u64>(to + at, load<u64>(from + at) & ~load<u64>(unwanted + at));
  }
}

export function clearBoard(board: Board): void {
  const bytes = extentBytes();
  for (let strip = strips(); strip >= 0; strip--) {
    const target = extentOf(board) + offsetOf(strip, 0);
    for (let at = 0; at < bytes; at += 16) v128.store(target + at, i64x2.splat(0));
  }
}

/** Whether any cell of these rows is on `board`, and is on `other` if `flip` is 0 or off it if that is -1. */
function anyWhere(board: Board, other: Board, flip: i64, top: i32, bottom: i32): bool {
  const flips = i64x2.splat(flip);
  let found = i64x2.splat(0);
  for (let strip = strips() - 1; strip >= 0; strip--) {
    for (let at = offsetOf(strip, top), last = offsetOf(strip, bottom); at <= last; at += 16) {
      const others = v128.xor(v128.load(other + at), flips);
      found = v128.or(found, v128.and(v128.load(board + at), others));
    }
  }
  return v128.any_true(found);
}

/** This and `covers` look at the rows from `top` to `bottom`, and perhaps at the one after. */
export function meets(board: Board, other: Board, top: i32, bottom: i32): bool {
  return anyWhere(board, other, 0, top, bottom);
}

export function covers(board: Board, other: Board, top: i32, bottom: i32): bool {
  return !anyWhere(other, board, -1, top, bottom);
}

/** The map's own boards. */
export const INSIDE: Board = memory.data(BOARD_BYTES, 16) + ORIGIN;
export const OPAQUE: Board = memory.data(BOARD_BYTES, 16) + ORIGIN;
export const WALKABLE: Board = memory.data(BOARD_BYTES, 16) + ORIGIN;
/** The painted exits and the obstacles. */
export const FIXTURES: Board = memory.data(BOARD_BYTES, 16) + ORIGIN;

const ROW_BYTES = STRIDE / 8;

/** Those four, one after another, each as the `height + 1` rows of a board of `core/grid/`. */
export const GIVEN_BOARDS = memory.data(4 * (STRIDE + 1) * ROW_BYTES, 16);

function takeBoard(board: Board, index: i32): void {
  const height = rule(Rule.height);
  const given = GIVEN_BOARDS + index * (height + 1) * ROW_BYTES;
  clearBoard(board);
  for (let strip = 0; strip < strips(); strip++) {
    for (let y = 0; y < height; y++)
      store<u64>(board + offsetOf(strip, y), load<u64>(given + y * ROW_BYTES + (strip << 3)));
  }
}

export function loadBoards(): void {
  takeBoard(INSIDE, 0);
  takeBoard(OPAQUE, 1);
  takeBoard(WALKABLE, 2);
  takeBoard(FIXTURES, 3);
}
