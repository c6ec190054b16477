import { getOrInsert } from '../collections';
import { required } from '../errors';
import { type Node, numberLiteral, walk } from '../language/program/node';
import { type Declaration, type Program, writtenRoots } from '../language/program/program';
import { withXmlBehind } from '../language/xml/origins';
import { atOnce, type Steps } from '../steps';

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
  /** Those of each tree, each at its index. */
  readonly places: readonly (readonly Place[])[];
  /** For every node of those trees. */
  readonly placeOf: ReadonlyMap<Node, Place>;
}

/** A written node, with the arguments of the use of the `define` that it stands in. */
interface Placed {
  readonly node: Node;
  readonly given?: ReadonlyMap<string, Placed>;
}

const NONE: readonly never[] = [];

/** A replay runs its program several times over, each time with another probe. */
const known = new WeakMap<Program, Unfolded>();

/** Expands a program for an engine to run, and remembers where each node was written. */
export function unfold(program: Program): Unfolded {
  return atOnce(unfolding(program));
}

export function* unfolding(program: Program): Steps<Unfolded> {
  const found = known.get(program);
  if (found) return found;
  const declarations = new Map(program.declarations.map((each) => [each.name, each]));
  const [trees, places]: [Node[], Place[][]] = [[], []];
  const placeOf = new Map<Node, Place>();
  for (const written of program.trees) {
    const { tree, origins } = writtenOut(written, declarations);
    yield;
    const own = placesIn(tree, origins);
    yield;
    for (const place of own) placeOf.set(place.node, place);
    trees.push(tree);
    places.push(own);
    yield;
  }
  return getOrInsert(known, program, () => ({ trees, places, placeOf }));
}

/** A copy of one of a program's trees, with the origins of its nodes in reading order. */
function writtenOut(
  root: Node,
  declarations: ReadonlyMap<string, Declaration>,
): { tree: Node; origins: Node[][] } {
  const origins: Node[][] = [];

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
    origins.push(chain);
    const { node, given } = last;
    const isLeaf = node.kind === 'off' || node.children.length === 0;
    const children = isLeaf ? NONE : node.children.map((child) => copy({ node: child, given }));
    return { ...node, children };
  };
  return { tree: copy({ node: root }), origins };
}

/** The places of a tree in which no node is shared. Without `origins`, each node stands for itself. */
export function placesIn(tree: Node, origins: readonly (readonly Node[])[] = NONE): Place[] {
  const places: Place[] = [];
  const add = (node: Node, parent: Place | undefined): Place => {
    const index = places.length;
    const children: readonly Place[] = NONE;
    const place = { index, node, origins: origins[index] ?? [node], parent, children };
    places.push(place);
    if (node.children.length > 0) place.children = node.children.map((child) => add(child, place));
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
