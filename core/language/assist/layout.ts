import { InputError } from '../../errors';
import type { TreeDocument } from '../checking/document';
import { formatDocument } from '../edits/format';
import { INDENT, indentAt, lineBreakOf, lineEnd, lineStart, startsLine } from '../edits/lines';
import { outlineOf } from '../edits/outline';
import { type Change, difference } from '../edits/text-edit';
import type { Span } from '../syntax/diagnostics';
import { calleeOf, cursorContextAt, visitSyntax } from './context';

/** The white space that should start a new line made at an offset. */
export function indentAfterBreak(document: TreeDocument, offset: number): string {
  const { text } = document.source;
  const lists = cursorContextAt(document, offset).levels.map(({ list }) => list);
  const innermost = lists.pop();
  if (!innermost) return '';
  // As in formatted text, the children of `(When (And` stand deeper than those of the When.
  const line = lineStart(text, innermost.start);
  const branching = lists.filter(
    (list) => list.start >= line && (calleeOf(document, list)?.slots.length ?? 0) > 1,
  );
  const step = /^\t/m.test(text) ? '\t' : INDENT;
  return indentAt(text, innermost.start) + step.repeat(branching.length + 1);
}

/** The lists and blocks of comments that take several lines. Of those on one line, the outermost. */
export function foldsOf({ source: { text }, syntax }: TreeDocument): Span[] {
  const folds: Span[] = [];
  let endOfLine = -1;
  let foldedUpTo = -1;
  visitSyntax(syntax.forms, ({ kind, start, end }) => {
    if (kind !== 'list' || start < foldedUpTo) return;
    if (start > endOfLine) endOfLine = lineEnd(text, start);
    if (end <= endOfLine) return;
    folds.push({ start, end });
    foldedUpTo = endOfLine;
  });

  const blocks: Span[] = [];
  for (const { start, end } of syntax.comments) {
    if (!startsLine(text, start)) continue;
    const last = blocks.at(-1);
    const continues = last && /^(?:\r\n?|\n)[ \t]*$/.test(text.slice(last.end, start));
    if (continues) blocks[blocks.length - 1] = { start: last.start, end };
    else blocks.push({ start, end });
  }
  return [...folds, ...blocks.filter(({ start, end }) => lineEnd(text, start) < end)];
}

/** The file in the standard layout, with the byte-order mark and the line ends that it has. */
export function formattedText(document: TreeDocument): string {
  const { text } = document.source;
  if (!document.syntax.balanced) {
    throw new InputError('Match every bracket and quote before formatting.');
  }
  const mark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  return mark + formatDocument(document).replaceAll('\n', lineBreakOf(text));
}

/**
 * The change between two layouts of one sound file. No edit crosses the start of a node, so whatever
 * is selected or collapsed can follow its node through it.
 */
export function relayout(before: TreeDocument, after: TreeDocument): Change {
  const [from, to] = [cutsOf(before), cutsOf(after)];
  return from.flatMap((cut, index) => {
    const { start, end, text } = difference(
      before.source.text.slice(cut, from[index + 1]),
      after.source.text.slice(to[index], to[index + 1]),
    );
    return start === end && text === '' ? [] : [{ start: cut + start, end: cut + end, text }];
  });
}

function cutsOf(document: TreeDocument): number[] {
  return [0, ...outlineOf(document).sites.map(({ outer }) => outer.start)];
}
