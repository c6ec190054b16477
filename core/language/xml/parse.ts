import { getOrInsert } from '../../collections';
import { LIMITS } from '../../limits';
import { grouped, shortened } from '../../wording';
import { positionAt } from '../syntax/diagnostics';
import { copyOf, type Draft, type KeptElement } from './kept-elements';
import {
  decoded,
  DEEPEST,
  NAME,
  type XmlAttribute,
  type XmlComment,
  type XmlElement,
  XmlSyntaxError,
} from './syntax';

/*
 * XML as BehaviorTree.CPP's parser takes it, which is more than the standard allows: a raw `&` or `<` in
 * an attribute, and `--` in a comment. Real files rely on both, and a conforming parser refuses them.
 */

/** Room for the largest tree, whose conditions may each be written twice. */
const MOST_TAGS = 10 * LIMITS.nodes;
const MOST_ATTRIBUTES = 1000;

const NAME_HERE = new RegExp(NAME, 'y');
const SPACES = /\s*/y;
const EQUALS = /\s*=\s*/y;
const TAG_END = /\s*\/?>/y;

/** Most elements have no children, comments or texts, and a large file has many thousands. */
const NONE: readonly never[] = [];

/** The list with one more item. Only the first costs a new list. */
function adding<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list === NONE) return [item];
  (list as Item[]).push(item);
  return list;
}

/** The root element. It expands no entity that a file declares, and passes over the text of any `kept` elements. */
export function parseXml(text: string, kept?: ReadonlyMap<number, KeptElement>): XmlElement {
  return new XmlReader(text, kept).root();
}

class XmlReader {
  private at = 0;
  private tags = 0;
  private comments: readonly XmlComment[] = NONE;
  private readonly open: Draft[] = [];
  private readonly names = new Map<string, string>();
  private first: XmlElement | undefined;

  constructor(
    private readonly text: string,
    private readonly kept?: ReadonlyMap<number, KeptElement>,
  ) {}

  root(): XmlElement {
    const { text } = this;
    for (this.readText(); this.at < text.length; this.readText()) {
      if (this.tookKept()) continue;
      const { at: start } = this;
      if (++this.tags > MOST_TAGS)
        this.refuse(start, `The file holds more than the limit of ${grouped(MOST_TAGS)} tags.`);
      const next = text[start + 1];
      if (next !== '!' && next !== '?') this.readTag();
      else if (text.startsWith('<!--', start)) {
        const inner = this.through('<!--', '-->', 'comment');
        this.comments = adding(this.comments, { start, end: this.at, text: inner });
      } else if (text.startsWith('<![CDATA[', start)) {
        const inner = this.through('<![CDATA[', ']]>', 'CDATA section').trim();
        const parent = this.open.at(-1);
        if (inner && parent)
          parent.texts = adding(parent.texts, { start, end: this.at, text: inner });
      } else if (next === '?') this.through('<?', '?>', 'declaration');
      else this.readDeclaration();
    }
    const unclosed = this.open.at(-1);
    if (unclosed) this.invalid(unclosed.start, `<${shortened(unclosed.name)}> is never closed`);
    return this.first ?? this.refuse(0, 'The file holds no XML element.');
  }

  /** An element that might now pass a limit is read, so that it is refused at the right place. */
  private tookKept(): boolean {
    const kept = this.kept?.get(this.at);
    const parent = this.open.at(-1);
    if (!kept || !parent) return false;
    const { element, depth } = kept;
    if (this.open.length > depth || this.tags + element.tags > MOST_TAGS) return false;
    const copy = copyOf(element, this.at - element.start, parent, this.takeComments());
    parent.children = adding(parent.children, copy);
    this.tags += copy.tags;
    this.at = copy.end;
    return true;
  }

  private readText(): void {
    this.skip(SPACES);
    const { text, at: start } = this;
    if (start === text.length || text[start] === '<') return;
    const next = text.indexOf('<', start);
    this.at = next < 0 ? text.length : next;
    const words = text.slice(start, this.at).trimEnd();
    const parent =
      this.open.at(-1) ?? this.invalid(start, `the text "${shortened(words)}" is outside the root`);
    parent.texts = adding(parent.texts, { start, end: start + words.length, text: decoded(words) });
  }

  private through(opener: string, closer: string, what: string): string {
    const start = this.at + opener.length;
    const end = this.text.indexOf(closer, start);
    if (end < 0) this.invalid(this.at, `this ${what} has no ${closer}`);
    this.at = end + closer.length;
    return this.text.slice(start, end);
  }

  private readDeclaration(): void {
    const { at: start } = this;
    const entity = this.through('<!', '>', 'declaration').search(/(?:^|<!)ENTITY\b/);
    if (entity < 0) return;
    const message =
      'The file declares an entity. BehaviorTree.CPP expands none, nor does Espalier.';
    this.refuse(entity === 0 ? start : start + 2 + entity, message);
  }

  private readTag(): void {
    const { at: start } = this;
    this.at++;
    this.skip(SPACES);
    const isEndTag = this.text[this.at] === '/';
    if (isEndTag) this.at++;
    const name = this.takeName() ?? this.invalid(start, 'a name must follow this "<"');
    if (isEndTag) return this.close(name, start);
    // `root` and `BehaviorTree` stand above the first level.
    if (this.open.length > DEEPEST + 1)
      this.refuse(start, `Elements nest past BehaviorTree.CPP's limit of ${DEEPEST} levels.`);
    const head = { start: this.at - name.length, end: this.at };
    const attributes = this.readAttributes(name, start);
    const parent = this.open.at(-1);
    const element: Draft = {
      name,
      head,
      attributes,
      parent,
      start,
      end: this.at,
      content: undefined,
      children: NONE,
      comments: this.takeComments(),
      lastComments: NONE,
      texts: NONE,
      tags: 1,
    };
    if (!parent && this.first) this.invalid(start, `<${shortened(name)}> is outside the root`);
    this.first ??= element;
    if (parent) parent.children = adding(parent.children, element);
    if (this.hasEndedEmpty()) return;
    element.tags -= this.tags;
    this.open.push(element);
  }

  private readAttributes(tag: string, tagStart: number): readonly XmlAttribute[] {
    const { text } = this;
    let attributes: readonly XmlAttribute[] = NONE;
    while (!this.skip(TAG_END)) {
      this.skip(SPACES);
      const { at: start } = this;
      const name =
        this.takeName() ??
        this.invalidTag(attributes, tagStart, `the tag <${shortened(tag)}> has no ">"`);
      const quote = this.skip(EQUALS) && text[this.at];
      if (quote !== '"' && quote !== "'")
        this.invalidTag(attributes, start, `${shortened(name)} needs a value in straight quotes`);
      const inner = { start: this.at + 1, end: text.indexOf(quote, this.at + 1) };
      if (inner.end < 0) this.invalidTag(attributes, this.at, 'this quote is never closed');
      if (attributes.some((earlier) => earlier.name === name))
        this.invalidTag(attributes, start, `${shortened(name)} is given twice`);
      if (attributes.length === MOST_ATTRIBUTES)
        this.refuse(start, `A tag may have at most ${grouped(MOST_ATTRIBUTES)} attributes.`);
      this.at = inner.end + 1;
      const value = decoded(text.slice(inner.start, inner.end));
      attributes = adding(attributes, { name, value, inner, start, end: this.at });
    }
    return attributes;
  }

  private invalidTag(attributes: readonly XmlAttribute[], at: number, problem: string): never {
    // A quote that is left open takes in the next tag, and the fault shows only after that.
    const runaway = attributes.findLast(({ value }) => />\s*</.test(value));
    if (runaway) this.invalid(runaway.inner.start - 1, 'this quote is never closed');
    return this.invalid(at, problem);
  }

  /** Whether the tag that has just been read ends in `/>`. */
  private hasEndedEmpty(): boolean {
    return this.text[this.at - 2] === '/';
  }

  private close(name: string, start: number): void {
    const tag = (): string => `</${shortened(name)}>`;
    if (!this.skip(TAG_END) || this.hasEndedEmpty())
      this.invalid(start, `the tag ${tag()} has no ">"`);
    const element = this.open.pop() ?? this.invalid(start, `${tag()} closes nothing`);
    if (element.name !== name) {
      const { line } = positionAt(this.text, element.start);
      this.invalid(
        start,
        `${tag()} does not close the <${shortened(element.name)}> of line ${line}`,
      );
    }
    element.content = { start: element.end, end: start };
    element.end = this.at;
    element.tags += this.tags;
    element.lastComments = this.takeComments();
  }

  private takeComments(): readonly XmlComment[] {
    const { comments } = this;
    this.comments = NONE;
    return comments;
  }

  /** Each name is kept once, so that comparing two or looking one up need not read them. */
  private takeName(): string | undefined {
    const { at: start } = this;
    if (!this.skip(NAME_HERE)) return undefined;
    return getOrInsert(this.names, this.text.slice(start, this.at), (name) => name);
  }

  /** Says whether the pattern stands here. Unlike `exec`, it allocates nothing. */
  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    const found = pattern.test(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private invalid(at: number, problem: string): never {
    return this.refuse(at, `The file is not valid XML: ${problem}.`);
  }

  private refuse(at: number, message: string): never {
    throw new XmlSyntaxError(at, message);
  }
}
