import { marked, type Node, withChildren } from '../language/node';
import type { Program } from '../language/program';
import { writtenNodes } from './unfold';

/**
 * The branches whose impact is worth measuring: each action that ran, other than a whole tree. Given
 * by their numbers among the program's `writtenNodes`, the most often run first.
 */
export function branchesToWeigh(program: Program, runs: readonly number[]): number[] {
  const nodes = writtenNodes(program);
  const skipped = new Set<Node>(program.trees);
  for (const node of nodes)
    if (node.kind === 'lock') node.children.forEach((child) => skipped.add(child));
  return nodes
    .flatMap((node, number) =>
      node.type === 'action' && node.kind !== 'off' && !skipped.has(node) && runs[number]
        ? [number]
        : [],
    )
    .toSorted((a, b) => (runs[b] ?? 0) - (runs[a] ?? 0));
}

/** The program with one written branch switched off, so that it fails wherever it is reached. */
export function withBranchOff(program: Program, branch: Node): Program {
  const without = (node: Node): Node =>
    node === branch ? marked('off', node) : withChildren(node, node.children.map(without));
  return {
    ...program,
    declarations: program.declarations.map((each) =>
      each.kind === 'define' ? { ...each, body: without(each.body) } : each,
    ),
    trees: program.trees.map(without),
  };
}
