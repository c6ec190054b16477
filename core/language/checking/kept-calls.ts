import { startAfter, type TextEdit } from '../edits/text-edit';
import { declaredType } from '../program/program';
import { type Diagnostic, MOST_PER_SEVERITY, type Span, touches } from '../syntax/diagnostics';
import { shifted } from '../syntax/rereading';
import type { Atom } from '../syntax/syntax';
import type { SourceDeclaration, SourceNode, TreeDocument } from './document';
import type { Scope } from './scope';

/**
 * The calls of an earlier parse that need no checking after an edit. A call's meaning follows from
 * its own text and from what the names in it are, and not from the slot that it stands in.
 */
export class KeptCalls {
  /** The outermost ones that are untouched and have no problem, by where they now start. */
  private readonly calls = new Map<number, SourceNode>();
  private readonly declarations: ReadonlyMap<string, SourceDeclaration>;

  /** Both texts must be balanced, and have one vocabulary. The new one's `scope` must be free of errors. */
  constructor(
    earlier: TreeDocument,
    private readonly edit: TextEdit,
    scope: Scope,
  ) {
    const { source, declarations, trees, diagnostics } = earlier;
    this.declarations = new Map(declarations.map((each) => [each.name, each]));
    const bodies = declarations.flatMap((each) =>
      each.kind === 'define' && each.source === source ? each : [],
    );
    const hasSameNames =
      scope.size === declarations.length &&
      [...scope.values()].every(({ name, kind }) => this.declarations.get(name)?.kind === kind);
    const roots = [...bodies.map(({ body }) => body), ...trees];
    // Any other error, such as a circle of defines, may have left a name without its type.
    const isOfANode = (problem: Diagnostic): boolean =>
      problem.source === source && roots.some((root) => touches(root, problem));
    const isTrusted =
      diagnostics.length < MOST_PER_SEVERITY &&
      diagnostics.every((problem) => problem.severity !== 'error' || isOfANode(problem));
    if (!hasSameNames || !isTrusted) return;

    const marked = [edit, ...diagnostics.filter((problem) => problem.source === source)];
    // Checking the body of a define with arguments is what gives those their slots.
    for (const { body, slots } of bodies) if (!slots) this.gather(body, marked);
    for (const tree of trees) this.gather(tree, marked);
  }

  /** Takes each declaration as it is checked, which is before all that names it. */
  declare(declaration: SourceDeclaration): void {
    if (this.calls.size === 0) return;
    const earlier = this.declarations.get(declaration.name);
    if (!earlier || signatureOf(earlier) !== signatureOf(declaration)) this.calls.clear();
  }

  /** The call that is written just here, if it is one of them. */
  at({ start, end }: Span): SourceNode | undefined {
    const call = this.calls.get(start);
    return call && end - start === call.end - call.start
      ? moved(call, start - call.start)
      : undefined;
  }

  private gather(node: SourceNode, marked: readonly Span[]): void {
    const within = marked.filter((span) => touches(node, span));
    if (within.length > 0 || node.kind !== 'call')
      for (const child of node.children) this.gather(child, within);
    else this.calls.set(startAfter(this.edit, node), node);
  }
}

/** All that the checker asks of a declaration where it is named. */
function signatureOf(declaration: SourceDeclaration): string {
  const { kind } = declaration;
  const more = kind === 'define' ? declaration.slots : kind === 'var' && declaration.isKey;
  return JSON.stringify([declaredType(declaration), more]);
}

/** The same node, further on in its file. Only a hole's head is no word, and every hole has a problem. */
function moved(node: SourceNode, by: number): SourceNode {
  if (by === 0) return node;
  const [start, end, head] = [node.start + by, node.end + by, shifted(node.head as Atom, by)];
  const children =
    node.children.length > 0 ? node.children.map((child) => moved(child, by)) : node.children;
  // A spread is several times slower, and gives a node another shape than the checker does.
  const { kind, type } = node;
  if (kind === 'call') return { kind, type, children, fn: node.fn, start, end, head };
  if (kind === 'literal') return { kind, type, value: node.value, children, start, end, head };
  if (kind === 'text') return { kind, children, start, end, head, type, value: node.value };
  if (kind !== 'reference') return { kind, type, children, start, end, head };
  const { name, to, slots } = node;
  return slots
    ? { kind, type, children, name, to, slots, start, end, head }
    : { kind, type, name, to, children, start, end, head };
}
