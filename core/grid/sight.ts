import { lowestBit, wordAt, WORDS_PER_ROW } from './board';
import { magnitude, STRIDE, xOf, yOf } from './cells';
import { FACINGS, isWithin } from './facing';
import type { GridMap } from './grid-map';

/** The greatest range. It keeps the tables of the largest map to some tens of megabytes. */
export const LONGEST_SIGHT = 30;

/** Scratch space for the shadows of the walls around a cell. */
const WALLS = new Int32Array((2 * LONGEST_SIGHT + 1) ** 2);

type Offset = readonly [dx: number, dy: number];

/** The tables that hold on any map. A family builds map after map for one eye, so the last are kept. */
let lastDrawn: { readonly key: string; readonly tables: Tables } | undefined;

type Tables = Pick<Sight, 'reach' | 'cones' | 'coneRows' | 'shadows' | 'concerns'>;

/**
 * The tables of one kind of eye on one map. Each holds windows: a window has a bit for every offset
 * within range, as a word for each row, in as many strips of 32 columns as it needs.
 */
export class Sight {
  readonly rows: number;
  readonly strips: number;
  /** The words in a window. */
  readonly size: number;
  /** The offsets within range. */
  readonly reach: Int32Array;
  /** By facing, the offsets in the field of view. */
  readonly cones: Int32Array;
  /** By facing, the first row of a cone that is not empty, and then the last. */
  readonly coneRows: Int32Array;
  /** By offset, what something standing there hides. */
  readonly shadows: Int32Array;
  /** By offset, a bit for each facing in which something standing there is in view or casts a shadow in it. */
  readonly concerns: Uint8Array;
  /**
   * By cell, the offsets that are on the map and that no obstacle hides. Filled in on demand. Where
   * nothing is opaque, every cell shares one window, since a board has no bits off the map.
   */
  readonly vistas: Int32Array;
  private readonly hasVista: Uint8Array;
  private readonly isClear: boolean;

  /** `angle` is the whole width of the field of view, in degrees. */
  constructor(
    private readonly map: GridMap,
    readonly range: number,
    angle: number,
  ) {
    this.rows = 2 * range + 1;
    this.strips = Math.ceil(this.rows / 32);
    this.size = this.rows * this.strips;
    const key = `${range} ${angle}`;
    const drawn = lastDrawn?.key === key ? lastDrawn.tables : undefined;
    const tables = drawn ?? {
      reach: new Int32Array(this.size),
      cones: new Int32Array(FACINGS * this.size),
      coneRows: new Int32Array(2 * FACINGS),
      shadows: new Int32Array(this.rows * this.rows * this.size),
      concerns: new Uint8Array(this.rows * this.rows),
    };
    this.reach = tables.reach;
    this.cones = tables.cones;
    this.coneRows = tables.coneRows;
    this.shadows = tables.shadows;
    this.concerns = tables.concerns;
    if (!drawn) this.drawTables(angle);
    lastDrawn = { key, tables };
    this.isClear = map.width + range <= STRIDE && map.opaque.every((word) => word === 0);
    this.vistas = this.isClear
      ? new Int32Array(this.size).fill(-1)
      : new Int32Array(map.width * map.height * this.size);
    this.hasVista = new Uint8Array(map.width * map.height);
  }

  /** Which word of a window holds an offset. Its bit is `(dx + range) & 31`. */
  wordOf(dx: number, dy: number): number {
    return ((dx + this.range) >> 5) * this.rows + dy + this.range;
  }

  /** Where, in `shadows`, the window for an offset starts. */
  shadowOf(dx: number, dy: number): number {
    return ((dy + this.range) * this.rows + dx + this.range) * this.size;
  }

  /** False if something at an offset within range can neither be seen nor hide anything that could. */
  matters(dx: number, dy: number, facing: number): boolean {
    return ((this.concerns[(dy + this.range) * this.rows + dx + this.range]! >> facing) & 1) === 1;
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

  private mark(table: Int32Array, start: number, dx: number, dy: number): void {
    table[start + this.wordOf(dx, dy)]! |= 1 << (dx + this.range);
  }

  private drawTables(angle: number): void {
    const { range } = this;
    const offsets: Offset[] = [];
    for (let dy = -range | 0; dy <= range; dy++) {
      const reach = range - Math.abs(dy);
      for (let dx = -reach | 0; dx <= reach; dx++) offsets.push([dx, dy]);
    }
    for (const [dx, dy] of offsets) this.mark(this.reach, 0, dx, dy);
    for (let facing = 0; facing < FACINGS; facing++) this.drawCone(offsets, facing, angle);
    for (const [dx, dy] of offsets) this.drawShadow(dx, dy);
    for (const [dx, dy] of offsets) this.noteConcerns(dx, dy);
  }

  private drawCone(offsets: readonly Offset[], facing: number, angle: number): void {
    const cone = offsets.filter(
      ([dx, dy]) => (dx === 0 && dy === 0) || isWithin(angle / 2, facing, dx, dy),
    );
    for (const [dx, dy] of cone) this.mark(this.cones, facing * this.size, dx, dy);
    this.coneRows[2 * facing] = cone[0]![1] + this.range;
    this.coneRows[2 * facing + 1] = cone.at(-1)![1] + this.range;
  }

  /** A sight line is cut where it crosses the square at (a, b), but not where it grazes a corner. */
  private drawShadow(a: number, b: number): void {
    const { range, shadows } = this;
    const [start, away] = [this.shadowOf(a, b), magnitude(a) + magnitude(b)];
    // A shadow never crosses an axis that its caster is off.
    for (let j = b > 0 ? 0 : -range | 0; j <= (b < 0 ? 0 : range); j++) {
      const width = range - magnitude(j);
      for (let i = a > 0 ? 0 : -width | 0; i <= (a < 0 ? 0 : width); i++) {
        const reach = magnitude(i) + magnitude(j);
        const isBehind = away < reach && a * i + b * j > 0;
        if (isBehind && 2 * magnitude(a * j - b * i) < reach) this.mark(shadows, start, i, j);
      }
    }
  }

  private noteConcerns(dx: number, dy: number): void {
    const { cones, shadows, size, range } = this;
    const shadow = this.shadowOf(dx, dy);
    for (let facing = 0; facing < FACINGS; facing++) {
      let overlap = cones[facing * size + this.wordOf(dx, dy)]! & (1 << (dx + range));
      for (let word = 0; word < size && overlap === 0; word++) {
        overlap = cones[facing * size + word]! & shadows[shadow + word]!;
      }
      if (overlap !== 0) this.concerns[(dy + range) * this.rows + dx + range]! |= 1 << facing;
    }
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
