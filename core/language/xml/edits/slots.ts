import { InputError, required } from '../../../errors';
import type { TreeDocument } from '../../checking/document';
import type { Choice } from '../../edits/choices';
import type { Clipping } from '../../edits/clipboard';
import { isOwnPlace } from '../../edits/moves';
import { contains, isInList, type Site } from '../../edits/outline';
import { isRemovable, siteAt, type Target } from '../../edits/slots';
import { type Change, insertion, unfocused } from '../../edits/text-edit';
import { labelOf } from '../../program/print';
import type { Span } from '../../syntax/diagnostics';
import { isBehaviourType } from '../../vocabulary/vocabulary';
import { ATTACHMENT_ATTRIBUTES, idOf, isSubTree, needsVersion4, remapsInBraces } from '../library';
import { isModel, type XmlFile } from '../project';
import { parseXml } from '../parse';
import { elementsOf, type XmlElement, XmlSyntaxError } from '../syntax';
import { setAttribute } from './attributes';
import {
  blockOf,
  insertChildren,
  reindented,
  released,
  removeSpan,
  replaceSpan,
  snippetOf,
  wrapElement,
} from './elements';
import { holeSnippet, snippetFor } from './new-nodes';
import { clearPort, putValue, valueAt } from './ports';
import { elementAt, fileOf, isPort, originAt, topPartOf } from './sites';

/* Putting nodes in slots, and taking them out. A node's conditions and scripts go where it goes. */

const NO_NODES = 'A port holds a value or a {key}, and not a node.';

const isPortTarget = (target: Target): boolean => target.kind === 'site' && isPort(target.site);

function fill(document: TreeDocument, target: Target, snippet: string): Change {
  const file = fileOf(document);
  if (isPortTarget(target)) throw new InputError(NO_NODES);
  if (target.kind === 'gap') {
    const earlier = target.list.children.slice(0, target.index).filter((child) => !isPort(child));
    return insertChildren(file, elementAt(target.list), earlier.length, [snippet]);
  }
  const { site } = target;
  const { part, element } = originAt(site);
  if (part !== 'absent') return replaceSpan(file, elementAt(site), snippet);
  // Children have their meanings by their order, so those absent before it must now be written.
  const earlier = site.parent?.children.slice(0, site.index) ?? [];
  const holes = earlier.flatMap((each) =>
    originAt(each).part === 'absent' ? holeSnippet(file) : [],
  );
  return insertChildren(file, element, element.children.length, [...holes, snippet]);
}

export function putChoice(document: TreeDocument, target: Target, choice: Choice): Change {
  const isValue = choice.kind === 'literal' || choice.kind === 'var';
  const site = siteAt(target);
  if (isValue && !isPortTarget(target))
    throw new InputError(`${choice.name} is a value, but this slot wants a node.`);
  if (isValue) return putValue(document, site, choice.name);
  if (target.kind === 'gap' || isPort(site) || originAt(site).part === 'absent')
    return fill(document, target, snippetFor(document, choice));
  const element = elementAt(site);
  if (!choice.fn && isSubTree(element))
    return setAttribute(fileOf(document), element, 'ID', choice.name);
  const attached = element.attributes
    .filter(({ name }) => ATTACHMENT_ATTRIBUTES.includes(name))
    .map(({ name, value }) => [name, value] as const);
  return fill(document, target, snippetFor(document, choice, attached));
}

/** A node that its list can spare goes altogether, since a hole would keep the file from loading. */
export function clear(document: TreeDocument, site: Site): Change {
  if (isPort(site)) return clearPort(document, site);
  const [file, top] = [fileOf(document), topPartOf(site)];
  if (top.parent && isRemovable(document, top)) return remove(document, top);
  return replaceSpan(file, elementAt(site), holeSnippet(file));
}

/** As `clear`, but the comments about it go too, since the clipboard has them. */
export function cut(document: TreeDocument, site: Site): Change {
  if (isPort(site)) return clearPort(document, site);
  const [file, top] = [fileOf(document), topPartOf(site)];
  const block = blockOf(file, elementAt(site));
  if (!top.parent || !isRemovable(document, top))
    return replaceSpan(file, block, holeSnippet(file));
  return removeSelecting(file, elementAt(top), block);
}

/** Takes out the stretch of an element, and selects what came before it. */
function removeSelecting(file: XmlFile, element: XmlElement, span: Span): Change {
  const parent = required(element.parent);
  const neighbour = parent.children[parent.children.indexOf(element) - 1] ?? parent;
  return [{ ...insertion(neighbour.start, ''), focus: 0 }, ...removeSpan(file, span)];
}

/** Deletes a node with its slot, or a whole tree. Comments about it stay. */
export function remove(document: TreeDocument, site: Site): Change {
  if (isPort(site)) return clearPort(document, site);
  const top = topPartOf(site);
  if (!isRemovable(document, top)) {
    const owner = top.parent ? labelOf(top.parent.node) : 'A BehaviorTree';
    throw new InputError(`${owner} cannot do without this slot.`);
  }
  const { part, element } = originAt(top);
  if (top.parent) return removeSelecting(fileOf(document), elementAt(top), element);
  return removeSpan(
    fileOf(document),
    part === 'absent' ? element : required(elementAt(top).parent),
  );
}

function blockSnippet(site: Site): string {
  const { file } = originAt(site);
  const element = elementAt(site);
  if (isPort(site)) throw new InputError('A value belongs in a port.');
  return snippetOf(file, element, blockOf(file, element));
}

export function swap(document: TreeDocument, a: Site, b: Site): Change {
  if (isPort(a) && isPort(b))
    return [...putValue(document, b, valueAt(a)), ...unfocused(putValue(document, a, valueAt(b)))];
  if (isPort(a) || isPort(b)) throw new InputError(NO_NODES);
  const [first, second] = [topPartOf(a), topPartOf(b)];
  if (contains(first, second) || contains(second, first))
    throw new InputError('A node cannot change places with a part of itself.');
  const file = fileOf(document);
  const into = (place: Site, moved: Site): Change =>
    replaceSpan(file, blockOf(file, elementAt(place)), blockSnippet(moved));
  return [...into(b, a), ...unfocused(into(a, b))];
}

export function move(document: TreeDocument, moved: Site, target: Target): Change {
  const site = isPort(moved) ? moved : topPartOf(moved);
  const destination = siteAt(target);
  if (isOwnPlace(site, target)) return [];
  if (target.kind === 'site' && (isPort(site) || destination.node.kind !== 'hole'))
    return swap(document, site, destination);
  if (contains(site, destination)) throw new InputError('A node cannot move into itself.');
  const file = fileOf(document);
  const arrival = fill(document, target, blockSnippet(site));
  const block = blockOf(file, elementAt(site));
  const isReordered = target.kind === 'gap' && target.list === site.parent && isInList(site);
  const leavesNoHole = isReordered || (site.parent && isRemovable(document, site));
  const leaving = leavesNoHole
    ? removeSpan(file, block)
    : replaceSpan(file, block, holeSnippet(file));
  return [...arrival, ...unfocused(leaving)];
}

export function copyTo(document: TreeDocument, site: Site, target: Target): Change {
  if (isPort(site) && isPortTarget(target))
    return putValue(document, siteAt(target), valueAt(site));
  return fill(document, target, blockSnippet(site));
}

/** Puts a copy next in its list, or in an empty slot beside it, or after it in a new `Sequence`. */
export function duplicate(document: TreeDocument, site: Site): Change {
  const copy = blockSnippet(site);
  const top = topPartOf(site);
  const { parent, index } = top;
  if (parent && isInList(top))
    return fill(document, { kind: 'gap', list: parent, index: index + 1 }, copy);
  const vacancy = parent?.children.find(
    ({ node, slot }) => node.kind === 'hole' && isBehaviourType(slot.type),
  );
  if (vacancy) return fill(document, { kind: 'site', site: vacancy }, copy);
  const wrapper = { open: '<Sequence>', close: '</Sequence>', after: [copy] };
  return wrapElement(fileOf(document), elementAt(site), wrapper);
}

export function clip(_document: TreeDocument, site: Site): Required<Clipping> {
  const text = isPort(site) ? valueAt(site) : released(blockSnippet(site));
  return { text, declarations: '', arguments: [] };
}

/** It takes one node, or a whole tree or file, as Groot2 and the library's manual give them. */
export function paste(document: TreeDocument, target: Target, { text }: Clipping): Change {
  if (isPortTarget(target)) return putValue(document, siteAt(target), text.trim());
  const source = { file: 'clipboard', text: `<root>\n${text.replace(/^\uFEFF/, '')}\n</root>` };
  let root: XmlElement;
  try {
    root = parseXml(source.text);
  } catch (error) {
    if (!(error instanceof XmlSyntaxError)) throw error;
    throw new InputError(`The clipboard does not hold a node. ${error.message}`, { cause: error });
  }
  const nodesUnder = ({ children }: XmlElement): XmlElement[] =>
    children.flatMap((child) => {
      if (isModel(child) || child.name === 'include') return [];
      return child.name === 'root' || child.name === 'BehaviorTree' ? nodesUnder(child) : child;
    });
  const [element, another] = nodesUnder(root);
  if (!element)
    throw new InputError('The clipboard holds no XML, which is all that this file takes.');
  if (another) throw new InputError('The clipboard holds several nodes. Paste them in the text.');
  const file = { source, root, version: fileOf(document).version };
  const newer =
    file.version === 3 &&
    elementsOf(element).find((each) => needsVersion4(each) || remapsInBraces(each));
  if (newer) {
    throw new InputError(
      `This ${idOf(newer)} is written for version 4 of the format, and the file is of version 3.`,
    );
  }
  return fill(
    document,
    target,
    reindented(snippetOf(file, element, blockOf(file, element)), fileOf(document)),
  );
}
