import { required } from '../errors';
import type { TreeDocument } from '../language/checking/document';
import { isBorrowed, lenderOf } from '../language/edits/borrowed';
import { type NoteIndex, notesOf, proseOf } from '../language/edits/notes';
import { hasMark, isList, outlineOf, type Site } from '../language/edits/outline';
import { sizeOf } from '../language/program/node';
import { capitalised } from '../wording';
import { definesInOrder } from './define-order';
import {
  marksWidth,
  type MeasureText,
  NOTE_LINE,
  NOTE_PADDING,
  pillBox,
  wordOf,
  wrapNote,
} from './metrics';

/** One box of the graph: a node, with the arguments that are folded into it. */
export interface Card {
  /** Its path from its root, which most edits leave alone. */
  readonly id: string;
  readonly site: Site;
  readonly pills: readonly Site[];
  readonly children: readonly Card[];
  /** How many nodes are collapsed into it. */
  readonly hidden: number;
  /** It, or a branch above it, is switched off. */
  readonly off: boolean;
  readonly note: string;
  readonly noteLines: readonly string[];
  readonly width: number;
  readonly height: number;
}

/** A tree of the team, or a `define`. */
export interface Root {
  readonly heading: string;
  readonly card: Card;
}

export interface CardOptions {
  readonly foldArguments: boolean;
  readonly collapsed: ReadonlySet<number>;
  /** What the world calls a member of the team. */
  readonly agentNoun: string;
  readonly textWidth: MeasureText;
}

/** Longer arguments read better as cards of their own. */
const FOLD_LIMITS = { nodes: 12, width: 400, height: 32 };
const WIDEST_NOTE = 250;
export const ADD_BUTTON_WIDTH = 22;
const HEADING_BUTTONS_WIDTH = 40;

export function rootsOf(document: TreeDocument, options: CardOptions): Root[] {
  const { trees, defines } = outlineOf(document);
  const places = new Map(defines.map((site, index) => [site, index]));
  const notes = notesOf(document);
  const noun = capitalised(options.agentNoun);
  return [
    ...trees.map((site) => ({
      heading: trees.length > 1 ? `${noun} ${site.index + 1}` : 'Tree',
      card: cardOf(site, `tree ${site.index}`, false, notes, options),
    })),
    ...definesInOrder(document).map((site) => {
      const { name, source } = required(site.within);
      const heading = `define ${name}`;
      const id = `define ${places.get(site) ?? name}`;
      const card = cardOf(site, id, false, notesOf(document, source), options);
      // A heading wider than its card would run into the branches.
      const width = Math.max(card.width, headingWidth(heading, site, options.textWidth));
      return { heading, card: { ...card, width } };
    }),
  ];
}

/** A root's heading in full, with the file that it is borrowed from. */
export function headingText(heading: string, site: Site): string {
  const lender = lenderOf(site);
  return lender ? `${heading} from ${lender}` : heading;
}

function headingWidth(heading: string, site: Site, textWidth: MeasureText): number {
  const buttons = isBorrowed(site) ? HEADING_BUTTONS_WIDTH : 0;
  return textWidth(headingText(heading, site), 'heading') + buttons;
}

/** Whether a card has a button that adds a child. */
export function takesMore(site: Site): boolean {
  return isList(site) && !isBorrowed(site);
}

function isSmall(sites: readonly Site[]): boolean {
  const pending = [...sites];
  for (const site of pending) {
    if (pending.length > FOLD_LIMITS.nodes || site.children.length > FOLD_LIMITS.nodes)
      return false;
    pending.push(...site.children);
  }
  return true;
}

function foldable(site: Site, textWidth: MeasureText): Site[] {
  const candidates = site.children.filter(({ slot }) => slot.type !== 'action');
  if (!isSmall(candidates)) return [];
  const boxes = candidates.map((pill) => pillBox(pill, textWidth));
  const width = boxes.reduce((sum, box) => sum + box.width, 0);
  const fitting =
    width <= FOLD_LIMITS.width && boxes.every((box) => box.height <= FOLD_LIMITS.height);
  return fitting ? candidates : [];
}

function commentsOn(site: Site, pills: readonly Site[], notes: NoteIndex): string {
  const { above, beside } = notes.of(site);
  const onDefine = !site.parent && site.within ? notes.aboveForm(site.within.span.start) : [];
  const onPills = pills.map((pill) => commentsOn(pill, pill.children, notes));
  return [proseOf([...onDefine, ...above, beside]), ...onPills].filter(Boolean).join(' ');
}

function cardOf(
  site: Site,
  id: string,
  beneathOff: boolean,
  notes: NoteIndex,
  options: CardOptions,
): Card {
  const { textWidth } = options;
  const off = beneathOff || hasMark(site, 'off');
  const pills = options.foldArguments ? foldable(site, textWidth) : [];
  const branches =
    pills.length > 0 ? site.children.filter((c) => !pills.includes(c)) : site.children;
  const collapsed = options.collapsed.has(site.key);

  let width = 43 + textWidth(wordOf(site), 'card') + marksWidth(site);
  let height = 32;
  for (const box of pills.map((pill) => pillBox(pill, textWidth))) {
    width += 6 + box.width;
    height = Math.max(height, box.height + 10);
  }
  if (takesMore(site)) width += ADD_BUTTON_WIDTH;

  const note = commentsOn(site, pills, notes);
  if (note) width = Math.max(width, Math.min(WIDEST_NOTE, textWidth(note, 'note') + 32));
  const noteLines = wrapNote(note, width - 2 * NOTE_PADDING, 3, textWidth);
  if (note) height += noteLines.length * NOTE_LINE + 9;

  const children = collapsed
    ? []
    : branches.map((c) => cardOf(c, `${id}.${c.index}`, off, notes, options));
  const hidden = collapsed ? branches.reduce((sum, { outer }) => sum + sizeOf(outer), 0) : 0;
  return { id, site, pills, children, hidden, off, note, noteLines, width, height };
}

/** What stands on the edge into a card. The children of a list are numbered, since order is meaning. */
export function slotLabel({ parent, slot, index }: Site): string {
  if (!isList(parent)) return slot.label;
  return slot.type === 'action' ? `${slot.label} ${index + 1}` : '';
}
