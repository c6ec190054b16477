import type { TreeDocument } from '../checking/document';
import { callSnippet, type Choice, choiceFits, choicesIn } from '../edits/choices';
import { declarationNamed } from '../edits/declarations';
import { freshSalt } from '../edits/salts';
import type { Span } from '../syntax/diagnostics';
import { keywordOf, looksNumeric } from '../syntax/syntax';
import { fits, signatureOf, type Slot, type TypeName } from '../vocabulary/vocabulary';
import {
  type CursorContext,
  cursorContextAt,
  functionNamed,
  isClosed,
  type Level,
  slotIn,
} from './context';
import { FORMS, type Keyword, keywordNamed, MARKS } from './keywords';

export interface Completion {
  readonly name: string;
  readonly kind: Choice['kind'] | 'keyword';
  readonly type?: TypeName;
  readonly usage: string;
  readonly help: string;
  /** What replaces the span. `${1:?}` is a tab stop, and lines are indented from column 0. */
  readonly text: string;
  readonly hasStops: boolean;
}

export interface Completions {
  /** What a choice replaces. It holds the cursor, and is on one line. */
  readonly span: Span;
  /** What the span holds ahead of the name being typed: a bracket or a hole. */
  readonly lead: string;
  readonly items: readonly Completion[];
}

/** What can be written at an offset. `worlds` are the names that a `world` form may give. */
export function completionsAt(
  document: TreeDocument,
  offset: number,
  worlds: readonly string[],
): Completions {
  const { text } = document.source;
  const cursor = besideHole(text, cursorContextAt(document, offset));
  const { atom, levels } = cursor;
  const word = atom ?? { start: offset, end: offset };
  const whole = wholeNode(text, cursor, word);
  const span = whole ?? word;
  const nameStart = text[word.start] === '?' && offset > word.start ? word.start + 1 : word.start;
  const offer = (items: readonly Completion[]): Completions => ({
    span,
    lead: text.slice(span.start, nameStart),
    items,
  });
  if (cursor.inComment || atom?.kind === 'string') return offer([]);
  if (looksNumeric(text.slice(nameStart, word.end))) return offer([]);

  const level = levels.at(-1);
  if (level?.index === 1 && keywordOf(level.list) === 'world') {
    return offer(worlds.map((name) => plain(name, 'keyword', FORMS.world.help)));
  }
  const slot = slotIn(document, levels);
  if (!slot) return offer([]);
  if (slot.written === 'salt') {
    const help = 'A salt that nothing else in the file has.';
    return offer([{ ...plain(String(freshSalt(document)), 'literal', help), type: 'number' }]);
  }
  const atTop = !level || (levels.length === 1 && level.index === 0);
  // A define may not depend on itself.
  const within = document.declarations.find(
    ({ source, span: form }) => source === document.source && form.start === levels[0]?.list.start,
  );
  const items = [
    ...nodesFor(document, slot).filter(({ name }) => name !== within?.name),
    ...keywordsFor(slot, atTop).map(([name, keyword]) => fromKeyword(name, keyword)),
  ];
  if (whole) return offer(items);
  // The list has its children already, so only its word changes.
  const heads = items.filter(({ hasStops }) => hasStops);
  return offer(heads.map((item) => ({ ...item, text: item.name, hasStops: false })));
}

/** Whether the word before the cursor is finished, so that Enter means a new line. */
export function isWrittenOut(document: TreeDocument, offset: number): boolean {
  const { atom, levels } = cursorContextAt(document, offset);
  if (atom?.end !== offset) return false;
  const fn = functionNamed(document, atom.text);
  if (keywordNamed(atom.text) || (fn && fn.slots.length > 0)) return levels.at(-1)?.index === 0;
  return (
    Boolean(fn ?? declarationNamed(document, atom.text)) || /^(?:true|false)$/i.test(atom.text)
  );
}

/** A bracket typed just after a hole, as in `?(`, is meant for the hole's slot. */
function besideHole(text: string, cursor: CursorContext): CursorContext {
  const [parent, level] = [cursor.levels.at(-2), cursor.levels.at(-1)];
  if (!parent || level?.index !== 0 || !followsHole(text, level.list)) return cursor;
  return { ...cursor, levels: cursor.levels.with(-2, { ...parent, index: parent.index - 1 }) };
}

function followsHole(text: string, { start }: Span): boolean {
  return /(?:^|[\s()])\?$/.test(text.slice(Math.max(0, start - 2), start));
}

/** The node being written, with any brackets of its own, unless it already has children. */
function wholeNode(text: string, { levels, atom }: CursorContext, word: Span): Span | undefined {
  const level = levels.at(-1);
  if (level?.index !== 0) return word;
  const { list } = level;
  if (list.items.length > (atom ? 1 : 0)) return undefined;
  const start = followsHole(text, list) ? list.start - 1 : list.start;
  const end = isClosed(text, list) && !hasBorrowedBracket(text, levels) ? list.end : word.end;
  return /[\r\n;]/.test(text.slice(start, end)) ? undefined : { start, end };
}

/** In `(GoTo (Near)` the reader gives the only ")" to the inner list, but it is the outer one's. */
function hasBorrowedBracket(text: string, levels: readonly Level[]): boolean {
  const end = levels.at(-1)?.list.end;
  return levels.some(
    ({ list }) => !isClosed(text, list) && /^\)*$/.test(text.slice(end, list.end)),
  );
}

function nodesFor(document: TreeDocument, slot: Slot): Completion[] {
  return choicesIn(document)
    .filter((choice) => choiceFits(choice, slot))
    .map(({ name, kind, type, help, fn }): Completion => {
      if (!fn) return { ...plain(name, kind, help), type };
      const stops = fn.slots.map(({ written }, index) =>
        written === 'salt' ? String(freshSalt(document)) : `\${${index + 1}:?}`,
      );
      const text = callSnippet(fn, stops);
      return { name, kind, type, help, usage: signatureOf(fn), text, hasStops: stops.length > 0 };
    });
}

function keywordsFor(slot: Slot, atTop: boolean): [string, Keyword][] {
  if (slot.written) return [];
  const marks = fits('action', slot.type) ? MARKS : { lock: MARKS.lock };
  return Object.entries({ ...(atTop ? FORMS : {}), ...marks });
}

function fromKeyword(name: string, { usage, help, template }: Keyword): Completion {
  return { name, kind: 'keyword', usage, help, text: `(${template})`, hasStops: true };
}

function plain(name: string, kind: Completion['kind'], help: string): Completion {
  return { name, kind, usage: name, help, text: name, hasStops: false };
}
