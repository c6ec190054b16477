import type { TreeDocument } from '../checking/document';
import type { Span } from '../syntax/diagnostics';
import type { Comment } from '../syntax/syntax';
import { INDENT, indentAt, lineBreakOf, startsLine } from './lines';
import { notesOf } from './notes';
import type { Site } from './outline';
import type { Change } from './text-edit';

const holds = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

/**
 * The change, with each comment that it would lose written again. Only the comments of the branches
 * that the gesture means to delete are let go, and `unwanted`.
 */
export function keepingComments(
  document: TreeDocument,
  change: Change,
  deleted: readonly Site[] = [],
  unwanted?: Comment,
): Change {
  const { text } = document.source;
  const lost = lostComments(document, change, deleted).filter((comment) => comment !== unwanted);
  const [first] = lost;
  if (!first) return change;
  const home =
    change.find(({ focus }) => focus !== undefined) ?? change.find((edit) => holds(edit, first));
  return change.map((edit) => {
    if (edit !== home) return edit;
    const isOwnLine = startsLine(text, edit.start);
    const newLine = lineBreakOf(text) + indentAt(text, edit.start) + (isOwnLine ? '' : INDENT);
    // The note of a node that starts earlier on this line must still end the line.
    const endsLine = (notesOf(document).ownerOf(first)?.outer.start ?? Infinity) < edit.start;
    const space = text[edit.start - 1] === ' ' ? '' : ' ';
    const lead = isOwnLine ? '' : endsLine ? space : newLine;
    const comments = lead + lost.map((comment) => comment.text + newLine).join('');
    const body = edit.text.trimStart();
    const shift = comments.length + body.length - edit.text.length;
    const focus =
      edit.focus === undefined ? undefined : Math.max(comments.length, edit.focus + shift);
    return { ...edit, text: comments + body, focus };
  });
}

function lostComments(document: TreeDocument, change: Change, deleted: readonly Site[]): Comment[] {
  const rewritten = new Map<string, number>();
  for (const { text } of change) {
    // A semicolon within quotes starts no comment.
    for (const [comment] of text.matchAll(/"[^"\r\n]*"|;[^\r\n]*/g))
      rewritten.set(comment, (rewritten.get(comment) ?? 0) + 1);
  }
  const notes = notesOf(document);
  return document.syntax.comments.filter((comment) => {
    if (!change.some((edit) => holds(edit, comment))) return false;
    const subject = notes.ownerOf(comment)?.outer ?? comment;
    if (deleted.some(({ outer }) => holds(outer, subject))) return false;
    const copies = rewritten.get(comment.text) ?? 0;
    rewritten.set(comment.text, copies - 1);
    return copies <= 0;
  });
}
