import { Check, Layers, LocateFixed, Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import {
  memo,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
  useCallback,
  useMemo,
  useRef,
  useState,
} from 'react';

import type { Point } from '#core/grid/drawing';

import { usePreferences } from '../../state/preferences';
import { Button } from '../../ui/Button';
import { token } from '../../ui/theme';
import { useSize } from '../../ui/useSize';
import { firstInPlay, type FrameView, type ReplayView } from '../world/view';
import {
  type Camera,
  cellsAt,
  cellUnder,
  MapCanvas,
  panned,
  project,
  WHOLE_MAP,
  zoomed,
} from '../world/Viewport';
import './replay.css';

const ZOOM_STEP = 1.5;
const FOLLOWING_ZOOM = 2.25;

interface MapViewProps {
  readonly replay: ReplayView;
  readonly frame: FrameView;
  /** The member of the team whose view is shown, and who is followed. */
  readonly agent?: number;
  /** A cell to point out. */
  readonly marked?: Point;
}

function pointerOn({ clientX, clientY, currentTarget }: MouseEvent): Point {
  const { left, top } = currentTarget.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

function pointOut(
  context: CanvasRenderingContext2D,
  scale: number,
  { x, y }: Point,
  replay: ReplayView,
): void {
  context.fillStyle = `${token('type-position')}30`;
  context.fillRect(x * scale, 0, scale, replay.height * scale);
  context.fillRect(0, y * scale, replay.width * scale, scale);
  context.strokeStyle = token('type-position');
  context.lineWidth = 2 * devicePixelRatio;
  context.strokeRect((x - 0.3) * scale, (y - 0.3) * scale, 1.6 * scale, 1.6 * scale);
}

/** A replay's map. It zooms by the wheel, pans by dragging, and can follow. */
export function MapView({ replay, frame, agent, marked }: MapViewProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);

  const room = useSize(element);

  const layers = useLayers(replay);
  const [free, setFree] = useState(WHOLE_MAP);
  const [following, setFollowing] = useState(false);
  const [pointer, setPointer] = useState<Point>();

  const leader = following ? frame.agents[agent ?? firstInPlay(frame.agents)] : undefined;
  const { x, y } = leader ?? {};
  const camera: Camera =
    x === undefined || y === undefined ? free : { ...free, centre: { x: x + 0.5, y: y + 0.5 } };
  const projection = project(camera, replay, room);
  const draw = useCallback(
    (context: CanvasRenderingContext2D, scale: number) => {
      frame.draw(context, scale, { layers, agent });
      if (marked) pointOut(context, scale, marked, replay);
    },
    [replay, frame, layers, agent, marked],
  );

  const zoomBy = (factor: number, pivot = { x: room.width / 2, y: room.height / 2 }): void =>
    setFree(zoomed(camera, factor, pivot, replay, room));
  const onPointerMove = (event: PointerEvent): void => {
    const now = pointerOn(event);
    setPointer(now);
    if (!pointer || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    setFree(panned(camera, { x: now.x - pointer.x, y: now.y - pointer.y }, replay, room));
    setFollowing(false);
  };
  const toggleFollowing = (): void => {
    setFree({ ...camera, zoom: following ? camera.zoom : Math.max(camera.zoom, FOLLOWING_ZOOM) });
    setFollowing(!following);
  };
  const under = cellUnder(projection, pointer, replay);
  const whole = camera.zoom === 1 ? 'The whole map is in view.' : undefined;

  return (
    <div
      ref={element}
      className="stage"
      data-zoom={camera.zoom}
      data-marked={marked && `${marked.x}, ${marked.y}`}
    >
      <MapCanvas
        aria-label="The map"
        room={room}
        projection={projection}
        draw={draw}
        style={{ cursor: whole ? undefined : 'grab' }}
        onWheel={(event) => zoomBy(2 ** (-event.deltaY / 300), pointerOn(event))}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={onPointerMove}
        onPointerLeave={() => setPointer(undefined)}
      />
      <div className="stage-tools" role="toolbar" aria-label="Map view">
        <Button
          look="icon"
          icon={ZoomIn}
          label="Zoom in on the map"
          onClick={() => zoomBy(ZOOM_STEP)}
        />
        <Button
          look="icon"
          icon={ZoomOut}
          label="Zoom out of the map"
          blocked={whole}
          onClick={() => zoomBy(1 / ZOOM_STEP)}
        />
        <Button
          look="icon"
          icon={Maximize}
          label="Show the whole map"
          blocked={whole}
          onClick={() => {
            setFree(WHOLE_MAP);
            setFollowing(false);
          }}
        />
        {frame.agents[0]?.x !== undefined && (
          <Button
            look="icon"
            icon={LocateFixed}
            label="Follow"
            aria-pressed={following}
            onClick={toggleFollowing}
          />
        )}
      </div>
      {pointer && under && (
        <p
          className="floating cell-facts figure"
          role="tooltip"
          data-side={pointer.y < room.height / 2 ? 'below' : 'above'}
        >
          {frame
            .describe(under, agent, { ...cellsAt(projection, pointer), pixel: 1 / projection.cell })
            .join('\n')}
        </p>
      )}
    </div>
  );
}

/** The ids of the layers that are shown. Every replay shares the choice. */
function useLayers({ layers }: ReplayView): ReadonlySet<string> {
  const chosen = usePreferences((preferences) => preferences.layers);
  return useMemo(
    () =>
      new Set(
        layers.filter(({ id, shownAtFirst }) => chosen[id] ?? shownAtFirst).map(({ id }) => id),
      ),
    [layers, chosen],
  );
}

/** A menu is costly to render, and a player is rendered for every turn. */
export const LayerMenu = memo(function LayerMenu({
  replay,
}: {
  readonly replay: ReplayView;
}): ReactNode {
  const shown = useLayers(replay);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button look="quiet" icon={Layers} label="Layers" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="floating menu" side="top" align="end" collisionPadding={8}>
          {replay.layers.map(({ id, label }) => (
            <DropdownMenu.CheckboxItem
              key={id}
              className="menu-item"
              checked={shown.has(id)}
              onCheckedChange={(checked) =>
                usePreferences.setState(({ layers }) => ({ layers: { ...layers, [id]: checked } }))
              }
              // It stays open, since layers are tried several at a time.
              onSelect={(event) => event.preventDefault()}
            >
              {shown.has(id) ? <Check /> : <span className="lucide" />}
              {label}
            </DropdownMenu.CheckboxItem>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
});

export function ReplayLegend({ replay }: { readonly replay: ReplayView }): ReactNode {
  const shown = useLayers(replay);
  const entries = useMemo(() => replay.legend(shown), [replay, shown]);
  return (
    entries && (
      <ul className="legend" aria-label="Legend">
        {entries}
      </ul>
    )
  );
}
