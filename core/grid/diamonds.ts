import { distance, STRIDE, xOf, yOf } from './cells';

/**
 * Along the diagonals x + y and x − y, the cells within a Manhattan distance form a square. A bearing
 * holds both diagonals of a cell in one integer, each under a guard bit, so that one subtraction
 * compares both. Its low bits are spare, for a table to say something more about the cell.
 */
const GAP = 5;
const SUM = 17;
const GUARDS = (2048 << GAP) | (2048 << SUM);
const SPARE_BITS = (1 << GAP) - 1;

/** No two cells are farther apart. */
const WIDEST = 2 * STRIDE;

const bearing = (sum: number, gap: number): number => ((sum << SUM) + (gap << GAP)) | 0;

export const bearingOf = (cell: number): number =>
  bearing(xOf(cell) + yOf(cell), xOf(cell) - yOf(cell));

/** Added to both `lower` and `upper` of some diamonds, this widens their bounds by a distance. */
export const margin = (away: number): number => bearing(away, away);

/** Whether a bearing is within the bounds of some diamonds. */
export const isBounded = (at: number, lower: number, upper: number): boolean =>
  ((at + lower) & (upper - at) & GUARDS) === GUARDS;

/** A few areas, each of the cells within some Manhattan distance of a centre. */
export class Diamonds {
  count = 0;
  /** Bounds on x + y and on x − y that enclose them all, and that fit a single one exactly. */
  leastSum = 0;
  greatestSum = 0;
  leastGap = 0;
  greatestGap = 0;
  /** Those bounds, as `isBounded` takes them. They hold once an area has been added. */
  lower = 0;
  upper = 0;
  private readonly centres: Int32Array;
  private readonly radii: Int32Array;

  constructor(capacity: number) {
    this.centres = new Int32Array(capacity);
    this.radii = new Int32Array(capacity);
    this.clear();
  }

  clear(): void {
    this.count = 0;
    this.leastSum = this.leastGap = WIDEST;
    this.greatestSum = this.greatestGap = -WIDEST;
  }

  add(centre: number, radius: number): void {
    const sum = xOf(centre) + yOf(centre);
    const gap = xOf(centre) - yOf(centre);
    this.centres[this.count] = centre;
    this.radii[this.count++] = radius;
    this.leastSum = Math.min(this.leastSum, sum - radius);
    this.greatestSum = Math.max(this.greatestSum, sum + radius);
    this.leastGap = Math.min(this.leastGap, gap - radius);
    this.greatestGap = Math.max(this.greatestGap, gap + radius);
    this.lower = (GUARDS - bearing(this.leastSum, this.leastGap)) | 0;
    this.upper = (GUARDS + SPARE_BITS + bearing(this.greatestSum, this.greatestGap)) | 0;
  }

  contains(cell: number): boolean {
    for (let index = 0; index < this.count; index++) {
      if (distance(cell, this.centres[index]!) <= this.radii[index]!) return true;
    }
    return false;
  }
}
