import { required } from '../../errors';
import type { TreeDocument } from '../checking/document';
import type { Span } from '../syntax/diagnostics';
import type { Comment } from '../syntax/syntax';
import {
  INDENT,
  indentAt,
  indented,
  lineBreakOf,
  lineEnd,
  lineStart,
  nextLineStart,
  placed,
  snippetAt,
  startsLine,
} from './lines';
import { notesOf } from './notes';
import type { Site } from './outline';
import { type Change, deletion, insertion, type TextEdit } from './text-edit';

/** A subtree's text with the comments that are about it, which travel together. */
export interface Branch {
  readonly snippet: string;
  readonly above?: readonly string[];
  readonly beside?: string;
  /** Where that stands, if the same change takes it away from there. */
  readonly leaves?: Comment;
}

/** A comment within a node's text travels with it anyway. */
function commentAfter(document: TreeDocument, site: Site): Comment | undefined {
  return notesOf(document, site.within?.source).after(site);
}

/** Where a node starts, counting the comments above it. */
export function topOf(document: TreeDocument, site: Site): number {
  return notesOf(document).of(site).above[0]?.start ?? site.outer.start;
}

function backOverSpace(text: string, offset: number): number {
  let at = offset;
  while (at > 0 && /[^\S\uFEFF]/.test(text.charAt(at - 1))) at--;
  return at;
}

function dropComment(text: string, comment: Comment | undefined): TextEdit[] {
  return comment ? [deletion({ start: backOverSpace(text, comment.start), end: comment.end })] : [];
}

export function branchAt(document: TreeDocument, site: Site): Branch {
  const { source } = site.within ?? document;
  return {
    snippet: snippetAt(source.text, site.outer),
    above: notesOf(document, source)
      .of(site)
      .above.map(({ text }) => text),
    beside: commentAfter(document, site)?.text,
  };
}

/** The branch of a node that the same change removes. */
export function movingBranch(document: TreeDocument, site: Site): Branch {
  return { ...branchAt(document, site), leaves: commentAfter(document, site) };
}

/** A child's branch, for writing its parent afresh. A comment beyond the parent stays where it is. */
export function branchWithin(document: TreeDocument, site: Site, parent: Span): Branch {
  const branch = branchAt(document, site);
  const comment = commentAfter(document, site);
  return comment && comment.start >= parent.end ? { ...branch, beside: undefined } : branch;
}

/** A branch whose comments all stand above it, which is safe wherever it lands. */
export function withCommentsAbove(
  { snippet, above = [], beside }: Branch,
  atLineStart: boolean,
): string {
  const comments = beside ? [...above, beside] : above;
  if (comments.length === 0) return snippet;
  const block = [...comments, snippet].join('\n');
  return atLineStart ? block : indented(`\n${block}`, INDENT);
}

function placeBranch(
  text: string,
  span: Span,
  before: string,
  block: string,
  after = '',
): TextEdit {
  const edit = placed(text, span, before + block + after);
  const comments = /^(?:\s*;[^\r\n]*)*\s*/;
  const skipped = indented(before, indentAt(text, span.start), lineBreakOf(text)).length;
  return { ...edit, focus: skipped + (comments.exec(edit.text.slice(skipped))?.[0].length ?? 0) };
}

/** Puts a branch in place of a node and of the comments about it. */
export function replaceBranch(document: TreeDocument, site: Site, branch: Branch): Change {
  const { text } = document.source;
  const span = { start: topOf(document, site), end: site.outer.end };
  const old = commentAfter(document, site);
  const restOfLine = text.slice(span.end, old?.start ?? lineEnd(text, span.end));
  const staysBeside = branch.beside !== undefined && /^[\s)]*$/.test(restOfLine);
  const block = withCommentsAbove(
    staysBeside ? { ...branch, beside: undefined } : branch,
    startsLine(text, span.start),
  );
  const edit = placeBranch(text, span, '', block);
  if (!staysBeside) return [edit, ...dropComment(text, old)];
  if (old) return [edit, { start: old.start, end: old.end, text: required(branch.beside) }];
  return [edit, insertion(span.end + restOfLine.trimEnd().length, `  ${branch.beside}`)];
}

/** Takes a node and its comments out, with the line or the space that held them. */
export function removeBranch(document: TreeDocument, site: Site): Change {
  const span = { start: topOf(document, site), end: site.outer.end };
  return removeSpan(document, span, commentAfter(document, site));
}

export function removeSpan(document: TreeDocument, span: Span, comment?: Comment): Change {
  const { text } = document.source;
  const restOfLine = text.slice(span.end, comment?.start ?? lineEnd(text, span.end));
  if (startsLine(text, span.start) && restOfLine.trim() === '') {
    const start = lineStart(text, span.start);
    const end = nextLineStart(text, span.end);
    // An empty line on each side would otherwise become two together.
    const afterGap = /(?:^\uFEFF?|\n[ \t\r]*\n)$/.test(text.slice(Math.max(0, start - 80), start));
    const gapFollows = text.slice(end, lineEnd(text, end)).trim() === '';
    return [deletion({ start, end: afterGap && gapFollows ? nextLineStart(text, end) : end })];
  }
  const previousEnd = backOverSpace(text, span.start);
  // Joining what follows to a line that ends in a comment would make it part of that comment.
  const joinsComment = document.syntax.comments.some(
    ({ start, end }) => start < previousEnd && previousEnd <= end,
  );
  const start = joinsComment ? span.start : previousEnd;
  return [placed(text, { start, end: span.end }, ''), ...dropComment(text, comment)];
}

/** Adds a branch as child number `index` of a node that takes any number, in its siblings' style. */
export function insertBranch(
  document: TreeDocument,
  parent: Site,
  index: number,
  branch: Branch,
): Change {
  const { text } = document.source;
  const next = parent.children[index];
  if (next) {
    const at = topOf(document, next);
    const ownLine = startsLine(text, at);
    const block = withCommentsAbove(ownLine ? { ...branch, beside: undefined } : branch, ownLine);
    const after = ownLine ? `${branch.beside ? `  ${branch.beside}` : ''}\n` : ' ';
    return [placeBranch(text, { start: at, end: at }, '', block, after)];
  }
  const last = required(parent.children.at(-1));
  const end = { start: last.outer.end, end: last.outer.end };
  if (!startsLine(text, last.outer.start)) {
    return [placeBranch(text, end, ' ', withCommentsAbove(branch, false))];
  }
  // The last child's comment may stand beyond the closing brackets, which are about to move down.
  const beyond = commentAfter(document, last);
  const comment = beyond === branch.leaves ? undefined : beyond;
  const lineBreak = lineBreakOf(text);
  const indent = indentAt(text, last.outer.start);
  const lead = (comment ? `  ${comment.text}` : '') + lineBreak + indent;
  const block = indented(withCommentsAbove(branch, true), indent, lineBreak);
  const focus = lead.length + block.length - indented(branch.snippet, indent, lineBreak).length;
  return [{ ...end, text: lead + block, focus }, ...dropComment(text, comment)];
}

/** Puts a branch in place of some text, adding its comments to any that are there. */
export function overwrite({ source }: TreeDocument, span: Span, branch: Branch): Change {
  const block = withCommentsAbove(branch, startsLine(source.text, span.start));
  return [placeBranch(source.text, span, '', block)];
}
