import type { SourceDeclaration, TreeDocument } from '../checking/document';
import { isPortWord } from '../checking/ports';
import { spellingOf } from '../checking/suggestions';
import { nameableIn, portCalled } from '../edits/call-syntax';
import { callSnippet, type Choice, choiceFits, choicesIn } from '../edits/choices';
import { commonFirst } from '../edits/groups';
import { freshSalt } from '../edits/salts';
import { usualValues } from '../edits/typed-values';
import { literalOf } from '../program/node';
import { labelIn } from '../program/print';
import { isScriptKey } from '../script/parse';
import type { Span } from '../syntax/diagnostics';
import { type Atom, keywordOf, looksNumeric } from '../syntax/syntax';
import { portWord } from '../vocabulary/variants';
import {
  fits,
  isValueType,
  type Port,
  signatureOf,
  type Slot,
  type TypeName,
  UNTYPED,
} from '../vocabulary/vocabulary';
import {
  calleeOf,
  type CursorContext,
  cursorContextAt,
  declarationAround,
  isClosed,
  type Level,
  slotIn,
} from './context';
import { portHelp } from './help';
import { FORMS, type Keyword, keywordNamed, MARKS } from './keywords';

export interface Completion {
  readonly name: string;
  readonly kind: Choice['kind'] | 'keyword' | 'port' | 'type';
  readonly type?: TypeName;
  readonly usage: string;
  readonly help: string;
  /** What replaces the span. `${1:?}` is a tab stop, and lines are indented from column 0. */
  readonly text: string;
  readonly hasStops: boolean;
  /** Another tool's word for it, which is what is being typed. */
  readonly alias?: string;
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
  if (cursor.inComment) return offer([]);
  if (atom?.kind === 'string')
    return withinQuotes(document, atom, slotIn(document, levels), offset);
  if (looksNumeric(text.slice(nameStart, word.end))) return offer([]);

  const level = levels.at(-1);
  if (level?.index === 1 && keywordOf(level.list) === 'world') {
    return offer(worlds.map((name) => plain(name, 'keyword', FORMS.world.help)));
  }
  const types = typesFor(document, levels);
  if (types) return offer(types.map((type) => ({ ...plain(type, 'type', 'A type.'), type })));
  const typed = text.slice(nameStart, offset);
  const ports = level ? portsFor(document, level) : [];
  const slot = slotIn(document, levels);
  if (!slot || typed.startsWith(':')) return offer(ports);
  if (slot.written === 'salt') {
    const help = 'A salt that nothing else in the file has.';
    return offer([{ ...plain(String(freshSalt(document)), 'literal', help), type: 'number' }]);
  }
  const atTop = !level || (levels.length === 1 && level.index === 0);
  const items = [
    ...nodesFor(document, slot, declarationAround(document, levels), typed),
    ...keywordsFor(slot, atTop).map(([name, keyword]) => fromKeyword(name, keyword)),
    ...ports,
  ].toSorted((a, b) => Number(a.alias !== undefined) - Number(b.alias !== undefined));
  if (whole) return offer(items);
  // The list has its children already, so only its word changes.
  const heads = items.filter(({ hasStops }) => hasStops);
  return offer(heads.map((item) => ({ ...item, text: item.name, hasStops: false })));
}

/** Whether the word before the cursor is finished, so that Enter means a new line. */
export function isWrittenOut(document: TreeDocument, offset: number): boolean {
  const { atom, levels } = cursorContextAt(document, offset);
  if (atom?.end !== offset) return false;
  const word = atom.text.toLowerCase();
  const choice = choicesIn(document, declarationAround(document, levels)).find(
    ({ name }) => name.toLowerCase() === word,
  );
  if (keywordNamed(word) || choice?.slots?.length) return levels.at(-1)?.index === 0;
  return choice !== undefined || Boolean(typesFor(document, levels)?.includes(word));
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

function nodesFor(
  document: TreeDocument,
  slot: Slot,
  within: SourceDeclaration | undefined,
  typed: string,
): Completion[] {
  const spelling = spellingOf(typed);
  const fitting = choicesIn(document, within).filter((choice) => choiceFits(choice, slot));
  return [...usualValues(slot), ...commonFirst(fitting)].map((choice): Completion => {
    const { name, kind, type, help, fn, slots = [] } = choice;
    const stops = slots.map((each, index) => stopFor(document, each, index + 1));
    const isByAlias = spelling.length > 1 && !name.toLowerCase().startsWith(spelling);
    const aliases = isByAlias
      ? fn?.aliases?.filter((each) => spellingOf(each).startsWith(spelling))
      : [];
    const usage = signatureOf(fn ?? { name, type, slots, help, origin: 'added' });
    const text = callSnippet({ name, slots }, stops);
    return { name, kind, type, help, usage, text, hasStops: stops.length > 0, alias: aliases?.[0] };
  });
}

function stopFor(document: TreeDocument, { written, type }: Slot, stop: number): string {
  if (written === 'salt') return String(freshSalt(document));
  return type === 'script' ? `"\${${stop}}"` : `\${${stop}:?}`;
}

/** The types that can be written at the cursor, if it is where a `var` or an argument has its type. */
function typesFor({ vocabulary }: TreeDocument, levels: readonly Level[]): TypeName[] | undefined {
  const [form, heading, entry, deeper] = levels;
  const keyword = form && keywordOf(form.list);
  const types = [...vocabulary.types];
  if (keyword === 'var' && form?.index === 2 && !heading)
    return [...types.filter(isValueType), UNTYPED];
  if (keyword !== 'define' || form?.index !== 1 || !heading) return undefined;
  return entry?.index === 1 && !deeper ? types : [];
}

/** The ports that a call has not set yet, if one can be named at the cursor. */
function portsFor(document: TreeDocument, { list, index }: Level): Completion[] {
  const callee = calleeOf(document, list);
  const before = list.items.slice(1, index);
  const words = list.items.filter((_, at) => at !== index).filter(isPortWord);
  const last = before.at(-1);
  if (!callee || index === 0 || (last && isPortWord(last))) return [];
  // A list's ports stand before its children.
  if (callee.repeats && before.length > 2 * before.filter(isPortWord).length) return [];
  const given = words.map(({ text }) => portCalled(callee, text)?.label ?? text.slice(1));
  const vars = document.declarations.flatMap((each) =>
    callee.remapsVars && each.kind === 'var' ? { label: each.name, type: each.type } : [],
  );
  // A slot can be named too, but is offered so only once the colon is typed.
  const item = list.items[index];
  const isNaming = item?.kind === 'word' && item.text.startsWith(':');
  const own = isNaming ? nameableIn(callee) : (callee.ports ?? []);
  return [...own, ...vars]
    .filter(({ label }) => !given.includes(label))
    .map((port: Port): Completion => {
      const name = portWord(port);
      const value = port.default === undefined ? '?' : labelIn(literalOf(port.default), port);
      const text = `${snippetText(name)} \${1:${snippetText(value)}}`;
      const help = portHelp(callee, port);
      return { name, kind: 'port', type: port.type, usage: name, help, text, hasStops: true };
    });
}

const snippetText = (text: string): string => text.replaceAll(/[$}\\]/g, '\\$&');

/** Within quotes: a port's options, or the vars that a script can use. */
function withinQuotes(
  document: TreeDocument,
  atom: Atom,
  slot: Slot | undefined,
  offset: number,
): Completions {
  const { text } = document.source;
  const [head, tail] = [text.slice(atom.start, offset), text.slice(offset, atom.end)];
  const start = offset - (/\w*$/.exec(head)?.[0].length ?? 0);
  const span = { start, end: offset + (/^\w*/.exec(tail)?.[0].length ?? 0) };
  const isOpen = (quote: string): boolean => head.split(quote).length % 2 === 0;
  if (!slot || !isOpen('"')) return { span, lead: '', items: [] };
  const isScript = (slot.type === 'script' || slot.orScript) && !isOpen("'");
  const vars = (isScript && !looksNumeric(text.slice(start, offset)) ? choicesIn(document) : [])
    .filter(({ kind, name }) => kind === 'var' && isScriptKey(name))
    .map(({ name, type, help }): Completion => ({ ...plain(name, 'var', help), type }));
  const options = (slot.options ?? []).map((option) => plain(option, 'literal', 'A status.'));
  return { span, lead: '', items: [...options, ...vars] };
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
