import { type Board, emptyBoard, hasBit, lowestBit, setBit, WORDS_PER_ROW } from './board';
import { CellSet } from './cell-set';
import { xOf, yOf } from './cells';
import type { GridMap } from './grid-map';
import type { View } from './view';

/**
 * Which cells one agent knows. Cells are learnt 32 at a time; only landmarks, the cells on which
 * there may be something to remember, are handed one by one to the caller, as `news`.
 */
export class Knowledge {
  /** The landmarks that the last `look` or `learnFrom` took in: the first `newsCount` of these. */
  readonly news: Int32Array;
  newsCount = 0;
  private readonly unknown: Board;
  /** The cells that are unknown, or have changed since they were seen. */
  private readonly stale: Board;
  /** For each cell, a bit for each facing in which nothing stale can be seen from it. */
  private readonly exhausted: Uint8Array;
  private exhaustedHolds = false;
  private readonly frontier: CellSet;
  /** The first and last word of `unknown` that changed since `frontier` was brought up to date. */
  private firstChange = 0;
  private lastChange = -1;

  /** The world keeps `landmarks` up to date. */
  constructor(
    private readonly map: GridMap,
    private readonly landmarks: Board,
  ) {
    this.news = new Int32Array(map.width * map.height);
    this.unknown = emptyBoard(map.height);
    this.stale = emptyBoard(map.height);
    this.exhausted = new Uint8Array(map.span);
    this.frontier = new CellSet(map.width, map.height);
  }

  reset(): void {
    this.unknown.set(this.map.inside);
    this.stale.set(this.map.inside);
    this.exhaustedHolds = false;
    this.frontier.clear();
    this.firstChange = this.unknown.length;
    this.lastChange = -1;
  }

  knows(cell: number): boolean {
    return !hasBit(this.unknown, cell);
  }

  /** Something has come to a landmark or gone from it, so seeing it again is news. */
  outdate(cell: number): void {
    if (hasBit(this.stale, cell)) return;
    setBit(this.stale, cell);
    this.exhaustedHolds = false;
  }

  /** False if looking from there is sure to teach nothing. */
  mayLearn(cell: number, facing: number): boolean {
    return !this.exhaustedHolds || ((this.exhausted[cell]! >> facing) & 1) === 0;
  }

  look(view: View): void {
    if (!this.exhaustedHolds) this.exhausted.fill(0);
    this.exhaustedHolds = true;
    this.newsCount = 0;
    let missed = 0;
    for (let strip = 0; strip < view.sight.strips; strip++) missed |= this.lookAlong(view, strip);
    if (missed === 0) this.exhausted[view.cell]! |= 1 << view.facing;
  }

  /** Learns the cells that only `other` knows, as out of date as they are there. */
  learnFrom(other: Knowledge): void {
    this.newsCount = 0;
    const words = (this.map.width + 31) >> 5;
    for (let row = 0; row < this.map.height * WORDS_PER_ROW; row += WORDS_PER_ROW) {
      for (let at = row; at < row + words; at++) {
        const gained = this.unknown[at]! & ~other.unknown[at]!;
        if (gained === 0) continue;
        this.takeIn(at, gained);
        this.stale[at]! |= gained & other.stale[at]!;
      }
    }
  }

  /** The known, walkable cells next to an unknown one. A caller must undo any change to the set. */
  boundary(): CellSet {
    if (this.lastChange < 0) return this.frontier;
    const { unknown, frontier, map } = this;
    const words = (map.width + 31) >> 5;
    const lastRow = Math.min((this.lastChange >> 3) + 1, map.height - 1);
    for (let y = Math.max((this.firstChange >> 3) - 1, 0); y <= lastRow; y++) {
      let before = 0;
      for (let word = 0, at = y * WORDS_PER_ROW; word < words; word++, at++) {
        const here = unknown[at]!;
        const after = word + 1 < words ? unknown[at + 1]! : 0;
        const above = y > 0 ? unknown[at - WORDS_PER_ROW]! : 0;
        const beside = (here << 1) | (before >>> 31) | (here >>> 1) | (after << 31);
        const touching = beside | above | unknown[at + WORDS_PER_ROW]!;
        frontier.setWord(at, touching & ~here & map.walkable[at]!);
        before = here;
      }
    }
    this.firstChange = unknown.length;
    this.lastChange = -1;
    return frontier;
  }

  /** Takes in one strip of a view. The result is not 0 if agents hid any stale cell. */
  private lookAlong(view: View, strip: number): number {
    const { stale } = this;
    const { range, rows, cones, coneRows, vistas } = view.sight;
    const top = yOf(view.cell) - range;
    const left = xOf(view.cell) - range + 32 * strip;
    // Columns off the map are cut from the window, and the rest straddles two words of a board.
    const cut = left < 0 ? -left : 0;
    const shift = (left + cut) & 31;
    const firstRow = Math.max(coneRows[2 * view.facing]!, 0 - top);
    const lastRow = Math.min(coneRows[2 * view.facing + 1]!, this.map.height - 1 - top);
    const { cone, vista } = view;
    let at = (top + firstRow) * WORDS_PER_ROW + ((left + cut) >> 5);
    let missed = 0;
    for (let row = firstRow; row <= lastRow; row++, at += WORDS_PER_ROW) {
      const word = strip * rows + row;
      const staleHere = (stale[at]! >>> shift) | ((stale[at + 1]! << 1) << (31 - shift));
      const wanted = cones[cone + word]! & vistas[vista + word]! & (staleHere << cut);
      if (wanted === 0) continue;
      const hidden = view.hiddenIn(word);
      missed |= wanted & hidden;
      const seen = (wanted & ~hidden) >>> cut;
      const low = seen << shift;
      const high = (seen >>> 1) >>> (31 - shift);
      if (low !== 0) this.takeIn(at, low);
      if (high !== 0) this.takeIn(at + 1, high);
    }
    return missed;
  }

  private takeIn(at: number, cells: number): void {
    this.stale[at]! &= ~cells;
    this.unknown[at]! &= ~cells;
    if (at < this.firstChange) this.firstChange = at;
    if (at > this.lastChange) this.lastChange = at;
    for (let rest = cells & this.landmarks[at]!; rest !== 0; rest &= rest - 1) {
      this.news[this.newsCount++] = (at << 5) | lowestBit(rest);
    }
  }
}
