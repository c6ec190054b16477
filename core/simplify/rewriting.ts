import type { Node } from '../language/program/node';
import type { Declaration, Program } from '../language/program/program';
import type { Builtin } from '../language/vocabulary/builtins';
import type { TaskName } from '../language/vocabulary/tasks';
import { LIMITS } from '../limits';
import type { OnProgress } from '../steps';
import { contextAt, type NodeContext, Reasoner } from './reasoning/context';

export interface Rewrite {
  readonly rule: string;
  readonly reason: string;
  readonly before: Node;
  readonly after: Node;
  /** What it takes away lives on in a like part that it keeps. */
  readonly merges?: boolean;
}

/** Something that was left as it is, where a user might expect a change. */
export interface Remark {
  readonly node: Node;
  readonly reason: string;
}

/** What any of the simplifier's modes makes of a program. */
export interface Rewriting {
  /** Whatever did not change is the very same node as before. */
  readonly program: Program;
  readonly rewrites: readonly Rewrite[];
  readonly remarks: readonly Remark[];
}

export interface RewriteOptions {
  /** Which `define`s may change. By default all may. */
  readonly mayChange?: (name: string) => boolean;
  /** Which exact rewrites may be made. By default all may. */
  readonly allows?: (before: Node, after: Node) => boolean;
  /** No tree is made deeper than this. */
  readonly deepest?: number;
  /** Exact simplification calls it now and then, on a large program. */
  readonly onProgress?: OnProgress;
}

/** Rewrites each tree and each `define`, every one in a context of its own. */
export function mapRoots(
  program: Program,
  { mayChange = () => true, deepest = LIMITS.depth }: RewriteOptions,
  rewrite: (root: Node, context: NodeContext) => Node,
  reasoner = new Reasoner(program),
): Program {
  const { shapes } = reasoner;
  // A define must suit every use, even from a file that overrides the names within it.
  let apart: Reasoner | undefined;
  const roomOf = (root: Node): number => shapes.of(root).depth;
  const declarations = program.declarations.map((declaration): Declaration => {
    if (declaration.kind !== 'define' || !mayChange(declaration.name)) return declaration;
    const { body } = declaration;
    apart ??= new Reasoner({ vocabulary: program.vocabulary, declarations: [] }, shapes);
    // Its uses may be at the limit of depth already.
    return { ...declaration, body: rewrite(body, contextAt(body, apart, 'all', roomOf(body))) };
  });
  const trees = program.trees.map((tree) =>
    rewrite(tree, contextAt(tree, reasoner, 'plan', deepest)),
  );
  return { vocabulary: program.vocabulary, declarations, trees };
}

/** One exact rewrite. */
export interface Rule {
  /** Scripts see this in `--json`, so it never changes. */
  readonly name: string;
  readonly reason: string;
  /** A tree that needs this rule, and what becomes of it. The tests and the manual use it. */
  readonly example: readonly [before: string, after: string];
  /** The functions, or the types, of the calls that it is tried on. */
  readonly on: readonly (Builtin | TaskName | 'action' | 'condition' | 'number')[];
  /** It is also tried before a node's children are simplified, which might hide its chance. */
  readonly early?: boolean;
  /** It makes one part of two that are alike, so the comments of both must stay. */
  readonly merges?: boolean;
  /** Something that does the same as `node` in `context`. It is taken only if it is smaller. */
  rewrite(node: Node, context: NodeContext): Node | undefined;
}
