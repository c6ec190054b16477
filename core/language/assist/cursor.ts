import { lineEnd, lineStart } from '../edits/lines';
import { difference } from '../edits/text-edit';

const withoutLayout = (text: string): string => text.replaceAll(/\s+/g, '').toLowerCase();

/** Where a cursor belongs when only the layout has changed: by the same character as before. */
export function cursorAfterLayout(
  before: string,
  after: string,
  offset: number,
): number | undefined {
  if (withoutLayout(before) !== withoutLayout(after)) return undefined;
  const { start, end } = difference(before, after);
  // One run of white space is a typed change, and the cursor belongs at it.
  if (before.slice(start, end).trim() === '') return undefined;
  const leadsWord = /\S/.test(before[offset] ?? '') && !/\S/.test(before[offset - 1] ?? '');
  let left = before.slice(0, offset).replaceAll(/\s+/g, '').length;
  for (const { 0: word, index } of after.matchAll(/\S+/g)) {
    if (left < word.length || (left === word.length && !leadsWord)) return index + left;
    left -= word.length;
  }
  return after.length;
}

/** Where a cursor belongs after an undo or a redo: at what changed, unless it is among it already. */
export function cursorAfterUndo(before: string, after: string, offset: number): number {
  const kept = cursorAfterLayout(before, after, offset);
  if (kept !== undefined) return kept;
  const { start, end, text } = difference(before, after);
  const lines = text.split('\n');
  const linesKept =
    lines.length > 1 && before.slice(start, end).split('\n').length === lines.length;
  if (!linesKept || offset < start || offset > end) return start + text.length;

  // A rename changes many lines a little, so the cursor keeps its line and column.
  const row = before.slice(start, offset).split('\n').length - 1;
  const rowStart = lines.slice(0, row).reduce((at, line) => at + line.length + 1, start);
  const column = offset - lineStart(before, offset);
  return Math.min(lineStart(after, rowStart) + column, lineEnd(after, rowStart));
}
