import { InputError } from '../errors';
import { assertSound, type TreeDocument, writtenCount } from '../language/checking/document';
import { withinFileLimit } from '../language/edits/format';
import { applyChange, type Change, difference } from '../language/edits/text-edit';
import { type Node, slotIn } from '../language/program/node';
import { labelIn, labelOf } from '../language/program/print';
import { nodeCount } from '../language/program/program';
import { portWord } from '../language/vocabulary/variants';
import type { Slot } from '../language/vocabulary/vocabulary';
import { LIMITS } from '../limits';
import type { OnProgress } from '../steps';
import { counted, grouped, shortened } from '../wording';
import { simplifyProgram } from './exact';
import { rewriteAsSelect } from './priorities';
import type { RewriteOptions, Rewriting } from './rewriting';
import { changeTo, originOf } from './text/change';
import { SourceIndex } from './text/source-index';
import { simplifyXml } from './xml/simplify';

/** Where something stands in the text before the change, from 1. */
export interface TextPosition {
  readonly line: number;
  readonly column: number;
}

export interface Step extends TextPosition {
  readonly rule: string;
  readonly reason: string;
  /** On one line, and cut short if long. */
  readonly before: string;
  readonly after: string;
}

export interface Note extends TextPosition {
  readonly reason: string;
}

interface Counts {
  readonly before: number;
  readonly after: number;
}

/** A rewriting of a document, ready to show and to apply. */
export interface Proposal {
  readonly change: Change;
  /** The text after the change. */
  readonly text: string;
  readonly steps: readonly Step[];
  /** What was left as it is, and why. */
  readonly notes: readonly Note[];
  readonly nodes: Counts;
  /** Of the nodes written in the file itself. */
  readonly written: Counts;
}

const LONGEST_EXCERPT = 120;

/** Such as "12 → 9 as written", where that is not what the count of nodes says. */
export function writtenText({ nodes, written }: Proposal): string | undefined {
  if (written.before === nodes.before && written.after === nodes.after) return undefined;
  const counts = new Set([written.before, written.after].map(grouped));
  return `${[...counts].join(' → ')} as written`;
}

export function simplifyDocument(document: TreeDocument, onProgress?: OnProgress): Proposal {
  assertSound(document);
  if (!document.xml)
    return proposalOf(document, simplifyProgram(document, { ...ownPartsOf(document), onProgress }));
  const { rewriting, after } = simplifyXml(document, onProgress);
  const { text } = after.source;
  return {
    change: text === document.source.text ? [] : [difference(document.source.text, text)],
    text,
    ...accountOf(rewriting, new SourceIndex(document)),
    nodes: { before: nodeCount(document), after: nodeCount(after) },
    written: { before: writtenCount(document), after: writtenCount(after) },
  };
}

export const ONLY_EXACT_FOR_XML =
  'XML can only be simplified exactly. To prune it, or to rewrite it as Select, import it first.';

export function rewriteDocumentAsSelect(document: TreeDocument): Proposal {
  assertSound(document);
  return proposalOf(document, rewriteAsSelect(document, ownPartsOf(document)));
}

/** The `define`s that are written in a file, rather than in one that it uses. */
export function ownDefinesOf({ declarations, source }: TreeDocument): string[] {
  const own = declarations.filter((each) => each.kind === 'define' && each.source === source);
  return own.map(({ name }) => name);
}

function ownPartsOf(document: TreeDocument): RewriteOptions {
  const own = new Set(ownDefinesOf(document));
  return { mayChange: (name) => own.has(name) };
}

export function proposalOf(document: TreeDocument, rewriting: Rewriting): Proposal {
  if (document.xml) throw new InputError(ONLY_EXACT_FOR_XML);
  const { program } = rewriting;
  const index = new SourceIndex(document);
  const { file } = document.source;
  const nodes = { before: nodeCount(document), after: nodeCount(program) };
  if (nodes.after > LIMITS.nodes) {
    throw new InputError(
      `This would give ${file} more than the limit of ${counted(LIMITS.nodes, 'node')}.`,
    );
  }
  let change: Change = [];
  const text = withinFileLimit((widestIndent) => {
    change = changeTo(document, rewriting, index, widestIndent);
    return applyChange(document.source.text, change);
  });
  if (text === undefined) {
    throw new InputError(
      `This would make ${file} larger than the limit of ${LIMITS.treeFileBytes / 1e6} MB.`,
    );
  }

  const written = { before: writtenCount(document), after: writtenCount(document, program) };
  return { change, text, ...accountOf(rewriting, index), nodes, written };
}

function accountOf(
  { rewrites, remarks }: Rewriting,
  index: SourceIndex,
): Pick<Proposal, 'steps' | 'notes'> {
  // A node that an earlier step made from nothing has no place, so it goes by that step's.
  let offset = 0;
  const placeOf = (node: Node): TextPosition => {
    offset = originOf(node)?.start ?? offset;
    return { line: index.lineAt(offset), column: index.columnAt(offset) + 1 };
  };
  return {
    steps: rewrites.map(({ rule, reason, before, after }) => {
      return { rule, reason, ...placeOf(before), ...excerpts(before, after) };
    }),
    notes: remarks.map(({ node, reason }) => ({ reason, ...placeOf(node) })),
  };
}

/** Two long lists that start alike are shown from the first child in which they differ. */
function excerpts(before: Node, after: Node): Pick<Step, 'before' | 'after'> {
  const starts = { before: excerpt(before), after: excerpt(after) };
  if (starts.before !== starts.after) return starts;
  const shared = before.children.findIndex((child, place) => {
    const counterpart = after.children[place];
    return !counterpart || excerpt(child) !== excerpt(counterpart);
  });
  return shared > 0 ? { before: excerpt(before, shared), after: excerpt(after, shared) } : starts;
}

/** The start of a tree's text, less some first children, without the cost of printing all of it. */
function excerpt(root: Node, skipped = 0): string {
  let text = '';
  const print = (node: Node, first: number, slot?: Slot): void => {
    if (slot?.named) text += `${portWord(slot)} `;
    text += node.children.length > 0 ? `(${labelOf(node)}` : labelIn(node, slot);
    if (first > 0) text += ' …';
    for (let index = first, child; (child = node.children[index]); index++) {
      if (text.length > LONGEST_EXCERPT) return;
      text += ' ';
      print(child, 0, slotIn(node, index));
    }
    if (node.children.length > 0) text += ')';
  };
  print(root, skipped);
  return shortened(text, LONGEST_EXCERPT);
}
