import { distance, STRIDE, xOf, yOf } from './cells';

const BEYOND_ANY_MAP = 8 * STRIDE;

/** A few areas, each of the cells within some Manhattan distance of a centre. */
export class Diamonds {
  count = 0;
  /** Bounds on x + y and on x − y that enclose them all, and that fit a single one exactly. */
  leastSum = 0;
  greatestSum = 0;
  leastGap = 0;
  greatestGap = 0;
  private readonly centres: Int32Array;
  private readonly radii: Int32Array;

  constructor(capacity: number) {
    this.centres = new Int32Array(capacity);
    this.radii = new Int32Array(capacity);
    this.clear();
  }

  clear(): void {
    this.count = 0;
    this.leastSum = this.leastGap = BEYOND_ANY_MAP;
    this.greatestSum = this.greatestGap = -BEYOND_ANY_MAP;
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
  }

  contains(cell: number): boolean {
    for (let index = 0; index < this.count; index++) {
      if (distance(cell, this.centres[index]!) <= this.radii[index]!) return true;
    }
    return false;
  }
}
