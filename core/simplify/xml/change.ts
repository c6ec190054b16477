import { required } from '../../errors';
import { CARRIER } from '../../formats/btcpp/marks';
import type { TreeDocument } from '../../language/checking/document';
import { applyChange, type Change, type TextEdit } from '../../language/edits/text-edit';
import type { SourceFile } from '../../language/syntax/diagnostics';
import { type Node, slotIn, taskNameAt, walk } from '../../language/program/node';
import { writtenRoots } from '../../language/program/program';
import { removeAttributes, renameTags, setAttribute } from '../../language/xml/edits/attributes';
import {
  blockOf,
  elementSnippet,
  removeSpan,
  replaceSpan,
  unwrapElement,
} from '../../language/xml/edits/elements';
import { ATTACHMENT_ATTRIBUTES, isCategory, keyIn, taskWithId } from '../../language/xml/library';
import { originOf } from '../../language/xml/origins';
import { type XmlFile, xmlFileOf } from '../../language/xml/project';
import { elementsOf, valueIn, type XmlAttribute, type XmlElement } from '../../language/xml/syntax';
import type { Rewriting } from '../rewriting';

const CAPTIONS = ['name', '_description'];

const isConstant = (node: Node): boolean => taskNameAt(node)?.startsWith('Always') === true;

/* An import reads these parts of an export by their shape, which must therefore stay. */

const writesCarrier = (element: XmlElement): boolean =>
  CARRIER.test(keyIn(valueIn(element, 'value') ?? '') ?? '');

const isPlanned = (element: XmlElement | undefined): boolean =>
  element !== undefined && (element.name === 'Plan' || isPlanned(element.parent));

/** Visits the nodes that are tasks, as opposed to the values in their ports. */
function eachTask(node: Node, visit: (task: Node) => void): void {
  visit(node);
  for (const [index, child] of node.children.entries())
    if (slotIn(node, index)?.type === 'task') eachTask(child, visit);
}

/**
 * Whether a rewrite can be made by taking elements and attributes away, or by renaming a tag. An element
 * that the user has named, or has put a script on, is not dissolved, as that would be lost.
 */
export function suitsXml(before: Node, after: Node): boolean {
  if (isPlanned(originOf(before)?.element)) return false;
  if (isConstant(after)) return true;
  const [kept, parents] = [new Set<XmlElement>(), new Set<XmlElement>()];
  let isWritable = true;
  eachTask(after, (node) => {
    const { part, element, file } = originOf(node) ?? {};
    const task = taskNameAt(node);
    if (!element || !file) isWritable &&= isConstant(node);
    else if (part === 'element') {
      isWritable &&= !task || taskWithId(task, file.version) !== undefined;
      kept.add(element);
      for (let up = element.parent; up && !parents.has(up); up = up.parent) parents.add(up);
    }
  });
  eachTask(before, (node) => {
    const { part, element } = originOf(node) ?? {};
    if (part !== 'element' || !element || kept.has(element) || !parents.has(element)) return;
    isWritable &&= !element.children.some(writesCarrier);
    isWritable &&= [...CAPTIONS, ...ATTACHMENT_ATTRIBUTES].every((name) => !valueIn(element, name));
  });
  return isWritable;
}

/** The text of a rewriting of an XML document, in which all other bytes are as they were. */
export function rewrittenXml(
  document: TreeDocument,
  file: XmlFile,
  { program, rewrites }: Rewriting,
): string {
  // A constant has no place of its own, and takes that of what it replaced.
  const replaced = new Map<Node, XmlElement | undefined>();
  const elementOf = (node: Node): XmlElement | undefined =>
    originOf(node)?.element ?? replaced.get(node);
  for (const { before, after } of rewrites)
    if (!elementOf(after)) replaced.set(after, elementOf(before));

  const survivors = new Map<XmlElement, Node>();
  const attached = new Set<unknown>();
  const parents = new Set<XmlElement>();
  for (const root of writtenRoots(program)) {
    eachTask(root, (node) => {
      const { part = 'element', attribute } = originOf(node) ?? {};
      if (part === 'attachment') attached.add(attribute);
      if (part !== 'element') return;
      const element = required(elementOf(node));
      survivors.set(element, node);
      for (let up = element.parent; up && !parents.has(up); up = up.parent) parents.add(up);
    });
  }
  const originals = new Map<XmlElement, Node>();
  for (const root of writtenRoots(document)) {
    walk(root, (node) => {
      const origin = originOf(node);
      if (origin?.part === 'element') originals.set(origin.element, node);
    });
  }

  const gone = new Set<XmlElement>();
  const visit = (element: XmlElement): Change => {
    const node = survivors.get(element);
    if (!node && parents.has(element)) return element.children.flatMap(visit);
    if (!node) {
      for (const each of elementsOf(element)) gone.add(each);
      return removeSpan(file, blockOf(file, element));
    }
    const name = taskNameAt(node);
    const isRecast = name !== undefined && name !== taskNameAt(required(originals.get(element)));
    if (isRecast && isConstant(node)) {
      for (const each of elementsOf(element)) if (each !== element) gone.add(each);
      const attributes = element.attributes
        .filter((each) => CAPTIONS.includes(each.name) || attached.has(each))
        .map((each) => [each.name, each.value] as const);
      return replaceSpan(file, element, elementSnippet(file, { name, attributes }));
    }
    const isIdle = (each: XmlAttribute): boolean =>
      ATTACHMENT_ATTRIBUTES.includes(each.name) && each.value.trim() !== '' && !attached.has(each);
    return [
      ...(isRecast ? asDecorator(file, element, name) : []),
      ...(element.attributes.some(isIdle) ? removeAttributes(file, element, isIdle) : []),
      ...element.children.flatMap(visit),
    ];
  };
  const tops = [...originals.keys()].filter(({ parent }) => parent?.parent === file.root);
  const text = applyChange(file.source.text, tops.flatMap(visit));
  const left = elementsOf(file.root).filter((each) => !gone.has(each));
  return dissolved(
    { ...file.source, text },
    left.map((each) => originals.has(each) && !survivors.has(each)),
  );
}

/** Takes away the tags of some elements, which are marked in reading order. One within another waits a round. */
function dissolved(start: SourceFile, marked: readonly boolean[]): string {
  let [source, marks] = [start, marked];
  while (marks.includes(true)) {
    const file = xmlFileOf(source);
    const [change, next]: [TextEdit[], boolean[]] = [[], []];
    let done = 0;
    for (const [index, element] of elementsOf(file.root).entries()) {
      if (!marks[index] || element.start < done) next.push(marks[index] === true);
      else {
        for (const edit of unwrapElement(file, element)) change.push(edit);
        done = element.end;
      }
    }
    [source, marks] = [{ ...source, text: applyChange(source.text, change) }, next];
  }
  return source.text;
}

/** Whatever a rule renames becomes a decorator. */
function asDecorator(file: XmlFile, element: XmlElement, name: string): Change {
  if (!isCategory(element.name)) return renameTags(file, element, name);
  return [...renameTags(file, element, 'Decorator'), ...setAttribute(file, element, 'ID', name)];
}
