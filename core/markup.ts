/** An element to be written as XML. Attributes with no value are left out. */
export interface Markup {
  readonly name: string;
  readonly attributes?: Readonly<Record<string, string | number | undefined>>;
  /** Its text, or the elements in it. */
  readonly content?: string | readonly Markup[];
}

/** XML has no way to write these, even as references. */
const UNWRITABLE = /[^\t\n\P{Cc}]|[\p{Cs}\uFFFE\uFFFF]/gu;
const REFERENCES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  // A reader would turn these into spaces in an attribute.
  '\n': '&#10;',
  '\t': '&#9;',
};

/** Deeper lines stay at this indent, so that depth cannot multiply a file's size. */
const DEEPEST_INDENT = 20;

export function indentOf(depth: number): string {
  return '  '.repeat(Math.min(depth, DEEPEST_INDENT));
}

function escaped(text: string): string {
  return text
    .replaceAll(UNWRITABLE, ' ')
    .replaceAll(/[&<>"\n\t]/g, (character) => REFERENCES[character] ?? character);
}

/** A whole XML file. Whatever its attributes and texts hold, they stay text. */
export function xmlOf(root: Markup): string {
  const lines = ['<?xml version="1.0" encoding="UTF-8"?>'];
  const write = ({ name, attributes = {}, content = '' }: Markup, depth: number): void => {
    const pairs = Object.entries(attributes).map(([key, value]) =>
      value === undefined ? '' : ` ${key}="${escaped(String(value))}"`,
    );
    const opening = `${indentOf(depth)}<${name}${pairs.join('')}`;
    if (content.length === 0) lines.push(`${opening}/>`);
    else if (typeof content === 'string') lines.push(`${opening}>${escaped(content)}</${name}>`);
    else {
      lines.push(`${opening}>`);
      for (const child of content) write(child, depth + 1);
      lines.push(`${indentOf(depth)}</${name}>`);
    }
  };
  write(root, 0);
  return `${lines.join('\n')}\n`;
}
