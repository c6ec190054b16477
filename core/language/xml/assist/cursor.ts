import type { TreeDocument } from '../../checking/document';
import { INDENT, indentAt, lineStart } from '../../edits/lines';
import { styleOf } from '../edits/style';

/* Where a cursor is in XML that is being typed, and so may not parse. */

export interface OpenTag {
  readonly name: string;
  readonly start: number;
  /** Those that are whole, before the cursor. */
  readonly attributes: ReadonlyMap<string, string>;
}

export interface XmlCursor {
  /** The elements that it is within, outermost first. */
  readonly open: readonly OpenTag[];
  readonly within: 'content' | 'comment' | 'name' | 'end tag' | 'tag' | 'value';
  /** The tag that it is in, if any, and the attribute that a value is of. */
  readonly tag?: OpenTag;
  readonly attribute?: string;
  /** Where the name or the value that is being typed starts. */
  readonly start: number;
}

const MARKUP =
  /<!--[^]*?(?:(-->)|$)|<(\/?)([^\s<>/"']*)((?:[^<>"']|"[^"]*"?|'[^']*'?){0,100000})(>?)/g;
const ATTRIBUTE = /([^\s=/"']+)\s*=\s*(["'])([^]*?)(\2|$)/g;

export function xmlCursorAt(text: string, offset: number): XmlCursor {
  const before = text.slice(0, offset);
  const open: OpenTag[] = [];
  const word = offset - (/[\w:.-]*$/.exec(before.slice(-200))?.[0].length ?? 0);
  for (const {
    0: whole,
    1: commentEnd,
    2: slash,
    3: name,
    4: rest = '',
    5: closer,
    index,
  } of before.matchAll(MARKUP)) {
    const isAtCursor = index + whole.length === offset;
    if (name === undefined) {
      if (!commentEnd) return { open, within: 'comment', start: offset };
    } else if (isAtCursor && !closer) {
      if (rest === '') return { open, within: slash ? 'end tag' : 'name', start: word };
      const written = [...rest.matchAll(ATTRIBUTE)];
      const tag = { name, start: index, attributes: attributesOf(written) };
      const [, attribute, , value = '', quote] = written.at(-1) ?? [];
      return attribute !== undefined && !quote
        ? { open, within: 'value', tag, attribute, start: offset - value.length }
        : { open, within: 'tag', tag, start: word };
    } else if (slash) open.pop();
    else if (closer && !rest.endsWith('/') && !/^[?!]/.test(name))
      open.push({ name, start: index, attributes: attributesOf([...rest.matchAll(ATTRIBUTE)]) });
  }
  return { open, within: 'content', start: word };
}

function attributesOf(written: readonly RegExpExecArray[]): Map<string, string> {
  return new Map(
    written.flatMap(([, name = '', , value = '', quote]) => (quote ? [[name, value]] : [])),
  );
}

/** The white space that should start a new line made at an offset. `shown` is the last text that parsed. */
export function xmlIndentAfterBreak(text: string, offset: number, shown: TreeDocument): string {
  const { open, within, tag } = xmlCursorAt(text, offset);
  if (tag && within === 'tag') {
    const lead = text.slice(lineStart(text, tag.start), tag.start + tag.name.length + 2);
    return lead.replaceAll(/\S/g, ' ');
  }
  const parent = open.at(-1);
  if (!parent || within !== 'content') return indentAt(text, offset);
  const closesIt = /^[ \t]*<\//.test(text.slice(offset, offset + 200));
  const level = shown.xml ? styleOf(shown.xml.own).indent : INDENT;
  return indentAt(text, parent.start) + (closesIt ? '' : level);
}
