import {
  Board,
  clearBit,
  clearBoard,
  firstCellIn,
  hasBit,
  newBoard,
  offsetOf,
  setBit,
  strips,
} from './board';
import { cellAt, FAR, NOWHERE, putShort, shortAt, STRIDE, xOf, yOf } from './cells';
import { findNearby, REACH } from './nearby';
import { Ties } from './ties';

const UNCOUNTED = -1;

/** The words that tie for the best so far, each as the first cell of its strip in its row. */
const BEST_WORDS = memory.data(2 * (4 * STRIDE + 1), 16);

/** The columns between `x` and the nearest bit of a word, which may lie to either side. */
function gapIn(word: u64, x: i32): i32 {
  const west = word << (63 - x);
  const east = word >> x;
  return min(select(i32(clz(west)), FAR, west !== 0), select(i32(ctz(east)), FAR, east !== 0));
}

/** A set of cells, which finds its members by Manhattan distance or by their place in reading order. */
@unmanaged
export class CellSet {
  readonly board: Board = newBoard();
  /** No member lies outside these rows. */
  top: i32 = STRIDE;
  bottom: i32 = -1;
  private counted: i32 = 0;
  /** The last answer to a search for the nearest members, which any change of the set forgets. */
  readonly nearest: Ties = new Ties();
  nearestFrom: i32 = NOWHERE;
  /** What else that answer rests on: its distance on an open map, and otherwise the obstacles known. */
  nearestBasis: i32 = 0;

  get size(): i32 {
    if (this.counted === UNCOUNTED) this.count();
    return this.counted;
  }

  /** These two never count, so they are false of a set whose rows have been rewritten. */
  get isSurelyEmpty(): bool {
    return this.counted === 0;
  }

  get isSurelySingle(): bool {
    return this.counted === 1;
  }

  clear(): void {
    clearBoard(this.board);
    this.top = STRIDE;
    this.bottom = -1;
    this.counted = 0;
    this.nearestFrom = NOWHERE;
  }

  has(cell: i32): bool {
    return hasBit(this.board, cell);
  }

  put(cell: i32, isMember: bool): void {
    if (this.has(cell) === isMember) return;
    if (isMember) setBit(this.board, cell);
    else clearBit(this.board, cell);
    const counted = this.counted;
    this.rewrite(yOf(cell), yOf(cell));
    if (counted !== UNCOUNTED) this.counted = counted + (isMember ? 1 : -1);
  }

  /** Is told that these rows of its board are being changed. */
  rewrite(top: i32, bottom: i32): void {
    this.top = min(this.top, top);
    this.bottom = max(this.bottom, bottom);
    this.counted = UNCOUNTED;
    this.nearestFrom = NOWHERE;
  }

  /** The member with `index` others before it in reading order. */
  at(index: i32): i32 {
    const board = this.board;
    const width = strips();
    let y = this.top;
    let strip = 0;
    let word = load<u64>(board + offsetOf(0, y));
    while (index >= i32(popcnt(word))) {
      index -= i32(popcnt(word));
      if (++strip === width) {
        strip = 0;
        y++;
      }
      word = load<u64>(board + offsetOf(strip, y));
    }
    for (; index > 0; index--) word &= word - 1;
    return firstCellIn(word, strip, y);
  }

  /** Writes the members in reading order, two bytes for each, and counts them. */
  list(cells: usize): i32 {
    let count = 0;
    for (let y = this.top; y <= this.bottom; y++) {
      for (let strip = 0; strip < strips(); strip++) {
        for (let word = load<u64>(this.board + offsetOf(strip, y)); word !== 0; word &= word - 1)
          putShort(cells, count++, firstCellIn(word, strip, y));
      }
    }
    return count;
  }

  /** Leaves in `ties` the members at the least distance from a cell, and gives that distance. */
  findNearest(from: i32, ties: Ties): i32 {
    const nearby = findNearby(this.board, this.top, this.bottom, from, ties);
    if (nearby <= REACH) return nearby;
    let best = FAR - 1;
    let count = 0;
    for (let strip = strips() - 1; strip >= 0; strip--) {
      const x = min(max(xOf(from) - (strip << 6), 0), 63);
      const aside = abs(xOf(from) - (strip << 6) - x);
      const last = this.bottom;
      for (let y = max(this.top, yOf(from) - best); y <= min(last, yOf(from) + best); y++) {
        const word = load<u64>(this.board + offsetOf(strip, y));
        const away = aside + abs(y - yOf(from)) + gapIn(word, x);
        count = select(0, count, away < best);
        putShort(BEST_WORDS, count, cellAt(strip << 6, y));
        count += i32(away <= best);
        best = min(best, away);
      }
    }
    this.listAt(from, best, count, ties);
    return best;
  }

  /** Leaves in `ties` the members at the greatest distance from a cell, and gives that distance. */
  findFarthest(from: i32, ties: Ties): i32 {
    let best = 0;
    let count = 0;
    for (let strip = strips() - 1; strip >= 0; strip--) {
      const x = xOf(from) - (strip << 6);
      for (let y = this.top, bottom = this.bottom; y <= bottom; y++) {
        const word = load<u64>(this.board + offsetOf(strip, y));
        const across = max(x - i32(ctz(word)), 63 - i32(clz(word)) - x);
        const away = select(across + abs(y - yOf(from)), -1, word !== 0);
        count = select(0, count, away > best);
        putShort(BEST_WORDS, count, cellAt(strip << 6, y));
        count += i32(away >= best);
        best = max(best, away);
      }
    }
    this.listAt(from, best, count, ties);
    return best;
  }

  /** Lists the members that lie so far from a cell, in the first `count` of `BEST_WORDS`. */
  private listAt(from: i32, away: i32, count: i32, ties: Ties): void {
    ties.count = 0;
    for (let index = 0; index < count; index++) {
      const first = shortAt(BEST_WORDS, index);
      const y = yOf(first);
      const across = away - abs(y - yOf(from));
      const west = xOf(from) - xOf(first) - across;
      const east = xOf(from) - xOf(first) + across;
      const ends = (u64(u32(west) < 64) << west) | (u64(u32(east) < 64) << east);
      let found = ends & load<u64>(this.board + offsetOf(xOf(first) >> 6, y));
      for (; found !== 0; found &= found - 1) ties.add(first + i32(ctz(found)));
    }
  }

  private count(): void {
    let size = 0;
    for (let strip = strips() - 1; strip >= 0; strip--) {
      for (let y = this.top; y <= this.bottom; y++)
        size += i32(popcnt(load<u64>(this.board + offsetOf(strip, y))));
    }
    this.counted = size;
  }
}
