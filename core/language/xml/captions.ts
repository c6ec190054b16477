import type { Node } from '../program/node';
import type { Slot } from '../vocabulary/vocabulary';
import { idOf, isSubTree } from './library';
import { originOf } from './origins';
import { valueIn, type XmlElement } from './syntax';

/* What the graph and the side panel call the nodes of an XML document. */

/** A node's word as its file spells it. Nothing, if it is not from XML or has no spelling of its own there. */
export function xmlLabelOf(node: Node, slot: Slot): string | undefined {
  const { part, element, port, attribute } = originOf(node) ?? {};
  if (!element || node.kind === 'hole') return undefined;
  if (part === 'element') return isSubTree(element) ? element.name : idOf(element);
  if (part === 'attachment') return port;
  if (part !== 'port') return undefined;
  if (node.kind === 'reference') return slot.written ? node.name : `{${node.name}}`;
  const text = attribute?.value.replaceAll(/\s+/g, ' ').trim();
  if (text === '') return '""';
  return text && slot.unit === 'seconds' ? `${text} ms` : text;
}

/** The element whose name and description a node shows, which its attachments and ports do not. */
function captionedBy(node: Node): XmlElement | undefined {
  const origin = originOf(node);
  return origin?.part === 'element' ? origin.element : undefined;
}

/** A running program gives a node with no name its ID for one, which says nothing. */
export function xmlNameOf(node: Node): string | undefined {
  const element = captionedBy(node);
  if (!element) return undefined;
  const name = valueIn(element, 'name');
  return name && !(name === idOf(element) && valueIn(element, '_uid')) ? name : undefined;
}

export function descriptionOf(node: Node): string | undefined {
  const element = captionedBy(node);
  return element && valueIn(element, '_description');
}

/** The comments just before a node, but for rules of dashes and for XML that is commented out. */
export function remarksOn(node: Node): string[] {
  return (captionedBy(node)?.comments ?? [])
    .map(({ text }) => text.replaceAll(/\s+/g, ' ').trim())
    .filter((text) => /\p{L}/u.test(text) && !/<[\w/]/.test(text));
}
