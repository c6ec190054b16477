import { lowestBit, maskOfAny, wordAt, WORDS_PER_ROW } from './board';
import { CellRows } from './cell-rows';
import { cellAt, distance, lesser, magnitude, NOWHERE, STRIDE, xOf, yOf } from './cells';
import { Ties } from './ties';

/** One word holds the columns up to this far to either side of a cell, which is at this bit. */
const CENTRE = 15;

/** By distance, the bits that are at most that far from the centre. */
const SPANS = new Int32Array(CENTRE + 1).map((_, away) => (2 * 4 ** away - 1) << (CENTRE - away));

/** Scratch space, which all sets share. */
const ROWS = new Int32Array(4 * CENTRE + 4);

/** The nearest member seldom draws away by more than this between two questions. */
const DRIFT = 2;
/** When it does, a second look this much wider is still cheaper than tallying the set. */
const LEAP = 5;

/**
 * A set of cells that finds its nearest members. An agent asks the same thing turn
 * after turn from nearly the same place, so each search starts from its last answer.
 */
export class CellSet extends CellRows {
  private readonly nearest = new Ties();
  private nearestFrom = NOWHERE;
  private nearestVersion = -1;

  /** Leaves in `ties` the members at the least Manhattan distance. */
  nearestTo(cell: number, ties: Ties): void {
    ties.copy(this.nearestMembers(cell));
  }

  /** The same answer without a copy. It is the set's own, and lasts until the next question. */
  nearestMembers(cell: number): Ties {
    const { nearest } = this;
    if (this.nearestVersion !== this.version || !this.hasWalkedTowardsNearest(cell)) {
      const reach = nearest.rank + DRIFT;
      nearest.clear();
      if (reach <= CENTRE) this.searchWithin(cell, reach);
      if (nearest.count === 0 && reach < CENTRE)
        this.searchWithin(cell, Math.min(reach + LEAP, CENTRE));
      if (nearest.count === 0 && this.size > 0) this.searchOutwards(cell);
      this.nearestVersion = this.version;
    }
    this.nearestFrom = cell;
    return nearest;
  }

  /** If every step since the last answer came closer to some of it, those are the new answer. */
  private hasWalkedTowardsNearest(cell: number): boolean {
    const { nearest } = this;
    if (cell === this.nearestFrom || nearest.count === 0) return true;
    return nearest.keepAt(nearest.rank - distance(cell, this.nearestFrom), cell);
  }

  /** Offers the members that are at most `reach` away, which is at most `CENTRE`. */
  private searchWithin(cell: number, reach: number): void {
    const { nearest } = this;
    const length = this.listRowsWithin(cell, reach);
    for (let index = 0; index < length; index += 2) {
      const dy = ROWS[index]!;
      const row = ROWS[index | 1]!;
      const west = Math.clz32(row << (31 - CENTRE));
      const east = lowestBit((row >>> CENTRE) | (1 << 31));
      const across = lesser(west, east);
      const away = (magnitude(dy) + across) | 0;
      if (away > reach) continue;
      reach = away;
      const level = (cell + (dy << 8)) | 0;
      if (west === across) nearest.offer(level - across, away);
      if (east === across && across > 0) nearest.offer(level + across, away);
    }
  }

  /** Fills `ROWS` with the offset and the bits of each row that has a member within reach. */
  private listRowsWithin(cell: number, reach: number): number {
    const { board } = this;
    const x = xOf(cell);
    const y = yOf(cell);
    const cut = x < CENTRE ? CENTRE - x : 0;
    const left = x - CENTRE + cut;
    const shift = left & 31;
    // Past the last column of the widest map lies the next row.
    const onMap = -1 >>> Math.max(0, left + 32 - STRIDE);
    const origin = y * WORDS_PER_ROW + (left >> 5);
    const lastDy = Math.min(reach, this.height - 1 - y);
    let length = 0;
    for (let dy = 0 - Math.min(reach, y); dy <= lastDy; dy++) {
      const at = (origin + (dy << 3)) | 0;
      const bits = (wordAt(board, at, shift) & onMap) << cut;
      const row = bits & SPANS[(reach - magnitude(dy)) & CENTRE]!;
      ROWS[length] = dy;
      ROWS[length | 1] = row;
      length = (length + (maskOfAny(row) & 2)) | 0;
    }
    return length;
  }

  /** The set must be tallied, and not empty. */
  private searchOutwards(cell: number): void {
    const { rowSizes, nearest, height } = this;
    const x = xOf(cell);
    const y = yOf(cell);
    for (let dy = 0; nearest.count === 0 || dy <= nearest.rank; dy++) {
      if (dy <= y && rowSizes[y - dy] !== 0) this.offerNearest(x, y - dy, dy);
      if (dy > 0 && y + dy < height && rowSizes[y + dy] !== 0) this.offerNearest(x, y + dy, dy);
    }
  }

  private offerNearest(x: number, y: number, dy: number): void {
    if (this.firstXs[y]! <= x) {
      const west = this.lastUpTo(x, y);
      this.nearest.offer(cellAt(west, y), dy + x - west);
    }
    if (this.lastXs[y]! > x) {
      const east = this.firstFrom(x + 1, y);
      this.nearest.offer(cellAt(east, y), dy + east - x);
    }
  }
}
