import { type Edge, type Node, type NodeHandle, Position, type Viewport } from '@xyflow/react';

import type { Card } from '#core/drawing/cards';
import { type EdgeShape, edgeShape, portsOf } from '#core/drawing/edges';
import type { Direction, Layout, PlacedCard, Point } from '#core/drawing/layout';
import type { Box } from '#core/drawing/metrics';

/*
 * React Flow draws only what is in view, but it works on every node that it is given, at each edit and
 * at each step of a pan. So it is given only those near the view.
 */

interface Region {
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
function cardsNear({ cards, direction }: Layout, region: Region): Set<PlacedCard> {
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
      siblings.length <= MOST_PASSING_EDGES ||
      card.id === siblings[0]?.id ||
      card.id === siblings.at(-1)?.id;
    if (mayPass || isLevelWithRegion(placed)) near.add(parent).add(placed);
  }
  return near;
}

/** An edge says nothing that its two cards do not. */
const UNANNOUNCED = { 'aria-hidden': true };
/** The card is the tree's item, and React Flow's element around it is nothing. */
const PLAIN_WRAPPER = { 'aria-roledescription': undefined };

export type CardNode = Node<{ card: Card; heading?: string; direction: Direction }, 'card'>;
export type NoteNode = Node<{ lines: readonly string[] }, 'note'>;
export type SlotEdge = Edge<{ child: Card; shape: EdgeShape }, 'slot'>;

export const SIDES = {
  right: { out: Position.Right, into: Position.Left },
  down: { out: Position.Bottom, into: Position.Top },
} as const;

/** React Flow skips what is out of view only if it is told each node's size and handles. */
function handlesOf(card: Card, direction: Direction): NodeHandle[] {
  const { out, into } = portsOf(card, direction);
  const size = { width: 0, height: 0 };
  return [
    { type: 'source', position: SIDES[direction].out, ...out, ...size },
    { type: 'target', position: SIDES[direction].into, ...into, ...size },
  ];
}

export function toFlow(
  { layout, origin }: Placement,
  region: Region,
): { nodes: (CardNode | NoteNode)[]; edges: SlotEdge[] } {
  const { direction } = layout;
  const moved = ({ x, y }: Point): Point => ({ x: x + origin.x, y: y + origin.y });
  const near = cardsNear(layout, region);
  const cards = [...near].map((placed): CardNode => {
    const { card, heading } = placed;
    const size = { width: card.width, height: card.height };
    return {
      id: card.id,
      type: 'card',
      domAttributes: PLAIN_WRAPPER,
      position: moved(placed),
      ...size,
      measured: size,
      handles: handlesOf(card, direction),
      data: { card, heading, direction },
    };
  });
  const notes = layout.notes.map((note, index): NoteNode => {
    const size = { width: note.width, height: note.height };
    const data = { lines: note.lines };
    return {
      id: `note ${index}`,
      type: 'note',
      domAttributes: PLAIN_WRAPPER,
      position: moved(note),
      ...size,
      measured: size,
      handles: [],
      data,
    };
  });
  const edges = [...near].flatMap((placed): SlotEdge[] => {
    const { card, parent } = placed;
    if (!parent || !near.has(parent)) return [];
    const shape = edgeShape(
      { ...parent, ...moved(parent) },
      { ...placed, ...moved(placed) },
      direction,
    );
    return [
      {
        id: card.id,
        type: 'slot',
        domAttributes: UNANNOUNCED,
        source: parent.card.id,
        target: card.id,
        data: { child: card, shape },
      },
    ];
  });
  return { nodes: [...cards, ...notes], edges };
}

/** A layout, and where its corner stands on the canvas. */
export interface Placement {
  readonly layout: Layout;
  readonly origin: Point;
}

/**
 * Places a new layout so that the card being worked on stays where it was on screen, or failing
 * that the nearest card above it that was there before.
 */
export function steadied(
  layout: Layout,
  anchor: PlacedCard | undefined,
  before: Placement | undefined,
): Placement {
  if (!before) return { layout, origin: { x: 0, y: 0 } };
  const earlier = new Map(before.layout.cards.map((placed) => [placed.card.id, placed]));
  for (let now = anchor ?? layout.cards[0]; now; now = now.parent) {
    const then = earlier.get(now.card.id);
    if (!then) continue;
    const from = portsOf(then.card, layout.direction).into;
    const to = portsOf(now.card, layout.direction).into;
    const x = before.origin.x + then.x + from.x - now.x - to.x;
    const y = before.origin.y + then.y + from.y - now.y - to.y;
    return { layout, origin: { x, y } };
  }
  return { layout, origin: before.origin };
}
