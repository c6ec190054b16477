import { NOWHERE, STRIDE } from './cells';
import { BLOCKED, type GridMap } from './grid-map';

/**
 * Dijkstra's search, which spreads only as far as it is asked to and can carry on later.
 *
 * A cell's total is the cost of every cell on the cheapest path to it from a source, both ends
 * included, which reads the same in both directions. Costs belong to cells, not to steps, so the
 * first total that a cell gets is final, and one queue for each kind of ground replaces a heap.
 */
export class Flood {
  /** 0 for a cell that has not been reached. */
  readonly totals: Float64Array;
  /** The first `count` are the cells reached, in order of their route length from the sources. */
  readonly reached: Int32Array;
  count = 0;
  private readonly next: Int32Array;
  private readonly heads: Int32Array;
  private readonly tails: Int32Array;

  /** `ground` may differ from the map's own, as a remembered map does. */
  constructor(
    private readonly map: GridMap,
    private readonly ground: Uint8Array,
  ) {
    this.totals = new Float64Array(map.span);
    this.reached = new Int32Array(map.width * map.height);
    this.next = new Int32Array(map.span);
    this.heads = new Int32Array(map.costs.length).fill(NOWHERE);
    this.tails = new Int32Array(map.costs.length);
  }

  clear(): void {
    const { totals, reached, heads } = this;
    for (let index = 0; index < this.count; index++) totals[reached[index]!] = 0;
    for (let queue = 0; queue < heads.length; queue++) heads[queue] = NOWHERE;
    this.count = 0;
  }

  addSource(cell: number): void {
    this.enter(cell, 0);
  }

  /** The cost of getting from a source onto a cell that has been reached. */
  lengthTo(cell: number): number {
    return this.totals[cell]! - this.map.costs[this.ground[cell]!]!;
  }

  /** Spreads until it reaches the cell. False if it never can. */
  reaches(cell: number): boolean {
    while (this.totals[cell] === 0) if (!this.spread()) return false;
    return true;
  }

  spreadEverywhere(): void {
    while (this.spread());
  }

  /** Spreads from the cheapest waiting cell to its neighbours. False if none was waiting. */
  spread(): boolean {
    const { heads, totals } = this;
    let cell = heads[0]!;
    for (let queue = 1; queue < heads.length; queue++) {
      const head = heads[queue]!;
      if (head !== NOWHERE && (cell === NOWHERE || totals[head]! < totals[cell]!)) cell = head;
    }
    if (cell === NOWHERE) return false;
    heads[this.ground[cell]!] = this.next[cell]!;
    const total = totals[cell]!;
    const sides = this.map.innerSides[cell]!;
    if ((sides & 1) !== 0 && totals[cell + 1] === 0) this.enter(cell + 1, total);
    if ((sides & 2) !== 0 && totals[cell + STRIDE] === 0) this.enter(cell + STRIDE, total);
    if ((sides & 4) !== 0 && totals[cell - 1] === 0) this.enter(cell - 1, total);
    if ((sides & 8) !== 0 && totals[cell - STRIDE] === 0) this.enter(cell - STRIDE, total);
    return true;
  }

  private enter(cell: number, length: number): void {
    const ground = this.ground[cell]!;
    if (ground === BLOCKED) return;
    this.totals[cell] = length + this.map.costs[ground]!;
    this.reached[this.count++] = cell;
    this.next[cell] = NOWHERE;
    if (this.heads[ground] === NOWHERE) this.heads[ground] = cell;
    else this.next[this.tails[ground]!] = cell;
    this.tails[ground] = cell;
  }
}

/** Numbers the parts of a map between which nothing can walk. Undefined if it is all one. */
export function regionsOf(map: GridMap): Int32Array | undefined {
  const regions = new Int32Array(map.span);
  const flood = new Flood(map, map.ground);
  let count = 0;
  for (const cell of map.cells()) {
    if (map.ground[cell] === BLOCKED || flood.totals[cell] !== 0) continue;
    const first = flood.count;
    flood.addSource(cell);
    flood.spreadEverywhere();
    count++;
    for (const member of flood.reached.subarray(first, flood.count)) regions[member] = count;
  }
  return count > 1 ? regions : undefined;
}

/** The true route length from each cell to the nearest goal: infinite where there is no route. */
export function routeLengthsTo(map: GridMap, goals: readonly number[]): Float64Array {
  const flood = new Flood(map, map.ground);
  for (const goal of goals) flood.addSource(goal);
  flood.spreadEverywhere();
  const { totals, reached, count } = flood;
  const lengths = new Float64Array(map.span).fill(Infinity);
  // Goals are plain cells, and a route does not leave its goal.
  for (let at = 0; at < count; at++) lengths[reached[at]!] = totals[reached[at]!]! - map.costs[0]!;
  return lengths;
}
