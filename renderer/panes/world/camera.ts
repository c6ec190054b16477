import type { Point } from '#core/tracing/decision';

import type { Size } from '../../ui/useSize';

/** What part of a map is shown. At a zoom of 1 all of it fits. */
export interface Lens {
  readonly zoom: number;
  /** In cells. */
  readonly centre: Point;
}

export const WHOLE_MAP: Lens = { zoom: 1, centre: { x: 0, y: 0 } };

/** Zooming stops when about this many cells fill the stage. */
const FEWEST_CELLS = 8;

/** Where the map's corner stands on the stage, and how large a cell is, in CSS pixels. */
export interface Projection extends Point {
  readonly cell: number;
}

/** The map never leaves a gap at the side of the stage while it is large enough to fill it. */
export function project({ zoom, centre }: Lens, map: Size, stage: Size): Projection {
  const cell = zoom * Math.min(stage.width / map.width, stage.height / map.height);
  const place = (middle: number, cells: number, room: number): number => {
    const spare = room - cells * cell;
    return spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, room / 2 - middle * cell));
  };
  return {
    cell,
    x: place(centre.x, map.width, stage.width),
    y: place(centre.y, map.height, stage.height),
  };
}

/** Keeps `centre` in the middle of the stage, even where that shows what lies beyond the map. */
export function centredOn(centre: Point, cell: number, stage: Size): Projection {
  return { cell, x: stage.width / 2 - centre.x * cell, y: stage.height / 2 - centre.y * cell };
}

export function cellsAt(projection: Projection, { x, y }: Point): Point {
  return { x: (x - projection.x) / projection.cell, y: (y - projection.y) / projection.cell };
}

/** Zooms by a factor, keeping what is at `pivot` on the stage where it is. */
export function zoomed(lens: Lens, factor: number, pivot: Point, map: Size, stage: Size): Lens {
  const zoom = Math.max(
    1,
    Math.min(Math.max(map.width, map.height) / FEWEST_CELLS, lens.zoom * factor),
  );
  const before = project(lens, map, stage);
  const held = cellsAt(before, pivot);
  const cell = (before.cell * zoom) / lens.zoom;
  return {
    zoom,
    centre: {
      x: held.x + (stage.width / 2 - pivot.x) / cell,
      y: held.y + (stage.height / 2 - pivot.y) / cell,
    },
  };
}

/** Slides the map by some pixels. */
export function panned(lens: Lens, by: Point, map: Size, stage: Size): Lens {
  const middle = { x: stage.width / 2 - by.x, y: stage.height / 2 - by.y };
  return { ...lens, centre: cellsAt(project(lens, map, stage), middle) };
}
