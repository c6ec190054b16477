import {
  type Board,
  emptyBoard,
  hasBit,
  lowestBit,
  maskOfAny,
  wordAt,
  WORDS_PER_ROW,
} from './board';
import { CellSet } from './cell-set';
import { NOWHERE, xOf, yOf } from './cells';
import { FACINGS } from './facing';
import type { GridMap } from './grid-map';
import { LONGEST_SIGHT } from './sight';
import type { View } from './view';

const UNKNOWN_ROWS = new Int32Array(4 * LONGEST_SIGHT + 4);

/**
 * Which cells one agent knows. Cells are learnt 32 at a time; only landmarks, the cells on which
 * there may be something to remember, are handed one by one to the caller, as `news`.
 */
export class Knowledge {
  /** The landmarks that the last `look` or `resetTo` took in: the first `newsCount` of these. */
  readonly news: Int32Array;
  newsCount = 0;
  private readonly unknown: Board;
  /** For each cell, a bit for each facing in which nothing unknown can be seen from it. */
  private readonly exhausted: Uint8Array;
  /** For each facing, the last cell and shadow with which every unknown cell in view was hidden. */
  private readonly blockedCells = new Int32Array(FACINGS);
  private readonly blockingShadows = new Int32Array(FACINGS);
  private readonly frontier: CellSet;
  /** A cell of the boundary that is missing from `frontier` for now. */
  private leftOut = NOWHERE;
  /** The first and last word of `unknown` that changed since `frontier` was brought up to date. */
  private firstChange = 0;
  private lastChange = -1;
  /** A bit for each column of words in which those changes can have moved the boundary. */
  private changedColumns = 0;

  constructor(
    private readonly map: GridMap,
    private readonly landmarks: Board,
  ) {
    this.news = new Int32Array(map.width * map.height);
    this.unknown = emptyBoard(map.height);
    this.exhausted = new Uint8Array(map.span);
    this.frontier = new CellSet(map.width, map.height);
  }

  reset(): void {
    this.unknown.set(this.map.inside);
    this.exhausted.fill(0);
    this.blockedCells.fill(NOWHERE);
    this.frontier.clear();
    this.leftOut = NOWHERE;
    this.firstChange = this.unknown.length;
    this.lastChange = -1;
    this.changedColumns = 0;
  }

  knows(cell: number): boolean {
    return !hasBit(this.unknown, cell);
  }

  /** False if looking from there is sure to teach nothing. */
  mayLearn(cell: number, facing: number): boolean {
    return ((this.exhausted[cell]! >> facing) & 1) === 0;
  }

  look(view: View): void {
    const { cell, facing, soleShadow } = view;
    const { blockedCells, blockingShadows } = this;
    this.newsCount = 0;
    // Allies that stand together would otherwise look in vain behind each other on every turn.
    if (blockedCells[facing] === cell && blockingShadows[facing] === soleShadow) return;
    let missed = 0;
    for (let strip = 0; strip < view.sight.strips; strip++) missed |= this.lookAlong(view, strip);
    if (missed === 0) {
      this.exhausted[cell]! |= 1 << facing;
    } else if (soleShadow !== NOWHERE) {
      blockedCells[facing] = cell;
      blockingShadows[facing] = soleShadow;
    }
  }

  unknownCells(): Board {
    return this.unknown.slice();
  }

  /** Forgets everything, and learns all but what `unknownCells` once gave. */
  resetTo(unknown: Board): void {
    this.reset();
    this.newsCount = 0;
    unknown.forEach((word, at) => {
      if (word !== this.unknown[at]) this.takeIn(at, this.unknown[at]! & ~word);
    });
  }

  /**
   * The known, walkable cells next to an unknown one, less `except`. A caller must undo any change
   * to the set. An agent that stands still finds it untouched, so the set's last answers still hold.
   */
  boundary(except = NOWHERE): CellSet {
    const { frontier, leftOut } = this;
    if (leftOut !== NOWHERE) {
      if (leftOut === except && this.lastChange < 0) return frontier;
      frontier.put(leftOut, true);
      this.leftOut = NOWHERE;
    }
    if (this.lastChange >= 0) this.redrawFrontier();
    if (except !== NOWHERE && frontier.has(except)) {
      frontier.put(except, false);
      this.leftOut = except;
    }
    return frontier;
  }

  private redrawFrontier(): void {
    const { unknown, frontier, map } = this;
    const { walkable } = map;
    const words = (map.width + 31) >> 5;
    const firstRow = Math.max((this.firstChange >> 3) - 1, 0);
    const lastRow = Math.min((this.lastChange >> 3) + 1, map.height - 1);
    const board = frontier.rewrite(firstRow, lastRow);
    for (let word = 0; word < words; word++) {
      if (((this.changedColumns >> word) & 1) === 0) continue;
      const hasBefore = word > 0;
      const hasAfter = word + 1 < words;
      let at = firstRow * WORDS_PER_ROW + word;
      let above = firstRow > 0 ? unknown[at - WORDS_PER_ROW]! : 0;
      let here = unknown[at]!;
      for (let y = firstRow; y <= lastRow; y++, at += WORDS_PER_ROW) {
        const below = unknown[at + WORDS_PER_ROW]!;
        let touching = above | below | (here << 1) | (here >>> 1);
        if (hasBefore) touching |= unknown[at - 1]! >>> 31;
        if (hasAfter) touching |= unknown[at + 1]! << 31;
        board[at] = touching & ~here & walkable[at]!;
        above = here;
        here = below;
      }
    }
    this.firstChange = unknown.length;
    this.lastChange = -1;
    this.changedColumns = 0;
  }

  /** Takes in one strip of a view. The result is not 0 if agents hid any unknown cell. */
  private lookAlong(view: View, strip: number): number {
    const { range, rows } = view.sight;
    const left = xOf(view.cell) - range + 32 * strip;
    // Columns off the map are cut from the window, and the rest straddles two words of a board.
    const cut = left < 0 ? -left : 0;
    const shift = (left + cut) & 31;
    const origin = (yOf(view.cell) - range) * WORDS_PER_ROW + ((left + cut) >> 5);
    const length = this.listUnknownRows(view, strip, origin, shift, cut);
    let missed = 0;
    for (let index = 0; index < length; index += 2) {
      const row = UNKNOWN_ROWS[index]!;
      const cells = UNKNOWN_ROWS[index | 1]!;
      const hidden = view.hiddenIn(strip * rows + row);
      missed |= cells & hidden;
      const seen = (cells & ~hidden) >>> cut;
      const low = seen << shift;
      const high = (seen >>> 1) >>> (31 - shift);
      if (low !== 0) this.takeIn(origin + (row << 3), low);
      if (high !== 0) this.takeIn(origin + (row << 3) + 1, high);
    }
    return missed;
  }

  /** Fills `UNKNOWN_ROWS` with each row of a strip that has unknown cells in view, and those cells. */
  private listUnknownRows(
    view: View,
    strip: number,
    origin: number,
    shift: number,
    cut: number,
  ): number {
    const { unknown } = this;
    const { range, rows, cones, coneRows, vistas } = view.sight;
    const top = yOf(view.cell) - range;
    const firstRow = Math.max(coneRows[2 * view.facing]!, 0 - top);
    const lastRow = Math.min(coneRows[2 * view.facing + 1]!, this.map.height - 1 - top);
    const cone = view.cone + strip * rows;
    const vista = view.vista + strip * rows;
    let length = 0;
    for (let row = firstRow; row <= lastRow; row++) {
      const inView = cones[(cone + row) | 0]! & vistas[(vista + row) | 0]!;
      const cells = inView & (wordAt(unknown, (origin + (row << 3)) | 0, shift) << cut);
      UNKNOWN_ROWS[length] = row;
      UNKNOWN_ROWS[length | 1] = cells;
      length = (length + (maskOfAny(cells) & 2)) | 0;
    }
    return length;
  }

  private takeIn(at: number, cells: number): void {
    this.unknown[at]! &= ~cells;
    if (at < this.firstChange) this.firstChange = at;
    if (at > this.lastChange) this.lastChange = at;
    // A cell at either end of a word also touches one in the next word.
    this.changedColumns |= (((cells & 1) | 2 | ((cells >>> 31) << 2)) << (at & 7)) >> 1;
    for (let rest = cells & this.landmarks[at]!; rest !== 0; rest &= rest - 1) {
      this.news[this.newsCount++] = (at << 5) | lowestBit(rest);
    }
  }
}
