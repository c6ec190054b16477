import { type Change, deletion, difference, insertion } from '../../edits/text-edit';
import type { XmlFile } from '../project';
import {
  attributeIn,
  attributesEnd,
  decoded,
  spanInValue,
  type XmlAttribute,
  type XmlElement,
} from '../syntax';
import { styleOf } from './style';

const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '"': '&quot;',
  "'": '&apos;',
};

/** Text as it is written between these quotes or, with none, between tags. It takes one line. */
export function escaped(text: string, quote = ''): string {
  return text.replaceAll(/[&<"'\p{Cc}\uFDD0\uFDD1]/gu, (character) =>
    /["']/.test(character) && character !== quote
      ? character
      : (ESCAPES[character] ?? `&#${character.charCodeAt(0)};`),
  );
}

export function attributeText(name: string, value: string, quote: string): string {
  return `${name}=${quote}${escaped(value, quote)}${quote}`;
}

/** Only the part that differs is written, so the rest keeps its own escapes, or its lack of them. */
export function setValue(
  { source: { text } }: XmlFile,
  attribute: XmlAttribute,
  value: string,
): Change {
  const { inner } = attribute;
  if (value === attribute.value) return [];
  const quote = text.charAt(inner.end);
  const part = difference(attribute.value, value);
  const span = spanInValue(text, inner, part.start, part.end - part.start);
  const written = escaped(part.text, quote);
  const whole = text.slice(inner.start, span.start) + written + text.slice(span.end, inner.end);
  // New letters after a raw "&" could make an entity of it.
  return decoded(whole) === value
    ? [{ ...span, text: written }]
    : [{ ...inner, text: escaped(value, quote) }];
}

/** Where the white space before an offset starts. */
export function spaceStart(text: string, offset: number): number {
  let at = offset;
  while (/\s/.test(text.charAt(at - 1))) at--;
  return at;
}

/** They go last, on lines of their own if the element's others are. */
export function addAttributes(
  file: XmlFile,
  element: XmlElement,
  added: readonly (readonly [name: string, value: string])[],
): Change {
  const { text } = file.source;
  const last = element.attributes.at(-1);
  const space = last && text.slice(spaceStart(text, last.start), last.start);
  const gap = space && /[\r\n]/.test(space) ? space : ' ';
  const quote = last ? text.charAt(last.inner.end) : styleOf(file).quote;
  const written = added.map(([name, value]) => gap + attributeText(name, value, quote)).join('');
  return written ? [insertion(attributesEnd(element), written)] : [];
}

export function removeAttributes(
  { source: { text } }: XmlFile,
  { attributes }: XmlElement,
  isUnwanted: (attribute: XmlAttribute) => boolean,
): Change {
  // The first that stays moves up to the tag's name, as it may have had a line of its own.
  const kept = attributes.findIndex((each) => !isUnwanted(each));
  const [first, heir] = [attributes[0], attributes[kept]];
  const leading =
    first && heir && kept > 0 ? [deletion({ start: first.start, end: heir.start })] : [];
  const others = attributes.slice(kept + 1).filter(isUnwanted);
  return [
    ...leading,
    ...others.map(({ start, end }) => deletion({ start: spaceStart(text, start), end })),
  ];
}

/** With no value, it takes the attribute away. */
export function setAttribute(
  file: XmlFile,
  element: XmlElement,
  name: string,
  value: string | undefined,
): Change {
  const attribute = attributeIn(element, name);
  if (value === undefined) return removeAttributes(file, element, (each) => each === attribute);
  return attribute
    ? setValue(file, attribute, value)
    : addAttributes(file, element, [[name, value]]);
}

/** Gives an element another name, in both of its tags. */
export function renameTags(
  { source: { text } }: XmlFile,
  element: XmlElement,
  name: string,
): Change {
  const { head, content } = element;
  if (name === element.name) return [];
  const closing = content && text.indexOf(element.name, content.end);
  const starts = closing === undefined ? [head.start] : [head.start, closing];
  return starts.map((start) => ({ start, end: start + element.name.length, text: name }));
}
