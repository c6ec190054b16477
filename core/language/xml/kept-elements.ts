import { startAfter, type TextEdit } from '../edits/text-edit';
import { shiftedSpan, touches } from '../syntax/diagnostics';
import { shiftedComment } from '../syntax/rereading';
import type { XmlAttribute, XmlElement } from './syntax';

/* An element is the same wherever its text stands, so after an edit most need no reading. */

export type Draft = { -readonly [Key in keyof XmlElement]: XmlElement[Key] };

export interface KeptElement {
  readonly element: XmlElement;
  /** How many elements stood around it. */
  readonly depth: number;
}

/** The outermost elements that an edit leaves untouched, by where they start after it. */
export function keptElements(root: XmlElement, edit: TextEdit): Map<number, KeptElement> {
  const kept = new Map<number, KeptElement>();
  const gather = ({ children }: XmlElement, depth: number): void => {
    for (const element of children) {
      if (touches(element, edit)) gather(element, depth + 1);
      else kept.set(startAfter(edit, element), { element, depth });
    }
  };
  gather(root, 1);
  return kept;
}

/** The same element in another parent, and further on in its file. */
export function copyOf(
  element: XmlElement,
  by: number,
  parent: XmlElement,
  comments = movedAll(element.comments, by, shiftedComment),
): XmlElement {
  const { name, head, attributes, content, children, lastComments, texts, tags } = element;
  // The fields are in the reader's order, so that all elements have one shape.
  const copy: Draft = {
    name,
    head: shiftedSpan(head, by),
    attributes: movedAll(attributes, by, movedAttribute),
    parent,
    start: element.start + by,
    end: element.end + by,
    content: content && shiftedSpan(content, by),
    children,
    comments,
    lastComments: movedAll(lastComments, by, shiftedComment),
    texts: movedAll(texts, by, shiftedComment),
    tags,
  };
  if (children.length > 0) copy.children = children.map((child) => copyOf(child, by, copy));
  return copy;
}

function movedAll<Item>(
  items: readonly Item[],
  by: number,
  moved: (item: Item, by: number) => Item,
): readonly Item[] {
  return by === 0 || items.length === 0 ? items : items.map((item) => moved(item, by));
}

function movedAttribute(
  { name, value, inner, start, end }: XmlAttribute,
  by: number,
): XmlAttribute {
  return { name, value, inner: shiftedSpan(inner, by), start: start + by, end: end + by };
}
