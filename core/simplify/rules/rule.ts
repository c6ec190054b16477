import type { Node } from '../../language/program/node';
import type { NodeContext } from '../reasoning/context';

/** One exact rewrite. */
export interface Rule {
  /** Scripts see this in `--json`, so it never changes. */
  readonly name: string;
  readonly reason: string;
  /** A tree that needs this rule, and what becomes of it. The tests and the manual use it. */
  readonly example: readonly [before: string, after: string];
  /** The functions, or the types, of the calls that it is tried on. */
  readonly on: readonly string[];
  /** It is also tried before a node's children are simplified, which might hide its chance. */
  readonly early?: boolean;
  /** It makes one part of two that are alike, so the comments of both must stay. */
  readonly merges?: boolean;
  /** Something that does the same as `node` in `context`. It is taken only if it is smaller. */
  rewrite(node: Node, context: NodeContext): Node | undefined;
}
