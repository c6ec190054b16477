import { replaceEqualDeep } from '@tanstack/react-query';
import type { Node, Viewport } from '@xyflow/react';

import { type EdgeShape, edgeShape, portsOf } from '#core/drawing/edges';
import type { Layout, PlacedCard, Point } from '#core/drawing/layout';
import type { Box } from '#core/drawing/metrics';
import type { TreeDocument } from '#core/language/checking/document';
import { followsCase, isListedCase } from '#core/language/edits/cases';
import { follower } from '#core/language/edits/node-tracking';
import type { Site } from '#core/language/edits/outline';

import { type CardLook, drawnAs } from './looks';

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

/** The card is the tree's item, and React Flow's element around it is nothing. */
const PLAIN_WRAPPER = { 'aria-roledescription': undefined };

export type CardNode = Node<{ look: CardLook }, 'card'>;
export type NoteNode = Node<{ lines: readonly string[] }, 'note'>;

export interface EdgeLook {
  /** That of the card that it leads to, and of that card's top row. */
  readonly id: string;
  readonly topId: string;
  readonly off: boolean;
  /** That card's corner. The shape is measured from it, so an edge that only moves need not be laid out again. */
  readonly corner: Point;
  readonly shape: EdgeShape;
}

/** All that is drawn of a layout. */
export interface Scene {
  readonly document: TreeDocument;
  readonly nodes: (CardNode | NoteNode)[];
  readonly edges: readonly EdgeLook[];
  /** By the `data-site` of their elements. */
  readonly sites: ReadonlyMap<string, Site>;
  /** The branches that are collapsed into each card that has any, by its id. */
  readonly hidden: ReadonlyMap<string, readonly Site[]>;
}

/** The items, each replaced by the earlier one of its id as far as the two are equal. */
function sharedWith<Item extends { id: string }>(
  earlier: readonly Item[] = [],
  items: readonly Item[],
): Item[] {
  const byId = new Map(earlier.map((item) => [item.id, item]));
  return items.map((item) => replaceEqualDeep(byId.get(item.id), item));
}

let cardsNamed = 0;

/**
 * Gives a card the id that its node had in the scene before, wherever an edit has put it. By its place
 * in the tree, each sibling after a new or a deleted node would be drawn afresh, with all beneath it.
 */
function cardNamer(document: TreeDocument, before: Scene | undefined): (site: Site) => string {
  const ids = new Map<number | undefined, string>();
  if (before) {
    const follow = before.document === document ? undefined : follower(before.document, document);
    for (const { id } of before.nodes) {
      const key = before.sites.get(id)?.key;
      if (key !== undefined) ids.set(follow ? follow(key) : key, id);
    }
  }
  return ({ key }) => ids.get(key) ?? `card ${++cardsNamed}`;
}

/** Whatever is as it was in the scene before keeps its identity, and so is not rendered again. */
export function sceneOf({ layout, origin }: Placement, region: Region, before?: Scene): Scene {
  const { direction, document } = layout;
  const idFor = cardNamer(document, before);
  const moved = ({ x, y }: Point): Point => ({ x: x + origin.x, y: y + origin.y });
  // React Flow skips what is out of view only if it is told each node's size and handles.
  const framed = (corner: Point, { width, height }: Box): Omit<Node, 'id' | 'data' | 'type'> => ({
    domAttributes: PLAIN_WRAPPER,
    position: moved(corner),
    width,
    height,
    measured: { width, height },
    handles: [],
  });

  const near = cardsNear(layout, region);
  const nodes: Scene['nodes'] = [];
  const edges: EdgeLook[] = [];
  const sites = new Map<string, Site>();
  const hidden = new Map<string, readonly Site[]>();
  for (const placed of near) {
    const { card, parent } = placed;
    const { look, sites: own } = drawnAs(placed, direction, idFor);
    const { id } = look.own.site;
    for (const [part, site] of own) sites.set(part, site);
    if (card.hidden.length > 0) hidden.set(id, card.hidden);
    nodes.push({ id, type: 'card', data: { look }, ...framed(placed, card) });
    if (!parent || !near.has(parent)) continue;
    const from = { ...parent, x: parent.x - placed.x, y: parent.y - placed.y };
    const shape = edgeShape(from, { ...placed, x: 0, y: 0 }, direction);
    const { site, off } = look.bands[0] ?? look.own;
    edges.push({ id, topId: site.id, off, corner: moved(placed), shape });
  }
  for (const [index, note] of layout.notes.entries())
    nodes.push({
      id: `note ${index}`,
      type: 'note',
      data: { lines: note.lines },
      ...framed(note, note),
    });
  return {
    document,
    nodes: sharedWith(before?.nodes, nodes),
    edges: sharedWith(before?.edges, edges),
    sites,
    hidden,
  };
}

/** A layout, and where its corner stands on the canvas. */
export interface Placement {
  readonly layout: Layout;
  readonly origin: Point;
}

/** A list's last else stands among the actions. To hold it where a case was would push all the cases aside. */
function changesColumn(then: Site, now: Site): boolean {
  return followsCase(then) && isListedCase(then) !== isListedCase(now);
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
    if (!then || changesColumn(then.card.site, now.card.site)) continue;
    const from = portsOf(then.card, layout.direction).into;
    const to = portsOf(now.card, layout.direction).into;
    const x = before.origin.x + then.x + from.x - now.x - to.x;
    const y = before.origin.y + then.y + from.y - now.y - to.y;
    return { layout, origin: { x, y } };
  }
  return { layout, origin: before.origin };
}
