import { keyOf } from '../../controllers/random-streams';
import { STREAM } from './random-streams';

/** The living zombies, oldest first, as parallel arrays. */
export class Horde {
  count = 0;
  readonly cells: Int32Array;
  readonly ids: Int32Array;
  readonly keys: Int32Array;
  readonly lives: Int32Array;
  /** The moment, by `momentOf`, at which each was last hit. */
  readonly hurtAt: Int32Array;
  /** The first `nearbyCount` are, in order, all that a survivor may see on this turn, and some more. */
  readonly nearby: Int32Array;
  nearbyCount = 0;
  private born = 0;
  private readonly columns: readonly Int32Array[];

  constructor(
    capacity: number,
    private readonly occupied: Uint8Array,
  ) {
    this.cells = new Int32Array(capacity);
    this.ids = new Int32Array(capacity);
    this.keys = new Int32Array(capacity);
    this.lives = new Int32Array(capacity);
    this.hurtAt = new Int32Array(capacity);
    this.nearby = new Int32Array(capacity);
    this.columns = [this.cells, this.ids, this.keys, this.lives, this.hurtAt];
  }

  reset(): void {
    this.count = 0;
    this.born = 0;
    this.nearbyCount = 0;
  }

  add(cell: number, life: number, seed: number): void {
    const zombie = this.count++;
    this.cells[zombie] = cell;
    this.ids[zombie] = this.born;
    this.keys[zombie] = keyOf(seed, STREAM.zombie, this.born++);
    this.lives[zombie] = life;
    this.hurtAt[zombie] = 0;
    this.occupied[cell] = 1;
    this.nearby[this.nearbyCount++] = zombie;
  }

  /** Returns whether it died, in which case the younger zombies each move up one place. */
  wound(zombie: number, damage: number): boolean {
    if ((this.lives[zombie]! -= damage) > 0) return false;
    this.occupied[this.cells[zombie]!] = 0;
    for (const column of this.columns) column.copyWithin(zombie, zombie + 1, this.count);
    this.count--;
    const { nearby, nearbyCount } = this;
    this.nearbyCount = 0;
    for (let index = 0; index < nearbyCount; index++) {
      const other = nearby[index]!;
      if (other !== zombie) nearby[this.nearbyCount++] = other > zombie ? other - 1 : other;
    }
    return true;
  }

  /** The zombie on a cell, or -1. */
  at(cell: number): number {
    if (this.occupied[cell] === 0) return -1;
    let zombie = this.count - 1;
    while (zombie >= 0 && this.cells[zombie] !== cell) zombie--;
    return zombie;
  }
}
