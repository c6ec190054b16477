import type { TreeDocument } from '../../checking/document';
import type { Choice } from '../../edits/choices';
import { taskNameOf } from '../../vocabulary/tasks';
import type { FunctionSpec } from '../../vocabulary/vocabulary';
import { attributeOf, type Category, HOLE_ID, idOfTask, isCategory, isSubTree } from '../library';
import type { XmlFile } from '../project';
import { isXmlName } from '../syntax';
import { elementSnippet, type Tag } from './elements';
import { projectOf } from './sites';
import { styleOf } from './style';

export function holeSnippet(file: XmlFile): string {
  return elementSnippet(file, { name: 'Action', attributes: [['ID', HOLE_ID]] });
}

export function categoryOf({ role, type }: FunctionSpec): Category {
  if (role) return role === 'control' ? 'Control' : 'Decorator';
  return type === 'condition' ? 'Condition' : 'Action';
}

/** The attributes that a node cannot do without. */
export function neededPorts({ version }: XmlFile, fn: FunctionSpec): string[] {
  const task = taskNameOf(fn);
  const slots = fn.slots.filter(({ type }) => type !== 'task');
  return slots.map(({ label }) => (task ? attributeOf(task, label, version) : label));
}

/** The tag of a new node, with each port that it needs left empty. */
export function tagFor(document: TreeDocument, fn: FunctionSpec): Required<Tag> {
  const { own: file, models } = projectOf(document);
  const task = taskNameOf(fn);
  const attributes = neededPorts(file, fn).map((name) => [name, ''] as const);
  // Version 3 has no default for it.
  const threshold =
    task === 'Parallel' && file.version === 3 ? [['success_threshold', '-1'] as const] : [];
  if (task)
    return { name: idOfTask(task, file.version), attributes: [...attributes, ...threshold] };
  const category = categoryOf(fn);
  // With no model, only the tag can say what kind of node it is.
  const isUntold = !models.nodes.has(fn.name) && category !== 'Action';
  const isUnfit = !isXmlName(fn.name) || isCategory(fn.name) || isSubTree(fn);
  return styleOf(file).namesCategories || isUntold || isUnfit
    ? { name: category, attributes: [['ID', fn.name], ...attributes] }
    : { name: fn.name, attributes };
}

/** A use of a tree. Each port that its model demands starts out joined to the key of that name. */
export function subtreeTag(document: TreeDocument, id: string): Required<Tag> {
  const { own, models } = projectOf(document);
  const needed = models.subtrees.get(id)?.ports.filter((port) => port.default === undefined) ?? [];
  const joined = needed.map(({ name }) => [name, own.version === 3 ? name : `{${name}}`] as const);
  return { name: 'SubTree', attributes: [['ID', id], ...joined] };
}

export const childCountOf = ({ slots }: FunctionSpec): number =>
  slots.filter(({ type }) => type === 'task').length;

/** A new node, with a hole for each child. */
export function snippetFor(
  document: TreeDocument,
  { fn, name }: Choice,
  more: NonNullable<Tag['attributes']> = [],
): string {
  const { own: file } = projectOf(document);
  const tag = fn ? tagFor(document, fn) : subtreeTag(document, name);
  const holes = Array.from({ length: fn ? childCountOf(fn) : 0 }, () => holeSnippet(file));
  return elementSnippet(file, { ...tag, attributes: [...tag.attributes, ...more] }, holes);
}
