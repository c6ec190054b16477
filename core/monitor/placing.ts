import { getOrInsert } from '../collections';
import { required } from '../errors';
import type { TreeDocument } from '../language/checking/document';
import { type Node, reference } from '../language/program/node';
import { nodeCount } from '../language/program/program';
import { idOf, isPortName, isSubTree } from '../language/xml/library';
import { originOf } from '../language/xml/origins';
import { valueIn, type XmlElement } from '../language/xml/syntax';
import { type Place, unfold } from '../tracing/unfold';
import { LIMITS } from '../limits';
import type { RunningNode, RunningTree } from './running-tree';

/** Where the nodes of a program's tree stand in a document. */
export interface Placing {
  /** All of the document's tree, with its ports and attachments. */
  readonly places: readonly Place[];
  /** For each running node, by its index. */
  readonly ofNodes: readonly Place[];
}

const known = new WeakMap<RunningTree, WeakMap<TreeDocument, Placing | null>>();

/** Nothing, unless the document has that very tree: the same nodes, names and ports. */
export function placingOf(tree: RunningTree, document: TreeDocument): Placing | undefined {
  const placings = getOrInsert(known, tree, () => new WeakMap());
  return getOrInsert(placings, document, () => place(tree, document) ?? null) ?? undefined;
}

function rootFor(
  { id }: RunningTree,
  { xml, trees, declarations }: TreeDocument,
): Node | undefined {
  const entry = trees[xml?.entries.findIndex((each) => each.id === id) ?? -1];
  const isDefine = xml !== undefined && declarations.some(({ name }) => name === id);
  return entry ?? (isDefine ? reference(id, 'define', 'task') : undefined);
}

function place(tree: RunningTree, document: TreeDocument): Placing | undefined {
  const root = rootFor(tree, document);
  const program = root && { ...document, trees: [root] };
  if (!program || nodeCount(program) > LIMITS.nodes) return undefined;
  const places = required(unfold(program).places[0]);
  const ofNodes = places.filter(({ node }) => originOf(node)?.part === 'element');
  const isSame =
    ofNodes.length === tree.nodes.length &&
    tree.nodes.every((node) =>
      isWrittenAs(node, required(originOf(required(ofNodes[node.index]).node)).element),
    );
  return isSame ? { places, ofNodes } : undefined;
}

/** The program adds the defaults of ports, and spells out a subtree's, so only what both say is compared. */
function isWrittenAs({ type, name, element: running }: RunningNode, written: XmlElement): boolean {
  if (isSubTree(written)) return isSubTree(running) && valueIn(written, 'ID') === name;
  return (
    idOf(written) === type &&
    (valueIn(written, 'name') || type) === name &&
    written.children.length === running.children.length &&
    written.attributes.every(
      (attribute) =>
        !isPortName(attribute.name) ||
        (valueIn(running, attribute.name) ?? attribute.value) === attribute.value,
    )
  );
}
