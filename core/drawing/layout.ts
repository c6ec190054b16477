import type { TreeDocument } from '../language/checking/document';
import { notesOf, proseOf } from '../language/edits/notes';
import { outlineOf, type Site } from '../language/edits/outline';
import { type Card, type CardOptions, rootsOf } from './cards';
import { type Box, type MeasureText, NOTE_LINE, NOTE_PADDING, wrapNote } from './metrics';
import { reachOf, type Tidied, tidied, type TidyRules } from './tidy';

export type Direction = 'right' | 'down';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface PlacedCard extends Point {
  readonly card: Card;
  readonly parent: PlacedCard | undefined;
  readonly heading: string | undefined;
}

/** A comment that is about no node. */
export interface PlacedNote extends Point, Box {
  readonly lines: readonly string[];
}

export interface Layout {
  readonly direction: Direction;
  /** What its texts were measured with. */
  readonly textWidth: MeasureText;
  /** Parents before their children. */
  readonly cards: readonly PlacedCard[];
  readonly notes: readonly PlacedNote[];
  /** The card that shows a node: its own, or the one that it is a band of, folded or collapsed into. */
  cardShowing(site: Site | undefined): PlacedCard | undefined;
}

const SPACING = {
  right: { levels: 72, siblings: 10, cousins: 16, roots: 52 },
  down: { levels: 54, siblings: 16, cousins: 28, roots: 72 },
} as const;

export const HEADING_HEIGHT = 22;
const LOOSE_NOTE_WIDTH = 420;
const MOST_LOOSE_NOTES = 8;

/** A tidy forest: children in slot order, the trees of the team first and the `define`s after them. */
export function layOut(document: TreeDocument, direction: Direction, options: CardOptions): Layout {
  const spacing = SPACING[direction];
  const across = (card: Card): number => (direction === 'right' ? card.height : card.width);
  const along = (card: Card): number => (direction === 'right' ? card.width : card.height);
  const rules: TidyRules<Card> = {
    childrenOf: (card) => card.children,
    along: (card) => along(card) + spacing.levels,
    across,
    siblingGap: spacing.siblings,
    cousinGap: spacing.cousins,
  };

  const cards: PlacedCard[] = [];
  const bySite = new Map<Site, PlacedCard>();
  const place = (
    { box: card, start, children }: Tidied<Card>,
    middle: number,
    parent?: PlacedCard,
    heading?: string,
  ): void => {
    const side = middle - across(card) / 2;
    const [x, y] = direction === 'right' ? [start, side] : [side, start];
    const placed = { x, y, card, parent, heading };
    cards.push(placed);
    for (const { site } of [card, ...card.bands]) bySite.set(site, placed);
    for (const { tree, offset } of children) place(tree, middle + offset, placed);
  };
  let filled = 0;
  for (const { heading, card } of rootsOf(document, options)) {
    const tree = tidied(card, rules);
    const middle = filled + reachOf(tree.before);
    place(tree, middle, undefined, heading);
    filled = middle + reachOf(tree.after) + spacing.roots;
  }

  const cardShowing = (site: Site | undefined): PlacedCard | undefined =>
    site && (bySite.get(site) ?? cardShowing(site.parent));
  const { textWidth } = options;
  const notes = looseNotes(document, textWidth);
  return { direction, textWidth, cards, notes, cardShowing };
}

/** Stacked above the forest. A comment that heads a run of `define`s means nothing away from them. */
function looseNotes(document: TreeDocument, textWidth: MeasureText): PlacedNote[] {
  let y = -HEADING_HEIGHT;
  const { defines } = outlineOf(document);
  const [first, last] = [defines[0]?.outer.start ?? 0, defines.at(-1)?.outer.start ?? 0];
  return notesOf(document)
    .loose.filter(([comment]) => !comment || comment.start < first || comment.start > last)
    .slice(0, MOST_LOOSE_NOTES)
    .map((block) => wrapNote(proseOf(block), LOOSE_NOTE_WIDTH - 2 * NOTE_PADDING, 6, textWidth))
    .filter((lines) => lines.length > 0)
    .toReversed()
    .map((lines) => {
      const height = lines.length * NOTE_LINE + 14;
      y -= height + 8;
      return { x: 0, y, width: LOOSE_NOTE_WIDTH, height, lines };
    });
}

export function boundsOf({ cards, notes }: Layout): Point & Box {
  let [left, top, right, bottom] = [0, -HEADING_HEIGHT, 0, 0];
  for (const { x, y, width, height } of [
    ...cards.map((c) => ({ x: c.x, y: c.y, width: c.card.width, height: c.card.height })),
    ...notes,
  ]) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The line from a parent to a child, with a rounded elbow, and where its label stands. */
export function edgeShape(
  from: Point,
  to: Point,
  direction: Direction,
): { path: string; label: Point } {
  const right = direction === 'right';
  const at = (along: number, across: number): string =>
    right ? `${along} ${across}` : `${across} ${along}`;
  const [start, startAcross, end, endAcross] = right
    ? [from.x, from.y, to.x, to.y]
    : [from.y, from.x, to.y, to.x];
  const trunk = start + 18;
  const radius = Math.min(8, Math.abs(endAcross - startAcross) / 2);
  const turn = Math.sign(endAcross - startAcross) * radius;
  const path = [
    `M${at(start, startAcross)}L${at(trunk - radius, startAcross)}`,
    `Q${at(trunk, startAcross)} ${at(trunk, startAcross + turn)}L${at(trunk, endAcross - turn)}`,
    `Q${at(trunk, endAcross)} ${at(trunk + radius, endAcross)}L${at(end, endAcross)}`,
  ].join('');
  return { path, label: right ? { x: to.x - 6, y: to.y - 5 } : { x: to.x + 6, y: to.y - 8 } };
}

/** Where edges leave and enter a card, measured from its corner. */
export function portsOf({ width, height }: Box, direction: Direction): { out: Point; into: Point } {
  return direction === 'right'
    ? { out: { x: width, y: height / 2 }, into: { x: 0, y: height / 2 } }
    : { out: { x: width / 2, y: height }, into: { x: width / 2, y: 0 } };
}
