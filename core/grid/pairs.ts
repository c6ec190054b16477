import { distance, xOf, yOf } from './cells';
import { regionsOf } from './flood';
import type { GridMap } from './grid-map';

/** A distance is the greatest gap along one of these, so each region needs only their extremes. */
const DIAGONALS = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
] as const;

/** Pairs of cells, out of some walkable ones, that a route joins and that lie far enough apart. */
export class DistantPairs {
  /** The cells that have a partner, in reading order. */
  readonly firsts: Int32Array;
  /** The distance across the widest joined pair, whether or not that is far enough. */
  readonly widest: number;
  private readonly cells: Int32Array;
  private readonly regions: Int32Array;

  constructor(
    map: GridMap,
    cells: readonly number[],
    private readonly leastDistance: number,
  ) {
    this.cells = Int32Array.from(cells);
    this.regions = regionsOf(map) ?? new Int32Array(map.span);
    const farthest = new Int32Array(cells.length);
    for (const [dx, dy] of DIAGONALS) {
      const along = (cell: number): number => dx * xOf(cell) + dy * yOf(cell);
      const extremes: number[] = [];
      for (const cell of cells) {
        const region = this.regions[cell]!;
        extremes[region] = Math.max(extremes[region] ?? -Infinity, along(cell));
      }
      cells.forEach((cell, index) => {
        farthest[index] = Math.max(farthest[index]!, extremes[this.regions[cell]!]! - along(cell));
      });
    }
    this.firsts = this.cells.filter((_, index) => farthest[index]! >= leastDistance);
    this.widest = farthest.reduce((most, each) => Math.max(most, each), 0);
  }

  /** Whether a route leads from one walkable cell to another. */
  joins(a: number, b: number): boolean {
    return this.regions[a] === this.regions[b];
  }

  /** Writes a cell's partners into `partners`, in reading order, and counts them. */
  listPartners(first: number, partners: Int32Array): number {
    const { cells, leastDistance } = this;
    let count = 0;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index]!;
      if (distance(first, cell) >= leastDistance && this.joins(first, cell)) {
        partners[count++] = cell;
      }
    }
    return count;
  }
}
