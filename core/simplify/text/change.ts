import { required } from '../../errors';
import type { SourceNode, TreeDocument } from '../../language/checking/document';
import { INDENT, lineBreakOf, startsLine } from '../../language/edits/lines';
import { type Change, deletion, type TextEdit } from '../../language/edits/text-edit';
import { type Node, slotIn } from '../../language/program/node';
import { identityOf, labelIn, labelOf } from '../../language/program/print';
import type { Span } from '../../language/syntax/diagnostics';
import { portWord } from '../../language/vocabulary/variants';
import { isBehaviourType, type Slot } from '../../language/vocabulary/vocabulary';
import { isWritten } from '../nodes';
import type { Rewriting } from '../rewriting';
import { type CarriedComments, CommentKeeper, type Replacement } from './comments';
import type { SourceIndex } from './source-index';

/** Where a node, or else the first part of it that has a place, stood in the file. */
export function originOf(node: Node): SourceNode | undefined {
  if (isWritten(node)) return node;
  for (const child of node.children) {
    const origin = originOf(child);
    if (origin) return origin;
  }
  return undefined;
}

/** The edits that turn a document into a rewriting of it. They touch only what differs. */
export function changeTo(
  document: TreeDocument,
  rewriting: Rewriting,
  index: SourceIndex,
  widestIndent: number,
): Change {
  const { text } = document.source;
  const { program } = rewriting;
  const comments = new CommentKeeper(document, rewriting, index);
  const deletions: TextEdit[] = [];
  const replacements: Replacement[] = [];
  /** A `define`'s body that takes several lines starts below its name. */
  const bodyStarts = new Set<number>();

  const compare = (old: SourceNode, node: Node, slot?: Slot): void => {
    if (old === node) return;
    const successors = comments.isMerged(old) ? undefined : successorsOf(old, node);
    const removals = successors && removalsOf(old, successors, text, index, comments);
    if (!successors || !removals)
      return void replacements.push({ start: old.start, end: old.end, node, slot });
    for (const removal of removals) deletions.push(deletion(removal));
    for (const [place, child] of old.children.entries()) {
      const successor = successors[place];
      if (successor) compare(child, successor, slotIn(old, place));
    }
  };

  for (const [place, declaration] of document.declarations.entries()) {
    const rewritten = program.declarations[place];
    if (declaration.kind !== 'define' || rewritten?.kind !== 'define') continue;
    if (declaration.source === document.source) bodyStarts.add(declaration.body.start);
    compare(declaration.body, rewritten.body);
  }
  document.trees.forEach((tree, place) => compare(tree, required(program.trees[place])));

  const layout = new Layout(document, index, comments.carry(replacements), widestIndent);
  const written = replacements.map((replacement): TextEdit => {
    const { start, end } = replacement;
    const body = layout.textOf(replacement);
    const isTallBody = bodyStarts.has(start) && /[\r\n]/.test(body);
    if ((isTallBody || body.startsWith(';')) && !startsLine(text, start)) {
      const space = text[start - 1] === ' ' ? 1 : 0;
      const block = layout.textOf(replacement, true);
      return { start: start - space, end, text: block + spaceAt(text, end) };
    }
    const before = /[^\s(]/.test(text[start - 1] ?? ' ') ? ' ' : '';
    return { start, end, text: before + body + spaceAt(text, end) };
  });
  return [...deletions, ...written];
}

/** A word that takes the place of brackets must not run into the next. */
function spaceAt(text: string, end: number): string {
  return /[^\s();]/.test(text[end] ?? ' ') ? ' ' : '';
}

/** For each old child, what became of it, if `node` is still the old call with its children in order. */
function successorsOf(old: SourceNode, node: Node): (Node | undefined)[] | undefined {
  if (!isWritten(node) || node.head !== old.head || identityOf(node) !== identityOf(old))
    return undefined;
  const successors: (Node | undefined)[] = [];
  for (const child of node.children) {
    const origin = originOf(child);
    const isFrom = (place: number): boolean => {
      const { start = 0, end = 0 } = old.children[place] ?? {};
      if (!origin) return node.children.length === old.children.length;
      return start <= origin.start && origin.end <= end;
    };
    while (successors.length < old.children.length && !isFrom(successors.length))
      successors.push(undefined);
    if (successors.push(child) > old.children.length) return undefined;
  }
  return successors;
}

/** The text of the children that have no successor, unless removing it would disturb another's comment. */
function removalsOf(
  old: SourceNode,
  successors: readonly (Node | undefined)[],
  text: string,
  index: SourceIndex,
  comments: CommentKeeper,
): Span[] | undefined {
  const removals: Span[] = [];
  for (const [place, child] of old.children.entries()) {
    if (successors[place]) continue;
    const span = index.spanWithComments(child);
    if (comments.needs(span)) return undefined;
    let { start } = span;
    while (/\s/.test(text[start - 1] ?? '')) start--;
    // What follows would land in a comment that ends the line before, or against the word before.
    const next = text[span.end] ?? '';
    const lineBefore = { start: start - index.columnAt(start), end: start };
    const followsComment = index.commentsIn(lineBefore).length > 0;
    if (followsComment ? !/[\r\n]/.test(next) : /[^\s)]/.test(next)) return undefined;
    removals.push({ start, end: span.end });
  }
  return removals;
}

const WIDTH = 80;

/** What is written before the child in a slot. */
function leadOf(slot: Slot | undefined): string {
  return slot?.named ? `${portWord(slot)} ` : '';
}

/** An action's test, and a task's values, stay on the line of its name. */
function isInHeading({ type }: Node, slot: Slot | undefined, index: number): boolean {
  if (type === 'task') return slot !== undefined && !isBehaviourType(slot.type);
  return index === 0 && type === 'action' && slot?.type === 'condition';
}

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

  /** The text to put in a replacement's place, with the comments of what survives from there. */
  textOf({ node, slot, start }: Replacement, onNewLine = false): string {
    const indent = this.index.indentAt(start) + (onNewLine ? INDENT : '');
    const column = onNewLine ? indent.length : this.index.columnAt(start);
    this.output = onNewLine ? [this.lineBreak, indent] : [];
    const { above, beside } = this.notesOf(node);
    this.writeAbove([...above, ...beside], indent);
    this.write(node, slot, indent, column, 0);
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
    for (const [index, child] of node.children.entries()) {
      const { above, beside } = this.notesOf(child);
      width += leadOf(slotIn(node, index)).length;
      width += above.length + beside.length > 0 ? Infinity : this.widthOf(child) + 1;
    }
    this.widths.set(node, width);
    return width;
  }

  private write(
    node: Node,
    slot: Slot | undefined,
    indent: string,
    column: number,
    closers: number,
  ): void {
    const { output, lineBreak } = this;
    if (isWritten(node) && this.index.isUntouched(node)) return this.copy(node, indent);
    const label = labelOf(node);
    if (node.children.length === 0) return void output.push(labelIn(node, slot));

    const fits = column + this.widthOf(node) + closers <= WIDTH;
    const inner = indent.length < this.widestIndent ? indent + INDENT : indent;
    output.push('(', label);
    let isHeading = true;
    for (const [index, child] of node.children.entries()) {
      const isLast = index === node.children.length - 1;
      const { above, beside } = this.notesOf(child);
      const own = slotIn(node, index);
      isHeading &&= isInHeading(node, own, index);
      // Closing brackets follow the last child, so a comment cannot.
      const staysBeside =
        !isLast && (this.index.isUntouched(child) || this.widthOf(child) + inner.length <= WIDTH);
      const lines = staysBeside ? above : [...above, ...beside];
      isHeading &&= lines.length === 0;
      const runsOn = fits || isHeading;
      output.push(runsOn ? ' ' : lineBreak + inner);
      this.writeAbove(lines, inner);
      const at = runsOn ? column + label.length + 2 : inner.length;
      output.push(leadOf(own));
      this.write(child, own, inner, fits ? -Infinity : at, isLast ? closers + 1 : 0);
      if (staysBeside) output.push(...beside.map((comment) => `  ${comment}`));
      isHeading &&= beside.length === 0;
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
