import { getOrInsert } from '../../collections';
import type { SourceNode } from '../checking/document';
import type { Node } from '../program/node';
import type { Span } from '../syntax/diagnostics';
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

/** V8 copies a spread of objects of many shapes slowly, so the commonest nodes are made afresh. */
export function placed(
  node: Node,
  { start, end }: Span,
  head: Span,
  origin: Origin,
  children = node.children,
): SourceNode {
  const { kind, type } = node;
  let written: Node & Span & { head: Span; origin: Origin };
  if (kind === 'call') written = { kind, type, children, fn: node.fn, start, end, head, origin };
  else if (kind === 'text')
    written = { kind, type, children, value: node.value, start, end, head, origin };
  else if (kind === 'reference')
    written = { kind, type, children, name: node.name, to: node.to, start, end, head, origin };
  else written = { ...node, start, end, head, origin };
  return written as Node as SourceNode;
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
