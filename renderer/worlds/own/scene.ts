import type { Point } from '#core/grid/drawing';
import type { WorldDeclaration } from '#core/worlds/own/declaration';
import { touches } from '#core/worlds/own/geometry';
import type { Shape } from '#core/worlds/own/shapes';

import type { Pointer } from '../../panes/world/view';

export type View = NonNullable<WorldDeclaration['view']>;

/** A map is zoomed by its cells, so the longer side of a view has this many, whatever its units. */
const CELLS = 512;
/** In CSS pixels: a text that gives no size, and how near the pointer must come to a shape. */
export const TEXT_SIZE = 12;
const REACH = 3;
const MOST_LABELS = 6;

/** Lays a part of a simulator's plane on a map. */
export class Scene {
  /** In cells. */
  readonly width: number;
  readonly height: number;
  readonly cellsPerUnit: number;

  constructor(readonly view: View) {
    this.cellsPerUnit = CELLS / Math.max(view.width, view.height);
    this.width = view.width * this.cellsPerUnit;
    this.height = view.height * this.cellsPerUnit;
  }

  toCells(x: number, y: number): Point {
    const { view, cellsPerUnit } = this;
    const down = (y - view.y) * cellsPerUnit;
    return { x: (x - view.x) * cellsPerUnit, y: view.yUp ? this.height - down : down };
  }

  toUnits({ x, y }: Point): Point {
    const { view, cellsPerUnit } = this;
    const down = view.yUp ? this.height - y : y;
    return { x: view.x + x / cellsPerUnit, y: view.y + down / cellsPerUnit };
  }

  /** The labels under the pointer, from the front, and then its place, as finely as a pixel tells it. */
  describe(shapes: readonly Shape[], pointer: Pointer): string[] {
    const [point, pixel] = [this.toUnits(pointer), pointer.pixel / this.cellsPerUnit];
    const labels = shapes.flatMap((shape) =>
      shape.label && touches(shape, point, REACH * pixel, TEXT_SIZE * pixel) ? shape.label : [],
    );
    const decimals = Math.max(0, Math.min(20, Math.ceil(-Math.log10(pixel))));
    // Rounding first leaves no minus before a zero.
    const [x, y] = [point.x, point.y].map((each) =>
      Number(each.toFixed(decimals)).toFixed(decimals),
    );
    const place = `(${x}, ${y})`;
    return [...[...new Set(labels.toReversed())].slice(0, MOST_LABELS), place];
  }
}
