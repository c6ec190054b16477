import { countUpTo, getOrInsert } from '../collections';
import type { TreeDocument } from '../language/checking/document';
import { isBorrowed, lenderOf } from '../language/edits/borrowed';
import { caseBefore, isListedCase } from '../language/edits/cases';
import { isCase } from '../language/edits/choices';
import { takeName } from '../language/edits/node-names';
import { type NoteIndex, notesOf, proseOf } from '../language/edits/notes';
import { hasMark, hasRoom, isInList, outlineOf, type Site } from '../language/edits/outline';
import { decoratedBy, stackTop } from '../language/edits/stacks';
import { sizeOf } from '../language/program/node';
import { taskNameOf } from '../language/vocabulary/tasks';
import { isBehaviourType } from '../language/vocabulary/vocabulary';
import { xmlNameOf, xmlNoteOf } from '../language/xml/captions';
import { nodesIn } from '../language/xml/models';
import { type Origin, originOf } from '../language/xml/origins';
import { capitalised, shortened } from '../wording';
import { isLarge } from './counting';
import {
  marksWidth,
  type MeasureText,
  NAME_HEIGHT,
  NOTE_LINE,
  NOTE_PADDING,
  pillBox,
  PORT_LIST,
  wordOf,
  wrapNote,
} from './metrics';
import { drawnRoots, subtreeAt, treeIdOf, usesOpened } from './subtrees';

/** One line of a card: a node, with the arguments that are folded into it. */
export interface Row {
  readonly site: Site;
  readonly word: string;
  readonly pills: readonly Site[];
  /** Its pills stand one below another, under its word. */
  readonly isListed: boolean;
  readonly rowHeight: number;
  /** It, or a branch above it, is switched off. */
  readonly off: boolean;
}

/** One box of the graph: a node, under a band for each decorator that wraps it. */
export interface Card extends Row {
  /** Its path from its root, which most edits leave alone. */
  readonly id: string;
  /** Outermost first. */
  readonly bands: readonly Row[];
  readonly children: readonly Card[];
  /** Whether it has children when it is not collapsed. */
  readonly hasBranches: boolean;
  /** From left to right, its children stand beneath it, since beside it they would be out of sight. */
  readonly indents: boolean;
  /** The branches that are collapsed into it. */
  readonly hidden: readonly Site[];
  /** What the designer calls it, if anything. */
  readonly name: string;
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
  readonly collapsed: { has(key: number): boolean };
  /** The keys of the uses at which subtrees are open in place. */
  readonly inPlace?: ReadonlySet<number>;
  /** The ID of the one tree to draw, if not all of them. */
  readonly tree?: string;
  /** What the world calls a member of the team. */
  readonly agentNoun: string;
  readonly textWidth: MeasureText;
}

/** Longer arguments read better as cards of their own. */
const FOLD_LIMITS = { nodes: 12, height: 32 };
/** Ports that would take more room side by side are listed. */
const WIDEST_PORTS = 300;
/** In a large tree, a task that is wider has its children beneath it. */
const WIDEST_BESIDE = 200;
const MOST_LISTED = 32;
const WIDEST_NOTE = 250;
export const ADD_BUTTON_WIDTH = 22;
const HEADING_BUTTON_WIDTH = 22;

/** What each card is made with. */
interface Drawing extends Pick<CardOptions, 'foldArguments' | 'collapsed' | 'textWidth'> {
  readonly document: TreeDocument;
  readonly faceOf: typeof faceOf;
  /** The subtrees that are open in place, each with its use. */
  readonly opened: ReadonlyMap<Site, Site>;
  readonly isInLargeTree: boolean;
}

export function rootsOf(document: TreeDocument, options: CardOptions): Root[] {
  const { trees, defines } = outlineOf(document);
  const places = new Map(defines.map((site, index) => [site, index]));
  const opened = usesOpened(document, options.inPlace ?? new Set());
  const drawing = { ...options, document, opened, faceOf };
  return drawnRoots(document, opened, options.tree).map((site) => {
    const heading = treeIdOf(document, site) ?? headingOf(site, trees.length, options);
    const id = site.within
      ? `define ${places.get(site) ?? site.within.name}`
      : `tree ${site.index}`;
    const card = cardOf(site, id, false, { ...drawing, isInLargeTree: isLarge(site) });
    // A heading wider than its card would run into the branches.
    const least = site.within || document.xml ? headingWidth(heading, site, options.textWidth) : 0;
    return { heading, card: { ...card, width: Math.max(card.width, least) } };
  });
}

/** Gives the cards of a subtree as often as what is collapsed changes, and measures each only once. */
export function cardMaker(
  document: TreeDocument,
  options: Pick<CardOptions, 'foldArguments' | 'collapsed' | 'textWidth'>,
): (top: Site) => Card {
  const faces = new Map<Site, Face>();
  const drawing: Omit<Drawing, 'isInLargeTree'> = {
    ...options,
    document,
    opened: new Map(),
    faceOf: (top, ...rest) => getOrInsert(faces, top, () => faceOf(top, ...rest)),
  };
  const drawings = new Map<Site, Drawing>();
  const drawingOf = (site: Site): Drawing =>
    getOrInsert(drawings, site, ({ parent }) =>
      parent ? drawingOf(parent) : { ...drawing, isInLargeTree: isLarge(site) },
    );
  return (top) => cardOf(stackTop(top), '', false, drawingOf(top));
}

function headingOf({ within, index }: Site, teamSize: number, { agentNoun }: CardOptions): string {
  if (!within) return teamSize > 1 ? `${capitalised(agentNoun)} ${index + 1}` : 'Tree';
  const slots = within.kind === 'define' ? within.slots : undefined;
  const given = slots?.map(({ label, type }) => `${label}: ${type}`).join(', ');
  return given ? `define ${within.name} (${given})` : `define ${within.name}`;
}

/** A root's heading in full, with the file that it is borrowed from. */
export function headingText(heading: string, site: Site): string {
  const lender = lenderOf(site);
  return lender ? `${heading} from ${lender}` : heading;
}

function headingWidth(heading: string, site: Site, textWidth: MeasureText): number {
  const buttons = HEADING_BUTTON_WIDTH * (isBorrowed(site) ? 2 : 1);
  return textWidth(headingText(heading, site), 'heading') + buttons;
}

/** Whether a card has a button that adds a child. */
export function takesMore(site: Site): boolean {
  return hasRoom(site) && !isBorrowed(site);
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

function foldable(site: Site, widest: number, textWidth: MeasureText): Site[] {
  const candidates = site.children.filter(({ slot }) => !isBehaviourType(slot.type));
  // In XML every value is a port, even one that the library's node cannot do without.
  const ports = candidates.filter(
    ({ node, slot, children }) => (slot.named || originOf(node)) && children.length === 0,
  );
  const fallback = ports.length <= MOST_LISTED ? ports : [];
  if (!isSmall(candidates)) return fallback;
  const boxes = candidates.map((pill) => pillBox(pill, textWidth));
  const width = boxes.reduce((sum, box) => sum + box.width, 0);
  const fitting = width <= widest && boxes.every((box) => box.height <= FOLD_LIMITS.height);
  return fitting ? candidates : fallback;
}

/** How many elements a branch of XML has. Its offsets tell that, so an edit need not walk all that is out of sight. */
function elementsIn({ part, file, element }: Origin): number {
  if (part !== 'element' && part !== 'attachment') return 0;
  const before = (offset: number): number =>
    countUpTo(nodesIn(file), offset - 1, ({ start }) => start);
  return before(element.end) - before(element.start);
}

/** How many nodes are collapsed into a card. In XML, ports do not count. */
export function hiddenCount({ hidden }: Card): number {
  return hidden.reduce((sum, { node, outer }) => {
    const origin = originOf(node);
    return sum + (origin ? elementsIn(origin) : sizeOf(outer));
  }, 0);
}

/** The name and the note that are written on a row, with those of what is folded into it. */
function commentsOn(
  site: Site,
  pills: readonly Site[],
  notes: NoteIndex,
): { name?: string; note: string } {
  const { node } = site;
  if (originOf(node)) return { name: xmlNameOf(node), note: xmlNoteOf(node) };
  const { above, beside } = notes.of(site);
  const onDefine = !site.parent && site.within ? notes.aboveForm(site.within.span.start) : [];
  const lines = [...onDefine, ...above, beside].map((comment) => proseOf([comment]));
  const { name, rest } = takeName('node', lines.join('\n'));
  const onPills = pills.map((pill) => commentsOn(pill, pill.children, notes).note);
  return { name, note: [...(rest?.split('\n') ?? []), ...onPills].filter(Boolean).join(' ') };
}

const ROWS = {
  card: { inset: 43, least: 32, padding: 10, widest: 400 },
  band: { inset: 41, least: 25, padding: 7, widest: 480 },
} as const;

function rowOf(
  site: Site,
  font: keyof typeof ROWS,
  beneathOff: boolean,
  { foldArguments, textWidth }: Drawing,
): Row & { readonly width: number } {
  const { inset, least, padding, widest } = ROWS[font];
  // A band's argument as a card would cost the level that stacking saves.
  const pills = foldArguments || font === 'band' ? foldable(site, widest, textWidth) : [];
  const word = caseBefore(site) ? 'else if' : isListedCase(site) ? 'if' : wordOf(site);
  let width = inset + textWidth(word, font) + marksWidth(site);
  if (takesMore(site)) width += ADD_BUTTON_WIDTH;
  const off = beneathOff || hasMark(site, 'off');
  const boxes = pills.map((pill) => pillBox(pill, textWidth));
  const inLine = boxes.reduce((sum, box) => sum + 6 + box.width, 0);
  const arePorts = pills.every(({ slot, children }) => slot.named && children.length === 0);
  if (arePorts && pills.length > 1 && inLine > WIDEST_PORTS) {
    width = Math.max(width, ...boxes.map((box) => box.width + 2 * PORT_LIST.inset + 2));
    const rowHeight = least + pills.length * PORT_LIST.line + PORT_LIST.foot;
    return { site, word, pills, isListed: true, width, rowHeight, off };
  }
  const rowHeight = Math.max(least, ...boxes.map((box) => box.height + padding));
  return { site, word, pills, isListed: false, width: width + inLine, rowHeight, off };
}

/** The height of a card's name and note. */
export function captionHeight({ name, noteLines }: Pick<Card, 'name' | 'noteLines'>): number {
  return (name ? NAME_HEIGHT : 0) + (noteLines.length > 0 ? noteLines.length * NOTE_LINE + 9 : 0);
}

/** All of a card that is the same whether or not it is collapsed. */
interface Face extends Pick<Card, 'bands' | 'name' | 'note' | 'noteLines' | 'width' | 'height'> {
  readonly own: Row;
}

function faceOf(top: Site, beneathOff: boolean, options: Drawing): Face {
  const { textWidth, document } = options;
  const notes = notesOf(document, top.source);
  const bands: ReturnType<typeof rowOf>[] = [];
  let site = top;
  for (let task = decoratedBy(site); task; site = task, task = decoratedBy(site))
    bands.push(rowOf(site, 'band', bands.at(-1)?.off ?? beneathOff, options));
  const own = rowOf(site, 'card', bands.at(-1)?.off ?? beneathOff, options);
  const rows = [...bands, own];

  const comments = rows.map((row) => commentsOn(row.site, row.pills, notes));
  const name = shortened(comments.flatMap((each) => each.name ?? []).join(' · '));
  const note = comments.flatMap((each) => each.note || []).join(' ');
  const width = Math.max(
    ...rows.map((row) => row.width),
    name ? textWidth(name, 'band') + 2 * NOTE_PADDING + 2 : 0,
    note ? Math.min(WIDEST_NOTE, textWidth(note, 'note') + 32) : 0,
  );
  const noteLines = wrapNote(note, width - 2 * NOTE_PADDING, 3, textWidth);
  const height = rows.reduce((sum, row) => sum + row.rowHeight, captionHeight({ name, noteLines }));
  return { own, bands, name, note, noteLines, width, height };
}

function cardOf(top: Site, id: string, beneathOff: boolean, options: Drawing): Card {
  const face = options.faceOf(top, beneathOff, options);
  const { own, bands, name, note, noteLines, width, height } = face;
  const { site, word, pills, isListed, rowHeight, off } = own;
  const rows = [...bands, own];
  const isCollapsed = options.collapsed.has(site.key);
  const children: Card[] = [];
  const hidden: Site[] = [];
  for (const [level, row] of rows.entries()) {
    const path = row === own ? id : `${id}.band ${level}`;
    for (const child of row.site.children) {
      if (child === rows[level + 1]?.site || row.pills.includes(child)) continue;
      if (isCollapsed) hidden.push(child);
      else children.push(cardOf(child, `${path}.${child.index}`, row.off, options));
    }
  }
  const hasBranches = children.length + hidden.length > 0;
  const isTask = site.node.type === 'task';
  const subtree = subtreeAt(options.document, site);
  if (subtree && options.opened.get(subtree) === site)
    children.push(cardOf(subtree, `${id}.subtree`, off, options));
  else if (subtree) hidden.push(subtree);
  return {
    id,
    site,
    word,
    pills,
    isListed,
    rowHeight,
    off,
    bands,
    children,
    hasBranches,
    indents: options.isInLargeTree && width > WIDEST_BESIDE && isTask && !isListedCase(site),
    hidden,
    name,
    note,
    noteLines,
    width,
    height,
  };
}

/** What stands on the edge into a card. The children of a list are numbered, since order is meaning. */
export function slotLabel(top: Site): string {
  const { parent, slot, index } = top;
  const previous = parent?.children[index - 1];
  if (previous && isCase(previous.slot)) return `= ${shortened(wordOf(previous), 8)}`;
  if (!parent) return '';
  if (parent.node.kind !== 'call' || !isInList(top)) return slot.label;
  if (!isBehaviourType(slot.type)) return '';
  const { fn } = parent.node;
  if (taskNameOf(fn) === 'TryCatch' && top === parent.children.at(-1)) return 'catch';
  return `${slot.label} ${index + 1 - fn.slots.filter(({ named }) => named).length}`;
}
