import { required } from '../errors';
import { type Node, numberLiteral, walk } from '../language/program/node';
import { type Program, writtenRoots } from '../language/program/program';
import { withXmlBehind } from '../language/xml/origins';

/** One node of a tree that has been written out. Each use of a `define` has places of its own. */
export interface Place {
  /** Its number in its tree, in reading order from 0. */
  readonly index: number;
  /** With its `define`s and arguments written out. */
  readonly node: Node;
  /** The written nodes that it stands for, outermost first: names and locks, then itself. */
  readonly origins: readonly Node[];
  readonly parent: Place | undefined;
  readonly children: readonly Place[];
}

/** Whether a place is another, or lies beneath it. */
export function isWithin(place: Place, top: Place): boolean {
  let above: Place | undefined = place;
  while (above && above.index > top.index) above = above.parent;
  return above === top;
}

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
    let last = written;
    const chain = withXmlBehind(written.node);
    for (let next = targetOf(last); next; last = next, next = targetOf(last))
      chain.push(...withXmlBehind(next.node));
    const { node, given } = last;
    const inner = node.kind === 'off' ? [] : node.children;
    const copied = { ...node, children: inner.map((child) => copy({ node: child, given })) };
    origins.set(copied, chain);
    return copied;
  };
  return {
    trees: program.trees.map((node) => copy({ node })),
    originsOf: (node) => origins.get(node) ?? [],
  };
}

/** The places of one of the unfolded trees, each at its index. */
export function placesIn(tree: Node, unfolded: Unfolded): Place[] {
  const places: Place[] = [];
  const add = (node: Node, parent: Place | undefined): Place => {
    const children: Place[] = [];
    const origins = unfolded.originsOf(node);
    const place = { index: places.length, node, origins, parent, children };
    places.push(place);
    for (const child of node.children) children.push(add(child, place));
    return place;
  };
  add(tree, undefined);
  return places;
}

/** Every written node, in an order that printing and parsing keep, so threads can agree on numbers. */
export function writtenNodes(program: Program): Node[] {
  const nodes: Node[] = [];
  for (const root of writtenRoots(program)) walk(root, (node) => nodes.push(node));
  return nodes;
}
