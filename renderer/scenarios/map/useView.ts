import { type RefObject, useEffect, useEffectEvent, useState } from 'react';

import type { Extent, Point } from '#core/grid/drawing';

import { useSize } from '../../ui/useSize';
import { fitted, keptInSight, type View, zoomed } from './view';

export interface Viewing {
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
