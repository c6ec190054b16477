import {
  type ComponentProps,
  type MouseEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
} from 'react';

import type { Point } from '#core/grid/drawing';

import { useTheme } from '../../ui/theme';
import { usePixelRatio } from '../../ui/usePixelRatio';
import { type Size, useSize } from '../../ui/useSize';
import './viewport.css';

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
interface Projection extends Point {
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
function centredOn(centre: Point, cell: number, view: Size): Projection {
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

/** The cell at a point in the view, if the map has one there. */
export function cellUnder(
  projection: Projection,
  point: Point | undefined,
  map: Size,
): Point | undefined {
  const at = point && cellsAt(projection, point);
  const isOnMap = at && at.x >= 0 && at.y >= 0 && at.x < map.width && at.y < map.height;
  return isOnMap ? { x: Math.floor(at.x), y: Math.floor(at.y) } : undefined;
}

interface MapCanvasProps extends ComponentProps<'canvas'> {
  readonly room: Size;
  readonly projection: Projection;
  /** Draws with the map's corner at the origin, and `scale` device pixels to a cell. */
  readonly draw: (context: CanvasRenderingContext2D, scale: number) => void;
}

/** A map at the screen's own resolution, which is drawn again when the theme changes. */
export function MapCanvas({ room, projection, draw, style, ...rest }: MapCanvasProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useTheme();
  const ratio = usePixelRatio();
  const { x, y, cell } = projection;
  const width = Math.round(room.width * ratio);
  const height = Math.round(room.height * ratio);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || !(cell > 0)) return;
    context.reset();
    context.translate(Math.round(x * ratio), Math.round(y * ratio));
    draw(context, cell * ratio);
  }, [draw, x, y, cell, width, height, theme, ratio]);
  const size = { width: width / ratio, height: height / ratio };
  return (
    <canvas
      ref={canvas}
      role="img"
      width={width}
      height={height}
      style={{ ...size, ...style }}
      {...rest}
    />
  );
}

interface ViewportProps {
  readonly label: string;
  /** In cells. */
  readonly map: Size;
  /** What to keep in the middle while the map does not fit. */
  readonly following: Point;
  /** The side of a cell in CSS pixels, unless the whole map fits with larger ones. */
  readonly leastCell: (room: Size) => number;
  /** Follows at that size always, however much of the map would fit. */
  readonly isCentred?: boolean;
  readonly draw: MapCanvasProps['draw'];
  /** Told of the cell under the pointer whenever it or the map moves, and of none off the map. */
  readonly onPoint?: (cell: Point | undefined) => void;
  readonly onPress?: (button: number, cell: Point) => void;
  readonly children?: ReactNode;
}

/** A map that keeps to one player, with no zooming or panning, so that the mouse is free to play. */
export function Viewport(props: ViewportProps): ReactNode {
  const { label, map, following, leastCell, isCentred, draw, onPoint, onPress, children } = props;
  const frame = useRef<HTMLDivElement>(null);
  const pointer = useRef<Point>(undefined);
  const room = useSize(frame);
  const fitting = Math.min(room.width / map.width, room.height / map.height);
  const centre = { x: following.x + 0.5, y: following.y + 0.5 };
  const projection = isCentred
    ? centredOn(centre, leastCell(room), room)
    : project({ zoom: Math.max(1, leastCell(room) / fitting), centre }, map, room);
  const { x, y, cell } = projection;
  const pointedCell = (): Point | undefined => cellUnder(projection, pointer.current, map);
  const track = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent): Point | undefined => {
    pointer.current = { x: offsetX, y: offsetY };
    const pointed = pointedCell();
    onPoint?.(pointed);
    return pointed;
  };

  // oxlint-disable-next-line exhaustive-deps -- only a map that moves under the pointer is news
  useLayoutEffect(() => pointer.current && onPoint?.(pointedCell()), [x, y, cell]);

  return (
    <div ref={frame} className="viewport">
      <MapCanvas
        aria-label={label}
        room={room}
        projection={projection}
        draw={draw}
        onMouseMove={track}
        onMouseLeave={() => {
          pointer.current = undefined;
          onPoint?.(undefined);
        }}
        onMouseDown={(event) => {
          const pointed = track(event);
          if (pointed) onPress?.(event.button, pointed);
        }}
        onContextMenu={(event) => event.preventDefault()}
      />
      {children}
    </div>
  );
}
