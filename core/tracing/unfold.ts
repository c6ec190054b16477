import { required } from '../errors';
import { type Node, numberLiteral, walk } from '../language/program/node';
import { type Program, writtenRoots } from '../language/program/program';

export interface Unfolded {
  /** As `expand` gives them, except that no node is shared. */
  readonly trees: readonly Node[];
  /** The written nodes that one of those stands for, outermost first: names and locks, then itself. */
  originsOf(node: Node): readonly Node[];
}

/** Expands a program for an engine to run, and remembers where each node was written. */
export function unfold(program: Program): Unfolded {
  const declarations = new Map(program.declarations.map((each) => [each.name, each]));
  const origins = new Map<Node, readonly Node[]>();

  const targetOf = (node: Node): Node | undefined => {
    if (node.kind === 'lock') return node.children[0];
    const declaration = node.kind === 'reference' ? declarations.get(node.name) : undefined;
    if (declaration?.kind === 'define') return declaration.body;
    return declaration?.kind === 'param' ? numberLiteral(declaration.value) : undefined;
  };
  const copy = (written: Node): Node => {
    const chain = [written];
    for (let next = targetOf(written); next; next = targetOf(next)) chain.push(next);
    const node = required(chain.at(-1));
    const copied = { ...node, children: node.kind === 'off' ? [] : node.children.map(copy) };
    origins.set(copied, chain);
    return copied;
  };
  return { trees: program.trees.map(copy), originsOf: (node) => origins.get(node) ?? [] };
}

/** Every written node, in an order that printing and parsing keep, so threads can agree on numbers. */
export function writtenNodes(program: Program): Node[] {
  const nodes: Node[] = [];
  for (const root of writtenRoots(program)) walk(root, (node) => nodes.push(node));
  return nodes;
}
