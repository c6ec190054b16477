import { lowestBit, wordAt, WORDS_PER_ROW } from './board';
import { magnitude, STRIDE, xOf, yOf } from './cells';
import type { GridMap } from './grid-map';
import { SightTables } from './sight-tables';

/** The greatest range. It keeps the tables of the largest map to some tens of megabytes. */
export const LONGEST_SIGHT = 30;

/** Scratch space for the shadows of the walls around a cell. */
const WALLS = new Int32Array((2 * LONGEST_SIGHT + 1) ** 2);

/** What one kind of eye can see on one map. */
export class Sight extends SightTables {
  /**
   * By cell, the offsets that are on the map and that no obstacle hides. Filled in on demand. Where
   * nothing is opaque, every cell shares one window, since a board has no bits off the map.
   */
  readonly vistas: Int32Array;
  private readonly hasVista: Uint8Array;
  private readonly isClear: boolean;

  constructor(
    private readonly map: GridMap,
    range: number,
    angle: number,
  ) {
    super(range, angle);
    this.isClear = map.width + range <= STRIDE && !map.hasCover;
    this.vistas = this.isClear
      ? new Int32Array(this.size).fill(-1)
      : new Int32Array(map.width * map.height * this.size);
    this.hasVista = new Uint8Array(map.width * map.height);
  }

  /** Where, in `vistas`, the window for a cell starts. */
  vistaOf(cell: number): number {
    if (this.isClear) return 0;
    const index = yOf(cell) * this.map.width + xOf(cell);
    if (this.hasVista[index] === 0) {
      this.hasVista[index] = 1;
      this.drawVista(xOf(cell), yOf(cell), index * this.size);
    }
    return index * this.size;
  }

  /** Whether one cell is within range of another, with no obstacle between. */
  hasLine(from: number, to: number): boolean {
    const dx = xOf(to) - xOf(from);
    const dy = yOf(to) - yOf(from);
    if (magnitude(dx) + magnitude(dy) > this.range) return false;
    return (
      ((this.vistas[this.vistaOf(from) + this.wordOf(dx, dy)]! >>> (dx + this.range)) & 1) === 1
    );
  }

  private drawVista(x: number, y: number, start: number): void {
    const { map, vistas, shadows, size, rows, range } = this;
    const [top, bottom] = [Math.max(0, range - y), Math.min(rows - 1, map.height - 1 - y + range)];
    let walls = 0;
    for (let strip = 0; strip < this.strips; strip++) {
      const left = x - range + 32 * strip;
      // Only the columns from `cut` up to `end` are on the map.
      const [cut, end] = [Math.max(0, -left), Math.min(32, map.width - left)];
      if (end <= cut) continue;
      const columns = (-1 >>> (32 - end)) & (-1 << cut);
      for (let row = top; row <= bottom; row++) {
        const seen = this.reach[strip * rows + row]! & columns;
        vistas[start + strip * rows + row] = seen;
        const at = (y - range + row) * WORDS_PER_ROW + ((left + cut) >> 5);
        let opaque = seen & (wordAt(map.opaque, at, (left + cut) & 31) << cut);
        for (; opaque !== 0; opaque &= opaque - 1)
          WALLS[walls++] = this.shadowOf(32 * strip + lowestBit(opaque) - range, row - range);
      }
    }
    for (let word = 0; word < size; word++) {
      let hidden = 0;
      for (let wall = 0; wall < walls; wall++) hidden |= shadows[WALLS[wall]! + word]!;
      vistas[start + word]! &= ~hidden;
    }
  }
}
