import { getOrInsert } from '../../collections';
import { required } from '../../errors';
import type { TreeDocument } from '../../language/checking/document';
import { declaredValueOf, listedVocabulary } from '../../language/checking/listed-nodes';
import type { Vocabularies } from '../../language/checking/parse';
import { type Node, walk } from '../../language/program/node';
import { quoted } from '../../language/program/print';
import { writtenRoots } from '../../language/program/program';
import { taskNameOf } from '../../language/vocabulary/tasks';
import type { FunctionSpec, Port, Vocabulary } from '../../language/vocabulary/vocabulary';
import { namedWorldOf, type XmlProject } from '../../language/xml/document';
import { isPortName, isXmlWorld } from '../../language/xml/library';
import type { NodeModel } from '../../language/xml/models';
import { originOf } from '../../language/xml/origins';
import { ForeignNames, type ImportChoices } from '../foreign-names';
import { RESULT } from './model';
import { isOurs, type OwnNode, TaskModel } from './task-model';

export type XmlDocument = TreeDocument & { readonly xml: XmlProject };

/** What a file's own nodes are in the world that it is imported for. */
export interface OwnNodes {
  readonly vocabulary: Vocabulary;
  /** A function, or else the number or truth value that the user has mapped it to. */
  meaningOf(node: Node): OwnNode | string;
  /** Whether the user, or a built-in world, calls it something else. */
  isTranslated(id: string): boolean;
}

/** Where the file itself has a node, or includes it. */
export function offsetOf({ xml }: XmlDocument, node: Node): number {
  const { file, element } = required(originOf(node));
  return (file === xml.own ? element : (xml.included.get(file) ?? xml.own.root)).start;
}

/** The only own node that stands in a `SubTree`'s place is a tree which was not found. */
const isLostTree = (node: Node): boolean => originOf(node)?.part === 'tree';
const idAt = (node: Node): string => (node.kind === 'call' ? node.fn.name : '');

/** An action tree's export declares its `param`s and `var`s with these. */
export const isDeclaring = (node: Node): boolean => /^Declare(?:Param|Var)$/.test(idAt(node));

/** A port's text as a value of the type that its model declares, so that a game is given that. */
export function declaredWordOf(
  model: NodeModel | undefined,
  { label }: Port,
  text: string,
): string | undefined {
  const port = model?.ports.find(({ name }) => name === label);
  const value = port && declaredValueOf(port, text);
  return typeof value === 'string' ? quoted(value) : value?.toString();
}

export function ownNodesOf(
  document: XmlDocument,
  vocabularies: Vocabularies,
  choices: ImportChoices,
): OwnNodes {
  const uses: Node[] = [];
  for (const root of writtenRoots(document))
    walk(root, (node) => node.kind === 'call' && !taskNameOf(node.fn) && uses.push(node));
  const world = choices.world ?? namedWorldOf(document);
  const isListed = world === undefined ? !choices.names?.length : isXmlWorld(world);
  if (isListed) return listedNodes(document.xml, uses);
  return worldNodes(document, uses, vocabularies, { ...choices, world });
}

function listedNodes({ models, own, trees }: XmlProject, uses: readonly Node[]): OwnNodes {
  const attributes = new Map<string, Set<string>>();
  const lost = new Set(uses.filter(isLostTree).map(idAt));
  for (const node of uses) {
    if (isLostTree(node)) continue;
    const names = getOrInsert(attributes, idAt(node), () => new Set());
    for (const { name } of required(originOf(node)).element.attributes) names.add(name);
  }
  // A model may be out of date, and the nodes keep all the ports that they are given.
  const completed = (model: NodeModel): NodeModel => {
    const strays = [...(attributes.get(model.id) ?? [])].filter(
      (name) => isPortName(name) && !model.ports.some((port) => port.name === name),
    );
    const added = strays.map((name) => ({ name, direction: 'input' as const }));
    return { ...model, ports: [...model.ports, ...added] };
  };
  const isUsed = ({ id }: NodeModel): number => Number(attributes.has(id));
  const nodes = [...models.nodes.values()]
    .filter((model) => (isUsed(model) || model.declared?.file === own) && !isOurs(model))
    .toSorted((a, b) => isUsed(b) - isUsed(a));
  const subtrees = new Set([...lost, ...[...models.subtrees.keys()].filter((id) => trees.has(id))]);
  const vocabulary = listedVocabulary([
    ...nodes.map(completed),
    ...Array.from(
      subtrees,
      (id): NodeModel => models.subtrees.get(id) ?? { id, category: 'SubTree', ports: [] },
    ),
  ]);
  const model = new TaskModel(vocabulary);
  return {
    vocabulary,
    meaningOf: (node) =>
      required(model.withId(idAt(node), isLostTree(node) ? 'SubTree' : 'Action')),
    isTranslated: () => false,
  };
}

function worldNodes(
  document: XmlDocument,
  uses: readonly Node[],
  vocabularies: Vocabularies,
  choices: ImportChoices,
): OwnNodes {
  const models = new Map<Vocabulary, TaskModel>();
  const modelOf = (each: Vocabulary): TaskModel =>
    getOrInsert(models, each, () => new TaskModel(each));
  // To a user's own game, a name in another letter case is another node.
  const lookUp = (each: Vocabulary, id: string): FunctionSpec | undefined => {
    const fn = modelOf(each).withId(id)?.fn ?? each.find(id);
    const node = fn && modelOf(each).of(fn);
    return node && (!each.source || fn.name === id || node.model.id === id) ? fn : undefined;
  };
  const names = new ForeignNames(document.source);
  for (const node of uses.filter((each) => !isDeclaring(each))) {
    const { attributes } = required(originOf(node)).element;
    const ports = attributes.filter(({ name }) => isPortName(name) && name !== RESULT);
    names.add(idAt(node), offsetOf(document, node), ports.length);
  }
  const { vocabulary, words } = names.settle(vocabularies, choices, lookUp);
  const mapped = new Set(choices.names?.map(([theirs]) => theirs.toLowerCase()));
  return {
    vocabulary,
    meaningOf(node) {
      const id = idAt(node);
      const word = required(words.get(id));
      const isMapped = mapped.has(id.toLowerCase());
      const fn = isMapped ? vocabulary.find(word) : lookUp(vocabulary, id);
      return (fn && modelOf(vocabulary).of(fn)) ?? word;
    },
    isTranslated: (id) => !vocabulary.source || mapped.has(id.toLowerCase()),
  };
}
