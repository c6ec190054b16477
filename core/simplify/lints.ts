import type { TreeDocument } from '../language/checking/document';
import type { Node } from '../language/program/node';
import { labelOf } from '../language/program/print';
import { type Diagnostic, Problems, type Span } from '../language/syntax/diagnostics';
import { LIMITS } from '../limits';
import { childOf, is, isWritten } from './nodes';
import {
  contextAt,
  isReachable,
  mapChildren,
  missingValueIn,
  type NodeContext,
  Reasoner,
  symbolicValueOf,
} from './reasoning/context';

/** A short file can expand to a vast tree, so only this many actions are followed into `define`s. */
const MOST_FOLLOWED = 2000;

/** Branches that can never run, and paths that can end in a forced Wait. For a sound document. */
export function lintsOf(document: TreeDocument): Diagnostic[] {
  const { source, vocabulary, declarations, trees } = document;
  const linter = new Linter(document);
  const reasoner = new Reasoner(document);
  for (const tree of trees) {
    linter.lint(tree, contextAt(tree, reasoner, 'plan', LIMITS.depth), !vocabulary.instantPlans);
  }

  // A file that uses this one may override any name, so a define's own faults rest on none.
  const apart = new Reasoner({ vocabulary, declarations: [] }, reasoner.shapes);
  for (const declaration of declarations) {
    if (declaration.kind !== 'define' || declaration.source !== source) continue;
    linter.lint(declaration.body, contextAt(declaration.body, apart, 'all', LIMITS.depth), false);
  }
  return linter.problems.sorted(source);
}

class Linter {
  readonly problems = new Problems();
  private readonly hinted = new Set<string>();
  private followed = 0;
  private givesHints = true;

  constructor(private readonly document: TreeDocument) {}

  /** Whether a `define` forces a Wait depends on where it is used, so alone it gets no hints. */
  lint(root: Node, context: NodeContext, givesHints = true): void {
    this.hinted.clear();
    this.givesHints = givesHints;
    this.visit(root, context, undefined);
  }

  /** Within a `define`, `use` is the name that led there. Other uses may run what this one cannot. */
  private visit(node: Node, context: NodeContext, use: Span | undefined): void {
    if (node.type !== 'action' || !isWritten(node)) return;
    if (use && this.followed++ > MOST_FOLLOWED) return;
    const { knowledge, evaluator } = context.reasoner;
    if (node.kind === 'lock') return this.visit(childOf(node, 0), context, use);
    if (node.kind === 'reference') {
      const body = evaluator.resolve(node);
      if (body !== node) this.visit(body, context, use ?? node.head);
    }
    if (node.kind !== 'call') return;

    const branches = node.children.some(({ type }) => type === 'action');
    if (!use && !branches && !knowledge.allows(symbolicValueOf(node, context).present)) {
      return this.warn(node.head, `${node.fn.name} can never run: it always fails here.`);
    }
    if (this.givesHints && context.relevance === 'plan')
      this.hintAt(node, context, use ?? node.head);
    if (!branches) return;
    let hasWarned = false;
    mapChildren(node, context, (child, inner, index) => {
      if (child.type !== 'action' || child.kind === 'off') return child;
      if (isReachable(inner)) this.visit(child, inner, use);
      else if (!use && !hasWarned && isWritten(child)) {
        this.warn(child.head, whyNeverRuns(node, index));
        hasWarned = true;
      }
      return child;
    });
  }

  private warn(span: Span, message: string): void {
    this.problems.warning(this.document.source, span, message);
  }

  private hintAt(node: Node, context: NodeContext, span: Span): void {
    const cause = causeOfFailure(node, context);
    if (cause === undefined || this.hinted.has(cause)) return;
    this.hinted.add(cause);
    const message = `If ${cause}, ${labelOf(node)} fails with nothing to fall back on, which forces a Wait.`;
    this.problems.hint(this.document.source, span, message);
  }
}

function whyNeverRuns(parent: Node, index: number): string {
  if (is(parent, 'Select')) {
    const more = index < parent.children.length - 1 ? ', nor can those after it' : '';
    return `This branch can never run${more}: an earlier one always succeeds.`;
  }
  return `This branch can never run: its condition is never ${index === 1} here.`;
}

/** Why a node can fail of itself, rather than through an action below it. */
function causeOfFailure(node: Node, context: NodeContext): string | undefined {
  if (is(node, 'Select') || is(node, 'Do')) return undefined;
  const decides = is(node, 'IfElse') || is(node, 'When');
  const subject = decides ? childOf(node, 0) : node;
  const missing = missingValueIn(subject, context);
  if (missing?.kind === 'call' && missing !== node) return `${missing.fn.name} is missing`;
  if (!is(node, 'When') || subject.kind === 'hole') return undefined;
  const canBeFalse = context.reasoner.knowledge.allows(symbolicValueOf(subject, context).no);
  return canBeFalse ? 'its condition is false' : undefined;
}
