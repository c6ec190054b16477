import { indentAt, indented, lineStart, startsLine } from '../../edits/lines';
import { type Change, deletion, insertion, type TextEdit } from '../../edits/text-edit';
import type { Span } from '../../syntax/diagnostics';
import { remarksAround } from '../captions';
import type { XmlFile } from '../project';
import { attributesEnd, elementsOf, type XmlElement } from '../syntax';
import { attributeText, spaceStart } from './attributes';
import { styleOf } from './style';

/*
 * A snippet is XML on its way into a file: its lines end in LF, and are indented as if it began in column 0.
 * A line break within an attribute is part of a value, so it travels as a character that Unicode keeps for
 * such use, and is neither indented nor converted.
 */
const [HELD_LF, HELD_CR] = ['\uFDD0', '\uFDD1'];

export function released(snippet: string): string {
  return snippet.replaceAll(HELD_LF, '\n').replaceAll(HELD_CR, '\r');
}

/** An element with the comments that are about it, which go where it goes. */
export function blockOf({ source: { text } }: XmlFile, element: XmlElement): Span {
  const { above, beside } = remarksAround(text, element);
  return { start: (above[0] ?? element).start, end: (beside ?? element).end };
}

function valuesIn(element: XmlElement): Span[] {
  return elementsOf(element).flatMap(({ attributes }) => attributes.map(({ inner }) => inner));
}

/** `span` is the element's own, or that of its block. */
export function snippetOf(
  { source: { text } }: XmlFile,
  element: XmlElement,
  span: Span = element,
): string {
  let [held, done] = ['', span.start];
  for (const { start, end } of valuesIn(element)) {
    const value = text.slice(start, end).replaceAll('\n', HELD_LF).replaceAll('\r', HELD_CR);
    held += text.slice(done, start) + value;
    done = end;
  }
  const indent = indentAt(text, span.start);
  return (held + text.slice(done, span.end))
    .split(/\r\n?|\n/)
    .map((line, index) => (index > 0 && line.startsWith(indent) ? line.slice(indent.length) : line))
    .join('\n');
}

/** A snippet from elsewhere, with a file's own indentation. Its first indented tag shows what a level was. */
export function reindented(snippet: string, file: XmlFile): string {
  const level = /\n([ \t]+)</.exec(snippet)?.[1];
  if (!level) return snippet;
  const { indent } = styleOf(file);
  const levels = new RegExp(`^(?:${level})+(?=<)`, 'gm');
  return snippet.replaceAll(levels, (run) => indent.repeat(run.length / level.length));
}

function written(file: XmlFile, snippet: string, indent: string): string {
  return released(indented(snippet, indent, styleOf(file).lineBreak));
}

/** An edit that selects the first element in its text. */
function focused(edit: TextEdit): TextEdit {
  const lead = /^(?:[^<]|<!--.*?-->)*/s.exec(edit.text)?.[0] ?? '';
  return { ...edit, focus: lead.length };
}

export function replaceSpan(file: XmlFile, { start, end }: Span, snippet: string): Change {
  return [focused({ start, end, text: written(file, snippet, indentAt(file.source.text, start)) })];
}

export interface Tag {
  readonly name: string;
  readonly attributes?: readonly (readonly [name: string, value: string])[];
}

function tagStart(file: XmlFile, { name, attributes = [] }: Tag): string {
  const { quote } = styleOf(file);
  return [`<${name}`, ...attributes.map((pair) => attributeText(...pair, quote))].join(' ');
}

export const startTag = (file: XmlFile, tag: Tag): string => `${tagStart(file, tag)}>`;

export function elementSnippet(file: XmlFile, tag: Tag, children: readonly string[] = []): string {
  const { indent, emptyEnd } = styleOf(file);
  if (children.length === 0) return tagStart(file, tag) + emptyEnd;
  return `${startTag(file, tag)}${indented(`\n${children.join('\n')}`, indent)}\n</${tag.name}>`;
}

/** Each new child gets a line of its own, unless its neighbour shares one. */
export function insertChildren(
  file: XmlFile,
  parent: XmlElement,
  index: number,
  snippets: readonly string[],
): Change {
  const { text } = file.source;
  const [next, last] = [parent.children[index], parent.children.at(-1)];
  const neighbour = next ?? last;
  if (snippets.length === 0) return [];
  if (!neighbour) return firstChildren(file, parent, snippets);
  const { start, end } = blockOf(file, neighbour);
  const gap = startsLine(text, start) ? '\n' : '';
  const parts = snippets.map((each) => (next ? each + gap : gap + each));
  return [
    focused(insertion(next ? start : end, written(file, parts.join(''), indentAt(text, start)))),
  ];
}

function firstChildren(file: XmlFile, parent: XmlElement, snippets: readonly string[]): Change {
  const { text } = file.source;
  const { content } = parent;
  const lines = indented(`\n${snippets.join('\n')}`, styleOf(file).indent);
  const put = (span: Span, snippet: string): Change => [
    focused({ ...span, text: written(file, snippet, indentAt(text, parent.start)) }),
  ];
  if (!content)
    return put({ start: attributesEnd(parent), end: parent.end }, `>${lines}\n</${parent.name}>`);
  const start = spaceStart(text, content.end);
  return startsLine(text, content.end)
    ? put({ start, end: start }, lines)
    : put({ start, end: content.end }, `${lines}\n`);
}

/** Takes a stretch of tags out, with its line if it has that to itself. */
export function removeSpan({ source: { text } }: XmlFile, { start, end }: Span): Change {
  const trailing = /[ \t]*/y;
  trailing.lastIndex = end;
  const next = end + (trailing.exec(text)?.[0].length ?? 0);
  if (!startsLine(text, start)) return [deletion({ start, end })];
  if (!/[\r\n]/.test(text.charAt(next))) return [deletion({ start, end: next })];
  const line = lineStart(text, start);
  return [deletion({ start: line - (text.startsWith('\r\n', line - 2) ? 2 : 1), end: next })];
}

/** Where each line starts that begins within a stretch of an element, and is not blank or in a value. */
function lineStartsIn(text: string, element: XmlElement, { start, end }: Span): number[] {
  const values = valuesIn(element);
  let next = 0;
  return [...text.slice(start, end).matchAll(/(?:\r\n?|\n)(?=[ \t]*\S)/g)]
    .map(({ 0: lineBreak, index }) => start + index + lineBreak.length)
    .filter((at) => {
      while ((values[next]?.end ?? Infinity) < at) next++;
      return at <= (values[next]?.start ?? Infinity);
    });
}

/** The parts of a new parent, as snippets. */
export interface Wrapper {
  readonly open: string;
  readonly close: string;
  /** Its other children. */
  readonly before?: readonly string[];
  readonly after?: readonly string[];
}

export function wrapElement(file: XmlFile, element: XmlElement, wrapper: Wrapper): Change {
  const { text } = file.source;
  const { open, close, before = [], after = [] } = wrapper;
  const block = blockOf(file, element);
  const isTall = startsLine(text, block.start);
  const { indent } = styleOf(file);
  const [outer, inner] = isTall ? ['\n', `\n${indent}`] : ['', ''];
  const put = (at: number, snippet: string): TextEdit =>
    insertion(at, written(file, snippet, indentAt(text, block.start)));
  const lines = isTall ? lineStartsIn(text, element, block) : [];
  return [
    focused(put(block.start, [open, ...before, ''].join(inner))),
    ...lines.map((at) => insertion(at, indent)),
    put(block.end, ['', ...after].join(inner) + outer + close),
  ];
}

/** Takes an element's own tags away, with the children that are `dropped`. All else in it moves up a level. */
export function unwrapElement(
  file: XmlFile,
  element: XmlElement,
  dropped: readonly XmlElement[] = [],
): Change {
  const { text } = file.source;
  const { start, end, content = element } = element;
  const removals = dropped.flatMap((child) => removeSpan(file, child));
  const byStart = new Map(removals.map((each) => [each.start, each.end]));
  const byEnd = new Map(removals.map((each) => [each.end, each.start]));
  let [first, last] = [content.start, content.end];
  while (byStart.has(first) || /\s/.test(text.charAt(first)))
    first = byStart.get(first) ?? first + 1;
  while (byEnd.has(last) || /\s/.test(text.charAt(last - 1))) last = byEnd.get(last) ?? last - 1;

  const inside = removals.filter((each) => each.start >= first && each.end <= last);
  const [outer, inner] = [
    indentAt(text, start),
    startsLine(text, first) ? indentAt(text, first) : '',
  ];
  const outdents = lineStartsIn(text, element, { start: first, end: last })
    .filter((at) => inner.length > outer.length && text.startsWith(inner, at))
    .filter((at) => !inside.some((each) => each.start <= at && at < each.end))
    .map((at) => deletion({ start: at + outer.length, end: at + inner.length }));
  const heir = element.children.find((child) => !dropped.includes(child)) ?? element;
  return [
    deletion({ start, end: first }),
    { ...insertion(heir.start, ''), focus: 0 },
    ...inside,
    ...outdents,
    deletion({ start: last, end }),
  ];
}
