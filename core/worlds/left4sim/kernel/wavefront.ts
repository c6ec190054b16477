import {
  Board,
  clearBoard,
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

/** How often a search narrows itself to the rows in which it is still getting anywhere. */
const NARROWING_STEPS = 16;

function spreadPair(here: v128, above: v128, beneath: v128, open: v128): v128 {
  const across = v128.or(i64x2.add(here, here), i64x2.shr_u(here, 1));
  return v128.and(v128.or(v128.or(here, across), v128.or(above, beneath)), open);
}

/** Writes the cells of one strip that are on `from` or next to it, and are `open`, four rows at a time. */
function spreadStrip(to: usize, from: usize, open: usize, bytes: i32): void {
  let upper = v128.load(from);
  let above = i64x2.shuffle(v128.load(from - 16), upper, 1, 2);
  for (const end = from + bytes; from < end; from += 32, to += 32, open += 32) {
    const lower = v128.load(from, 16);
    const next = v128.load(from, 32);
    const between = i64x2.shuffle(upper, lower, 1, 2);
    const beneath = i64x2.shuffle(lower, next, 1, 2);
    v128.store(to, spreadPair(upper, above, between, v128.load(open)));
    v128.store(to, spreadPair(lower, between, beneath, v128.load(open, 16)), 16);
    above = beneath;
    upper = next;
  }
}

/** Does the same for the strips after the first, up to `end`, and crosses between them all. */
function spreadOtherStrips(to: usize, from: usize, open: usize, bytes: i32, end: i32): void {
  for (let strip = 0; strip < end; strip += STRIP_BYTES) {
    if (strip > 0) spreadStrip(to + strip, from + strip, open + strip, bytes);
    for (let at = strip; at < strip + bytes; at += 16) {
      const west = i64x2.shr_u(v128.load(from + at - STRIP_BYTES), 63);
      const east = i64x2.shl(v128.load(from + at + STRIP_BYTES), 63);
      const entered = v128.and(v128.or(west, east), v128.load(open + at));
      v128.store(to + at, v128.or(v128.load(to + at), entered));
    }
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
  /** The last step reached no new cell outside these rows. */
  private highest: i32 = 0;
  private lowest: i32 = 0;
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
    this.top = min(top, yOf(source)) & ~3;
    this.bottom = max(bottom, yOf(source)) | 3;
    this.highest = this.lowest = yOf(source);
    clearBoard(this.reached);
    clearBoard(this.before);
    setBit(this.reached, source);
  }

  has(cell: i32): bool {
    return hasBit(this.reached, cell);
  }

  /** Finds the members with the shortest route. None is nearer than `least`. */
  findNearest(set: CellSet, least: i32, ties: Ties): bool {
    if (!this.advance(least)) return false;
    while (!meets(this.reached, set.board, this.highest, this.lowest))
      if (!this.advance(1)) return false;
    this.listNewest(set, ties);
    return true;
  }

  /** Finds the members with the longest route, which is no shorter than `least`. */
  findFarthest(set: CellSet, least: i32, ties: Ties): bool {
    if (!this.advance(least)) return false;
    // A member that has been reached stays so, and need not be looked at again.
    for (let strip = strips() - 1; strip >= 0; strip--) {
      const last = offsetOf(strip, set.bottom);
      for (let at = offsetOf(strip, set.top); at <= last; at += 8) {
        const members = load<u64>(set.board + at);
        while ((members & ~load<u64>(this.reached + at)) !== 0) if (!this.advance(1)) return false;
      }
    }
    this.listNewest(set, ties);
    return true;
  }

  /** Spreads to a cell, and notes enough on the way for `stepsBack` to lead from there to the source. */
  leadTo(cell: i32): bool {
    const bands = this.bands;
    const y = yOf(this.source);
    clearBoard(bands);
    setBit(bands, this.source);
    while (!this.has(cell)) {
      if (!this.advance(2)) return false;
      const reached = this.reached;
      for (let strip = strips() - 1; strip >= 0; strip--) {
        const last = offsetOf(strip, min(this.bottom, y + this.steps));
        for (let at = offsetOf(strip, max(this.top, y - this.steps)); at <= last; at += 16)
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

  private advance(count: i32): bool {
    while (count > 0) {
      const sinceNarrowing = this.steps % NARROWING_STEPS;
      if (sinceNarrowing === 0 && !this.narrow()) return false;
      const steps = min(count, NARROWING_STEPS - sinceNarrowing);
      this.spread(steps);
      count -= steps;
    }
    return true;
  }

  /** All of these steps cover the same rows, since a loop whose length never changes is the quickest. */
  private spread(steps: i32): void {
    this.steps += steps;
    this.highest = max(this.highest - steps, this.top);
    this.lowest = min(this.lowest + steps, this.bottom);
    const first = (this.highest & ~3) << 3;
    const bytes = (((this.lowest | 3) + 1) << 3) - first;
    const open = this.open + first;
    const end = offsetOf(strips(), 0);
    let from = this.reached + first;
    let to = this.before + first;
    for (; steps > 0; steps--) {
      spreadStrip(to, from, open, bytes);
      if (end > STRIP_BYTES) spreadOtherStrips(to, from, open, bytes, end);
      const spare = from;
      from = to;
      to = spare;
    }
    this.reached = from - first;
    this.before = to - first;
  }

  /** Returns whether the search should go on. In the rows that it leaves, its two boards agree. */
  private narrow(): bool {
    while (this.highest <= this.lowest && !this.hasGrown(this.highest)) this.highest++;
    if (this.highest > this.lowest || this.isSpent) return false;
    while (!this.hasGrown(this.lowest)) this.lowest--;
    return true;
  }

  private hasGrown(y: i32): bool {
    let grown: u64 = 0;
    for (let at = offsetOf(strips() - 1, y); at >= 0; at -= STRIP_BYTES)
      grown |= load<u64>(this.reached + at) ^ load<u64>(this.before + at);
    return grown !== 0;
  }

  /** Lists the members that the last step reached. */
  private listNewest(set: CellSet, ties: Ties): void {
    ties.count = 0;
    const top = max(set.top, this.highest);
    const bottom = min(set.bottom, this.lowest);
    const reached = this.reached;
    const before = this.before;
    const members = set.board;
    for (let strip = 0; strip < strips(); strip++) {
      for (let y = top, at = offsetOf(strip, top); y <= bottom; y++, at += 8) {
        let word = load<u64>(reached + at) & ~load<u64>(before + at) & load<u64>(members + at);
        for (; word !== 0; word &= word - 1) ties.add(firstCellIn(word, strip, y));
      }
    }
  }
}
