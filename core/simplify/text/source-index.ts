import type { SourceNode, TreeDocument } from '../../language/checking/document';
import { notesOf } from '../../language/edits/notes';
import { outlineOf } from '../../language/edits/outline';
import { type Node, walk } from '../../language/program/node';
import type { Span } from '../../language/syntax/diagnostics';
import type { Comment } from '../../language/syntax/syntax';
import { isWritten } from '../nodes';

/** How many of some ascending offsets are at most `offset`. */
export function countUpTo(offsets: readonly number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? Infinity) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Finds lines and comments by offset. A file may be one vast line, so nothing here scans one. */
export class SourceIndex {
  private readonly text: string;
  private readonly lineStarts: number[];
  private readonly commentStarts: number[];
  private readonly originals = new Set<Node>();
  private readonly heads = new Set<Span>();

  constructor(private readonly document: TreeDocument) {
    const { source, syntax } = document;
    this.text = source.text;
    this.lineStarts = [this.text.startsWith('\uFEFF') ? 1 : 0];
    for (const { 0: lineBreak, index } of this.text.matchAll(/\r\n?|\n/g)) {
      this.lineStarts.push(index + lineBreak.length);
    }
    this.commentStarts = syntax.comments.map(({ start }) => start);
    const note = (node: SourceNode): void => {
      this.originals.add(node);
      this.heads.add(node.head);
    };
    for (const tree of document.trees) walk(tree, note);
    for (const each of document.declarations) {
      if (each.kind === 'define' && each.source === source) walk(each.body, note);
    }
  }

  isUntouched(node: Node): node is SourceNode {
    return this.originals.has(node);
  }

  /** Whether a node stands, or began, in this file rather than in one that it uses. */
  isOwn(node: Node): node is SourceNode {
    return isWritten(node) && this.heads.has(node.head);
  }

  /** From 1. */
  lineAt(offset: number): number {
    return countUpTo(this.lineStarts, offset);
  }

  /** From 0. */
  columnAt(offset: number): number {
    return offset - (this.lineStarts[this.lineAt(offset) - 1] ?? 0);
  }

  indentAt(offset: number): string {
    const start = offset - this.columnAt(offset);
    let end = start;
    while (this.text[end] === ' ' || this.text[end] === '\t') end++;
    return this.text.slice(start, end);
  }

  isOneLine({ start, end }: Span): boolean {
    return this.lineAt(start) === this.lineAt(end);
  }

  /** A node with the comments that are about it. */
  spanWithComments(node: SourceNode): Span {
    const [above, beside] = this.notesAt(node);
    const last = beside.find(({ start }) => /^[ \t]*$/.test(this.text.slice(node.end, start)));
    return { start: above[0]?.start ?? node.start, end: Math.max(node.end, last?.end ?? 0) };
  }

  commentsIn({ start, end }: Span): readonly Comment[] {
    const [first, last] = [start, end].map((offset) => countUpTo(this.commentStarts, offset - 1));
    return this.document.syntax.comments.slice(first, last);
  }

  private notesAt({ start }: Span): [above: readonly Comment[], beside: readonly Comment[]] {
    if (this.commentStarts.length === 0) return [[], []];
    const site = outlineOf(this.document).startingAt(start);
    const { above = [], beside } = site ? notesOf(this.document).of(site) : {};
    return [above, beside ? [beside] : []];
  }
}
