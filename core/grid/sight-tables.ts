import { magnitude } from './cells';
import { FACINGS, isWithin } from './facing';

type Offset = readonly [dx: number, dy: number];

/** Map after map is usually built for one eye, so the last tables are kept. */
let lastDrawn: { readonly key: string; readonly tables: Tables } | undefined;

type Tables = Pick<SightTables, 'reach' | 'cones' | 'coneRows' | 'shadows' | 'concerns'>;

/**
 * The tables of one kind of eye, which hold on any map. Each holds windows: a window has a bit for
 * every offset within range, as a word for each row, in as many strips of 32 columns as it needs.
 */
export class SightTables {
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

  /** `angle` is the whole width of the field of view, in degrees. */
  constructor(
    readonly range: number,
    angle: number,
  ) {
    this.rows = 2 * range + 1;
    this.strips = Math.ceil(this.rows / 32);
    this.size = this.rows * this.strips;
    const key = `${range} ${angle}`;
    const drawn = lastDrawn?.key === key ? lastDrawn.tables : undefined;
    this.reach = drawn?.reach ?? new Int32Array(this.size);
    this.cones = drawn?.cones ?? new Int32Array(FACINGS * this.size);
    this.coneRows = drawn?.coneRows ?? new Int32Array(2 * FACINGS);
    this.shadows = drawn?.shadows ?? new Int32Array(this.rows * this.rows * this.size);
    this.concerns = drawn?.concerns ?? new Uint8Array(this.rows * this.rows);
    if (!drawn) this.drawTables(angle);
    const { reach, cones, coneRows, shadows, concerns } = this;
    lastDrawn = { key, tables: { reach, cones, coneRows, shadows, concerns } };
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
}
