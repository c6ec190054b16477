import { assertWithin, refusal, type SourceFile } from '../../language/syntax/diagnostics';
import { isCategory } from '../../language/xml/library';
import { isModel, xmlFileOf } from '../../language/xml/project';
import {
  valueIn,
  type XmlComment,
  type XmlElement,
  XmlSyntaxError,
} from '../../language/xml/syntax';
import { LIMITS } from '../../limits';
import { shortened } from '../../wording';
import { joinNotes } from '../imported-tree';

/** An element, the same whether it is written `<GoTo/>` or `<Action ID="GoTo"/>`. */
export interface Tag {
  readonly id: string;
  readonly at: number;
  /** Its `name`. */
  readonly label: string | undefined;
  /** Its description, and the comments before it. */
  readonly note: string | undefined;
  /** Its other attributes. */
  readonly ports: ReadonlyMap<string, string>;
  readonly children: readonly Tag[];
}

/** The root element of an XML file. */
export function readTags(source: SourceFile): Tag {
  assertWithin(source, LIMITS.foreignTreeBytes, 'an XML tree');
  try {
    const { root } = xmlFileOf(source);
    return tagOf({ source, defaults: defaultsIn(root) }, root);
  } catch (error) {
    throw error instanceof XmlSyntaxError ? refusal(source, error.at, error.message) : error;
  }
}

interface Context {
  readonly source: SourceFile;
  /** For each node's ID, what the model puts in the ports that an element leaves out. */
  readonly defaults: ReadonlyMap<string, readonly (readonly [port: string, text: string])[]>;
}

function defaultsIn(root: XmlElement): Context['defaults'] {
  const entries = root.children.filter(isModel).flatMap(({ children }) => children);
  return new Map(
    entries
      .filter(({ name }) => isCategory(name))
      .map((entry) => [
        valueIn(entry, 'ID') ?? '',
        entry.children.flatMap((port) => {
          const [name, text] = [valueIn(port, 'name'), valueIn(port, 'default')];
          return name && text ? [[name, text] as const] : [];
        }),
      ]),
  );
}

/** A running game numbers the nodes of the XML that it writes, and an empty script is none. */
function hasEffect(attribute: string, text: string): boolean {
  if (['name', '_description', '_uid', '_fullpath'].includes(attribute)) return false;
  return !attribute.startsWith('_') || text.trim() !== '';
}

const linesOf = (comments: readonly XmlComment[]): string =>
  comments.map(({ text }) => text.trim().replaceAll(/\r\n?/g, '\n')).join('\n');

function tagOf(context: Context, element: XmlElement): Tag {
  const { source, defaults } = context;
  const { start: at, attributes, comments, lastComments } = element;
  const [stray] = element.texts;
  if (stray)
    throw refusal(source, stray.start, `The text "${shortened(stray.text)}" is outside any tag.`);
  // But for its defaults, the model only describes nodes, as the vocabulary does for us.
  const children = element.children.flatMap((child) =>
    isModel(child) ? [] : tagOf(context, child),
  );
  const ports = new Map(
    attributes.flatMap(({ name, value }) => (hasEffect(name, value) ? [[name, value]] : [])),
  );
  const id = isCategory(element.name) ? ports.get('ID') : element.name;
  if (id === undefined) throw refusal(source, at, `This ${element.name} has no ID.`);
  if (isCategory(element.name)) ports.delete('ID');
  for (const [port, text] of defaults.get(id) ?? []) if (!ports.has(port)) ports.set(port, text);
  const note = joinNotes(
    linesOf(comments),
    valueIn(element, '_description'),
    linesOf(lastComments),
  );
  return { id, at, label: valueIn(element, 'name'), note, ports, children };
}
