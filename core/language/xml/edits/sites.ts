import { InputError, required } from '../../../errors';
import type { TreeDocument } from '../../checking/document';
import type { Site } from '../../edits/outline';
import type { XmlProject } from '../document';
import { isSubTree } from '../library';
import { type Origin, originOf } from '../origins';
import type { XmlFile } from '../project';
import type { XmlElement } from '../syntax';

/* From the nodes of the graph to the elements and attributes that they are written as. */

export const projectOf = ({ xml }: TreeDocument): XmlProject => required(xml, 'an XML document');

export const fileOf = (document: TreeDocument): XmlFile => projectOf(document).own;

export const originAt = ({ node }: Site): Origin => required(originOf(node), 'a node of XML');

export const isPort = (site: Site): boolean => originAt(site).part === 'port';

/** The element that a node is, or is a part of. A child that is absent has none. */
export function elementAt(site: Site): XmlElement {
  const { part, element } = originAt(site);
  if (part === 'absent') throw new InputError('Fill this slot first.');
  if (part === 'tree' && !isSubTree(element))
    throw new InputError('This only leads to a tree. Edit that tree where it is written.');
  return element;
}

/** The node that an element itself is, given any of its parts. */
export function mainPartOf(site: Site): Site {
  const { part } = originAt(site);
  if (part === 'attachment') return mainPartOf(required(site.children.at(-1)));
  return (part === 'port' || part === 'tree') && site.parent ? mainPartOf(site.parent) : site;
}

/** The outermost of an element's parts, which is what stands in its parent's slot. */
export function topPartOf(site: Site): Site {
  let top = mainPartOf(site);
  while (top.parent && originAt(top.parent).part === 'attachment') top = top.parent;
  return top;
}
