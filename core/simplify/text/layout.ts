import { INDENT, lineBreakOf } from '../../language/edits/lines';
import type { TreeDocument } from '../../language/program/document';
import type { Node } from '../../language/program/node';
import type { Span } from '../../language/syntax/diagnostics';
import { labelOf } from '../../language/syntax/print';
import { isWritten } from '../nodes';
import type { CarriedComments } from './comments';
import type { SourceIndex } from './source-index';

const WIDTH = 80;

/** Writes a rewritten subtree in the standard style, copying whatever in it is untouched. */
export class Layout {
  private readonly text: string;
  private readonly lineBreak: string;
  private readonly widths = new Map<Node, number>();
  private output: string[] = [];

  constructor(
    document: TreeDocument,
    private readonly index: SourceIndex,
    private readonly carried: ReadonlyMap<Node, CarriedComments>,
    private readonly widestIndent: number,
  ) {
    this.text = document.source.text;
    this.lineBreak = lineBreakOf(this.text);
  }

  /** The text to put in the place of `replaced`, with the comments of what survives from there. */
  textOf(node: Node, replaced: Span, onNewLine = false): string {
    const indent = this.index.indentAt(replaced.start) + (onNewLine ? INDENT : '');
    const column = onNewLine ? indent.length : this.index.columnAt(replaced.start);
    this.output = onNewLine ? [this.lineBreak, indent] : [];
    const { above, beside } = this.notesOf(node);
    this.writeAbove([...above, ...beside], indent);
    this.write(node, indent, column, 0);
    return this.output.join('');
  }

  private notesOf(node: Node): CarriedComments {
    return this.carried.get(node) ?? { above: [], beside: [] };
  }

  private writeAbove(comments: readonly string[], indent: string): void {
    for (const comment of comments) this.output.push(comment, this.lineBreak, indent);
  }

  /** Its length on one line, which is infinite if it holds a comment or a line break. */
  private widthOf(node: Node): number {
    if (this.index.isUntouched(node)) {
      return this.index.isOneLine(node) ? node.end - node.start : Infinity;
    }
    let width = this.widths.get(node);
    if (width !== undefined) return width;
    width = labelOf(node).length + (node.children.length > 0 ? 2 : 0);
    for (const child of node.children) {
      const { above, beside } = this.notesOf(child);
      width += above.length + beside.length > 0 ? Infinity : this.widthOf(child) + 1;
    }
    this.widths.set(node, width);
    return width;
  }

  private write(node: Node, indent: string, column: number, closers: number): void {
    const { output, lineBreak } = this;
    if (isWritten(node) && this.index.isUntouched(node)) return this.copy(node, indent);
    const label = labelOf(node);
    if (node.children.length === 0) return void output.push(label);

    const fits = column + this.widthOf(node) + closers <= WIDTH;
    const inner = indent.length < this.widestIndent ? indent + INDENT : indent;
    output.push('(', label);
    for (const [index, child] of node.children.entries()) {
      const isLast = index === node.children.length - 1;
      const { above, beside } = this.notesOf(child);
      const isTest = index === 0 && node.type === 'action' && child.type === 'condition';
      // Closing brackets follow the last child, so a comment cannot.
      const staysBeside =
        !isLast && (this.index.isUntouched(child) || this.widthOf(child) + inner.length <= WIDTH);
      const lines = staysBeside ? above : [...above, ...beside];
      const runsOn = fits || (isTest && lines.length === 0);
      output.push(runsOn ? ' ' : lineBreak + inner);
      this.writeAbove(lines, inner);
      const at = runsOn ? column + label.length + 2 : inner.length;
      this.write(child, inner, fits ? -Infinity : at, isLast ? closers + 1 : 0);
      if (staysBeside) output.push(...beside.map((comment) => `  ${comment}`));
    }
    output.push(')');
  }

  private copy({ start, end }: Span, indent: string): void {
    const old = this.index.indentAt(start);
    const moved = (_line: string, lineBreak: string, spaces: string): string =>
      lineBreak + (spaces.startsWith(old) ? indent + spaces.slice(old.length) : spaces);
    this.output.push(this.text.slice(start, end).replaceAll(/([\r\n])([ \t]*)(?=\S)/g, moved));
  }
}
