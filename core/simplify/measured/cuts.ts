import { required } from '../../errors';
import { isMark, type Node, withChildren } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import { childOf, is } from '../nodes';
import type { Rewrite, Rewriting } from '../rewriting';

/** A tree by its place in the team, or a `define` by its name. */
export type Root = number | string;

export const CUT_REASONS = {
  'no-effect': 'Without this part, every episode that was tried ended just the same.',
  'no-loss': 'Without this part, fitness was not significantly worse on paired seeds.',
} as const;

/** One child dropped from one node. It is plain data, so it can be made again on another parse. */
export interface Cut {
  readonly root: Root;
  /** The children to follow from the root, after the cuts before this one. */
  readonly path: readonly number[];
  readonly dropped: number;
  readonly rule: keyof typeof CUT_REASONS;
}

function hasMarks(node: Node): boolean {
  return isMark(node) || node.children.some(hasMarks);
}

/** A node without one of its children, if it can lose that one. What is locked or off stays. */
export function without(node: Node, dropped: number): Node | undefined {
  if (node.kind !== 'call' || hasMarks(childOf(node, dropped))) return undefined;
  if (is(node, 'When')) return dropped === 0 ? childOf(node, 1) : undefined;
  if (is(node, 'IfElse')) {
    return dropped > 0 && !hasMarks(childOf(node, 0)) ? childOf(node, 3 - dropped) : undefined;
  }
  if (!node.fn.repeats) return undefined;
  const kept = node.children.toSpliced(dropped, 1);
  return kept.length > 1 ? withChildren(node, kept) : kept[0];
}

export function nodeAt(
  { trees, declarations }: Program,
  root: Root,
  path: readonly number[],
): Node {
  const named = declarations.find(({ name }) => name === root);
  const top =
    typeof root === 'number' ? trees[root] : named?.kind === 'define' ? named.body : undefined;
  return path.reduce(childOf, required(top, 'a root'));
}

export function withNodeAt(
  program: Program,
  root: Root,
  path: readonly number[],
  node: Node,
): Program {
  const put = (parent: Node, level: number): Node => {
    const index = path[level];
    if (index === undefined) return node;
    return withChildren(
      parent,
      parent.children.with(index, put(childOf(parent, index), level + 1)),
    );
  };
  return {
    vocabulary: program.vocabulary,
    declarations: program.declarations.map((each) =>
      each.kind === 'define' && each.name === root ? { ...each, body: put(each.body, 0) } : each,
    ),
    trees: program.trees.map((tree, index) => (index === root ? put(tree, 0) : tree)),
  };
}

export function applyCuts(original: Program, cuts: readonly Cut[]): Rewriting {
  let program = original;
  const rewrites = cuts.map(({ root, path, dropped, rule }): Rewrite => {
    const before = nodeAt(program, root, path);
    const after = required(without(before, dropped), 'a cut that fits');
    program = withNodeAt(program, root, path, after);
    return { rule, reason: CUT_REASONS[rule], before, after };
  });
  return { program, rewrites, remarks: [] };
}
