import { useReactFlow, useViewport } from '@xyflow/react';
import { type PointerEvent, type ReactNode, useMemo } from 'react';

import { boundsOf } from '#core/drawing/layout';
import type { Box } from '#core/drawing/metrics';

import type { Placement } from './flow';

const MARGIN = 40;

interface MinimapProps {
  readonly placement: Placement;
  /** Of the canvas. */
  readonly size: Box;
}

/** React Flow's own minimap would show only the cards near the view, which are all that it is given. */
export function Minimap({ placement: { layout, origin }, size }: MinimapProps): ReactNode {
  const flow = useReactFlow();
  const { x, y, zoom } = useViewport();
  const bounds = useMemo(() => boundsOf(layout), [layout]);
  const cards = useMemo(
    () =>
      layout.cards
        .map(({ card, ...at }) => `M${at.x} ${at.y}h${card.width}v${card.height}h${-card.width}z`)
        .join(''),
    [layout],
  );

  const centreOn = ({ currentTarget, clientX, clientY }: PointerEvent<SVGSVGElement>): void => {
    const toLayout = currentTarget.getScreenCTM()?.inverse();
    const point = new DOMPoint(clientX, clientY).matrixTransform(toLayout);
    void flow.setCenter(point.x + origin.x, point.y + origin.y, { zoom });
  };

  return (
    <svg
      className="minimap"
      aria-hidden
      viewBox={`${bounds.x - MARGIN} ${bounds.y - MARGIN} ${bounds.width + 2 * MARGIN} ${bounds.height + 2 * MARGIN}`}
      // Stretched, since a large tree is so long and thin that it would otherwise be a line.
      preserveAspectRatio="none"
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        centreOn(event);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) centreOn(event);
      }}
    >
      <path d={cards} />
      <rect
        x={-x / zoom - origin.x}
        y={-y / zoom - origin.y}
        width={size.width / zoom}
        height={size.height / zoom}
      />
    </svg>
  );
}
