import type { SourceNode, TreeDocument } from '../../language/checking/document';
import { type NoteIndex, notesOf } from '../../language/edits/notes';
import { outlineOf } from '../../language/edits/outline';
import { type Node, walk } from '../../language/program/node';
import { printNode } from '../../language/program/print';
import { writtenRoots } from '../../language/program/program';
import type { Span } from '../../language/syntax/diagnostics';
import type { Comment } from '../../language/syntax/syntax';
import type { Slot } from '../../language/vocabulary/vocabulary';
import { isWritten } from '../nodes';
import type { Rewriting } from '../rewriting';
import { countUpTo, type SourceIndex } from './source-index';

/** A node to be written afresh, in place of some text. */
export interface Replacement extends Span {
  readonly node: Node;
  readonly slot?: Slot;
}

export interface CarriedComments {
  readonly above: string[];
  readonly beside: string[];
}

/**
 * Decides what becomes of each comment in rewritten text. One goes only with a branch of which
 * nothing stays, either in itself or merged into a like one.
 */
export class CommentKeeper {
  private readonly notes: NoteIndex;
  /** Where each node that stays used to start, in ascending order. */
  private readonly survivors: number[];
  /** For each node within a merge, by its start, the outermost node that was rewritten so. */
  private readonly merges = new Map<number, Span>();

  constructor(
    document: TreeDocument,
    { program, rewrites }: Rewriting,
    private readonly index: SourceIndex,
  ) {
    this.notes = notesOf(document);
    this.survivors = [];
    if (document.syntax.comments.length === 0) return;
    for (const root of writtenRoots(program)) {
      walk(root, (node) => {
        if (index.isOwn(node)) this.survivors.push(node.start);
      });
    }
    this.survivors.sort((a, b) => a - b);
    const merged = rewrites.flatMap(({ merges, before }) =>
      merges && index.isOwn(before) ? [before] : [],
    );
    for (const { start } of merged.toSorted((a, b) => a.start - b.start)) {
      const top = this.merges.has(start) ? undefined : outlineOf(document).startingAt(start)?.outer;
      if (top) walk(top, (node) => this.merges.set(node.start, top));
    }
  }

  /** Whether deleting this text would lose a comment that must stay. */
  needs(span: Span): boolean {
    return this.index.commentsIn(span).some((comment) => this.stays(comment));
  }

  /** Whether comments may have to pass between a node's children, so that it must be written whole. */
  isMerged(node: SourceNode): boolean {
    return this.merges.get(node.start) === node && this.index.commentsIn(node).length > 0;
  }

  /** For each node of the replacements, the comments to write again with it. */
  carry(replacements: readonly Replacement[]): Map<Node, CarriedComments> {
    const anchors = new CommentAnchors(replacements, this.index);
    const carried = new Map<Node, CarriedComments>();
    for (const replacement of replacements) {
      for (const comment of this.index.commentsIn(replacement)) {
        if (anchors.copyOf(comment) || !this.stays(comment)) continue;
        const owner = this.notes.ownerOf(comment)?.outer;
        const home = this.homeOf(comment, owner, replacement, anchors) ?? replacement.node;
        const comments = carried.get(home) ?? { above: [], beside: [] };
        carried.set(home, comments);
        const wasBeside = owner && isWritten(home) && home.start <= owner.start;
        const isBeside = wasBeside && owner.start < comment.start && comments.beside.length === 0;
        (isBeside ? comments.beside : comments.above).push(comment.text.trimEnd());
      }
    }
    return carried;
  }

  private homeOf(
    comment: Comment,
    owner: SourceNode | undefined,
    replaced: Span,
    anchors: CommentAnchors,
  ): Node | undefined {
    if (!owner) return anchors.firstIn({ start: comment.end, end: replaced.end });
    if (owner.start < replaced.start) return undefined;
    const merge = this.merges.get(owner.start);
    return (
      anchors.firstIn(owner) ??
      anchors.copyOf(owner) ??
      (merge && (anchors.twinOf(owner, merge) ?? anchors.firstIn(merge)))
    );
  }

  private stays(comment: Comment): boolean {
    const owner = this.notes.ownerOf(comment)?.outer;
    if (!owner || this.merges.has(owner.start)) return true;
    return countUpTo(this.survivors, owner.end - 1) > countUpTo(this.survivors, owner.start - 1);
  }
}

/** The nodes that a comment can be written with: those rewritten, and the tops of those copied. */
class CommentAnchors {
  private readonly nodes: SourceNode[] = [];
  private readonly starts: number[];
  private readonly twins = new Map<Span, Map<string, Node>>();

  constructor(
    replacements: readonly Replacement[],
    private readonly index: SourceIndex,
  ) {
    const gather = (node: Node): void => {
      const isCopied = index.isUntouched(node);
      if (!isCopied) node.children.forEach(gather);
      if (index.isOwn(node)) this.nodes.push(node);
    };
    for (const { node } of replacements) gather(node);
    this.nodes.sort((a, b) => a.start - b.start);
    this.starts = this.nodes.map(({ start }) => start);
  }

  firstIn({ start, end }: Span): Node | undefined {
    const first = this.nodes[countUpTo(this.starts, start - 1)];
    return first && first.start < end ? first : undefined;
  }

  /** The untouched node whose copy holds this text. */
  copyOf({ start, end }: Span): Node | undefined {
    const last = this.nodes[countUpTo(this.starts, start) - 1];
    return last && end <= last.end && this.index.isUntouched(last) ? last : undefined;
  }

  /** The untouched node in a merge that reads the same as one that went. */
  twinOf(node: Node, merge: Span): Node | undefined {
    let byText = this.twins.get(merge);
    if (!byText) {
      const [first, last] = [merge.start, merge.end].map((at) => countUpTo(this.starts, at - 1));
      const copies = this.nodes.slice(first, last).filter((each) => this.index.isUntouched(each));
      this.twins.set(merge, (byText = new Map(copies.map((each) => [printNode(each), each]))));
    }
    return byText.get(printNode(node));
  }
}
