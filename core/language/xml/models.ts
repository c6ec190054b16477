import { getOrInsert } from '../../collections';
import { shortened } from '../../wording';
import type { Problems } from '../syntax/diagnostics';
import { TASKS } from '../vocabulary/tasks';
import { filledOut, type FunctionSpec, type Port, UNTYPED } from '../vocabulary/vocabulary';
import {
  attributeOf,
  type Category,
  HOLE_ID,
  idOf,
  isCategory,
  isPortName,
  isSubTree,
  taskWithId,
} from './library';
import { childrenNamed, isModel, type Project, type XmlFile } from './project';
import { attributeIn, elementsOf, valueIn, type XmlAttribute, type XmlElement } from './syntax';

export type Direction = 'input' | 'output' | 'inout';

export interface PortModel {
  readonly name: string;
  readonly direction: Direction;
  /** As C++ spells it. */
  readonly type?: string;
  readonly default?: string;
  readonly description?: string;
}

/** What is known of one of the user's own types of node, or of a subtree's ports. */
export interface NodeModel {
  readonly id: string;
  readonly category: Category | 'SubTree';
  readonly ports: readonly PortModel[];
  readonly description?: string;
  /** Its entry in a `TreeNodesModel`. One that has none is inferred from its uses. */
  readonly declared?: { readonly file: XmlFile; readonly element: XmlElement };
}

export interface Models {
  /** By ID. The library's own nodes are not among them. */
  readonly nodes: ReadonlyMap<string, NodeModel>;
  /** Those that are declared, by the tree's ID. */
  readonly subtrees: ReadonlyMap<string, NodeModel>;
}

/** Each use of a node is checked against all of its ports. */
const MOST_PORTS = 128;

/** Nav2 writes `bidirectional_port`. */
export const PORT_TAGS: ReadonlyMap<string, Direction> = new Map([
  ['input_port', 'input'],
  ['output_port', 'output'],
  ['inout_port', 'inout'],
  ['bidirectional_port', 'inout'],
]);

/** The attribute that names a port, if a child of a model's entry is one. The first Groot wrote a `Parameter`. */
export function portNameOf(child: XmlElement): XmlAttribute | undefined {
  if (child.name === 'Parameter') return attributeIn(child, 'label');
  return PORT_TAGS.has(child.name) ? attributeIn(child, 'name') : undefined;
}

/** The entries of a file's `TreeNodesModel`. */
export function entriesIn({ root }: XmlFile): XmlElement[] {
  return root.children
    .filter(isModel)
    .flatMap(({ children }) => children)
    .filter((entry) => (isCategory(entry.name) || isSubTree(entry)) && valueIn(entry, 'ID'));
}

const nodesByFile = new WeakMap<XmlFile, readonly XmlElement[]>();

/** Every element that stands for a node in one of a file's trees. */
export function nodesIn(file: XmlFile): readonly XmlElement[] {
  return getOrInsert(nodesByFile, file, ({ root }) => {
    const nodes: XmlElement[] = [];
    for (const tree of childrenNamed(root, 'BehaviorTree'))
      for (const child of tree.children) elementsOf(child, nodes);
    return nodes;
  });
}

/** The IDs of the trees that a file's `SubTree`s call. */
export function treesCalledIn(file: XmlFile): string[] {
  return nodesIn(file)
    .filter(isSubTree)
    .flatMap((element) => valueIn(element, 'ID') ?? []);
}

/** The nearest file that declares a node decides what it is. */
export function modelsOf({ files }: Project, problems: Problems): Models {
  const bounded = (model: NodeModel, { source }: XmlFile, { head }: XmlElement): NodeModel => {
    if (model.ports.length <= MOST_PORTS) return model;
    problems.error(
      source,
      head,
      `${shortened(model.id)} has more than the limit of ${MOST_PORTS} ports.`,
    );
    return { ...model, ports: model.ports.slice(0, MOST_PORTS) };
  };
  const [nodes, subtrees] = [new Map<string, NodeModel>(), new Map<string, NodeModel>()];
  for (const file of files) {
    for (const element of entriesIn(file)) {
      const model = declaredIn(file, element);
      const known = model.category === 'SubTree' ? subtrees : nodes;
      if (!known.has(model.id) && !isTheLibrarys(model))
        known.set(model.id, bounded(model, file, element));
    }
  }
  const uses = new Map<string, { file: XmlFile; first: XmlElement; all: XmlElement[] }>();
  for (const file of files) {
    for (const element of nodesIn(file)) {
      const id = idOf(element);
      const isKnown = nodes.has(id) || taskWithId(id, file.version) || id === HOLE_ID || id === '';
      if (!isKnown)
        getOrInsert(uses, id, () => ({ file, first: element, all: [] })).all.push(element);
    }
  }
  for (const [id, { file, first, all }] of uses)
    nodes.set(id, bounded(inferredFrom(id, all), file, first));
  return { nodes, subtrees };
}

const prose = (text: string | undefined): string | undefined =>
  text?.replaceAll(/\s+/g, ' ').trim() || undefined;

const textIn = ({ texts }: XmlElement): string => texts.map(({ text }) => text).join(' ');

function declaredIn(file: XmlFile, element: XmlElement): NodeModel {
  const ports = new Map<string, PortModel>();
  for (const child of element.children) {
    const [name, direction = 'input'] = [portNameOf(child)?.value, PORT_TAGS.get(child.name)];
    if (!name || !isPortName(name)) continue;
    ports.set(name, {
      name,
      direction,
      type: valueIn(child, 'type'),
      default: valueIn(child, 'default') || undefined,
      description: prose(textIn(child)) ?? prose(valueIn(child, 'description')),
    });
  }
  const [description] = elementsOf(element).flatMap((each) => {
    if (each.name === 'description') return prose(textIn(each)) ?? [];
    return each.name === 'Metadata' ? (prose(valueIn(each, 'description')) ?? []) : [];
  });
  return {
    id: valueIn(element, 'ID') ?? '',
    category: isCategory(element.name) ? element.name : 'SubTree',
    ports: [...ports.values()],
    description,
    declared: { file, element },
  };
}

/** A model may list the library's nodes. One with other ports is the user's, from before the library had it. */
function isTheLibrarys({ id, category, ports, declared }: NodeModel): boolean {
  const task = category === 'SubTree' ? undefined : taskWithId(id, declared?.file.version);
  if (!task) return false;
  const { slots, ports: optional = [] } = TASKS[task];
  const known = [...slots, ...optional].flatMap(({ label }) => [
    attributeOf(task, label, 3),
    attributeOf(task, label, 4),
  ]);
  return ports.length === 0 || ports.some(({ name }) => known.includes(name));
}

/** A control that happens to have one child would otherwise pass for a decorator. */
const NAMED_AS_CONTROL =
  /(?:Sequence|Fallback|Selector|Parallel|RoundRobin|RecoveryNode)(?:Star)?$/;

function inferredFrom(id: string, uses: readonly XmlElement[]): NodeModel {
  const most = uses.reduce((count, { children }) => Math.max(count, children.length), 0);
  const isLeaf = (category: Category): boolean => category === 'Action' || category === 'Condition';
  const said = uses
    .map(({ name }) => name)
    .filter(isCategory)
    .find((category) => most === 0 || !isLeaf(category));
  const parent = most > 1 || NAMED_AS_CONTROL.test(id) ? 'Control' : 'Decorator';
  const names = new Set<string>();
  for (const { attributes } of uses) for (const { name } of attributes) names.add(name);
  return {
    id,
    category: said ?? (most === 0 ? 'Action' : parent),
    ports: [...names].filter(isPortName).map((name) => ({ name, direction: 'input' })),
  };
}

export function portOf({ name, direction, default: text }: PortModel): Port {
  const written = direction === 'input' ? {} : { direction };
  return { label: name, type: UNTYPED, default: text, ...written };
}

const SHAPES: Readonly<
  Record<Category, Pick<FunctionSpec, 'type' | 'slots' | 'role' | 'repeats'>>
> = {
  Action: { type: 'task', slots: [] },
  Condition: { type: 'condition', slots: [] },
  Decorator: { type: 'task', role: 'decorator', slots: [{ label: 'do', type: 'task' }] },
  Control: {
    type: 'task',
    role: 'control',
    slots: [0, 1].map(() => ({ label: 'child', type: 'task' })),
    repeats: { least: 1 },
  },
};

export const INFERRED_HELP =
  'No model declares it, so its kind and ports are inferred from its use.';

/** A node as the editor and the bench know it. Its ports take any value, as C++'s types mean nothing here. */
export function functionOf({
  id,
  category,
  ports,
  description,
  declared,
}: NodeModel): FunctionSpec {
  return filledOut({
    ...SHAPES[category === 'SubTree' ? 'Action' : category],
    name: id,
    ports: ports.map(portOf),
    help: description ?? (declared ? '' : INFERRED_HELP),
    origin: 'added',
  });
}

/** By ID. A model that is as it was at an earlier parse keeps its function. */
export function functionsOf(
  { nodes }: Models,
  earlier?: { readonly models: Models; readonly functions: ReadonlyMap<string, FunctionSpec> },
): Map<string, FunctionSpec> {
  const functions = new Map<string, FunctionSpec>();
  for (const [id, model] of nodes) {
    const was = earlier?.models.nodes.get(id);
    const kept = was && signatureOf(was) === signatureOf(model) && earlier?.functions.get(id);
    functions.set(id, kept || functionOf(model));
  }
  return functions;
}

function signatureOf({ category, ports, description, declared }: NodeModel): string {
  return JSON.stringify([category, ports, description, declared !== undefined]);
}
