import type { TreeDocument } from '../language/checking/document';
import { caseBefore, followsCase, isListedCase, isThen } from '../language/edits/cases';
import { notesOf, proseOf } from '../language/edits/notes';
import { outlineOf, type Site } from '../language/edits/outline';
import { type Card, type CardOptions, rootsOf } from './cards';
import {
  type Box,
  COUNT_WIDTH,
  type MeasureText,
  NOTE_LINE,
  NOTE_PADDING,
  wrapNote,
} from './metrics';
import { reachOf, type Tidied, tidied } from './tidy';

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
  readonly document: TreeDocument;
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

/** What takes room in a layout: a card, a list of cases or of indented children, or an indent in such a list. */
interface Block {
  readonly card?: Card;
  readonly isList?: boolean;
  readonly along: number;
  readonly across: number;
  readonly children: readonly Block[];
}

/** From the corner of a list of cases, to a branch that stands beneath its case, and to one after the word "else". */
const INDENT = { beneath: 56, afterElse: 76 } as const;
const ELSE_ROW = 20;
/** A card with more children stands by the first. Amid them, it would be a screen or more from where they begin. */
const MOST_CENTRED = 24;

/**
 * Whether a card stands beneath its case, as in a text. Side by side, each level of an evolved tree would take
 * the width of a condition.
 */
export function standsBeneath(card: Card, direction: Direction): boolean {
  return direction === 'right' && card.hasBranches && isThen(card.site);
}

/** Whether a card's children are shown beneath it, and not beside it. */
export function standsAboveChildren(card: Card, direction: Direction): boolean {
  return direction === 'right' && card.indents && card.children.length > 0;
}

function blockOf(card: Card, direction: Direction): Block {
  const right = direction === 'right';
  const { levels } = SPACING[direction];
  const alongOf = (each: Card): number => (right ? each.width : each.height);
  const block = (each: Card, along: number, children: readonly Card[]): Block => ({
    card: each,
    // The count of what is collapsed needs room too, or a neighbour's edges would run through it.
    along: along + levels + (right && each.hidden.length > 0 ? COUNT_WIDTH : 0),
    across: right ? each.height : each.width,
    children: children.map((child) => blockOf(child, direction)),
  });
  const indent = (along: number, across: number, child: Card): Block => ({
    along,
    across,
    children: [blockOf(child, direction)],
  });
  if (standsAboveChildren(card, direction)) {
    const rows = card.children.map((child) => indent(levels, 0, child));
    return { isList: true, along: 0, across: 0, children: [block(card, card.width, []), ...rows] };
  }
  if (!isListedCase(card.site)) return block(card, alongOf(card), card.children);

  const beside = ({ children }: Card): Card[] =>
    children.filter((child) => !followsCase(child.site) && !standsBeneath(child, direction));
  const after = ({ children }: Card): Card | undefined =>
    children.find(({ site }) => followsCase(site));
  const cases = [card];
  let rest = after(card);
  for (; rest && caseBefore(rest.site); rest = after(rest)) cases.push(rest);
  // The cases are of one length, so that the actions beside them line up.
  const column = Math.max(0, ...cases.filter((each) => beside(each).length > 0).map(alongOf));
  const rows = cases.flatMap((each) => {
    const along = Math.max(column, alongOf(each));
    const beneath = each.children.filter((child) => standsBeneath(child, direction));
    return [
      block(right ? { ...each, width: along } : each, along, beside(each)),
      ...beneath.map((child) => indent(INDENT.beneath, 0, child)),
    ];
  });
  const isInColumn = !right || (column > 0 && !rest?.hasBranches);
  if (rest) rows.push(indent(isInColumn ? column + levels : INDENT.afterElse, ELSE_ROW, rest));
  return { isList: true, along: 0, across: 0, children: rows };
}

function tidiedTree(card: Card, direction: Direction): Tidied<Block> {
  return tidied(blockOf(card, direction), {
    childrenOf: (block) => block.children,
    along: (block) => block.along,
    across: (block) => block.across,
    leads: (block) => block.isList === true || block.children.length > MOST_CENTRED,
    siblingGap: SPACING[direction].siblings,
    cousinGap: SPACING[direction].cousins,
  });
}

/** The room that a card takes, with all that hangs from it. */
export function sizeOfTree(card: Card, direction: Direction): Box {
  const { before, after } = tidiedTree(card, direction);
  const along = (before.at(-1)?.end ?? 0) - SPACING[direction].levels;
  const across = reachOf(before) + reachOf(after);
  return direction === 'right'
    ? { width: along, height: across }
    : { width: across, height: along };
}

/** A tidy forest: children in slot order, the trees of the team first and the `define`s after them. */
export function layOut(document: TreeDocument, direction: Direction, options: CardOptions): Layout {
  const cards: PlacedCard[] = [];
  const bySite = new Map<Site, PlacedCard>();
  /** Gives the card of the block, if it has one. */
  const place = (
    { box: { card, across, isList }, start, children }: Tidied<Block>,
    middle: number,
    parent: PlacedCard | undefined,
    heading?: string,
  ): PlacedCard | undefined => {
    const side = middle - across / 2;
    const [x, y] = direction === 'right' ? [start, side] : [side, start];
    const placed = card && { x, y, card, parent, heading: parent ? undefined : heading };
    if (placed) {
      cards.push(placed);
      bySite.set(card.site, placed);
      for (const { site } of card.bands) bySite.set(site, placed);
    }
    let above = placed ?? parent;
    for (const { tree, offset } of children) {
      const child = place(tree, middle + offset, above, heading);
      // Each case hangs from the one before it.
      if (isList) above = child ?? above;
    }
    return placed;
  };
  let filled = 0;
  for (const { heading, card } of rootsOf(document, options)) {
    const tree = tidiedTree(card, direction);
    const middle = filled + reachOf(tree.before);
    place(tree, middle, undefined, heading);
    filled = middle + reachOf(tree.after) + SPACING[direction].roots;
  }

  const cardShowing = (site: Site | undefined): PlacedCard | undefined =>
    site && (bySite.get(site) ?? cardShowing(site.parent));
  const { textWidth } = options;
  const notes = looseNotes(document, textWidth);
  return { document, direction, textWidth, cards, notes, cardShowing };
}

/** Stacked above the forest. A comment that heads a run of `define`s means nothing away from them. */
function looseNotes(document: TreeDocument, textWidth: MeasureText): PlacedNote[] {
  let y = -HEADING_HEIGHT;
  const { defines } = outlineOf(document);
  const [first, last] = [defines[0]?.outer.start ?? -1, defines.at(-1)?.outer.start ?? -1];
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
    ...cards.map(({ card, ...corner }) => ({
      ...corner,
      width: card.width + (card.hidden.length > 0 ? COUNT_WIDTH : 0),
      height: card.height,
    })),
    ...notes,
  ]) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}
