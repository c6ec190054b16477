import { sum } from '../analysis/moments';
import { getOrInsert } from '../collections';
import { depthOf, type Node, sizeOf, walk } from '../language/program/node';
import { printDeclaration, printNode } from '../language/program/print';
import { type Declaration, nodeCounter } from '../language/program/program';
import type { Candidate } from './individual';

/** What jobs, statistics and the archive each want to know of a whole tree. */
export interface Census {
  /** On one line. */
  readonly text: string;
  readonly nodes: number;
  readonly depth: number;
  /** How often each function or named leaf occurs. Literals count under their type's name. */
  readonly functions: ReadonlyMap<string, number>;
}

const taken = new WeakMap<Node, Census>();

/**
 * Walks a tree only the first time. That is as it goes to a worker, so the walks are spread over a
 * generation instead of stalling its end, and elites and copies cost nothing.
 */
export function censusOf(tree: Node): Census {
  return getOrInsert(taken, tree, () => ({
    text: printNode(tree),
    nodes: sizeOf(tree),
    depth: depthOf(tree),
    functions: countFunctions(tree),
  }));
}

/** Counts a team's nodes as they are reported, with a run's `define`s written out. */
export function teamCounter(
  declarations: readonly Declaration[],
): (trees: readonly Node[]) => number {
  return declarations.some(({ kind }) => kind === 'define') ? nodeCounter(declarations) : teamSize;
}

/** The size that the search goes by, in which a named leaf is one node. */
export function teamSize(trees: readonly Node[]): number {
  return sum(trees.map((tree) => censusOf(tree).nodes));
}

export function teamDepth(trees: readonly Node[]): number {
  return Math.max(...trees.map((tree) => censusOf(tree).depth));
}

function countFunctions(tree: Node): Map<string, number> {
  const counts = new Map<string, number>();
  const count = (name: string): void => void counts.set(name, (counts.get(name) ?? 0) + 1);
  walk(tree, (node) => {
    if (node.kind === 'call') count(node.fn.name);
    else if (node.kind === 'reference') count(node.name);
    else if (node.kind === 'literal') count(node.type);
  });
  return counts;
}

/** All that tells an individual from the rest of its run: any `param`s of its own, then each tree. */
export function linesOf({ params, trees }: Pick<Candidate, 'params' | 'trees'>): string[] {
  const texts = trees.map((tree) => censusOf(tree).text);
  return params ? [params.map(printDeclaration).join(' '), ...texts] : texts;
}

export function teamText(trees: readonly Node[]): string {
  return trees.map((tree) => censusOf(tree).text).join('\n');
}
