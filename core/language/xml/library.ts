import { ATTACHMENTS, LIBRARY_TASKS, type TaskName, TASKS } from '../vocabulary/tasks';
import { attributeIn, elementsOf, valueIn, type XmlElement } from './syntax';

/* How versions 3 and 4 of BehaviorTree.CPP's format write the nodes that the library has. */

export type Version = 3 | 4;

/** The world of every XML document. It has no simulator, and each file brings its own functions. */
export const XML_WORLD = 'BehaviorTree.CPP';

export const isXmlWorld = (name: string): boolean => name.toLowerCase() === XML_WORLD.toLowerCase();

/** A node of one of these kinds can also be written as `<Action ID="Name"/>`. */
export const CATEGORIES = ['Action', 'Condition', 'Control', 'Decorator'] as const;
export type Category = (typeof CATEGORIES)[number];

export const isCategory = (name: string): name is Category => CATEGORIES.includes(name as Category);

/** An empty slot is `<Action ID="?"/>`. The library refuses that, as it should an unfinished tree. */
export const HOLE_ID = '?';

/** The type of node that an element is. */
export function idOf(element: XmlElement): string {
  return isCategory(element.name) ? (valueIn(element, 'ID') ?? '') : element.name;
}

export const isSubTree = ({ name }: { readonly name: string }): boolean =>
  name === 'SubTree' || name === 'SubTreePlus';

const IN_VERSION_3: ReadonlySet<string> = new Set(
  `AlwaysFailure AlwaysSuccess Delay Fallback ForceFailure ForceSuccess IfThenElse Inverter
  KeepRunningUntilFailure Parallel ReactiveFallback ReactiveSequence Repeat RetryUntilSuccessful
  Sequence SequenceWithMemory SetBlackboard SubTree Switch2 Switch3 Switch4 Switch5 Switch6 Timeout
  WhileDoElse`.split(/\s+/),
);

/** Version 3 long spelt its Retry with one "s". */
const OLD_NAMES: ReadonlyMap<string, TaskName> = new Map([
  ['SequenceStar', 'SequenceWithMemory'],
  ['SubTreePlus', 'SubTree'],
  ['RetryUntilSuccesful', 'RetryUntilSuccessful'],
]);

export const isOldName = (id: string): boolean => OLD_NAMES.has(id);

/** The library's tasks that a version has, attachments included. */
export function tasksIn(version: Version): TaskName[] {
  const names = Object.keys(LIBRARY_TASKS) as TaskName[];
  return version === 4 ? names : names.filter((name) => IN_VERSION_3.has(name));
}

/** The library's task that has this ID, if any. */
export function taskWithId(id: string, version: Version = 4): TaskName | undefined {
  const name = OLD_NAMES.get(id) ?? (id as TaskName);
  const isKnown = version === 4 ? Object.hasOwn(LIBRARY_TASKS, name) : IN_VERSION_3.has(name);
  return isKnown && TASKS[name].role !== 'attachment' ? name : undefined;
}

export function idOfTask(task: TaskName, version: Version): string {
  return version === 3 && task === 'SequenceWithMemory' ? 'SequenceStar' : task;
}

type Spellings = Partial<Record<TaskName, Readonly<Record<string, string>>>>;

/** The attributes that the library writes for slots which we label in other words. */
const ATTRIBUTES: Spellings = {
  Repeat: { times: 'num_cycles' },
  RetryUntilSuccessful: { attempts: 'num_attempts' },
  Timeout: { after: 'msec' },
  Delay: { for: 'delay_msec' },
  Sleep: { for: 'msec' },
};
const OLD_ATTRIBUTES: Spellings = {
  Parallel: { success_count: 'success_threshold', failure_count: 'failure_threshold' },
};

export function attributeOf(task: TaskName, label: string, version: Version = 4): string {
  const old = version === 3 ? OLD_ATTRIBUTES[task]?.[label] : undefined;
  return old ?? ATTRIBUTES[task]?.[label] ?? label;
}

/** The attribute by which a subtree shares all of its keys. */
export function autoremapOf(tag: string, version: Version): string {
  if (tag === 'SubTreePlus') return '__autoremap';
  return version === 3 ? '__shared_blackboard' : '_autoremap';
}

/** Such as `_skipIf` for `SkipIf`. */
export function attachmentAttribute(name: TaskName): string {
  return `_${name.charAt(0).toLowerCase()}${name.slice(1)}`;
}

export const ATTACHMENT_ATTRIBUTES = ATTACHMENTS.map(attachmentAttribute);

/** The library reads no other attribute as a port. */
export function isPortName(name: string): boolean {
  return /^[A-Za-z]/.test(name) && name !== 'name' && name !== 'ID';
}

/** The key that a port's text names, as `{key}` does. `{=}` is the port's own name. */
export function keyIn(text: string, port = '='): string | undefined {
  const braced = text.trim();
  if (braced.length < 3 || !braced.startsWith('{') || !braced.endsWith('}')) return undefined;
  const key = braced.slice(1, -1);
  return key === '=' ? port : key;
}

/**
 * The key that a node's port names, in any way that its version has. Version 3 also takes `${key}`,
 * and both take a bare `=` for `{=}`, except on a subtree.
 */
export function portKeyIn(
  text: string,
  port: string,
  element: XmlElement,
  version: Version,
): string | undefined {
  if (text === '=' && !isSubTree(element)) return port;
  return keyIn(version === 3 ? text.replace(/^\$/, '') : text, port);
}

/**
 * Version 3 has no `BTCPP_format`. But version 4 only warns of a file without it, so one that has
 * something which only version 4 can mean is of version 4.
 */
export function versionOf(root: XmlElement): Version {
  const format = valueIn(root, 'BTCPP_format')?.trim();
  if (format !== undefined) return format.startsWith('3') ? 3 : 4;
  const trees = root.children.filter(({ name }) => name === 'BehaviorTree');
  const elements: XmlElement[] = [];
  for (const tree of trees) elementsOf(tree, elements);
  if (elements.some(needsVersion4)) return 4;
  // Braces on a SubTree are also a common slip in version 3, which loads all the same.
  return elements.some(remapsInBraces) && !elements.some(needsVersion3) ? 4 : 3;
}

export function remapsInBraces({ name, attributes }: XmlElement): boolean {
  return (
    name === 'SubTree' &&
    attributes.some((each) => isPortName(each.name) && keyIn(each.value) !== undefined)
  );
}

function needsVersion3(element: XmlElement): boolean {
  const mark = idOf(element) === 'Parallel' ? 'success_threshold' : '__shared_blackboard';
  return isOldName(idOf(element)) || attributeIn(element, mark) !== undefined;
}

const MARKS_OF_VERSION_4 = new Set([...ATTACHMENT_ATTRIBUTES, '_autoremap', '_fullpath']);

export function needsVersion4(element: XmlElement): boolean {
  const { name, attributes } = element;
  const id = idOf(element);
  if (attributes.some((each) => MARKS_OF_VERSION_4.has(each.name))) return true;
  if (name === 'SubTree') return false;
  const task = taskWithId(id);
  if (!task || isOldName(id)) return false;
  if (IN_VERSION_3.has(task) && task !== 'Parallel') return task === 'SequenceWithMemory';
  const ports = attributes.map((each) => each.name).filter(isPortName);
  if (task === 'Parallel') return ports.some((port) => port.endsWith('_count'));
  // A project of version 3 may have a Sleep of its own, which has other ports.
  const { slots, ports: optional = [] } = TASKS[task];
  const known = [...slots, ...optional].map(({ label }) => attributeOf(task, label));
  return ports.every((port) => known.includes(port));
}
