import {
  Board,
  clearBoard,
  covers,
  firstCellIn,
  hasBit,
  meets,
  newBoard,
  offsetOf,
  setBit,
  STRIP_BYTES,
  strips,
} from './board';
import { CellSet } from './cell-set';
import { byteAt, distance, NOWHERE, stepThrough, yOf } from './cells';
import { INNER_SIDES } from './level';
import { Ties } from './ties';

/** A step costs a fixed amount for each cell of the map, and this many cost about what a `Flood` does. */
const MOST_STEPS = 400;

/** How often a search asks whether it is still getting anywhere. */
const PATIENCE = 8;

/** Writes the cells of one strip that are on `from` or next to it, and are `open`. */
function spreadStrip(to: usize, from: usize, open: usize, bytes: i32): void {
  let here = v128.load(from);
  let above = i64x2.shuffle(v128.load(from - 16), here, 1, 2);
  for (let at = 0; at < bytes; at += 16) {
    const next = v128.load(from + at, 16);
    const beneath = i64x2.shuffle(here, next, 1, 2);
    const across = v128.or(i64x2.add(here, here), i64x2.shr_u(here, 1));
    const all = v128.or(v128.or(here, across), v128.or(above, beneath));
    v128.store(to + at, v128.and(all, v128.load(open + at)));
    above = beneath;
    here = next;
  }
}

/** Adds those that are next to a cell of the strips to either side. */
function spreadBetweenStrips(to: usize, from: usize, open: usize, bytes: i32): void {
  for (let at = 0; at < bytes; at += 16) {
    const west = i64x2.shr_u(v128.load(from + at - STRIP_BYTES), 63);
    const east = i64x2.shl(v128.load(from + at + STRIP_BYTES), 63);
    const entered = v128.and(v128.or(west, east), v128.load(open + at));
    v128.store(to + at, v128.or(v128.load(to + at), entered));
  }
}

/**
 * A breadth-first search that takes 128 cells at a time, for ground on which every step costs the
 * same. Each of its searches gives up, and returns false, if it is shut in or its way is too winding.
 */
@unmanaged
export class Wavefront {
  source: i32 = NOWHERE;
  private steps: i32 = 0;
  private open: Board = 0;
  /** It stays within these rows, which is enough if they hold every obstacle and a row to spare. */
  private top: i32 = 0;
  private bottom: i32 = 0;
  /** The cells within `steps` of the source, and those within one step fewer. */
  private reached: Board = newBoard();
  private before: Board = newBoard();
  /** `reached` is flipped into this on every second step, so cells that are two steps apart differ here. */
  private readonly bands: Board = newBoard();

  /** Whether it gave up for the length of its way. */
  get isSpent(): bool {
    return this.steps >= MOST_STEPS;
  }

  start(source: i32, open: Board, top: i32, bottom: i32): void {
    this.source = source;
    this.steps = 0;
    this.open = open;
    this.top = min(top, yOf(source));
    this.bottom = max(bottom, yOf(source));
    clearBoard(this.reached);
    clearBoard(this.before);
    setBit(this.reached, source);
  }

  has(cell: i32): bool {
    return hasBit(this.reached, cell);
  }

  /** Finds the members with the shortest route. None is nearer than `least`. */
  findNearest(set: CellSet, least: i32, ties: Ties): bool {
    while (this.steps < least || !meets(this.reached, set.board, set.top, set.bottom))
      if (!this.step()) return false;
    this.listNewest(set, ties);
    return true;
  }

  /** Finds the members with the longest route, which is no shorter than `least`. */
  findFarthest(set: CellSet, least: i32, ties: Ties): bool {
    while (this.steps < least || !covers(this.reached, set.board, set.top, set.bottom))
      if (!this.step()) return false;
    this.listNewest(set, ties);
    return true;
  }

  /** Spreads to a cell, and notes enough on the way for `stepsBack` to lead from there to the source. */
  leadTo(cell: i32): bool {
    const bands = this.bands;
    clearBoard(bands);
    setBit(bands, this.source);
    while (!this.has(cell)) {
      if (!this.step()) return false;
      if ((this.steps & 1) !== 0) continue;
      const reached = this.reached;
      for (let strip = strips() - 1; strip >= 0; strip--) {
        const last = offsetOf(strip, this.lastRow());
        for (let at = offsetOf(strip, this.firstRow()); at <= last; at += 16)
          v128.store(bands + at, v128.xor(v128.load(bands + at), v128.load(reached + at)));
      }
    }
    return true;
  }

  /** The sides through which a shortest route to the source leaves a cell that `leadTo` has reached. */
  stepsBack(from: i32): i32 {
    // A neighbour is a step nearer or a step farther. A band holds an odd distance and the even one after it.
    const nearer = hasBit(this.bands, from) !== ((distance(from, this.source) & 1) !== 0);
    let steps = 0;
    for (let sides = byteAt(INNER_SIDES, from); sides !== 0; sides &= sides - 1) {
      const cell = from + stepThrough(ctz(sides));
      steps |= (i32(this.has(cell)) & i32(hasBit(this.bands, cell) === nearer)) << ctz(sides);
    }
    return steps;
  }

  /** It is even, so that every step pairs the rows alike. */
  private firstRow(): i32 {
    return max(this.top, yOf(this.source) - this.steps) & ~1;
  }

  private lastRow(): i32 {
    return min(this.bottom, yOf(this.source) + this.steps);
  }

  private step(): bool {
    const from = this.reached;
    const to = this.before;
    this.reached = to;
    this.before = from;
    const steps = ++this.steps;
    const first = this.firstRow();
    const last = this.lastRow();
    const bytes = (last - first + 1) << 3;
    const width = strips();
    for (let strip = 0; strip < width; strip++) {
      const at = offsetOf(strip, first);
      spreadStrip(to + at, from + at, this.open + at, bytes);
      if (width > 1) spreadBetweenStrips(to + at, from + at, this.open + at, bytes);
    }
    return steps % PATIENCE !== 0 || (steps < MOST_STEPS && !covers(from, to, first, last));
  }

  /** Lists the members that the last step reached. */
  private listNewest(set: CellSet, ties: Ties): void {
    ties.count = 0;
    const bottom = min(set.bottom, this.lastRow());
    for (let y = max(set.top, this.firstRow()); y <= bottom; y++) {
      for (let strip = 0; strip < strips(); strip++) {
        const at = offsetOf(strip, y);
        const newest = load<u64>(this.reached + at) & ~load<u64>(this.before + at);
        for (let word = newest & load<u64>(set.board + at); word !== 0; word &= word - 1)
          ties.add(firstCellIn(word, strip, y));
      }
    }
  }
}
