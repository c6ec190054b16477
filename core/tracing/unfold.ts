import { required } from '../errors';
import { type Node, numberLiteral, walk } from '../language/program/node';
import { type Program, writtenRoots } from '../language/program/program';

export interface Unfolded {
  /** As `expand` gives them, except that no node is shared. */
  readonly trees: readonly Node[];
  /** The written nodes that one of those stands for, outermost first: names and locks, then itself. */
  originsOf(node: Node): readonly Node[];
}

/** A written node, with the arguments of the use of the `define` that it stands in. */
interface Placed {
  readonly node: Node;
  readonly given?: ReadonlyMap<string, Placed>;
}

/** Expands a program for an engine to run, and remembers where each node was written. */
export function unfold(program: Program): Unfolded {
  const declarations = new Map(program.declarations.map((each) => [each.name, each]));
  const origins = new Map<Node, readonly Node[]>();

  /** What a node stands for, if it is a lock or a name. */
  const targetOf = ({ node, given }: Placed): Placed | undefined => {
    if (node.kind === 'lock') return { node: required(node.children[0]), given };
    if (node.kind !== 'reference') return undefined;
    if (node.to === 'argument') return given?.get(node.name);
    const declaration = declarations.get(node.name);
    if (declaration?.kind === 'param') return { node: numberLiteral(declaration.value) };
    if (declaration?.kind !== 'define') return undefined;
    const passed = node.slots?.map(
      ({ label }, index) => [label, { node: required(node.children[index]), given }] as const,
    );
    return { node: declaration.body, given: passed && new Map(passed) };
  };
  const copy = (written: Placed): Node => {
    const chain = [written];
    for (let next = targetOf(written); next; next = targetOf(next)) chain.push(next);
    const { node, given } = required(chain.at(-1));
    const inner = node.kind === 'off' ? [] : node.children;
    const copied = { ...node, children: inner.map((child) => copy({ node: child, given })) };
    origins.set(
      copied,
      chain.map((each) => each.node),
    );
    return copied;
  };
  return {
    trees: program.trees.map((node) => copy({ node })),
    originsOf: (node) => origins.get(node) ?? [],
  };
}

/** Every written node, in an order that printing and parsing keep, so threads can agree on numbers. */
export function writtenNodes(program: Program): Node[] {
  const nodes: Node[] = [];
  for (const root of writtenRoots(program)) walk(root, (node) => nodes.push(node));
  return nodes;
}
