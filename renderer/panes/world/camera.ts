import type { Point } from '#core/tracing/decision';

import type { Size } from '../../ui/useSize';

/** What part of a map is shown. At a zoom of 1 all of it fits. */
export interface Camera {
  readonly zoom: number;
  /** In cells. */
  readonly centre: Point;
}

export const WHOLE_MAP: Camera = { zoom: 1, centre: { x: 0, y: 0 } };

/** Zooming stops when about this many cells fill the view. */
const FEWEST_CELLS = 8;

/** Where the map's corner stands in the view, and how large a cell is, in CSS pixels. */
export interface Projection extends Point {
  readonly cell: number;
}

/** The map never leaves a gap at the side of the view while it is large enough to fill it. */
export function project({ zoom, centre }: Camera, map: Size, view: Size): Projection {
  const cell = zoom * Math.min(view.width / map.width, view.height / map.height);
  const place = (middle: number, cells: number, room: number): number => {
    const spare = room - cells * cell;
    return spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, room / 2 - middle * cell));
  };
  return {
    cell,
    x: place(centre.x, map.width, view.width),
    y: place(centre.y, map.height, view.height),
  };
}

/** Keeps `centre` in the middle of the view, even where that shows what lies beyond the map. */
export function centredOn(centre: Point, cell: number, view: Size): Projection {
  return { cell, x: view.width / 2 - centre.x * cell, y: view.height / 2 - centre.y * cell };
}

export function cellsAt(projection: Projection, { x, y }: Point): Point {
  return { x: (x - projection.x) / projection.cell, y: (y - projection.y) / projection.cell };
}

/** Zooms by a factor, keeping what is at `pivot` in the view where it is. */
export function zoomed(
  camera: Camera,
  factor: number,
  pivot: Point,
  map: Size,
  view: Size,
): Camera {
  const zoom = Math.max(
    1,
    Math.min(Math.max(map.width, map.height) / FEWEST_CELLS, camera.zoom * factor),
  );
  const before = project(camera, map, view);
  const held = cellsAt(before, pivot);
  const cell = (before.cell * zoom) / camera.zoom;
  return {
    zoom,
    centre: {
      x: held.x + (view.width / 2 - pivot.x) / cell,
      y: held.y + (view.height / 2 - pivot.y) / cell,
    },
  };
}

/** Slides the map by some pixels. */
export function panned(camera: Camera, by: Point, map: Size, view: Size): Camera {
  const middle = { x: view.width / 2 - by.x, y: view.height / 2 - by.y };
  return { ...camera, centre: cellsAt(project(camera, map, view), middle) };
}
