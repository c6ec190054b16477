import type { TreeDocument } from '../../language/checking/document';
import type { Node } from '../../language/program/node';
import { labelOf } from '../../language/program/print';
import type { Span } from '../../language/syntax/diagnostics';
import { LIMITS } from '../../limits';
import { childOf, is, isWritten } from '../nodes';
import {
  contextAt,
  isReachable,
  mapChildren,
  missingValueIn,
  type NodeContext,
  Reasoner,
  symbolicValueOf,
} from '../reasoning/context';
import type { Findings } from './findings';

/** A short file can expand to a vast tree, so only this many actions are followed into `define`s. */
const MOST_FOLLOWED = 2000;

/** Finds the branches of actions that can never run, and the paths that can end in a forced Wait. */
export function lintActions(document: TreeDocument, reasoner: Reasoner, findings: Findings): void {
  const { source, vocabulary, declarations, trees } = document;
  const linter = new Linter(findings);
  for (const tree of trees) {
    for (const action of actionsIn(tree)) {
      // To a task, an action's failure is only a status.
      const relevance = tree.type === 'task' ? 'all' : 'plan';
      const context = contextAt(action, reasoner, relevance, LIMITS.depth);
      linter.lint(action, context, !vocabulary.instantPlans);
    }
  }

  // A file that uses this one may override any name, so a define's own faults rest on none.
  const apart = new Reasoner({ vocabulary, declarations: [] }, reasoner.shapes);
  for (const declaration of declarations) {
    if (declaration.kind !== 'define' || declaration.source !== source) continue;
    for (const action of actionsIn(declaration.body))
      linter.lint(action, contextAt(action, apart, 'all', LIMITS.depth), false);
  }
}

/** The outermost actions that are written in a tree. */
function actionsIn(node: Node, found: Node[] = []): Node[] {
  if (node.type === 'action') found.push(node);
  else if (node.type === 'task' && node.kind !== 'off')
    for (const child of node.children) actionsIn(child, found);
  return found;
}

class Linter {
  private readonly hinted = new Set<string>();
  private followed = 0;
  private givesHints = true;

  constructor(private readonly findings: Findings) {}

  /** Whether a `define` forces a Wait depends on where it is used, so alone it gets no hints. */
  lint(root: Node, context: NodeContext, givesHints: boolean): void {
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
      return this.findings.dead(node.head, `${node.fn.name} can never run: it always fails here.`);
    }
    if (this.givesHints && context.relevance === 'plan')
      this.hintAt(node, context, use ?? node.head);
    if (!branches) return;
    let hasWarned = false;
    mapChildren(node, context, (child, inner, index) => {
      if (child.type !== 'action' || child.kind === 'off') return child;
      if (isReachable(inner)) this.visit(child, inner, use);
      else if (!use && !hasWarned && isWritten(child)) {
        this.findings.dead(child.head, whyNeverRuns(node, index));
        hasWarned = true;
      }
      return child;
    });
  }

  private hintAt(node: Node, context: NodeContext, span: Span): void {
    const cause = causeOfFailure(node, context);
    if (cause === undefined || this.hinted.has(cause)) return;
    this.hinted.add(cause);
    const message = `If ${cause}, ${labelOf(node)} fails with nothing to fall back on, which forces a Wait.`;
    this.findings.add('hint', span, message);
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
