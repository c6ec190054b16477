import type { Completion, Completions } from '../../assist/completion';
import type { TreeDocument } from '../../checking/document';
import { commonFirst } from '../../edits/groups';
import { variablesOf } from '../../edits/variables';
import { ATTACHMENTS, taskNameOf, TASKS } from '../../vocabulary/tasks';
import type { FunctionSpec, Port } from '../../vocabulary/vocabulary';
import type { XmlProject } from '../document';
import { attributeText } from '../edits/attributes';
import { choicesIn } from '../edits/choices';
import type { Tag } from '../edits/elements';
import { categoryOf, childCountOf, subtreeTag, tagFor } from '../edits/new-nodes';
import { styleOf } from '../edits/style';
import {
  attachmentAttribute,
  attributeOf,
  autoremapOf,
  CATEGORIES,
  isCategory,
  isSubTree,
  taskWithId,
} from '../library';
import { PORT_TAGS } from '../models';
import { isModel } from '../project';
import { takesScript } from '../values';
import { type OpenTag, type XmlCursor, xmlCursorAt } from './cursor';

type Offer = Pick<Completion, 'name' | 'kind'> & Partial<Completion>;

/** A user's text, kept from being read as a snippet's tab stops. */
const literally = (text: string): string => text.replaceAll(/[$}\\]/g, '\\$&');

/** What can be written at an offset. `shown` is the last text that parsed, which knows the project. */
export function xmlCompletionsAt(text: string, offset: number, shown: TreeDocument): Completions {
  const cursor = xmlCursorAt(text, offset);
  const { start, offers } = shown.xml
    ? offersAt(cursor, text.slice(cursor.start, offset), shown, shown.xml)
    : { start: offset, offers: [] };
  const items = offers.map((offer) => ({
    usage: '',
    help: '',
    text: offer.name,
    hasStops: false,
    ...offer,
  }));
  return { span: { start, end: offset }, lead: '', items };
}

function offersAt(
  cursor: XmlCursor,
  typed: string,
  document: TreeDocument,
  project: XmlProject,
): { start: number; offers: Offer[] } {
  const { within, open, tag, attribute = '', start } = cursor;
  const parent = open.at(-1);
  if (within === 'end tag' && parent)
    return { start, offers: [{ name: parent.name, kind: 'keyword', text: `${parent.name}>` }] };
  if (within === 'name' && parent) return { start, offers: elementsUnder(open, document, project) };
  if (within === 'tag' && tag) {
    const { quote } = styleOf(project.own);
    const unset = attributesOf(tag, open, document, project).filter(
      ({ name }) => !tag.attributes.has(name),
    );
    const filled = (name: string): string => `${literally(name)}=${quote}$1${quote}`;
    return {
      start,
      offers: unset.map((offer) => ({ ...offer, text: filled(offer.name), hasStops: true })),
    };
  }
  if (within !== 'value' || !tag) return { start, offers: [] };
  if (attribute === 'ID' || attribute === 'main_tree_to_execute')
    return { start, offers: idsFor(tag, document, project) };
  const port = portsOf(tag, document, project).get(attribute);
  const isScript = port ? takesScript(port) : /^_(?!description|_?autoremap)/.test(attribute);
  const keys = variablesOf(document).map(({ name }) => name);
  if (isScript)
    return {
      start: start + typed.search(/\w*$/),
      offers: keys.map((name) => ({ name, kind: 'var' })),
    };
  if (!port && !isSubTree(tag)) return { start, offers: [] };
  const isFlag = port?.type === 'condition' || attribute.startsWith('_');
  const values = port?.options ?? (isFlag ? ['true', 'false'] : []);
  return {
    start,
    offers: [
      ...values.map((name): Offer => ({ name, kind: 'literal' })),
      ...keys.map((key): Offer => ({ name: port?.written ? key : `{${key}}`, kind: 'var' })),
    ],
  };
}

/** An element after its `<`, with a tab stop in each value that is left empty. */
function elementText(
  project: XmlProject,
  { name, attributes = [] }: Tag,
  hasChildren: boolean,
): Pick<Offer, 'text' | 'hasStops'> {
  const { quote, emptyEnd, indent } = styleOf(project.own);
  const written = attributes.map(([port, value], place) =>
    value
      ? literally(attributeText(port, value, quote))
      : `${literally(port)}=${quote}$${place + 1}${quote}`,
  );
  const ending = hasChildren ? `>\n${indent}$0\n</${name}>` : `$0${emptyEnd}`;
  return { text: [name, ...written].join(' ') + ending, hasStops: true };
}

function elementsUnder(
  open: readonly OpenTag[],
  document: TreeDocument,
  project: XmlProject,
): Offer[] {
  const structure = (name: string, port: string | undefined, hasChildren: boolean): Offer => ({
    name,
    kind: 'keyword',
    ...elementText(project, { name, attributes: port ? [[port, '']] : [] }, hasChildren),
  });
  const [, section, entry] = open;
  if (!section)
    return [
      structure('BehaviorTree', 'ID', true),
      structure('include', 'path', false),
      structure('TreeNodesModel', undefined, true),
    ];
  if (isModel(section) && !entry)
    return [...CATEGORIES, 'SubTree'].map((name) => structure(name, 'ID', true));
  if (isModel(section))
    return [...PORT_TAGS.keys()].slice(0, 3).map((name) => structure(name, 'name', false));
  const nodes = commonFirst(choicesIn(document)).map(({ name, kind, type, help, fn }): Offer => {
    const tag = fn ? tagFor(document, fn) : subtreeTag(document, name);
    return {
      name,
      kind,
      type,
      help,
      ...elementText(project, tag, fn !== undefined && childCountOf(fn) > 0),
    };
  });
  return [...nodes, structure('SubTree', 'ID', false)];
}

function functionIn(
  { name, attributes }: OpenTag,
  document: TreeDocument,
): FunctionSpec | undefined {
  const id = isCategory(name) ? (attributes.get('ID') ?? '') : name;
  return document.vocabulary.find(id) ?? document.vocabulary.find(taskWithId(id) ?? '');
}

/** The ports of a tag's node, by their attributes. */
function portsOf(tag: OpenTag, document: TreeDocument, { own }: XmlProject): Map<string, Port> {
  const fn = functionIn(tag, document);
  const task = fn && taskNameOf(fn);
  const ports = [...(fn?.slots ?? []), ...(fn?.ports ?? [])].filter(({ type }) => type !== 'task');
  const nameOf = ({ label }: Port): string => {
    if (label === '_autoremap') return autoremapOf(tag.name, own.version);
    return task ? attributeOf(task, label, own.version) : label;
  };
  return new Map(ports.map((port) => [nameOf(port), port]));
}

const STRUCTURE_ATTRIBUTES: Readonly<Record<string, readonly string[]>> = {
  root: ['BTCPP_format', 'main_tree_to_execute'],
  include: ['path', 'ros_pkg'],
  BehaviorTree: ['ID'],
};

function attributesOf(
  tag: OpenTag,
  open: readonly OpenTag[],
  document: TreeDocument,
  project: XmlProject,
): Offer[] {
  const { models, own } = project;
  const plain = (...names: readonly string[]): Offer[] =>
    names.map((name) => ({ name, kind: 'keyword' }));
  if (open.length < 2)
    return plain(
      ...(Object.hasOwn(STRUCTURE_ATTRIBUTES, tag.name)
        ? (STRUCTURE_ATTRIBUTES[tag.name] ?? [])
        : []),
    );
  if (open.some(isModel))
    return PORT_TAGS.has(tag.name) ? plain('name', 'type', 'default') : plain('ID');
  const model = isSubTree(tag)
    ? models.subtrees.get(tag.attributes.get('ID') ?? '')
    : models.nodes.get(functionIn(tag, document)?.name ?? '');
  const declared = new Map(model?.ports.map((port) => [port.name, port]));
  const ports = [...new Set([...declared.keys(), ...portsOf(tag, document, project).keys()])].map(
    (name): Offer => ({
      name,
      kind: 'port',
      type: declared.get(name)?.direction,
      help: declared.get(name)?.description ?? '',
    }),
  );
  const attachments = ATTACHMENTS.map((name): Offer => ({
    name: attachmentAttribute(name),
    kind: 'keyword',
    help: TASKS[name].help,
  }));
  return [
    ...(isCategory(tag.name) || isSubTree(tag) ? plain('ID') : []),
    ...ports,
    ...plain('name'),
    ...(own.version === 4 ? [...attachments, ...plain('_description')] : []),
  ];
}

function idsFor(tag: OpenTag, document: TreeDocument, { trees }: XmlProject): Offer[] {
  if (tag.name === 'root' || isSubTree(tag))
    return [...trees.keys()].map((name) => ({ name, kind: 'define' }));
  return choicesIn(document).flatMap(({ name, type, help, fn }) =>
    fn && categoryOf(fn) === tag.name ? { name, kind: 'function', type, help } : [],
  );
}
