import { required } from '../../errors';
import { isMark, type Node, withChildren } from '../../language/program/node';
import type { Program } from '../../language/program/program';
import { leastChildren } from '../../language/vocabulary/vocabulary';
import { childOf, recast } from '../nodes';
import { semanticsOf } from '../reasoning/builtins';
import { traitsOf } from '../tasks/traits';
import type { Rewrite, Rewriting } from '../rewriting';
import { tasksOf } from '../tasks/outcomes';

/** A tree by its place in the team, or a `define` by its name. */
export type Root = number | string;

export const CUT_REASONS = {
  'no-effect': 'Without this part, every episode that was tried ended just the same.',
  'no-loss': 'Without this part, fitness was not significantly worse on paired seeds.',
} as const;

/** One child dropped from one node, or a decorator from its task. It is plain data, so it can be made again on another parse. */
export interface Cut {
  readonly root: Root;
  /** The children to follow from the root, after the cuts before this one. */
  readonly path: readonly number[];
  readonly dropped: number;
  readonly rule: keyof typeof CUT_REASONS;
}

function marksIn(node: Node): number {
  return node.children.reduce((total, child) => total + marksIn(child), Number(isMark(node)));
}

/** A node without one of its children, if it can lose that one. What is locked or off stays. */
export function without(node: Node, dropped: number): Node | undefined {
  const smaller = node.kind === 'call' ? shrunk(node, dropped) : undefined;
  if (!smaller || marksIn(smaller) < marksIn(node)) return undefined;
  // An untyped var would mean something else in the place of a condition.
  return node.type === 'task' || smaller.type === node.type ? smaller : undefined;
}

function shrunk(node: Node & { readonly kind: 'call' }, dropped: number): Node | undefined {
  const { fn, children } = node;
  if (semanticsOf(node).flow === 'test' || traitsOf(node).branches) {
    if (children.length === 2) return dropped === 0 ? children[1] : undefined;
    return dropped > 0 ? children[3 - dropped] : undefined;
  }
  if (fn.repeats) {
    const ports = fn.slots.filter(({ named }) => named).length;
    if (dropped < ports) return undefined;
    const kept = children.toSpliced(dropped, 1);
    if (kept.length > Math.max(ports + 1, leastChildren(fn) - 1)) return withChildren(node, kept);
    return kept[ports] ?? children[dropped];
  }
  // A decorator gives way to its task, and a Switch to its default.
  if (fn.role && dropped === 0) return tasksOf<Node>(node).at(-1);
  const { fewerCases } = traitsOf(node);
  const isCase = dropped % 2 === 1 && dropped < children.length - 1;
  return fewerCases && isCase
    ? recast(node, fewerCases, children.toSpliced(dropped, 2))
    : undefined;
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
