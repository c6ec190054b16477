import { Rule } from '../engine/codes';
import {
  byteAt,
  doubleAt,
  intAt,
  MOST_CELLS,
  NOWHERE,
  putDouble,
  putInt,
  putShort,
  shortAt,
  STRIDE,
} from './cells';
import { BLOCKED, COSTS, INNER_SIDES, rule } from './level';

const MOST_KINDS = 64;

/**
 * Dijkstra's search, which spreads only as far as it is asked to and can carry on later.
 *
 * A cell's total is the cost of every cell on the cheapest path to it from the source, both ends
 * included, which reads the same in both directions. Costs belong to cells, not to steps, so the
 * first total that a cell gets is final, and one queue for each kind of ground replaces a heap.
 */
@unmanaged
export class Flood {
  source: i32 = NOWHERE;
  /** How many cells it has reached. */
  count: i32 = 0;
  private ground: usize = 0;
  private readonly totals: usize = heap.alloc(8 * MOST_CELLS);
  private readonly reached: usize = heap.alloc(2 * MOST_CELLS);
  private readonly next: usize = heap.alloc(4 * MOST_CELLS);
  private readonly heads: usize = heap.alloc(4 * MOST_KINDS);
  private readonly tails: usize = heap.alloc(4 * MOST_KINDS);

  /** `ground` may differ from the map's own, as a remembered map does. */
  start(source: i32, ground: usize): void {
    for (let index = 0; index < this.count; index++) putDouble(this.totals, this.cellAt(index), 0);
    for (let kind = 0; kind < rule(Rule.groundKinds); kind++) putInt(this.heads, kind, NOWHERE);
    this.source = source;
    this.ground = ground;
    this.count = 0;
    this.enter(source, 0);
  }

  /** The cells reached stand in order of their route length from the source. */
  cellAt(index: i32): i32 {
    return shortAt(this.reached, index);
  }

  /** 0 for a cell that has not been reached. */
  totalAt(cell: i32): f64 {
    return doubleAt(this.totals, cell);
  }

  /** The cost of getting from the source onto a cell that has been reached. */
  lengthTo(cell: i32): f64 {
    return this.totalAt(cell) - doubleAt(COSTS, byteAt(this.ground, cell));
  }

  /** Spreads until it reaches the cell. False if it never can. */
  reaches(cell: i32): bool {
    while (this.totalAt(cell) === 0) if (!this.spread()) return false;
    return true;
  }

  /** Spreads from the cheapest waiting cell to its neighbours. False if none was waiting. */
  spread(): bool {
    const heads = this.heads;
    let cell = intAt(heads, 0);
    for (let kind = 1; kind < rule(Rule.groundKinds); kind++) {
      const head = intAt(heads, kind);
      if (head === NOWHERE) continue;
      if (cell === NOWHERE || this.totalAt(head) < this.totalAt(cell)) cell = head;
    }
    if (cell === NOWHERE) return false;
    putInt(heads, byteAt(this.ground, cell), intAt(this.next, cell));
    const total = this.totalAt(cell);
    const sides = byteAt(INNER_SIDES, cell);
    if ((sides & 1) !== 0 && this.totalAt(cell + 1) === 0) this.enter(cell + 1, total);
    if ((sides & 2) !== 0 && this.totalAt(cell + STRIDE) === 0) this.enter(cell + STRIDE, total);
    if ((sides & 4) !== 0 && this.totalAt(cell - 1) === 0) this.enter(cell - 1, total);
    if ((sides & 8) !== 0 && this.totalAt(cell - STRIDE) === 0) this.enter(cell - STRIDE, total);
    return true;
  }

  private enter(cell: i32, length: f64): void {
    const kind = byteAt(this.ground, cell);
    if (kind === BLOCKED) return;
    putDouble(this.totals, cell, length + doubleAt(COSTS, kind));
    putShort(this.reached, this.count++, cell);
    putInt(this.next, cell, NOWHERE);
    if (intAt(this.heads, kind) === NOWHERE) putInt(this.heads, kind, cell);
    else putInt(this.next, intAt(this.tails, kind), cell);
    putInt(this.tails, kind, cell);
  }
}
