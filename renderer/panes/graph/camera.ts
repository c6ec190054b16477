import type { ReactFlowInstance, Viewport } from '@xyflow/react';

import { boundsOf, type PlacedCard } from '#core/drawing/layout';
import type { Box } from '#core/drawing/metrics';
import type { Site } from '#core/language/edits/outline';

import { activeDocument, refit } from '../../state/documents/store';
import { MARGIN, roomIn, TOOLS_HEIGHT, ZOOM } from '../../state/graph-view';
import type { Placement, Scene } from './flow';

/** The graph on screen, for the commands that work on it. */
export interface Camera {
  readonly placement: Placement;
  readonly sites: Scene['sites'];
  readonly size: Box;
  readonly flow: Pick<ReactFlowInstance, 'getViewport' | 'setViewport' | 'zoomIn' | 'zoomOut'>;
}

export const onScreen: { camera?: Camera } = {};

/**
 * Shows the whole graph, or if that would take a zoom below `least`, its first root. A lone hole
 * stands where a tree has room to grow from it.
 */
export function framing({ layout, origin }: Placement, size: Box, least: number): Viewport {
  const bounds = boundsOf(layout);
  const room = roomIn(size);
  const zoom = Math.max(least, Math.min(1, room.width / bounds.width, room.height / bounds.height));
  const root = layout.cards[0];
  const right = layout.direction === 'right';
  const place = (
    start: number,
    length: number,
    space: number,
    rootMiddle: number | undefined,
  ): number => {
    const spare = space - length * zoom;
    if (rootMiddle === undefined) return MARGIN - start * zoom;
    if (spare >= 0) return MARGIN + spare / 2 - start * zoom;
    return Math.min(MARGIN - start * zoom, MARGIN + space / 2 - rootMiddle * zoom);
  };
  const middle = root && { x: root.x + root.card.width / 2, y: root.y + root.card.height / 2 };
  return {
    zoom,
    x: place(bounds.x, bounds.width, room.width, right ? undefined : middle?.x) - origin.x * zoom,
    y: place(bounds.y, bounds.height, room.height, right ? middle?.y : undefined) - origin.y * zoom,
  };
}

/** Shows the whole graph. A top-down one is often wide and flat, and goes halfway down the pane. */
export function fitting(placement: Placement, size: Box): Viewport {
  const view = framing(placement, size, ZOOM.least);
  if (placement.layout.direction === 'right') return view;
  const spare = roomIn(size).height - boundsOf(placement.layout).height * view.zoom;
  return { ...view, y: view.y + Math.max(0, spare) / 2 };
}

/** Collapses and frames the graph as if it had just been opened. */
export function frameAfresh(): void {
  const document = activeDocument();
  if (document) refit(document);
  requestAnimationFrame(() => {
    const { camera } = onScreen;
    void camera?.flow.setViewport(framing(camera.placement, camera.size, ZOOM.readable));
  });
}

/** Pans just far enough to bring a card into view, and not at all if it is there already. */
export function reveal(
  { placement, size, flow }: Camera,
  { x, y, card }: PlacedCard,
  view = flow.getViewport(),
): void {
  const nudge = (start: number, length: number, space: number): number => {
    if (start >= 0 && start + length <= space) return 0;
    if (start + length < 0 || start > space) return Math.max(MARGIN, (space - length) / 2) - start;
    return Math.max(MARGIN - start, Math.min(0, space - MARGIN - start - length));
  };
  const dx = nudge(
    (x + placement.origin.x) * view.zoom + view.x,
    card.width * view.zoom,
    size.width,
  );
  const dy = nudge(
    (y + placement.origin.y) * view.zoom + view.y,
    card.height * view.zoom,
    size.height - TOOLS_HEIGHT,
  );
  if (dx !== 0 || dy !== 0 || view.zoom !== flow.getViewport().zoom)
    void flow.setViewport({ ...view, x: view.x + dx, y: view.y + dy });
}

/** How far a reading can hang over the edge of its card. */
const OVERHANG = { width: 48, height: 20 };
const LEAST_ZOOM_TOGETHER = 0.5;

/** Brings several nodes into view at once, zooming out a little if need be, or else all but the last. */
export function revealTogether(camera: Camera, sites: readonly (Site | undefined)[]): void {
  const { placement, size, flow } = camera;
  const cards = sites.flatMap((site) => placement.layout.cardShowing(site) ?? []);
  const [first] = cards;
  if (!first) return;
  const [x, y] = [
    Math.min(...cards.map((each) => each.x)),
    Math.min(...cards.map((each) => each.y)),
  ];
  const width = Math.max(...cards.map((each) => each.x + each.card.width)) - x + OVERHANG.width;
  const height = Math.max(...cards.map((each) => each.y + each.card.height)) - y + OVERHANG.height;
  const view = flow.getViewport();
  const zoom = Math.min(
    view.zoom,
    (size.width - 2 * MARGIN) / width,
    (size.height - MARGIN - TOOLS_HEIGHT) / height,
  );
  if (zoom >= Math.min(view.zoom, LEAST_ZOOM_TOGETHER))
    reveal(camera, { ...first, x, y, card: { ...first.card, width, height } }, { ...view, zoom });
  else revealTogether(camera, sites.slice(0, -1));
}
