import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';

import { extentOf, type Point } from '#core/grid/drawing';

import { IconButton } from '../../../ui/Button';
import { useTheme } from '../../../ui/theme';
import { useEditing, withMap } from '../editing';
import { drawMap } from './draw';
import { paintInHand, usePen, useTools } from './tools';
import { cellUnder, nearestCell, showing, useView } from './view';

const ZOOM_STEP = 1.5;
const LONG_STEP = 10;
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const HINTS = {
  mouse: 'Right-drag erases · middle-drag pans · the wheel zooms',
  keys: 'Arrows move · Space paints · Enter starts and ends a stroke',
};

export function MapCanvas(): ReactNode {
  const { adapter, draft, rows, validation } = withMap(useEditing());
  const { tool, paint } = useTools();
  const theme = useTheme();
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  /** While the view is dragged, how far the pointer is from the map's corner. */
  const grip = useRef<Point>(undefined);
  const [pointed, setPointed] = useState<{ cell: Point; by: keyof typeof HINTS }>();
  const map = extentOf(rows);
  const { room, view, moveTo, zoom, fit, placeOf } = useView(frame, map);
  const pen = usePen(rows);
  const paints = useMemo(() => adapter.paints(draft), [adapter, draft]);
  const { floor } = adapter.symbols(draft);
  const symbol = tool.erases ? floor : (paintInHand(paints, paint)?.symbol ?? floor);
  const cursor = pointed && nearestCell(pointed.cell, map);
  // Keys can come before the pane has been measured, and the map will then be shown whole.
  const corner = room.width > 0 ? cellUnder(view, { x: 0, y: 0 }) : { x: 0, y: 0 };

  const { scale, left, top } = view;
  const { preview } = pen;
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    const picture = { rows: preview, floor, paints, doubtful: validation.doubtful };
    if (context) drawMap(context, picture, { scale, left, top });
  }, [preview, floor, paints, validation, scale, left, top, room, theme]);

  const isOnMap = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x < map.width && y < map.height;

  const onPointerDown = (event: PointerEvent): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    const place = placeOf(event);
    const cell = cellUnder(view, place);
    if (event.button === MIDDLE_BUTTON || !tool.cells || !isOnMap(cell)) {
      grip.current = { x: place.x - left, y: place.y - top };
    } else pen.press(cell, tool, event.button === RIGHT_BUTTON ? floor : symbol);
  };

  const onPointerMove = (event: PointerEvent): void => {
    const place = placeOf(event);
    if (grip.current) {
      moveTo({ scale, left: place.x - grip.current.x, top: place.y - grip.current.y });
      return;
    }
    const cell = cellUnder(view, place);
    if (event.buttons !== 0) pen.move(nearestCell(cell, map));
    setPointed(isOnMap(cell) || pen.stroke ? { cell, by: 'mouse' } : undefined);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const here = cursor ?? nearestCell(corner, map);
    const point = (cell: Point): void => {
      setPointed({ cell, by: 'keys' });
      const next = showing(view, cell, room);
      if (room.width > 0 && (next.left !== left || next.top !== top)) moveTo(next);
      pen.move(cell);
    };
    const arrow = ARROWS[event.key];
    if (arrow) {
      const step = event.shiftKey ? LONG_STEP : 1;
      point(nearestCell({ x: here.x + arrow.x * step, y: here.y + arrow.y * step }, map));
    } else if (event.key === ' ' || event.key === 'Enter') {
      point(here);
      if (!pen.stroke) pen.press(here, tool, symbol);
      if (pen.stroke || event.key === ' ') pen.lift();
    } else if (event.key === 'Escape') pen.cancel();
    else if (event.key === '+' || event.key === '=') zoom(ZOOM_STEP);
    else if (event.key === '-') zoom(1 / ZOOM_STEP);
    else if (event.key === '0') fit();
    else return;
    event.preventDefault();
  };

  const under = cursor && preview[cursor.y]?.[cursor.x];
  const what = under === floor ? 'floor' : paints.find((each) => each.symbol === under)?.name;
  const span = (axis: 'x' | 'y'): number =>
    pen.stroke ? Math.abs(pen.stroke.last[axis] - pen.stroke.first[axis]) + 1 : 0;

  return (
    <>
      <div ref={frame} className="grow map-frame" data-pans={!tool.cells}>
        <canvas
          ref={canvas}
          role="application"
          aria-label="Map"
          aria-description={HINTS.keys}
          tabIndex={0}
          width={Math.round(room.width * devicePixelRatio)}
          height={Math.round(room.height * devicePixelRatio)}
          onPointerDown={onPointerDown}
          onPointerMove={onPointerMove}
          onPointerUp={() => pen.lift()}
          onPointerCancel={() => pen.cancel()}
          onLostPointerCapture={() => (grip.current = undefined)}
          onPointerLeave={() => pointed?.by === 'mouse' && setPointed(undefined)}
          onContextMenu={(event) => event.preventDefault()}
          onKeyDown={onKeyDown}
          onFocus={({ target }) => {
            if (!cursor && target.matches(':focus-visible'))
              setPointed({ cell: corner, by: 'keys' });
          }}
          onBlur={() => pen.lift()}
        />
        {cursor && (
          <div
            className="map-cursor"
            style={{
              left: left + cursor.x * scale,
              top: top + cursor.y * scale,
              width: scale,
              height: scale,
            }}
          />
        )}
      </div>
      <div className="row map-foot">
        <output
          className="figure"
          aria-label="Cell"
          aria-live={pointed?.by === 'keys' ? 'polite' : 'off'}
        >
          {cursor && `x ${cursor.x}, y ${cursor.y} · ${what ?? 'unknown'}`}
          {pen.stroke && ` · ${span('x')} × ${span('y')}`}
        </output>
        <span className="grow faint ellipsis">{HINTS[pointed?.by ?? 'mouse']}</span>
        <div className="toolbar">
          <IconButton
            icon={ZoomOut}
            label="Zoom out"
            keys="-"
            onClick={() => zoom(1 / ZOOM_STEP)}
          />
          <IconButton icon={ZoomIn} label="Zoom in" keys="+" onClick={() => zoom(ZOOM_STEP)} />
          <IconButton icon={Maximize} label="Fit the map" keys="0" onClick={fit} />
        </div>
      </div>
    </>
  );
}
