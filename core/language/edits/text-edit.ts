import type { Span } from '../syntax/diagnostics';

export interface TextEdit extends Span {
  readonly text: string;
  /** Where, within `text`, the node that should be selected afterwards starts. */
  readonly focus?: number;
}

/** What one gesture does to the text. Its edits do not overlap, and all refer to the text before. */
export type Change = readonly TextEdit[];

export function insertion(at: number, text: string): TextEdit {
  return { start: at, end: at, text };
}

export function deletion({ start, end }: Span): TextEdit {
  return { start, end, text: '' };
}

/** How far it moves all that follows it. */
export function growthOf({ start, end, text }: TextEdit): number {
  return text.length - (end - start);
}

/** Where a span that the edit does not touch starts after it. */
export function startAfter(edit: TextEdit, { start }: Span): number {
  return start > edit.end ? start + growthOf(edit) : start;
}

function inOrder(change: Change): TextEdit[] {
  return change.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

export function applyChange(text: string, change: Change): string {
  let result = '';
  let done = 0;
  for (const edit of inOrder(change)) {
    if (edit.start < done) throw new Error('Two edits of one change overlap');
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Where the character at `offset` stands after the change, unless the change removes it. */
export function offsetAfter(change: Change, offset: number): number | undefined {
  let shift = 0;
  for (const edit of change) {
    const { start, end, text } = edit;
    if (end <= offset) shift += growthOf(edit);
    else if (start === offset && text !== '') continue;
    else if (start <= offset) return undefined;
  }
  return offset + shift;
}

/** Where the node that the change wants selected starts, in the text after it. */
export function focusOf(change: Change): number | undefined {
  let shift = 0;
  for (const edit of inOrder(change)) {
    if (edit.focus !== undefined) return edit.start + shift + edit.focus;
    shift += growthOf(edit);
  }
  return undefined;
}

/** The same change, leaving the selection to another part of the gesture. */
export function unfocused(change: Change): Change {
  return change.map(({ start, end, text }) => ({ start, end, text }));
}

/** Engines compare whole strings many times faster than a loop does their characters. */
const STRIDES = [4096, 64, 1];

/** The one edit that turns `before` into `after`, leaving their common start and end alone. */
export function difference(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  const agree = (inBefore: number, inAfter: number, length: number): boolean =>
    before.slice(inBefore, inBefore + length) === after.slice(inAfter, inAfter + length);
  let [start, tail] = [0, 0];
  for (const stride of STRIDES)
    while (start + stride <= shorter && agree(start, start, stride)) start += stride;
  for (const stride of STRIDES) {
    for (let next = tail + stride; next <= shorter - start; tail = next, next += stride)
      if (!agree(before.length - next, after.length - next, stride)) break;
  }
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
