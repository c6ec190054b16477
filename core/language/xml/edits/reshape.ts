import { InputError, required } from '../../../errors';
import type { TreeDocument } from '../../checking/document';
import { isInList, type Site } from '../../edits/outline';
import { isDefault, reseat } from '../../edits/reshape';
import { decoratedBy } from '../../edits/stacks';
import {
  applyChange,
  type Change,
  difference,
  focusOf,
  insertion,
  offsetAfter,
  unfocused,
} from '../../edits/text-edit';
import { labelOf } from '../../program/print';
import { taskNameOf } from '../../vocabulary/tasks';
import { type FunctionSpec, leastChildren } from '../../vocabulary/vocabulary';
import { attributeOf, HOLE_ID, idOf, isCategory, isPortName, isSubTree } from '../library';
import { xmlFileOf } from '../project';
import { attributeIn, elementsOf, nameSpanOf, type XmlElement } from '../syntax';
import { addAttributes, removeAttributes, renameTags, setAttribute, setValue } from './attributes';
import { insertChildren, removeSpan, startTag, unwrapElement, wrapElement } from './elements';
import { childCountOf, holeSnippet, tagFor } from './new-nodes';
import { detach } from './ports';
import { elementAt, fileOf, isPort, mainPartOf, originAt, topPartOf } from './sites';
import { clear } from './slots';

/* Gestures that change what stands around a node, and leave the node as it is written. */

export function wrap(document: TreeDocument, site: Site, fn: FunctionSpec): Change {
  const count = childCountOf(fn);
  if (count === 0 || isPort(site) || fn.role === 'attachment')
    throw new InputError(`${fn.name} has no slot for ${labelOf(site.node)}.`);
  const file = fileOf(document);
  const tag = tagFor(document, fn);
  // The first child of an IfThenElse is its test.
  const home = fn.repeats?.most && mainPartOf(site).node.type !== 'condition' ? 1 : 0;
  const holes = (length: number): string[] => Array.from({ length }, () => holeSnippet(file));
  return wrapElement(file, elementAt(site), {
    open: startTag(file, tag),
    close: `</${tag.name}>`,
    before: holes(home),
    after: holes(count - home - 1),
  });
}

const isHole = (element: XmlElement): boolean => idOf(element) === HOLE_ID;

export function unwrap(document: TreeDocument, site: Site): Change {
  if (originAt(site).part === 'attachment') return detach(document, site);
  const element = elementAt(site);
  const heirs = element.children.filter((child) => !isHole(child));
  const name = labelOf(site.node);
  if (heirs.length === 0 || isPort(site))
    throw new InputError(`No child of ${name} can stand in its place.`);
  if (heirs.length > 1 && !isInList(topPartOf(site))) {
    throw new InputError(
      `${name} has several branches. Select the one to keep, and have it replace its parent.`,
    );
  }
  return unwrapElement(fileOf(document), element, element.children.filter(isHole));
}

export function hoist(document: TreeDocument, site: Site): Change {
  const parent = required(site.parent, 'a parent');
  if (isPort(site)) throw new InputError('A value belongs in a port.');
  if (originAt(parent).part === 'attachment') return detach(document, parent);
  // A SubTree is nothing without its tree, nor a decorator without its child.
  if (['tree', 'absent'].includes(originAt(site).part)) return clear(document, parent);
  const [element, kept] = [elementAt(parent), elementAt(site)];
  return unwrapElement(
    fileOf(document),
    element,
    element.children.filter((child) => child !== kept),
  );
}

/** The new names of attributes whose values go on in a port of another name, as a Retry's count does in a Repeat. */
function carriedOver(site: Site, listed: FunctionSpec): Map<string, string> {
  const task = taskNameOf(listed);
  const { file, element } = originAt(site);
  const { fn, seats } = reseat(site, listed);
  const pairs = fn.slots.flatMap(({ label }, index) => {
    const seat = seats[index];
    const from = seat && isPort(seat) ? originAt(seat).attribute?.name : undefined;
    const to = task && attributeOf(task, label, file.version);
    return from && to && !attributeIn(element, to) ? [[from, to] as const] : [];
  });
  return new Map(pairs);
}

/** It keeps the node's name, conditions and scripts, the ports that the new kind has, and its first children. */
export function changeKind(document: TreeDocument, site: Site, fn: FunctionSpec): Change {
  const [file, element] = [fileOf(document), elementAt(site)];
  if (originAt(site).part !== 'element' || isSubTree(element))
    throw new InputError(`${labelOf(site.node)} cannot become a ${fn.name}. Replace it instead.`);
  const task = taskNameOf(fn);
  const ports = [...fn.slots, ...(fn.ports ?? [])].map(({ label }) =>
    task ? attributeOf(task, label, file.version) : label,
  );
  const tag = tagFor(document, fn);
  const [id, newId] = [attributeIn(element, 'ID'), isCategory(tag.name) ? fn.name : undefined];
  const carried = new Map([...carriedOver(site, fn)].filter(([from]) => !ports.includes(from)));
  const unwanted = ({ name }: { name: string }): boolean =>
    name === 'ID'
      ? newId === undefined
      : isPortName(name) && !ports.includes(name) && !carried.has(name);
  const filled = new Set(carried.values());

  const count = childCountOf(fn);
  const least = fn.repeats ? leastChildren(fn) : count;
  const most = fn.repeats ? (fn.repeats.most ?? Infinity) : count;
  const { children } = element;
  const holes = Array.from({ length: Math.max(0, least - children.length) }, () =>
    holeSnippet(file),
  );
  const last = Number(
    fn.slots.some(isDefault) &&
      site.children.some((child) => isDefault(child.slot) && originAt(child).part !== 'absent'),
  );
  const end = children.length - last;
  return [
    { ...insertion(element.start, ''), focus: 0 },
    ...renameTags(file, element, tag.name),
    ...(id && newId ? setValue(file, id, newId) : []),
    ...removeAttributes(file, element, unwanted),
    ...element.attributes.flatMap((each) => {
      const text = carried.get(each.name);
      return text ? [{ ...nameSpanOf(each), text }] : [];
    }),
    ...addAttributes(
      file,
      element,
      tag.attributes.filter(([name]) => !attributeIn(element, name) && !filled.has(name)),
    ),
    ...children.slice(most - last, end).flatMap((child) => removeSpan(file, child)),
    ...unfocused(insertChildren(file, { ...element, name: tag.name }, end, holes)),
  ];
}

/** The tags of a decorator that is an element of its own. */
function tagsOf(document: TreeDocument, decorator: Site): { open: string; close: string } {
  const { text } = document.source;
  const { part, element } = originAt(decorator);
  const { start, end, content } = element;
  if (part === 'attachment')
    throw new InputError("The library decides the order of a node's conditions and scripts.");
  if (!content || element.children.length !== 1)
    throw new InputError(`${labelOf(decorator.node)} must stay with what it holds.`);
  return { open: text.slice(start, content.start), close: text.slice(content.end, end) };
}

export function swapDecorators(document: TreeDocument, a: Site, b: Site): Change {
  const [tagsA, tagsB] = [tagsOf(document, a), tagsOf(document, b)];
  const retagged = (site: Site, { open, close }: typeof tagsA): Change => {
    const { start, end, content } = elementAt(site);
    return [
      { start, end: required(content).start, text: open, focus: 0 },
      { start: required(content).end, end, text: close },
    ];
  };
  return [...retagged(b, tagsA), ...unfocused(retagged(a, tagsB))];
}

export function giveDecorator(
  document: TreeDocument,
  decorator: Site,
  onto: Site,
  { copying = false } = {},
): Change {
  const file = fileOf(document);
  const { part, element, attribute } = originAt(decorator);
  const target = elementAt(onto);
  if (isPort(onto)) throw new InputError('Only a node takes a decorator.');
  if (part === 'attachment' && attribute) {
    if (target === element) return [];
    if (attributeIn(target, attribute.name)?.value.trim())
      throw new InputError(`That node already has its ${attribute.name}.`);
    const given = setAttribute(file, target, attribute.name, attribute.value);
    return copying ? given : [...given, ...unfocused(detach(document, decorator))];
  }
  const { open, close } = tagsOf(document, decorator);
  const wrapper = { open: open.replaceAll(/\r\n?/g, '\n'), close };
  if (copying) return wrapElement(file, target, wrapper);
  if (target === element || target === elementAt(required(decoratedBy(decorator)))) return [];

  // Either may lie within the other, so the second step is worked out on the text after the first.
  const first = unwrapElement(file, element);
  const between = xmlFileOf({ ...file.source, text: applyChange(file.source.text, first) });
  const start = offsetAfter(first, target.start);
  const moved = required(elementsOf(between.root).find((each) => each.start === start));
  const second = wrapElement(between, moved, wrapper);
  const whole = difference(file.source.text, applyChange(between.source.text, second));
  return [{ ...whole, focus: required(focusOf(second)) - whole.start }];
}
