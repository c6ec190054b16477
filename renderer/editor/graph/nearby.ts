import type { Viewport } from '@xyflow/react';

import type { Layout, PlacedCard, Point } from '#core/drawing/layout';
import type { Box } from '#core/drawing/metrics';

/*
 * React Flow draws only what is in view, but it works on every node that it is given, at each edit and
 * at each step of a pan. So it is given only those near the view.
 */

export interface Region {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** A region grows by whole tiles, so that most steps of a pan leave it as it is. */
const TILE = 400;
/** In a longer list, the edges that only pass through are left to those of its first and last child. */
const MOST_PASSING_EDGES = 100;

/** The part of a layout that is in view, and at least a tile around it. */
export function regionAround({ x, y, zoom }: Viewport, size: Box, origin: Point): Region {
  const tiles = (pixels: number, corner: number): number => (pixels / zoom - corner) / TILE;
  return {
    left: TILE * Math.floor(tiles(-x, origin.x) - 1),
    top: TILE * Math.floor(tiles(-y, origin.y) - 1),
    right: TILE * Math.ceil(tiles(size.width - x, origin.x) + 1),
    bottom: TILE * Math.ceil(tiles(size.height - y, origin.y) + 1),
  };
}

/** The cards in a region, and those at either end of an edge that crosses it. Parents come first. */
export function cardsNear({ cards, direction }: Layout, region: Region): Set<PlacedCard> {
  const spansX = (a: PlacedCard, b = a): boolean =>
    Math.min(a.x, b.x) <= region.right &&
    Math.max(a.x + a.card.width, b.x + b.card.width) >= region.left;
  const spansY = (a: PlacedCard, b = a): boolean =>
    Math.min(a.y, b.y) <= region.bottom &&
    Math.max(a.y + a.card.height, b.y + b.card.height) >= region.top;
  const isLevelWithRegion = direction === 'right' ? spansY : spansX;

  const near = new Set<PlacedCard>();
  for (const placed of cards) {
    const { card, parent = placed } = placed;
    if (!spansX(placed, parent) || !spansY(placed, parent)) continue;
    const siblings = parent.card.children;
    const mayPass =
      siblings.length <= MOST_PASSING_EDGES || card === siblings[0] || card === siblings.at(-1);
    if (mayPass || isLevelWithRegion(placed)) near.add(parent).add(placed);
  }
  return near;
}
