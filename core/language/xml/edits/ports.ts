import { InputError, required } from '../../../errors';
import type { TreeDocument } from '../../checking/document';
import type { Attachment, PortField } from '../../edits/inspection';
import type { Site } from '../../edits/outline';
import { type Change, insertion } from '../../edits/text-edit';
import { remapsVar } from '../../program/node';
import { decimalValue, durationValue } from '../../syntax/syntax';
import { taskNameOf } from '../../vocabulary/tasks';
import { type Port, type Slot, UNTYPED } from '../../vocabulary/vocabulary';
import { descriptionOf } from '../captions';
import { isOldRemapping, keysIn } from '../keys';
import { attachmentAttribute, attributeOf, autoremapOf, isPortName, keyIn } from '../library';
import type { XmlFile } from '../project';
import { elementsOf, type XmlElement } from '../syntax';
import { setAttribute } from './attributes';
import { elementAt, fileOf, mainPartOf, originAt, projectOf } from './sites';

/* A node's ports, conditions, scripts, name and description, each of which is an attribute. */

/** What a port holds, as it is written or as its default would be. */
export function valueAt(site: Site): string {
  const { node, slot } = site;
  const implied =
    node.kind === 'reference' && node.name ? `{${node.name}}` : (slot as Port).default;
  return (
    originAt(site).attribute?.value ?? String(implied ?? (node.kind === 'text' ? node.value : ''))
  );
}

/** The library counts milliseconds, but a time may be typed with any unit. */
function spelledFor({ unit }: Slot, typed: string): string {
  const seconds = unit === 'seconds' ? durationValue(typed.replaceAll(' ', '')) : undefined;
  return seconds === undefined || decimalValue(typed) !== undefined
    ? typed
    : String(Math.round(1000 * seconds));
}

/** A `SubTree` of version 3 would take the braces of a `{key}` for a part of its name. */
function setPort(file: XmlFile, element: XmlElement, port: string, text: string): Change {
  const key = keyIn(text, port);
  const isBare = key !== undefined && isOldRemapping(file, element, port, key);
  return setAttribute(file, element, port, isBare ? key : text);
}

export function putValue(document: TreeDocument, site: Site, typed: string): Change {
  const { element, port } = originAt(site);
  return setPort(fileOf(document), element, required(port), spelledFor(site.slot, typed));
}

/** A port that its node can do without goes, and any other is left empty. */
export function clearPort(document: TreeDocument, site: Site): Change {
  const parent = required(site.parent);
  if (originAt(parent).part === 'attachment') return detach(document, parent);
  const { element, port } = originAt(site);
  return setAttribute(fileOf(document), element, required(port), site.slot.named ? undefined : '');
}

/** The attribute that a port of a node is, or would be, written in. */
export function attributeFor(site: Site, { port, given }: PortField): string {
  const { node } = site;
  const { element, file } = originAt(site);
  if (given) return required(originAt(given).port);
  if (port.label === '_autoremap') return autoremapOf(element.name, file.version);
  const task = node.kind === 'call' ? taskNameOf(node.fn) : undefined;
  return task ? attributeOf(task, port.label, file.version) : port.label;
}

export function fieldText(_document: TreeDocument, { given }: PortField): string {
  return (given && originAt(given).attribute?.value.replaceAll(/\s*\n\s*/g, ' ')) ?? '';
}

export function setField(
  document: TreeDocument,
  site: Site,
  field: PortField,
  typed: string,
): Change {
  const { port, given } = field;
  const name = attributeFor(site, field);
  if (typed.trim() === '') return given ? clearPort(document, given) : [];
  if (!given && !name.startsWith('_')) assertPortName(name);
  return setPort(fileOf(document), elementAt(site), name, spelledFor(port, typed.trim()));
}

export function assertPortName(name: string): void {
  if (isPortName(name) && /^[\w-]+$/.test(name)) return;
  throw new InputError(
    `A port's name starts with a letter, goes on with letters, digits or "_", and is neither "name" nor "ID".`,
  );
}

/** The ports of a SubTree's model, and the keys that its tree uses, which it does not join yet. */
export function openRemappings(document: TreeDocument, { node }: Site): Port[] {
  const { trees, models } = projectOf(document);
  if (node.kind !== 'call' || !node.fn.remapsVars) return [];
  const body = node.children.at(-1);
  const id = body?.kind === 'reference' ? body.name : body?.kind === 'call' ? body.fn.name : '';
  const tree = trees.get(id);
  const used = tree
    ? elementsOf(tree.element).flatMap((each) => keysIn(tree.file, each, models))
    : [];
  const names = [...(models.subtrees.get(id)?.ports ?? []), ...used].map(({ name }) => name);
  const taken = new Set(
    node.fn.slots.flatMap((slot) => (remapsVar(node.fn, slot) ? slot.label : [])),
  );
  return [...new Set(names)]
    .filter((name) => isPortName(name) && !taken.has(name))
    .map((label) => ({ label, type: UNTYPED }));
}

export function attach(
  document: TreeDocument,
  site: Site,
  name: Attachment,
  typed: string,
): Change {
  if (typed.trim() === '') throw new InputError('Type a script.');
  return setAttribute(fileOf(document), elementAt(site), attachmentAttribute(name), typed.trim());
}

export function detach(document: TreeDocument, attachment: Site): Change {
  const { element, port } = originAt(attachment);
  return [
    { ...insertion(element.start, ''), focus: 0 },
    ...setAttribute(fileOf(document), element, required(port), undefined),
  ];
}

export function setName(document: TreeDocument, site: Site, typed: string): Change {
  return setAttribute(fileOf(document), elementAt(site), 'name', typed.trim() || undefined);
}

export function noteLinesOf(_document: TreeDocument, site: Site): string[] {
  return descriptionOf(mainPartOf(site).node)?.split('\n') ?? [];
}

export function setNote(document: TreeDocument, site: Site, typed: string): Change {
  const file = fileOf(document);
  const note = typed.trim() || undefined;
  if (note && file.version === 3) {
    throw new InputError(
      'Version 3 would take a description for a port. Write a comment above the node, in the text.',
    );
  }
  return setAttribute(file, elementAt(site), '_description', note);
}
