import { getOrInsert } from '../../collections';
import type { Node } from '../program/node';
import type { XmlFile } from './project';
import type { XmlAttribute, XmlElement } from './syntax';

/** Where a node of an XML document is written. One element gives a node for each of its parts. */
export interface Origin {
  /**
   * - `element`: the node that the element is.
   * - `attachment`: one of its conditions or scripts, such as `_skipIf`, which wraps that node.
   * - `port`: the value of an attribute, or of a default that stands in for one.
   * - `tree`: the tree that a `SubTree` or an `include` leads to.
   * - `absent`: a child that the element lacks.
   */
  readonly part: 'element' | 'attachment' | 'port' | 'tree' | 'absent';
  readonly file: XmlFile;
  readonly element: XmlElement;
  /** The name of the attribute that it is, or would be, written in. */
  readonly port?: string;
  readonly attribute?: XmlAttribute;
}

export type XmlNode = Node & { readonly origin: Origin };

/** For a node of an XML document, or the copy of one that is run. */
export function originOf(node: Node): Origin | undefined {
  return (node as Partial<XmlNode>).origin;
}

const standIns = new WeakMap<Node, Node[]>();

/** Says that a node of an import is played in the place of one of its XML. */
export function standFor(imported: Node, xml: Node): void {
  getOrInsert(standIns, imported, () => []).push(xml);
}

/** A node, after any of an XML document that it is played in the place of. */
export function withXmlBehind(node: Node): Node[] {
  return standIns.get(node)?.concat(node) ?? [node];
}
