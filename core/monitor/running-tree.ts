import { getOrInsert, groupBy } from '../collections';
import { idOf, isSubTree } from '../language/xml/library';
import { childrenNamed, xmlFileOf } from '../language/xml/project';
import { DEEPEST, valueIn, type XmlElement, XmlSyntaxError } from '../language/xml/syntax';
import { LIMITS } from '../limits';
import { shortened } from '../wording';

/** One node of a program's tree. Each use of a subtree has nodes of its own. */
export interface RunningNode {
  /** Its number in reading order, from 0. */
  readonly index: number;
  /** The number by which the program knows it. */
  readonly uid: number;
  readonly type: string;
  /** Its instance name, or else its type. A `SubTree` goes by the ID of its tree. */
  readonly name: string;
  /** The use of a subtree that it is in, or that it is, such as `Air::7`. The main tree's is empty. */
  readonly path: string;
  readonly element: XmlElement;
  readonly parent: RunningNode | undefined;
  readonly children: readonly RunningNode[];
  readonly depth: number;
  /** The index of the first node after those beneath it. */
  readonly end: number;
}

/** The tree that a BehaviorTree.CPP program describes, in a log or to the monitor. */
export interface RunningTree {
  readonly xml: string;
  /** Of its main tree. */
  readonly id: string;
  /** Each at its index. */
  readonly nodes: readonly RunningNode[];
  readonly byUid: ReadonlyMap<number, RunningNode>;
}

const LARGEST_UID = 0xffff;

export function contains(top: RunningNode, { index }: RunningNode): boolean {
  return index >= top.index && index < top.end;
}

/** A node's name, with the use of a subtree that tells it from its twins. */
export function fullNameOf(node: RunningNode): string {
  const { name, path, element } = node;
  return path && !isSubTree(element) ? `${name} in ${path}` : shortNameOf(node);
}

/** For where its parents are shown too. A `SubTree` goes by its use. */
export function shortNameOf({ name, path, element }: RunningNode): string {
  return (isSubTree(element) && path) || name;
}

function refuse({ start }: XmlElement, message: string): never {
  throw new XmlSyntaxError(start, message);
}

function uidOf(element: XmlElement): number {
  const text = valueIn(element, '_uid') ?? '';
  if (/^\d+$/.test(text) && Number(text) <= LARGEST_UID) return Number(text);
  return refuse(element, `<${shortened(element.name)}> has no _uid from 0 to ${LARGEST_UID}.`);
}

/** It throws an `XmlSyntaxError`, which says where in the XML the fault is. */
export function runningTreeOf(xml: string): RunningTree {
  if (xml.length > LIMITS.treeFileBytes)
    throw new XmlSyntaxError(0, `It is larger than the limit of ${LIMITS.treeFileBytes / 1e6} MB.`);
  const { root } = xmlFileOf({ file: '', text: xml });
  const [main = refuse(root, 'It holds no BehaviorTree.'), ...copies] = childrenNamed(
    root,
    'BehaviorTree',
  );
  // The copies of a subtree stand in the order of their uses. Paths can be alike, so order decides.
  const unused = groupBy(copies.toReversed(), (copy) => valueIn(copy, 'ID'));
  const nodes: RunningNode[] = [];
  const byUid = new Map<number, RunningNode>();

  const topOf = (tree: XmlElement): XmlElement =>
    tree.children[0] ?? refuse(tree, 'This BehaviorTree is empty.');
  const add = (element: XmlElement, within: string, parent?: RunningNode): RunningNode => {
    const [uid, type] = [uidOf(element), idOf(element)];
    const depth = parent ? parent.depth + 1 : 0;
    if (depth > DEEPEST) refuse(element, `Nodes nest past the limit of ${DEEPEST} levels.`);
    const isUse = isSubTree(element);
    const name = valueIn(element, isUse ? 'ID' : 'name') || type;
    const path = isUse ? (valueIn(element, '_fullpath') ?? name) : within;
    const children: RunningNode[] = [];
    const place = { index: nodes.length, end: 0, depth, parent, children };
    const node = { uid, type, name, path, element, ...place };
    if (getOrInsert(byUid, uid, () => node) !== node)
      refuse(element, `Two nodes have the _uid ${uid}.`);
    nodes.push(node);
    const copyOfTree = (): XmlElement =>
      unused.get(name)?.pop() ?? refuse(element, `The tree "${shortened(name)}" is not there.`);
    for (const child of isUse ? [topOf(copyOfTree())] : element.children)
      children.push(add(child, path, node));
    node.end = nodes.length;
    return node;
  };
  add(topOf(main), '');
  return { xml, id: valueIn(main, 'ID') ?? 'MainTree', nodes, byUid };
}
