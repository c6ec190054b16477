import { AMMO_BOX, EXIT, MEDIKIT, NO_ITEM, OBSTACLE, Rule } from '../engine/codes';
import {
  Board,
  copyBoard,
  firstCellIn,
  hasBit,
  INSIDE,
  newBoard,
  offsetOf,
  setBit,
  STRIP_BYTES,
  strips,
  WALKABLE,
} from './board';
import { CellSet } from './cell-set';
import { byteAt, NOWHERE, STRIDE, xOf, yOf } from './cells';
import { FEATURES, rule } from './level';
import { Routes } from './routes';
import { firstRowOf, lastRowOf } from './sight';
import { View } from './view';
import { ITEMS, LANDMARKS } from './world';

/** The landmarks that a look takes in, by row. */
const NEWS = memory.data(8 * 64, 16);

/** It is never reset, so no two states of any memory share a version. */
let versions: i64 = 0;

/**
 * What one survivor remembers of the map. Cells are learnt 128 at a time, and only landmarks are
 * looked at one by one.
 */
@unmanaged
export class Memory {
  readonly unknown: Board = newBoard();
  /** The cells that are unknown, or have changed since they were seen. */
  readonly stale: Board = newBoard();
  readonly routes: Routes = new Routes();
  readonly exits: CellSet = new CellSet();
  readonly medikits: CellSet = new CellSet();
  readonly ammoBoxes: CellSet = new CellSet();
  /** Changes whenever a cell is learnt. */
  version: i64 = 0;
  private readonly frontier: CellSet = new CellSet();
  /** A cell of the boundary that is missing from `frontier` for now. */
  private leftOut: i32 = NOWHERE;
  /** The rows and strips in which cells have been learnt since `frontier` was brought up to date. */
  private firstChange: i32 = 0;
  private lastChange: i32 = 0;
  private changedStrips: i32 = 0;
  /** The cell of the last look, and a bit for each facing in which nothing stale can be seen from there. */
  private lookout: i32 = NOWHERE;
  private exhausted: i32 = 0;

  reset(): void {
    copyBoard(this.unknown, INSIDE);
    copyBoard(this.stale, INSIDE);
    this.routes.reset();
    this.exits.clear();
    this.medikits.clear();
    this.ammoBoxes.clear();
    this.frontier.clear();
    this.version = ++versions;
    this.leftOut = this.lookout = NOWHERE;
    this.firstChange = STRIDE;
    this.lastChange = -1;
    this.changedStrips = 0;
  }

  /** Something has come to a landmark or gone from it, so seeing it again is news. */
  outdate(cell: i32): void {
    setBit(this.stale, cell);
    this.lookout = NOWHERE;
  }

  /** False if looking from there is sure to teach nothing. */
  mayLearn(cell: i32, facing: i32): bool {
    return (i32(cell === this.lookout) & (this.exhausted >> facing) & 1) === 0;
  }

  look(view: View): void {
    const range = rule(Rule.sightRange);
    const x = xOf(view.cell);
    const last = min((x + range) >> 6, strips() - 1);
    let isAnyHidden = false;
    for (let strip = max(x - range, 0) >> 6; strip <= last; strip++)
      if (this.lookAlong(view, strip)) isAnyHidden = true;
    const before = select(this.exhausted, 0, view.cell === this.lookout);
    this.exhausted = before | (i32(!isAnyHidden) << view.facing);
    this.lookout = view.cell;
  }

  /** Learns the cells that only `other` knows, as out of date as they are there. */
  learnFrom(other: Memory): void {
    for (let strip = 0; strip < strips(); strip++) {
      for (let y = 0; y < rule(Rule.height); y++) {
        const at = offsetOf(strip, y);
        const gained = load<u64>(this.unknown + at) & ~load<u64>(other.unknown + at);
        if (gained === 0) continue;
        const fresh = gained & ~load<u64>(other.stale + at);
        store<u64>(this.unknown + at, load<u64>(this.unknown + at) & ~gained);
        store<u64>(this.stale + at, load<u64>(this.stale + at) & ~fresh);
        this.noteChange(strip, y, y);
        for (let news = gained & load<u64>(LANDMARKS + at); news !== 0; news &= news - 1) {
          const cell = firstCellIn(news, strip, y);
          this.note(cell, other.itemAt(cell));
        }
      }
    }
  }

  /** Takes in a landmark, with the item that is remembered there. */
  note(cell: i32, item: i32): void {
    const feature = byteAt(FEATURES, cell);
    if (feature >= OBSTACLE) {
      this.routes.learn(cell);
    } else if (feature === EXIT) {
      this.exits.put(cell, true);
    } else {
      this.medikits.put(cell, item === MEDIKIT);
      this.ammoBoxes.put(cell, item === AMMO_BOX);
    }
  }

  /**
   * The known, walkable cells next to an unknown one, less `except`. A caller must undo any change
   * to the set. A survivor that stands still finds it untouched, so the set's last answer still holds.
   */
  boundary(except: i32): CellSet {
    const frontier = this.frontier;
    const isCurrent = this.changedStrips === 0;
    if (this.leftOut !== NOWHERE) {
      if (this.leftOut === except && isCurrent) return frontier;
      frontier.put(this.leftOut, true);
      this.leftOut = NOWHERE;
    }
    if (!isCurrent) this.redrawFrontier();
    if (except !== NOWHERE && hasBit(frontier.board, except)) {
      frontier.put(except, false);
      this.leftOut = except;
    }
    return frontier;
  }

  itemAt(cell: i32): i32 {
    if (this.medikits.has(cell)) return MEDIKIT;
    return this.ammoBoxes.has(cell) ? AMMO_BOX : NO_ITEM;
  }

  /** Is told that cells of these rows of a strip have been learnt. */
  noteChange(strip: i32, top: i32, bottom: i32): void {
    this.version = ++versions;
    this.firstChange = min(this.firstChange, top);
    this.lastChange = max(this.lastChange, bottom);
    this.changedStrips |= 1 << strip;
  }

  /** Takes in the part of a view that falls on one strip. Returns whether agents hid any stale cell. */
  private lookAlong(view: View, strip: i32): bool {
    const range = rule(Rule.sightRange);
    const above = yOf(view.cell) - range;
    const top = max(above + firstRowOf(view.facing), 0);
    const bottom = min(above + lastRowOf(view.facing), rule(Rule.height) - 1);
    const bytes = (bottom - top + 1) << 3;
    const left = xOf(view.cell) - range - (strip << 6);
    const eastward = max(left, 0);
    const westward = max(-left, 0);
    const cone = view.cone + ((top - above) << 3);
    const blind = view.blind + ((top - above) << 3);
    const hidden = view.hidden + ((top - above) << 3);
    const stale = this.stale + offsetOf(strip, top);
    const unknown = this.unknown + offsetOf(strip, top);
    const landmarks = LANDMARKS + offsetOf(strip, top);
    let missed = i64x2.splat(0);
    let learnt = i64x2.splat(0);
    let news = i64x2.splat(0);
    for (let at = 0; at < bytes; at += 16) {
      const inView = v128.andnot(v128.load(cone + at), v128.load(blind + at));
      const wanted = v128.load(stale + at);
      const unhidden = v128.andnot(inView, v128.load(hidden + at));
      const seen = v128.and(wanted, i64x2.shr_u(i64x2.shl(unhidden, eastward), westward));
      const rest = v128.xor(wanted, seen);
      const marks = v128.and(seen, v128.load(landmarks + at));
      v128.store(stale + at, rest);
      v128.store(unknown + at, v128.and(v128.load(unknown + at), rest));
      v128.store(NEWS + at, marks);
      missed = v128.or(missed, v128.and(rest, i64x2.shr_u(i64x2.shl(inView, eastward), westward)));
      learnt = v128.or(learnt, seen);
      news = v128.or(news, marks);
    }
    if (v128.any_true(learnt)) this.noteChange(strip, top, bottom);
    if (v128.any_true(news)) this.noteNews(strip, top, bottom);
    return v128.any_true(missed);
  }

  private noteNews(strip: i32, top: i32, bottom: i32): void {
    let rows: u64 = 0;
    for (let row = bottom - top; row >= 0; row--)
      rows = (rows << 1) | u64(load<u64>(NEWS + (row << 3)) !== 0);
    for (; rows !== 0; rows &= rows - 1) {
      const row = i32(ctz(rows));
      for (let news = load<u64>(NEWS + (row << 3)); news !== 0; news &= news - 1) {
        const cell = firstCellIn(news, strip, top + row);
        this.note(cell, byteAt(ITEMS, cell));
      }
    }
  }

  private redrawFrontier(): void {
    const top = max(this.firstChange - 1, 0);
    const bottom = min(this.lastChange + 1, rule(Rule.height) - 1);
    const changed = this.changedStrips;
    const affected = (changed | (changed << 1) | (changed >> 1)) & ((1 << strips()) - 1);
    const board = this.frontier.board;
    const unknown = this.unknown;
    this.frontier.rewrite(top, bottom);
    for (let rest = affected; rest !== 0; rest &= rest - 1) {
      const last = offsetOf(ctz(rest), bottom);
      for (let at = offsetOf(ctz(rest), top); at <= last; at += 16) {
        const here = v128.load(unknown + at);
        const along = v128.or(v128.load(unknown + at - 8), v128.load(unknown + at + 8));
        const across = v128.or(i64x2.add(here, here), i64x2.shr_u(here, 1));
        const beyond = v128.or(
          i64x2.shr_u(v128.load(unknown + at - STRIP_BYTES), 63),
          i64x2.shl(v128.load(unknown + at + STRIP_BYTES), 63),
        );
        const touching = v128.or(v128.or(along, across), beyond);
        v128.store(board + at, v128.and(v128.andnot(touching, here), v128.load(WALKABLE + at)));
      }
    }
    this.firstChange = STRIDE;
    this.lastChange = -1;
    this.changedStrips = 0;
  }
}
