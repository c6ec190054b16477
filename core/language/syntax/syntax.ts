import { LIMITS } from '../../limits';
import { shortened } from '../../wording';
import type { Fault, Problems, SourceFile, Span } from './diagnostics';
import { otherToolProblem } from './other-tools';

export interface Atom extends Span {
  readonly kind: 'word' | 'string';
  /** For a string, what stands between the quotes, where two quotes stand for one. */
  readonly text: string;
}

export interface List extends Span {
  readonly kind: 'list';
  readonly items: readonly Syntax[];
}

export type Syntax = Atom | List;

export interface Comment extends Span {
  /** From the semicolon to the end of the line. */
  readonly text: string;
}

export interface SyntaxFile {
  readonly forms: readonly Syntax[];
  readonly comments: readonly Comment[];
  /** Whether every bracket and quote has its partner. */
  readonly balanced: boolean;
}

/** Whatever matches none of these is white space, with the invisible kinds that pasted text brings. */
const TOKEN = /[()]|;[^\r\n]*|"[^"\r\n]*(?:""[^"\r\n]*)*"?|[^\s\u0085\u200B();"]+/y;
const SPACE = 0x20;
const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const OPENING = 0x28;
const CLOSING = 0x29;
const QUOTE = 0x22;
const SEMICOLON = 0x3b;

/** Brackets may nest deeper than nodes, through a `define` and an `off` and a `lock` on each node. */
const DEEPEST_NESTING = 3 * LIMITS.depth + 1;
/** Of brackets other than those of marks. It has room for the forms round a tree, and spares the checker's stack. */
const DEEPEST_CALL = LIMITS.depth + 8;

/** A first tag, a comment or a declaration. A tree that begins with `<` is wrong in any case. */
const XML_START = /^(\s*)<[?!\p{L}][^\s<>]*/u;
const XML_PROBLEM =
  'This is XML, which a tree file cannot use. Make a tree file of it with "espalier import" or the app\'s Import.';

interface OpenList {
  readonly start: number;
  readonly column: number;
  /** How many lists hold it, not counting marks. */
  readonly depth: number;
  readonly items: Syntax[];
}

/** Reads brackets, words and comments. It never recurses, so no file can overflow the stack. */
export function readSyntax(source: SourceFile, problems: Problems): SyntaxFile {
  const { text } = source;
  const [tag, lead = ''] = XML_START.exec(text) ?? [];
  if (tag) {
    problems.error(source, { start: lead.length, end: tag.length }, XML_PROBLEM);
    return { forms: [], comments: [], balanced: false };
  }
  const foreign = otherToolProblem(text);
  if (foreign) {
    problems.error(source, { start: 0, end: 1 }, foreign);
    return { forms: [], comments: [], balanced: false };
  }
  const forms: Syntax[] = [];
  const comments: Comment[] = [];
  const open: OpenList[] = [];
  let unclosed = countUnclosed(text);
  let balanced = true;
  let lineStart = text.startsWith('\uFEFF') ? 1 : 0;
  let startsLine = false;
  let codeEnd = 0;

  const add = (item: Syntax): void => void (open.at(-1)?.items ?? forms).push(item);
  const mismatch = (start: number, message: string, fault?: Fault): void => {
    balanced = false;
    problems.error(source, { start, end: start + 1 }, message, fault);
  };
  const abandon = (list: OpenList): void => {
    const [head] = list.items;
    const which = head?.kind === 'word' ? `The "(" before ${shortened(head.text)}` : 'This "("';
    mismatch(list.start, `${which} is never closed.`, {
      kind: 'unclosed',
      at: codeEnd,
      closer: ')',
    });
    open.pop();
    unclosed--;
    add({ kind: 'list', start: list.start, end: codeEnd, items: list.items });
  };

  for (let end = 0; end < text.length;) {
    const start = end++;
    const code = text.charCodeAt(start);
    if (code === SPACE) continue;
    if (code === LINE_FEED || code === RETURN) {
      lineStart = end;
      startsLine = true;
      continue;
    }
    TOKEN.lastIndex = start;
    if (!TOKEN.test(text)) continue;
    end = TOKEN.lastIndex;
    const token = text.slice(start, end);
    const isFirst = startsLine;
    startsLine = false;
    if (token.startsWith(';')) {
      comments.push({ start, end, text: token });
      continue;
    }
    const column = start - lineStart;
    // Counting alone would blame the outermost bracket. Indentation shows which one was meant to
    // have ended by now, and lets the rest of the file be read as its author intended.
    if (unclosed > 0 && isFirst && token !== ')') {
      for (let top = open.at(-1); top && unclosed > 0 && top.column >= column; top = open.at(-1)) {
        abandon(top);
      }
    }
    codeEnd = end;
    if (token === '(') {
      const depth = depthWithin(open.at(-1));
      if (open.length === DEEPEST_NESTING || depth === DEEPEST_CALL) {
        mismatch(start, `The tree is deeper than the limit of ${LIMITS.depth} nodes.`);
        return { forms, comments, balanced };
      }
      open.push({ start, column, depth, items: [] });
    } else if (token === ')') {
      const list = open.pop();
      if (list) add({ kind: 'list', start: list.start, end, items: list.items });
      else mismatch(start, 'This ")" has no matching "(".', { kind: 'surplus' });
    } else if (token.startsWith('"')) {
      const closed = token.split('"').length % 2 === 1;
      if (!closed) {
        // The quote has swallowed the rest of its line, with the bracket that should follow it.
        const at = start + token.search(/[\s)]*$/);
        mismatch(start, 'This quote is never closed.', { kind: 'unclosed', at, closer: '"' });
      }
      const inner = token.slice(1, closed ? -1 : undefined);
      add({ kind: 'string', start, end, text: inner.replaceAll('""', '"') });
    } else {
      add({ kind: 'word', start, end, text: token });
    }
  }
  for (let top = open.at(-1); top; top = open.at(-1)) abandon(top);
  return { forms, comments, balanced };
}

function depthWithin(list: OpenList | undefined): number {
  if (!list) return 0;
  const head = list.items[0];
  const isMark = head?.kind === 'word' && /^(?:off|lock)$/i.test(head.text);
  return list.depth + (isMark ? 0 : 1);
}

function countUnclosed(text: string): number {
  let depth = 0;
  /** What ends the comment or the quoted text that it is in, besides the end of the line. */
  let until: number | undefined;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === SPACE) continue;
    if (until !== undefined) {
      if (code === until || code === LINE_FEED || code === RETURN) until = undefined;
    } else if (code === OPENING) depth++;
    else if (code === CLOSING && depth > 0) depth--;
    else if (code === QUOTE) until = QUOTE;
    else if (code === SEMICOLON) until = LINE_FEED;
  }
  return depth;
}

/** The word that a list starts with, in lower case. */
export function keywordOf(syntax: Syntax): string | undefined {
  const head = syntax.kind === 'list' ? syntax.items[0] : undefined;
  return head?.kind === 'word' ? head.text.toLowerCase() : undefined;
}

/** Every word in some syntax, in reading order. */
export function wordsIn(syntax: Syntax): Atom[] {
  const words: Atom[] = [];
  const gather = (item: Syntax): void => {
    if (item.kind === 'list') for (const inner of item.items) gather(inner);
    else if (item.kind === 'word') words.push(item);
  };
  gather(syntax);
  return words;
}

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** The value of a word that is spelt as a decimal. A huge exponent makes it infinite. */
export function decimalValue(word: string): number | undefined {
  return DECIMAL.test(word) ? Number(word) + 0 : undefined;
}

/** The seconds in a word such as `2s`, `500ms` or `1.5min`. */
export function durationValue(word: string): number | undefined {
  const [, amount = '', unit = ''] = /^(.*?)(ms|s|min)$/i.exec(word) ?? [];
  const value = decimalValue(amount);
  if (value === undefined || unit.length === 1) return value;
  return unit.length === 2 ? value / 1000 : value * 60;
}

export function isTimeWord(word: string): boolean {
  return durationValue(word) !== undefined;
}

/** The value of a decimal or of a duration. */
export function numberValue(word: string): number | undefined {
  return decimalValue(word) ?? durationValue(word);
}

/** Whether a word was meant as a number, well spelt or not. */
export function looksNumeric(word: string): boolean {
  return /^[+\-−]?[.,]?\d/.test(word);
}
