import { InputError, required } from '../../errors';
import type { TreeDocument } from '../checking/document';
import { remapsVar } from '../program/node';
import { printNode } from '../program/print';
import { ATTACHMENTS, type TaskName, taskNameOf, TASKS } from '../vocabulary/tasks';
import { portWord } from '../vocabulary/variants';
import { fitsSlot, isBehaviourType, type Port, UNTYPED } from '../vocabulary/vocabulary';
import { removeSpan } from './branch';
import { portWordOf } from './call-syntax';
import { blankFor } from './choices';
import { keepingComments } from './kept-comments';
import { placed } from './lines';
import { type Site, typeOf } from './outline';
import { snippetOfTyped } from './port-values';
import { decoratedBy, decoratorOn, stackTop } from './stacks';
import { type Change, insertion } from './text-edit';
import { variablesOf } from './variables';

/* A node's ports, conditions and scripts as the fields of a form, and the edit that each field makes. */

export type Attachment = (typeof ATTACHMENTS)[number];

/** A slot or a port of one node that holds a value. */
export interface PortField {
  readonly port: Port;
  /** What the node gives for it, if anything. */
  readonly given: Site | undefined;
  readonly isOptional: boolean;
}

/** The node whose fields a selection shows. A lone value is a field of the node that holds it. */
export function inspectedAt(site: Site): Site {
  const isField = site.children.length === 0 && !isBehaviourType(site.slot.type);
  return isField ? (site.parent ?? site) : site;
}

/** The stack that a node is in, from its outermost decorator down to its task. */
export function stackOf(site: Site): Site[] {
  const parts: Site[] = [];
  for (let part: Site | undefined = stackTop(site); part; part = decoratedBy(part))
    parts.push(part);
  return parts;
}

/** Its slots, then its optional ports, set or not, and then a SubTree's remappings. */
export function fieldsOf({ node, children }: Site): PortField[] {
  const fn = node.kind === 'call' ? node.fn : undefined;
  const values = children.filter(({ slot }) => !isBehaviourType(slot.type));
  const optional = (fn?.ports ?? []).map((port) => ({
    port,
    given: values.find(({ slot }) => slot.named && slot.label === port.label),
    isOptional: true,
  }));
  const others = values
    .filter((child) => !optional.some(({ given }) => given === child))
    .map((given) => ({
      port: given.slot,
      given,
      isOptional: fn !== undefined && remapsVar(fn, given.slot),
    }));
  return [
    ...others.filter(({ isOptional }) => !isOptional),
    ...optional,
    ...others.filter(({ isOptional }) => isOptional),
  ];
}

/** The variables that a SubTree could have a port for, and has none. */
export function openRemappings(document: TreeDocument, { node }: Site): Port[] {
  if (node.kind !== 'call' || !node.fn.remapsVars) return [];
  const taken = new Set(node.fn.slots.flatMap(({ named, label }) => (named ? [label] : [])));
  return variablesOf(document)
    .filter(({ name }) => !taken.has(name))
    .map(({ name, declaration }) => ({ label: name, type: declaration?.type ?? UNTYPED }));
}

/** A field's value on one line. A script needs no quotes there, and a hole is empty. */
export function fieldText(document: TreeDocument, { given }: PortField): string {
  if (!given || given.outer.kind === 'hole') return '';
  const { outer, within } = given;
  const written = (within ?? document).source.text.slice(outer.start, outer.end);
  if (outer.type === 'script' && outer.kind === 'text') return written.slice(1, -1);
  return /[\r\n]/.test(written) ? printNode(outer) : written;
}

/** Gives a field what was typed in it. Nothing resets an optional port, and leaves a hole in a slot. */
export function setField(
  document: TreeDocument,
  site: Site,
  { port, given, isOptional }: PortField,
  typed: string,
): Change {
  const isEmpty = typed.trim() === '';
  if (isEmpty && isOptional) return given ? removePort(document, site, given) : [];
  const snippet = isEmpty
    ? blankFor(document, port)
    : snippetOfTyped(document, site.within, port, typed);
  if (!given) return addPort(document, site, `${portWord(port)} ${snippet}`);
  return keepingComments(document, [placed(document.source.text, given.outer, snippet)]);
}

/** A port goes before the first of a node's branches, or at its end. */
function addPort(
  { source: { text } }: TreeDocument,
  { node, children }: Site,
  port: string,
): Change {
  if (node.end === node.head.end)
    return [placed(text, node, `(${text.slice(node.start, node.end)} ${port})`)];
  const branch = children.findIndex(({ slot }) => isBehaviourType(slot.type));
  const { end } = (branch < 0 ? children.at(-1) : children[branch - 1])?.outer ?? node.head;
  return [placed(text, { start: end, end }, ` ${port}`)];
}

function removePort(document: TreeDocument, { node, children }: Site, given: Site): Change {
  const { text } = document.source;
  if (children.length === 1) {
    const name = text.slice(node.head.start, node.head.end);
    return keepingComments(document, [placed(text, node, name)]);
  }
  const word = portWordOf(document, given);
  // Ports that were given in order would each move up a place, so they are given by name instead.
  const later = (word ? [] : children.slice(given.index + 1)).filter(
    (child) => child.slot.named && !portWordOf(document, child),
  );
  return keepingComments(document, [
    ...removeSpan(document, { start: (word ?? given.outer).start, end: given.outer.end }),
    ...later.map(({ outer, slot }) =>
      placed(text, { start: outer.start, end: outer.start }, `${portWord(slot)} `),
    ),
  ]);
}

const kindAt = ({ node }: Site): TaskName | undefined =>
  node.kind === 'call' ? taskNameOf(node.fn) : undefined;

const rankOf = (site: Site): number => ATTACHMENTS.findIndex((name) => name === kindAt(site));

export const isAttachment = (site: Site): boolean => rankOf(site) >= 0;

/** The node that takes a new condition or script. A Weight must stay directly under its RandomChoice. */
export function carrierOf(site: Site): Site {
  const isPassedOn = isAttachment(site) || kindAt(site) === 'Weight';
  return isPassedOn ? carrierOf(required(decoratedBy(site))) : site;
}

/** Those that a node carries, outermost first. */
function attachmentsOn(carrier: Site): Site[] {
  const above = decoratorOn(carrier);
  return above && isAttachment(above) ? [...attachmentsOn(above), above] : [];
}

/** The conditions and scripts that a node could carry, and does not yet. */
export function openAttachments(document: TreeDocument, site: Site): Attachment[] {
  const carrier = carrierOf(site);
  const isTask = isBehaviourType(typeOf(carrier)) || carrier.slot.type === 'task';
  if (!isTask || !fitsSlot('task', carrier.slot)) return [];
  const carried = attachmentsOn(carrier).map(kindAt);
  const hidden = new Set(document.declarations.map(({ name }) => document.vocabulary.find(name)));
  return ATTACHMENTS.filter(
    (name) =>
      !carried.includes(name) &&
      document.vocabulary.find(name) === TASKS[name] &&
      !hidden.has(TASKS[name]),
  );
}

/** Puts a condition or a script on a node, in its place among those that it has. */
export function attach(
  document: TreeDocument,
  site: Site,
  name: Attachment,
  typed: string,
): Change {
  if (typed.trim() === '') throw new InputError('Type a condition or a script.');
  const carrier = carrierOf(site);
  const rank = ATTACHMENTS.indexOf(name);
  const { node } = attachmentsOn(carrier).find((each) => rankOf(each) > rank) ?? carrier;
  const snippet = snippetOfTyped(document, site.within, required(TASKS[name].slots[0]), typed);
  return [insertion(node.start, `(${name} ${snippet} `), insertion(node.end, ')')];
}

/** Takes a condition or a script off its node, which is then selected. */
export function detach(document: TreeDocument, attachment: Site): Change {
  const { text } = document.source;
  const { node } = attachment;
  const task = required(decoratedBy(attachment), 'a decorated task');
  const spaceFor = (neighbour: number): string =>
    /[^\s();"]/.test(text.charAt(neighbour)) ? ' ' : '';
  const gap = spaceFor(node.start - 1);
  return keepingComments(document, [
    { start: node.start, end: task.outer.start, text: gap, focus: gap.length },
    { start: node.end - 1, end: node.end, text: spaceFor(node.end) },
  ]);
}
