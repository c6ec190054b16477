import { InputError } from '../../errors';
import type { Span } from '../syntax/diagnostics';

/* Every part of XML keeps its place in the text, so that an edit can leave all else as it is. */

/** Its span is all of `name="value"`. */
export interface XmlAttribute extends Span {
  readonly name: string;
  readonly value: string;
  /** What stands between its quotes. */
  readonly inner: Span;
}

export interface XmlComment extends Span {
  readonly text: string;
}

export interface XmlElement extends Span {
  readonly name: string;
  /** Its name in its start tag. */
  readonly head: Span;
  readonly attributes: readonly XmlAttribute[];
  /** What stands between its tags. `<Name/>` has no such place. */
  readonly content: Span | undefined;
  readonly parent: XmlElement | undefined;
  readonly children: readonly XmlElement[];
  /** Those between it and the tag before it. */
  readonly comments: readonly XmlComment[];
  /** Those between its end tag and the tag before that. */
  readonly lastComments: readonly XmlComment[];
  /** Each stretch of text in it that is not blank, trimmed. */
  readonly texts: readonly XmlComment[];
  /** How many tags it takes, with all that is in it. */
  readonly tags: number;
}

export class XmlSyntaxError extends InputError {
  constructor(
    readonly at: number,
    message: string,
  ) {
    super(message);
  }
}

/** BehaviorTree.CPP refuses elements that nest deeper, counting through subtrees. */
export const DEEPEST = 256;

export const XML_ENDING = /\.(?:xml|btproj)$/i;

/** Whether a text is meant as XML. No tree file starts so. */
export function isXmlText(text: string): boolean {
  return /^\s*</.test(text);
}

export function attributeIn(element: XmlElement, name: string): XmlAttribute | undefined {
  for (const attribute of element.attributes) if (attribute.name === name) return attribute;
  return undefined;
}

export function valueIn(element: XmlElement, name: string): string | undefined {
  return attributeIn(element, name)?.value;
}

export function nameSpanOf({ start, name }: XmlAttribute): Span {
  return { start, end: start + name.length };
}

/** Where another attribute would go. */
export function attributesEnd({ attributes, head }: XmlElement): number {
  return (attributes.at(-1) ?? head).end;
}

/** An element and all within it, in reading order, after any `elements` that are given. */
export function elementsOf(top: XmlElement, elements: XmlElement[] = []): XmlElement[] {
  // `parseXml` refuses what nests deeply enough to overflow the stack.
  const gather = (element: XmlElement): void => {
    elements.push(element);
    for (const child of element.children) gather(child);
  };
  gather(top);
  return elements;
}

const ENTITIES: Readonly<Record<string, string>> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
};
const ESCAPE = /&(?:(amp|lt|gt|quot|apos)|#(\d{1,7})|#x([\da-fA-F]{1,6}));|\r\n?/g;

function unescaped(escape: string, name?: string, decimal?: string, hex?: string): string {
  if (name) return ENTITIES[name] ?? escape;
  if (!decimal && !hex) return '\n';
  const code = decimal ? Number(decimal) : Number(`0x${hex}`);
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : escape;
}

export function decoded(written: string): string {
  const isPlain = !written.includes('&') && !written.includes('\r');
  return isPlain ? written : written.replaceAll(ESCAPE, unescaped);
}

/** Where a stretch of an attribute's value is written, which may take more characters. */
export function spanInValue(text: string, inner: Span, at: number, length: number): Span {
  const escapes = [...text.slice(inner.start, inner.end).matchAll(ESCAPE)];
  const offsetOf = (index: number): number => {
    let offset = index;
    for (const { 0: escape, 1: name, 2: decimal, 3: hex, index: start } of escapes) {
      if (start >= offset) break;
      offset += escape.length - unescaped(escape, name, decimal, hex).length;
    }
    return Math.min(inner.end, inner.start + offset);
  };
  return { start: offsetOf(at), end: offsetOf(at + length) };
}

export const NAME = String.raw`[A-Za-z_:\u0080-\uFFFF][\w:.\u0080-\uFFFF-]*`;
const WHOLE_NAME = new RegExp(`^${NAME}$`);

export const isXmlName = (word: string): boolean => WHOLE_NAME.test(word);
