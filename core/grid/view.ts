import { magnitude, NOWHERE, xOf, yOf } from './cells';
import type { Sight } from './sight';

/** What one agent can see at one moment. Nothing is drawn: each question reads the sight tables. */
export class View {
  cell = 0;
  facing = 0;
  /** Where the windows of this cell and this facing start in the sight tables. */
  vista = 0;
  cone = 0;
  private readonly shadows: Int32Array;
  private shadowCount = 0;

  constructor(readonly sight: Sight) {
    this.shadows = new Int32Array(sight.rows * sight.rows);
  }

  /** Starts afresh, with no agents in the way. */
  aim(cell: number, facing: number): void {
    this.cell = cell;
    this.facing = facing;
    this.vista = this.sight.vistaOf(cell);
    this.cone = facing * this.sight.size;
    this.shadowCount = 0;
  }

  /** Puts an agent in the way. False if it is too far off, or too far round, to be seen. */
  obstruct(cell: number): boolean {
    const { sight } = this;
    const dx = xOf(cell) - xOf(this.cell);
    const dy = yOf(cell) - yOf(this.cell);
    if (magnitude(dx) + magnitude(dy) > sight.range || !sight.matters(dx, dy, this.facing)) {
      return false;
    }
    this.shadows[this.shadowCount++] = sight.shadowOf(dx, dy);
    return true;
  }

  /** Stands for the agents in the way, if there is just one. Otherwise `NOWHERE`. */
  get soleShadow(): number {
    return this.shadowCount === 1 ? this.shadows[0]! : NOWHERE;
  }

  /** The offsets in one word of the window that agents hide. */
  hiddenIn(word: number): number {
    const table = this.sight.shadows;
    let hidden = 0;
    for (let index = 0; index < this.shadowCount; index++) {
      hidden |= table[this.shadows[index]! + word]!;
    }
    return hidden;
  }

  sees(cell: number): boolean {
    const { sight } = this;
    const dx = xOf(cell) - xOf(this.cell);
    const dy = yOf(cell) - yOf(this.cell);
    if (magnitude(dx) + magnitude(dy) > sight.range) return false;
    const word = sight.wordOf(dx, dy);
    const bit = 1 << (dx + sight.range);
    if ((sight.cones[this.cone + word]! & sight.vistas[this.vista + word]! & bit) === 0) {
      return false;
    }
    return (this.hiddenIn(word) & bit) === 0;
  }
}
