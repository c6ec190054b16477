import { groupBy } from '../../collections';
import type { TreeDocument } from '../../language/checking/document';
import { constantIn, type Node, walk } from '../../language/program/node';
import { writtenRoots } from '../../language/program/program';
import { originOf, standFor } from '../../language/xml/origins';
import type { XmlElement } from '../../language/xml/syntax';

/**
 * Ties the nodes of an import to those of its XML, so that the debugger can mark the XML while the import
 * plays. `places` has, for each written node of the import in order, where its element starts.
 */
export function tieToXml(places: ReadonlyMap<Node, number>, xml: TreeDocument): void {
  /** Outermost first. */
  const made = groupBy([...places.keys()], (node) => places.get(node));
  // An element that was folded away, as a Sequence of arguments is, runs when its last child does.
  const outermost = (element: XmlElement | undefined): Node | undefined =>
    element && (made.get(element.start)?.[0] ?? outermost(element.children.at(-1)));

  for (const root of writtenRoots(xml)) {
    walk(root, (node) => {
      const { part, element, file } = originOf(node) ?? {};
      if (!element || file !== xml.xml?.own) return;
      const own = made.get(element.start) ?? [];
      const isPart = part === 'tree' || part === 'port';
      const counterpart = isPart ? own.find((each) => isSamePart(each, node)) : outermost(element);
      if (counterpart) standFor(counterpart, node);
    });
  }
}

/** For a subtree's name, a key or a constant. */
function isSamePart(ours: Node, theirs: Node): boolean {
  if (theirs.kind !== 'reference')
    return String(constantIn(ours)) === String(constantIn(theirs) ?? '');
  return (
    ours.kind === 'reference' &&
    (theirs.to === 'define' ? ours.to === 'define' : ours.name === theirs.name)
  );
}
