import { countUpTo } from '../../collections';
import { startsLine } from '../edits/lines';
import type { Node } from '../program/node';
import type { Slot } from '../vocabulary/vocabulary';
import { idOf, isSubTree } from './library';
import { originOf } from './origins';
import { valueIn, type XmlComment, type XmlElement } from './syntax';

/* What the graph and the side panel call the nodes of an XML document. */

/** A node's word as its file spells it. Nothing, if it is not from XML or has no spelling of its own there. */
export function xmlLabelOf(node: Node, slot: Slot): string | undefined {
  const { part, element, port, attribute } = originOf(node) ?? {};
  if (!element || node.kind === 'hole') return undefined;
  if (part === 'element') return isSubTree(element) ? element.name : idOf(element);
  if (part === 'attachment') return port;
  if (part !== 'port') return undefined;
  if (node.kind === 'reference' && node.name === '') return 'unset';
  if (node.kind === 'reference') return slot.written ? node.name : `{${node.name}}`;
  const text = attribute?.value.replaceAll(/\s+/g, ' ').trim();
  if (text === '') return '""';
  return text && slot.unit === 'seconds' ? `${text} ms` : text;
}

/** A node with the ports that it writes, such as `RateController hz="1.0"`, or one of its conditions. */
export function xmlHeadingOf(node: Node): string | undefined {
  const { part, element } = originOf(node) ?? {};
  if (!element || node.kind !== 'call' || part === 'tree') return undefined;
  const ports = node.children.flatMap((child) => {
    const { part: its, attribute } = originOf(child) ?? {};
    const text = attribute?.value.replaceAll(/\s+/g, ' ');
    return its === 'port' && attribute ? `${attribute.name}="${text}"` : [];
  });
  const word = isSubTree(element) ? element.name : idOf(element);
  return (part === 'attachment' ? ports : [word, ...ports]).join(' ');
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

/** A rule of dashes, or XML that is commented out, is about no node. */
const isProse = ({ text }: XmlComment): boolean => /\p{L}/u.test(text) && !/<[\w/]/.test(text);

/** The comments that are about an element: on the lines directly above it, and at the end of its last. */
export function remarksAround(
  text: string,
  element: XmlElement,
): { above: XmlComment[]; beside: XmlComment | undefined } {
  const above: XmlComment[] = [];
  for (const comment of element.comments.toReversed()) {
    const gap = text.slice(comment.end, (above.at(-1) ?? element).start);
    const adjoins = /^[ \t]*(?:\r\n?|\n)?[ \t]*$/.test(gap) && startsLine(text, comment.start);
    if (!adjoins || !isProse(comment)) break;
    above.push(comment);
  }
  const { children = [], lastComments = [] } = element.parent ?? {};
  const next = children[countUpTo(children, element.start, ({ start }) => start)];
  const [after] = next?.comments ?? lastComments;
  const isBeside = after && isProse(after) && /^[ \t]*$/.test(text.slice(element.end, after.start));
  return { above: above.reverse(), beside: isBeside ? after : undefined };
}

/** What a node's comments and its description say. */
export function xmlNoteOf(node: Node): string {
  const { part, file, element } = originOf(node) ?? {};
  if (part !== 'element' || !file || !element) return '';
  const { above, beside } = remarksAround(file.source.text, element);
  if (above.length === 0 && !beside && !descriptionOf(node)) return '';
  const parts = [...above.map(({ text }) => text), beside?.text, descriptionOf(node)];
  return parts.join(' ').replaceAll(/\s+/g, ' ').trim();
}
