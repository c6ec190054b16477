import { type RefObject, useEffect, useEffectEvent, useState } from 'react';

import type { Extent, Point } from '#core/grid/drawing';

import { useSize } from '../../../ui/useSize';

/** Where the map lies in its frame, in CSS pixels. */
export interface View {
  /** The side of a cell. */
  readonly scale: number;
  readonly left: number;
  readonly top: number;
}

const MARGIN = 16;
const SCALES = { least: 1, greatest: 64 };
const LEAST_FILLED = 0.8;
/** So much of the map stays in the frame, however far it is dragged. */
const KEPT_IN_VIEW = 48;

export function clamped(value: number, least: number, greatest: number): number {
  return Math.max(least, Math.min(greatest, value));
}

function fitted(map: Extent, room: Extent): View {
  const most = Math.min(
    (room.width - 2 * MARGIN) / map.width,
    (room.height - 2 * MARGIN) / map.height,
  );
  // Whole device pixels make every cell the same size, unless that would waste much of the frame.
  const even = Math.floor(most * devicePixelRatio) / devicePixelRatio;
  const scale = clamped(even < LEAST_FILLED * most ? most : even, SCALES.least, SCALES.greatest);
  return {
    scale,
    left: Math.round((room.width - map.width * scale) / 2),
    top: Math.round((room.height - map.height * scale) / 2),
  };
}

/** What lies under `pivot` stays there. */
function zoomed(view: View, factor: number, pivot: Point): View {
  const scale = clamped(view.scale * factor, SCALES.least, SCALES.greatest);
  const grown = scale / view.scale;
  return {
    scale,
    left: pivot.x - (pivot.x - view.left) * grown,
    top: pivot.y - (pivot.y - view.top) * grown,
  };
}

function keptInSight({ scale, left, top }: View, map: Extent, room: Extent): View {
  return {
    scale,
    left: clamped(left, KEPT_IN_VIEW - map.width * scale, room.width - KEPT_IN_VIEW),
    top: clamped(top, KEPT_IN_VIEW - map.height * scale, room.height - KEPT_IN_VIEW),
  };
}

/** Moves no more than it takes to show the cell. */
export function showing({ scale, left, top }: View, { x, y }: Point, room: Extent): View {
  return {
    scale,
    left: clamped(left, MARGIN - x * scale, room.width - MARGIN - (x + 1) * scale),
    top: clamped(top, MARGIN - y * scale, room.height - MARGIN - (y + 1) * scale),
  };
}

/** The cell at a place in the frame, which may be off the map. */
export function cellUnder({ scale, left, top }: View, { x, y }: Point): Point {
  return { x: Math.floor((x - left) / scale), y: Math.floor((y - top) / scale) };
}

export function nearestCell({ x, y }: Point, { width, height }: Extent): Point {
  return { x: clamped(x, 0, width - 1), y: clamped(y, 0, height - 1) };
}

interface Viewing {
  readonly room: Extent;
  readonly view: View;
  readonly moveTo: (view: View) => void;
  readonly zoom: (factor: number) => void;
  readonly fit: () => void;
  /** Where a mouse event is in the frame. */
  readonly placeOf: (event: { clientX: number; clientY: number }) => Point;
}

/** The whole map is in view until the user zooms or pans, and again whenever its size changes. */
export function useView(frame: RefObject<HTMLElement | null>, map: Extent): Viewing {
  const room = useSize(frame);
  const [moved, setMoved] = useState<{ view: View; map: Extent }>();
  const holds = moved?.map.width === map.width && moved.map.height === map.height;
  const view = holds ? keptInSight(moved.view, map, room) : fitted(map, room);
  const moveTo = (next: View): void => setMoved({ view: next, map });
  const placeOf: Viewing['placeOf'] = ({ clientX, clientY }) => {
    const { left = 0, top = 0 } = frame.current?.getBoundingClientRect() ?? {};
    return { x: clientX - left, y: clientY - top };
  };

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    // A pinch arrives as a wheel with Control held, in much smaller steps.
    const pace = event.ctrlKey ? 0.01 : 0.003;
    moveTo(zoomed(view, 2 ** (-event.deltaY * pace), placeOf(event)));
  });
  useEffect(() => {
    const element = frame.current;
    // React's own wheel listener is passive, and could not stop a pinch from zooming the page.
    const listener = (event: WheelEvent): void => onWheel(event);
    element?.addEventListener('wheel', listener, { passive: false });
    return () => element?.removeEventListener('wheel', listener);
  }, [frame]);

  return {
    room,
    view,
    moveTo,
    zoom: (factor) => moveTo(zoomed(view, factor, { x: room.width / 2, y: room.height / 2 })),
    fit: () => setMoved(undefined),
    placeOf,
  };
}
