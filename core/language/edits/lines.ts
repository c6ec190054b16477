import type { Span } from '../syntax/diagnostics';
import type { TextEdit } from './text-edit';

/*
 * A snippet is text on its way into a file: its lines end in LF, and are indented as if it began in
 * column 0. `snippetAt` and `placed` convert from and to the style of the place where it stands.
 */

export const INDENT = '  ';

const isLineBreak = (character: string | undefined): boolean =>
  character === '\n' || character === '\r';

export function lineStart(text: string, offset: number): number {
  let at = offset;
  while (at > 0 && !isLineBreak(text[at - 1])) at--;
  return at === 0 && offset > 0 && text.startsWith('\uFEFF') ? 1 : at;
}

export function lineEnd(text: string, offset: number): number {
  let at = offset;
  while (at < text.length && !isLineBreak(text[at])) at++;
  return at;
}

export function nextLineStart(text: string, offset: number): number {
  const end = lineEnd(text, offset);
  return Math.min(text.length, end + (text.startsWith('\r\n', end) ? 2 : 1));
}

export function lineBreakOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** The white space that starts the line of `offset`. */
export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
}

export function startsLine(text: string, offset: number): boolean {
  let at = offset;
  while (text[at - 1] === ' ' || text[at - 1] === '\t') at--;
  return at === 0 || isLineBreak(text[at - 1]) || text[at - 1] === '\uFEFF';
}

export function snippetAt(text: string, { start, end }: Span): string {
  const indent = indentAt(text, start);
  return text
    .slice(start, end)
    .split(/\r\n?|\n/)
    .map((line, index) => (index > 0 && line.startsWith(indent) ? line.slice(indent.length) : line))
    .join('\n');
}

export function indented(snippet: string, indent: string, lineBreak = '\n'): string {
  return snippet.replaceAll(/\n+/g, (breaks) => lineBreak.repeat(breaks.length) + indent);
}

const isWordCharacter = (character: string | undefined): boolean =>
  character !== undefined && /[^\s();"]/.test(character);

/** The edit that puts a snippet in place of a span, never running two words together. */
export function placed(text: string, { start, end }: Span, snippet: string): TextEdit {
  const body = indented(snippet, indentAt(text, start), lineBreakOf(text));
  const before = isWordCharacter(text[start - 1]) && isWordCharacter(body[0] ?? text[end]);
  const after = isWordCharacter(text[end]) && isWordCharacter(body.at(-1));
  return { start, end, text: `${before ? ' ' : ''}${body}${after ? ' ' : ''}` };
}
