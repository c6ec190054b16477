import { unlessRefused } from '../../../errors';
import { baseName } from '../../../wording';
import type { Help } from '../../assist/help';
import type { Definition } from '../../assist/names';
import type { TreeDocument } from '../../checking/document';
import type { UsedFileReader } from '../../checking/scope';
import type { Span } from '../../syntax/diagnostics';
import { ATTACHMENTS, TASKS } from '../../vocabulary/tasks';
import type { XmlProject } from '../document';
import type { Subject } from '../edits/rename';
import { keysIn } from '../keys';
import { attachmentAttribute, idOf, isPortName, isSubTree, taskWithId } from '../library';
import { type NodeModel, portNameOf } from '../models';
import { idSpanOf } from '../nodes';
import { isModel, pathOfInclude } from '../project';
import { attributeIn, elementsOf, nameSpanOf, valueIn, type XmlElement } from '../syntax';

/* The names in an XML text: what each is, where it is declared, and where else it stands. */

export interface Mention {
  readonly subject: Subject;
  readonly span: Span;
  readonly element: XmlElement;
}

function mentionsBy({ own, models }: XmlProject, element: XmlElement): Mention[] {
  const { parent, attributes } = element;
  const naming = (attribute: string): Mention[] => {
    const { value: name, inner: span } = attributeIn(element, attribute) ?? {};
    return name && span ? [{ subject: { kind: 'tree', name }, span, element }] : [];
  };
  if (!parent) return naming('main_tree_to_execute');
  if (!parent.parent) return element.name === 'BehaviorTree' ? naming('ID') : [];
  const portOf = (owner: XmlElement, name: string, span: Span): Mention => ({
    subject: isSubTree(owner) ? { kind: 'key', name } : { kind: 'port', name, node: idOf(owner) },
    span,
    element: owner,
  });
  if (isModel(parent.parent)) {
    const name = portNameOf(element);
    return name ? [portOf(parent, name.value, name.inner)] : [];
  }
  const node = {
    subject: { kind: 'node', name: idOf(element) },
    span: idSpanOf(element),
    element,
  } as const;
  const itself = isSubTree(element) ? naming('ID') : [node];
  if (isModel(parent)) return itself;
  return [
    ...itself,
    ...keysIn(own, element, models).map(({ name, span }) => ({
      subject: { kind: 'key', name } as const,
      span,
      element,
    })),
    ...attributes.flatMap((each) =>
      isPortName(each.name) ? portOf(element, each.name, nameSpanOf(each)) : [],
    ),
  ];
}

const holds = ({ start, end }: Span, offset: number): boolean => start <= offset && offset <= end;

function elementAround(element: XmlElement, offset: number): XmlElement {
  const child = element.children.findLast((each) => holds(each, offset));
  return child ? elementAround(child, offset) : element;
}

export function mentionAt({ xml }: TreeDocument, offset: number): Mention | undefined {
  return (
    xml &&
    mentionsBy(xml, elementAround(xml.own.root, offset)).find(({ span }) => holds(span, offset))
  );
}

/** Every mention in this file of what is named at an offset. */
export function xmlOccurrencesAt(document: TreeDocument, offset: number): Span[] {
  const { xml } = document;
  const wanted = JSON.stringify(mentionAt(document, offset)?.subject);
  if (!xml || !wanted) return [];
  return elementsOf(xml.own.root)
    .flatMap((element) => mentionsBy(xml, element))
    .flatMap(({ subject, span }) => (JSON.stringify(subject) === wanted ? span : []));
}

function modelBehind({ models }: XmlProject, element: XmlElement): NodeModel | undefined {
  return isSubTree(element)
    ? models.subtrees.get(valueIn(element, 'ID') ?? '')
    : models.nodes.get(idOf(element));
}

/** Where a tree is written, where a node or a port has its model, or the file that an include names. */
export function xmlDefinitionAt(
  document: TreeDocument,
  offset: number,
  readUsed: UsedFileReader,
): Definition | undefined {
  const { xml, source } = document;
  if (!xml) return undefined;
  const mention = mentionAt(document, offset);
  if (!mention) {
    const element = elementAround(xml.own.root, offset);
    const [path, from] = [pathOfInclude(element), attributeIn(element, 'path')?.inner];
    if (element.name !== 'include' || !path || !from) return undefined;
    return unlessRefused(() => ({ from, source: readUsed(path, source.file), offset: 0 }));
  }
  const { subject, span: from, element } = mention;
  const found =
    subject.kind === 'tree' ? xml.trees.get(subject.name) : modelBehind(xml, element)?.declared;
  const isWhole = subject.kind === 'tree' || subject.kind === 'node';
  const place = isWhole
    ? found?.element
    : found?.element.children.find((each) => portNameOf(each)?.value === subject.name);
  return found && place && { from, source: found.file.source, offset: place.head.start };
}

export function xmlHelpAt(document: TreeDocument, offset: number): Help | undefined {
  const { xml, vocabulary } = document;
  if (!xml) return undefined;
  const mention = mentionAt(document, offset);
  if (!mention) {
    const attribute = elementAround(xml.own.root, offset).attributes.find((each) =>
      holds(nameSpanOf(each), offset),
    );
    const task = ATTACHMENTS.find((name) => attachmentAttribute(name) === attribute?.name);
    return (
      attribute &&
      task && {
        span: nameSpanOf(attribute),
        code: attribute.name,
        facts: ['script'],
        prose: TASKS[task].help,
      }
    );
  }
  const { subject, span, element } = mention;
  const { kind, name } = subject;
  const model = modelBehind(xml, element);
  const port = model?.ports.find((each) => each.name === name);
  const isPort = kind === 'port' || attributeIn(element, name)?.start === span.start;
  if (isPort) {
    if (!port) return undefined;
    const usual = port.default === undefined ? [] : [`${port.default} by default`];
    const facts = [model?.declared ? port.direction : 'inferred', ...usual];
    return {
      span,
      code: [port.type, name].filter(Boolean).join(' '),
      facts,
      prose: port.description ?? '',
    };
  }
  if (kind === 'key') return undefined;
  const ports = model?.ports.map((each) => ` ${each.name}="${each.default ?? ''}"`).join('') ?? '';
  if (kind === 'tree') {
    const tree = xml.trees.get(name);
    const prose = tree && `A tree of ${baseName(tree.file.source.file)}.`;
    return prose ? { span, code: `<SubTree ID="${name}"${ports}/>`, facts: [], prose } : undefined;
  }
  const fn = vocabulary.find(name) ?? vocabulary.find(taskWithId(name) ?? '');
  const facts = model ? [model.category.toLowerCase()] : ["the library's"];
  return fn && { span, code: `<${name}${ports}/>`, facts, prose: fn.help };
}
