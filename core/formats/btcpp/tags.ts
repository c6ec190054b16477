import {
  parseXml,
  XmlComment,
  type XmlDocument,
  XmlElement,
  XmlError,
  XmlText,
} from '@rgrove/parse-xml';

import { InputError } from '../../errors';
import { assertWithin, refusal, type SourceFile } from '../../language/syntax/diagnostics';
import { LIMITS } from '../../limits';
import { grouped, shortened } from '../../wording';
import { joinNotes } from '../imported-tree';
import { CATEGORIES, DEEPEST } from './model';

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

/** Room for the largest tree, whose conditions may each be written twice. */
const MOST_TAGS = 10 * LIMITS.nodes;
const TOO_DEEP = `Elements nest past BehaviorTree.CPP's limit of ${DEEPEST} levels.`;

/** The root element of an XML file. */
export function readTags(source: SourceFile): Tag {
  assertWithin(source, LIMITS.foreignTreeBytes, 'an XML tree');
  if (source.text.split('<', MOST_TAGS + 2).length > MOST_TAGS + 1) {
    throw new InputError(`${source.file} holds more than the limit of ${grouped(MOST_TAGS)} tags.`);
  }
  const { root, children } = parsed(source);
  if (!root) throw refusal(source, 0, 'The file holds no XML element.');
  if (root.name !== 'root') {
    throw refusal(
      source,
      root.start,
      `This is not a BehaviorTree.CPP file: it starts with <${shortened(root.name)}>, and not <root>.`,
    );
  }
  // `root` and `BehaviorTree` stand above the first level.
  const comments = children.flatMap((child) =>
    child instanceof XmlComment ? [child.content.trim()] : [],
  );
  return tagOf({ source, defaults: defaultsIn(root) }, root, comments, -1);
}

interface Context {
  readonly source: SourceFile;
  /** For each node's ID, what the model puts in the ports that an element leaves out. */
  readonly defaults: ReadonlyMap<string, readonly (readonly [port: string, text: string])[]>;
}

const isModel = ({ name }: XmlElement): boolean => /^TreeNodes?Model$/.test(name);
const elementsIn = ({ children }: XmlElement): XmlElement[] =>
  children.filter((child) => child instanceof XmlElement);

function defaultsIn(root: XmlElement): Context['defaults'] {
  const entries = elementsIn(root).filter(isModel).flatMap(elementsIn);
  return new Map(
    entries
      .filter(({ name }) => CATEGORIES.includes(name))
      .map((entry) => [
        entry.attributes.ID ?? '',
        elementsIn(entry)
          .map(attributesOf)
          .flatMap(({ name, default: text }) => (name && text ? [[name, text] as const] : [])),
      ]),
  );
}

/*
 * BehaviorTree.CPP lets a raw `&&` or `<` stand in an attribute, and scripts rely on it. XML does not,
 * so each is parsed as a character that Unicode keeps for such use, which leaves every offset as it is.
 */
const [RAW_AMPERSAND, RAW_LESS] = ['\uFDD0', '\uFDD1'];
const COMMENT_OR_TAG =
  /<!--.*?(?:-->|$)|<[\w:.-]+(?:\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*')){1,1000}/gs;

function withStandIns(text: string): string {
  return text.replaceAll(COMMENT_OR_TAG, (found) =>
    found.startsWith('<!')
      ? found
      : `<${found
          .slice(1)
          .replaceAll(/&(?!#?\w+;)/g, RAW_AMPERSAND)
          .replaceAll('<', RAW_LESS)}`,
  );
}

function attributesOf({ attributes }: XmlElement): Record<string, string> {
  return Object.fromEntries(
    Object.entries(attributes).map(([name, text]) => [
      name,
      text.replaceAll(RAW_AMPERSAND, '&').replaceAll(RAW_LESS, '<'),
    ]),
  );
}

function parsed(source: SourceFile): XmlDocument {
  try {
    return parseXml(withStandIns(source.text), { includeOffsets: true, preserveComments: true });
  } catch (error) {
    // The parser recurses, and runs out of stack far past the limit.
    if (error instanceof RangeError)
      throw new InputError(`${source.file}: ${TOO_DEEP}`, { cause: error });
    if (!(error instanceof XmlError)) throw error;
    const [cause = ''] = error.message.split(' (line ');
    throw new InputError(
      `${source.file}:${error.line}:${error.column}: The file is not valid XML: ${shortened(cause, 200)}.`,
      { cause: error },
    );
  }
}

/** A running game numbers the nodes of the XML that it writes, and an empty script is none. */
function hasEffect(attribute: string, text: string): boolean {
  if (attribute === '_uid' || attribute === '_fullpath') return false;
  return !attribute.startsWith('_') || text.trim() !== '';
}

function tagOf(context: Context, element: XmlElement, above: string[], depth: number): Tag {
  const { source, defaults } = context;
  const { start: at } = element;
  if (depth > DEEPEST) throw refusal(source, at, TOO_DEEP);
  const children: Tag[] = [];
  let comments: string[] = [];
  for (const child of element.children) {
    if (child instanceof XmlComment) comments.push(child.content.trim());
    else if (child instanceof XmlText && child.text.trim() !== '') {
      const start =
        child.start + Math.max(0, source.text.slice(child.start, child.end).search(/\S/));
      throw refusal(
        source,
        start,
        `The text "${shortened(child.text.trim())}" is outside any tag.`,
      );
    } else if (child instanceof XmlElement) {
      // But for its defaults, the model only describes nodes, as the vocabulary does for us.
      if (!isModel(child)) children.push(tagOf(context, child, comments, depth + 1));
      comments = [];
    }
  }
  const { name: label, _description, ...others } = attributesOf(element);
  const ports = new Map(Object.entries(others).filter(([name, text]) => hasEffect(name, text)));
  const isCategory = CATEGORIES.includes(element.name);
  const id = isCategory ? ports.get('ID') : element.name;
  if (id === undefined) throw refusal(source, at, `This ${element.name} has no ID.`);
  if (isCategory) ports.delete('ID');
  for (const [port, text] of defaults.get(id) ?? []) if (!ports.has(port)) ports.set(port, text);
  const note = joinNotes(above.join('\n'), _description, comments.join('\n'));
  return { id, at, label, note, ports, children };
}
