import { required } from '../../errors';
import type { SourceNode, TreeDocument } from '../checking/document';
import { difference, startAfter, type TextEdit } from '../edits/text-edit';
import { writtenRoots } from '../program/program';
import { MOST_PER_SEVERITY, shiftedSpan, type Span, touches } from '../syntax/diagnostics';
import { idOf } from './library';
import { type Origin, placed, type XmlNode } from './origins';
import type { XmlFile } from './project';
import { attributeIn, type XmlElement } from './syntax';

/** Checks an element and makes its node. */
export type ElementReader = (element: XmlElement, depth: number) => SourceNode;

const originIn = (node: SourceNode): Origin => (node as SourceNode & XmlNode).origin;

/**
 * The nodes that an earlier parse made of one file, and that need no checking after an edit. Apart from
 * its children, an element's node follows from its own tag, their number, and its type's model.
 */
export class KeptNodes {
  /** The outermost ones that are untouched and had no problem, by where they now start. */
  private readonly nodes = new Map<number, SourceNode>();
  private readonly edit: TextEdit;

  /** Elements whose ID is among the `unsettled` are read again wherever they are. */
  constructor(
    document: TreeDocument,
    private readonly file: XmlFile,
    private readonly unsettled: ReadonlySet<string>,
    private readonly read: ElementReader,
  ) {
    const { xml, diagnostics } = document;
    const { source, version } = file;
    const earlier = xml?.files.find((each) => each.source.file === source.file);
    this.edit = difference(earlier?.source.text ?? '', source.text);
    if (earlier?.version !== version || diagnostics.length >= MOST_PER_SEVERITY) return;
    const marked = [this.edit, ...diagnostics.filter((each) => each.source === earlier.source)];
    for (const root of writtenRoots(document) as SourceNode[])
      if (originIn(root).file === earlier) this.gather(root, marked);
  }

  nodeOf(element: XmlElement, depth: number): SourceNode {
    const node = this.nodes.get(element.start);
    return node ? this.carried(node, element, depth) : this.read(element, depth);
  }

  private gather(node: SourceNode, marked: readonly Span[]): void {
    const within = marked.filter((span) => touches(node, span));
    const { part } = originIn(node);
    if (within.length > 0) for (const child of node.children) this.gather(child, within);
    else if (part === 'element' || part === 'attachment')
      this.nodes.set(startAfter(this.edit, node), node);
  }

  private carried(node: SourceNode, element: XmlElement, depth: number): SourceNode {
    if (!this.unsettled.has(idOf(element))) return this.moved(node, element, depth);
    this.gather(node, [{ start: node.start, end: node.start }]);
    return this.read(element, depth);
  }

  /** The same part of the same element, as the present parse has that. */
  private moved(node: SourceNode, element: XmlElement, depth: number): SourceNode {
    const { part, port, attribute: earlier, element: was } = originIn(node);
    let next = 0;
    const moveChild = (child: SourceNode): SourceNode =>
      originIn(child).element === was
        ? this.moved(child, element, depth)
        : this.carried(child, required(element.children[next++]), depth + 1);
    const children = node.children.length > 0 ? node.children.map(moveChild) : node.children;
    const { file } = this;
    const attribute = earlier && attributeIn(element, earlier.name);
    const origin =
      port === undefined ? { part, file, element } : { part, file, element, port, attribute };
    const by = element.start - was.start;
    return placed(node, shiftedSpan(node, by), shiftedSpan(node.head, by), origin, children);
  }
}
