import { COMMON_FUNCTIONS } from '../../language/vocabulary/builtins';
import { LIBRARY_TASKS, taskNameOf } from '../../language/vocabulary/tasks';
import { baseOf } from '../../language/vocabulary/variants';
import {
  type FunctionSpec,
  isBehaviourType,
  listedPorts,
  type Port,
  tableOf,
  UNTYPED,
  type Vocabulary,
} from '../../language/vocabulary/vocabulary';
import { CATEGORIES, isPortName } from '../../language/xml/library';
import type { NodeModel, PortModel } from '../../language/xml/models';
import { isXmlName } from '../../language/xml/syntax';
import type { Markup } from '../../markup';
import { camelCased, identifierOf, Namer } from '../namer';
import { controlOf, portType, RESULT } from './model';

/** Nodes that only XML needs. */
export const HELPERS = tableOf({
  IsTrue: {
    type: 'condition',
    slots: [{ label: 'is', type: 'condition' }],
    help: 'Succeeds if the key holds true.',
    origin: 'added',
  },
  Number: {
    type: 'number',
    slots: [{ label: 'is', type: 'number' }],
    help: 'Writes a number to a key.',
    origin: 'added',
  },
  Milliseconds: {
    type: 'number',
    slots: [{ label: 'seconds', type: 'number' }],
    help: 'Writes a time as a whole number of milliseconds.',
    origin: 'added',
  },
  Plan: {
    type: 'task',
    role: 'decorator',
    slots: [{ label: 'do', type: 'task' }],
    help: 'Ticks its child once, while each action only adds its step to a plan. Then it carries the plan out.',
    origin: 'added',
  },
});

const TIME_PORTS: Readonly<Record<string, string>> = {
  for: 'msec',
  from: 'min_msec',
  to: 'max_msec',
};

/** A function as a node that the user's program registers. */
export interface OwnNode {
  readonly fn: FunctionSpec;
  readonly model: NodeModel;
  /** Its slots and ports that take values, by their attributes. */
  readonly ports: ReadonlyMap<string, Port>;
  /** The port that a reading writes to. */
  readonly result?: string;
  /** The port that makes a condition succeed if it is false, and still fail if it is missing. */
  readonly wanted?: string;
}

const isTheLibrarys = (fn: FunctionSpec): boolean =>
  taskNameOf(fn) !== undefined && Object.hasOwn(LIBRARY_TASKS, fn.name);

/** The functions that BehaviorTree.CPP lacks, as the nodes of a task tree's XML. */
export class TaskModel {
  private readonly namer = new Namer([...Object.keys(LIBRARY_TASKS), ...CATEGORIES, 'Root']);
  private readonly byFunction = new Map<FunctionSpec, OwnNode>();
  private readonly byId = new Map<string, OwnNode>();

  constructor({ functions, models }: Pick<Vocabulary, 'functions' | 'models'>) {
    for (const { id } of models?.values() ?? []) this.namer.take(id);
    for (const fn of [...functions, ...Object.values(HELPERS)]) {
      // Until is spelt out with the library's nodes.
      if (isTheLibrarys(fn) || controlOf(fn) || taskNameOf(fn) === 'Until') continue;
      const model = isHelper(fn) ? undefined : models?.get(fn.name);
      const ports = new Map(fn.ports?.map((port) => [port.label, port]));
      const node = model ? { fn, model, ports } : this.modelled(fn);
      this.byFunction.set(fn, node);
      this.byId.set(keyOf(node.model), node);
    }
  }

  of(fn: FunctionSpec): OwnNode | undefined {
    return this.byFunction.get(baseOf(fn));
  }

  withId(id: string, category: NodeModel['category'] = 'Action'): OwnNode | undefined {
    return this.byId.get(keyOf({ id, category }));
  }

  private modelled(fn: FunctionSpec): OwnNode {
    const isReading = !isBehaviourType(fn.type) && fn.type !== 'condition';
    const names = new Namer(['name', 'ID', ...(isReading ? [RESULT] : [])]);
    const attributeFor = ({ label, unit }: Port): string => {
      if (unit === 'seconds') return TIME_PORTS[label] ?? `${camelCased(label)}_msec`;
      return isXmlName(label) && isPortName(label) ? label : camelCased(label);
    };
    const values = listedPorts(fn).filter(({ type }) => !isBehaviourType(type));
    const ports = new Map(values.map((port) => [names.take(attributeFor(port)), port]));
    const models = Array.from(ports, ([name, port]) => portModel(name, port, fn));
    const wanted = fn.type === 'condition' ? names.take('equals') : undefined;
    if (isReading) models.push({ name: RESULT, direction: 'output', type: typeOfResult(fn) });
    const leaf = wanted ? 'Condition' : 'Action';
    const category = fn.role ? (fn.role === 'control' ? 'Control' : 'Decorator') : leaf;
    const id = this.namer.take(identifierOf(fn.name));
    const model = { id, category, ports: models, description: fn.help } as const;
    return { fn, model, ports, wanted, result: isReading ? RESULT : undefined };
  }
}

const keyOf = ({ id, category }: Pick<NodeModel, 'id' | 'category'>): string =>
  `${category === 'SubTree'} ${id}`;

const isHelper = (fn: FunctionSpec): boolean => Object.values(HELPERS).includes(fn);

const typeOfResult = (fn: FunctionSpec): string =>
  fn === HELPERS.Milliseconds ? 'unsigned int' : portType(fn.type);

function portModel(name: string, port: Port, { generic }: FunctionSpec): PortModel {
  const { type, unit, direction = 'input' } = port;
  const isAny = generic || type === UNTYPED;
  const typed =
    unit === 'seconds' ? 'unsigned int' : type === 'text' ? 'std::string' : portType(type);
  return {
    name,
    direction: direction === 'erase' ? 'inout' : direction,
    type: isAny ? 'BT::Any' : typed,
    default: port.default?.toString(),
  };
}

export function wantedPort(name: string): PortModel {
  const description = 'The value for which it succeeds. It fails whenever it has none.';
  return { name, direction: 'input', type: 'bool', default: 'true', description };
}

/** Whether a file's model describes one of our own functions, as an export does. */
export function isOurs({ id, description }: NodeModel): boolean {
  return [...COMMON_FUNCTIONS, ...Object.values(HELPERS)].some(
    ({ name, help }) => name === id && help === description,
  );
}

export function markupOf({ id, category, ports, description }: NodeModel): Markup {
  const content = ports.map(({ name, direction, type, ...port }): Markup => ({
    name: `${direction}_port`,
    attributes: { name, type, default: port.default },
    content: port.description,
  }));
  const metadata = { name: 'Metadata', attributes: { description } };
  if (description) content.push({ name: 'MetadataFields', content: [metadata] });
  return { name: category, attributes: { ID: id }, content };
}
