import { required } from '../../errors';
import type { TreeDocument } from '../checking/document';
import type { Comment } from '../syntax/syntax';
import { removeSpan, topOf } from './branch';
import { INDENT, indentAt, lineBreakOf, lineEnd, startsLine } from './lines';
import { nameNote, takeName } from './node-names';
import { notesOf, proseOf } from './notes';
import type { Site } from './outline';
import { type Change, deletion, insertion } from './text-edit';

/* A node's name and its note are both comments. Changing one leaves the other's lines as they are. */

const isName = (comment: Comment, of: 'node' | 'tree'): boolean =>
  takeName(of, proseOf([comment])).name !== undefined;

function commentsOn(document: TreeDocument, site: Site): Comment[] {
  const { above, beside } = notesOf(document, site.within?.source).of(site);
  return beside ? [...above, beside] : [...above];
}

function noteComments(document: TreeDocument, site: Site): Comment[] {
  return commentsOn(document, site).filter(
    (each) => !isName(each, 'node') && !isName(each, 'tree'),
  );
}

/** A node's note without its name, line for line. */
export function noteLinesOf(document: TreeDocument, site: Site): string[] {
  return noteComments(document, site).map((comment) => proseOf([comment]));
}

/** An empty name takes the name away. */
export function setName(document: TreeDocument, site: Site, typed: string): Change {
  const name = typed.trim();
  const old = commentsOn(document, site).findLast((comment) => isName(comment, 'node'));
  if (old) return rewritten(document, old, name === '' ? undefined : nameNote('node', name));
  return name === '' ? [] : linesAt(document, site.outer.start, [nameNote('node', name)]);
}

export function setNote(document: TreeDocument, site: Site, typed: string): Change {
  const { text } = document.source;
  const lines = typed.trim() === '' ? [] : typed.trim().split(/[ \t]*(?:\r\n?|\n)[ \t]*/);
  const old = noteComments(document, site);
  const { beside } = notesOf(document).of(site);
  // A comment at the end of the node's line is the last of its note, and stays so.
  const last =
    beside && old.at(-1) === beside ? rewritten(document, required(old.pop()), lines.pop()) : [];
  const kept = old.flatMap((comment, index) => rewritten(document, comment, lines[index]));
  const added = lines.slice(old.length);
  const end = old.at(-1)?.end;
  if (added.length === 0) return [...kept, ...last];
  if (end === undefined) return [...linesAt(document, topOf(document, site), added), ...last];
  const newLine = lineBreakOf(text) + indentAt(text, end);
  return [
    ...kept,
    insertion(end, added.map((line) => newLine + commentOf(line)).join('')),
    ...last,
  ];
}

const commentOf = (line: string, mark = ';'): string => `${mark} ${line}`.trimEnd();

/** A comment with other words, or with none, gone. */
function rewritten(document: TreeDocument, comment: Comment, line: string | undefined): Change {
  if (line === undefined) return removeSpan(document, comment);
  if (line === proseOf([comment])) return [];
  const { start, end, text } = comment;
  return [{ start, end, text: commentOf(line, /^;+/.exec(text)?.[0]) }];
}

/** Puts lines of comment above what stands at an offset, which goes to a line of its own if need be. */
function linesAt(document: TreeDocument, at: number, lines: readonly string[]): Change {
  const { text } = document.source;
  const isFirst = startsLine(text, at);
  const newLine = lineBreakOf(text) + indentAt(text, at) + (isFirst ? '' : INDENT);
  const block = lines.map((line) => commentOf(line) + newLine).join('');
  if (isFirst) return [insertion(at, block)];

  const spaceBefore = (offset: number): number => text.slice(0, offset).trimEnd().length;
  const end = lineEnd(text, at);
  const trailing = document.syntax.comments.find((comment) => comment.end === end);
  const owner = trailing && notesOf(document).ownerOf(trailing);
  const opening = { start: spaceBefore(at), end: at };
  if (!trailing || (owner?.outer.start ?? at) >= at) return [{ ...opening, text: newLine + block }];
  // The note of a node that starts earlier on this line must stay on that node's line.
  return [
    { ...opening, text: `  ${trailing.text}${newLine}${block}` },
    deletion({ start: spaceBefore(trailing.start), end }),
  ];
}
