import { InputError } from '../../errors';
import { isLargerThan, LIMITS } from '../../limits';
import { errorsOf, type TreeDocument } from '../checking/document';
import { quoted } from '../program/print';
import { describe, type Span } from '../syntax/diagnostics';
import { isFormKeyword, KEYWORDS } from '../syntax/forms';
import { type Comment, numberValue, keywordOf, type Syntax, wordsIn } from '../syntax/syntax';
import { formatXml } from '../xml/edits/format';
import { isCase } from './choices';
import { applyChange } from './text-edit';
import { bareTimesIn } from './times';

const WIDTH = 80;
const INDENT = 2;
/** Deeper lines are indented no further. Each is tried in turn, for a file that must still open. */
const WIDEST_INDENTS = [60, 20, 0];

/** The first layout that stays within a tree file's limit, as its indents narrow. */
export function withinFileLimit(layOut: (widestIndent: number) => string): string | undefined {
  for (const widestIndent of WIDEST_INDENTS) {
    const text = layOut(widestIndent);
    if (!isLargerThan(text, LIMITS.treeFileBytes)) return text;
  }
  return undefined;
}

/** Syntax with its names spelt canonically and its comments attached. */
interface Item extends Span {
  /** The word itself, or the word that a list starts with. */
  readonly word: string;
  /** Those of a list, after its word. */
  readonly children: readonly Item[] | undefined;
  /** Its length on one line, which is infinite if it holds a comment. */
  readonly width: number;
  /** Comments on the lines above it. */
  readonly above: readonly Comment[];
  /** The comment that ends its last line. */
  readonly beside: Comment | undefined;
  /** The comment beside a list's word. */
  readonly opening: Comment | undefined;
  /** Comments on the lines between a list's last child and its closing bracket. */
  readonly closing: readonly Comment[];
}

interface FormatOptions {
  /** For a text that was printed or imported, and so has lost the units of its times. */
  readonly addsUnits?: boolean;
}

/** Lays a file out in the standard style. Comments, the order of forms and the meaning all stay. */
export function formatDocument(document: TreeDocument, options?: FormatOptions): string {
  if (!document.syntax.balanced) throw new InputError(errorsOf(document).map(describe).join('\n'));
  const text = formattedWithinLimit(document, options);
  if (text !== undefined) return text;
  throw new InputError(
    `Formatting would make ${document.source.file} larger than the limit of ${LIMITS.treeFileBytes / 1e6} MB.`,
  );
}

/** Lays out a text that was printed from a program, and gives each time its unit. */
export function formatPrinted(document: TreeDocument): string {
  return formatDocument(document, { addsUnits: true });
}

/** As `formatDocument` for a balanced document, or nothing if even with no indents it would be too large. */
export function formattedWithinLimit(
  document: TreeDocument,
  { addsUnits }: FormatOptions = {},
): string | undefined {
  if (document.xml) {
    const text = applyChange(document.source.text, formatXml(document));
    return isLargerThan(text, LIMITS.treeFileBytes) ? undefined : text;
  }
  const times = addsUnits ? bareTimesIn(document) : new Set<number>();
  return withinFileLimit((widestIndent) => new Formatter(document, widestIndent, times).file());
}

class Formatter {
  private readonly text: string;
  private readonly spellings: ReadonlyMap<string, string>;
  /** The words of the heading of the `define` that is being read, which hide any others. */
  private own: ReadonlyMap<string, string> = new Map();
  /** Comments not yet attached, the next one last. */
  private readonly pending: Comment[];
  private readonly output: string[] = [];

  constructor(
    private readonly document: TreeDocument,
    private readonly widestIndent: number,
    /** Where the numbers start that are to be written as seconds. */
    private readonly times: ReadonlySet<number>,
  ) {
    const named = [...document.vocabulary.functions, ...document.declarations];
    const names = [...KEYWORDS, ...named.map(({ name }) => name)];
    this.text = document.source.text;
    this.spellings = spellingsOf(names);
    this.pending = document.syntax.comments.toReversed();
  }

  file(): string {
    let previous: Item | undefined;
    for (const form of this.attachAll(this.document.syntax.forms, Infinity)) {
      if (previous && this.standApart(previous, form)) this.output.push('\n');
      this.writeFileComments(form.above, form.start);
      this.write(form, 0, 0, 0);
      this.writeBeside(form.beside);
      this.output.push('\n');
      previous = form;
    }
    const last = this.takeComments(Infinity);
    if (previous && last.length > 0) this.output.push('\n');
    this.writeFileComments(last, undefined);
    return this.output.join('');
  }

  private attachAll(list: readonly Syntax[], end: number): Item[] {
    // Brackets nest 1,500 deep where every node has its marks, and `map` would double the stack for that.
    const items: Item[] = [];
    for (const syntax of list)
      items.push(this.attach(syntax, list[items.length + 1]?.start ?? end));
    return items;
  }

  /** `next` is where whatever follows the item starts. */
  private attach(syntax: Syntax, next: number): Item {
    const { start, end } = syntax;
    const [head, ...rest] = syntax.kind === 'list' ? syntax.items : [syntax];
    const isDefine = keywordOf(syntax) === 'define' && rest[0]?.kind === 'list';
    if (isDefine)
      this.own = spellingsOf(
        rest
          .slice(0, 1)
          .flatMap(wordsIn)
          .map(({ text }) => text),
      );
    const named = head !== undefined && head.kind !== 'list';
    const above = this.takeComments(named ? head.start : start);
    const word = named ? this.spell(head, keywordOf(syntax)) : '';
    const opening = named ? this.takeBeside(head.end, rest[0]?.start ?? end) : undefined;
    const children = this.attachAll(named || !head ? rest : [head, ...rest], end);
    const closing = this.takeComments(end);
    if (isDefine) this.own = new Map();
    const item = { start, end, word, above, opening, closing, beside: this.takeBeside(end, next) };

    let width = opening || closing.length > 0 ? Infinity : word.length + 2;
    for (const child of children)
      width += child.above.length > 0 || child.beside ? Infinity : child.width + 1;
    const bare = named && children.length === 0 && width < Infinity && !isFormKeyword(word);
    return bare
      ? { ...item, children: undefined, width: word.length }
      : { ...item, children, width };
  }

  private spell(atom: Syntax & { text: string }, keyword: string | undefined): string {
    if (atom.kind === 'string') return quoted(atom.text);
    const lower = atom.text.toLowerCase();
    if (this.times.has(atom.start)) return `${lower}s`;
    const { vocabulary } = this.document;
    // A key does not hide a node of BehaviorTree.CPP.
    if (vocabulary.models && vocabulary.find(lower)?.name === atom.text) return atom.text;
    const plain = keyword === undefined && lower === vocabulary.world;
    return (
      this.own.get(lower) ??
      this.spellings.get(lower) ??
      (plain || numberValue(lower) !== undefined ? lower : atom.text)
    );
  }

  private takeComments(before: number): Comment[] {
    const taken: Comment[] = [];
    for (let next = this.pending.at(-1); next && next.start < before; next = this.pending.at(-1)) {
      taken.push(next);
      this.pending.pop();
    }
    return taken;
  }

  /** The comment between `from` and `before` that is still on the line of `from`. */
  private takeBeside(from: number, before: number): Comment | undefined {
    const next = this.pending.at(-1);
    if (!next || next.start >= before || this.lineBreaks(from, next.start) > 0) return undefined;
    return this.pending.pop();
  }

  private lineBreaks(from: number, to: number): number {
    return this.text.slice(from, to).match(/\r\n?|\n/g)?.length ?? 0;
  }

  /** Short declarations stay in a block. All else is set off by an empty line. */
  private standApart(previous: Item, next: Item): boolean {
    const short = (form: Item): boolean => isFormKeyword(form.word) && form.width <= WIDTH;
    const [comment] = next.above;
    if (comment && this.lineBreaks(previous.beside?.end ?? previous.end, comment.start) > 1) {
      return true;
    }
    return !short(previous) || !short(next);
  }

  /** An empty line after a comment sets it apart from what follows, so one is kept. */
  private writeFileComments(comments: readonly Comment[], following: number | undefined): void {
    for (const [index, comment] of comments.entries()) {
      const next = comments[index + 1]?.start ?? following;
      const apart = next !== undefined && this.lineBreaks(comment.end, next) > 1;
      this.output.push(comment.text.trimEnd(), apart ? '\n\n' : '\n');
    }
  }

  private writeBeside(comment: Comment | undefined): void {
    if (comment) this.output.push('  ', comment.text.trimEnd());
  }

  /** Writes an item that starts at `column` on a line indented by `indent`, ahead of `closers`. */
  private write(item: Item, indent: number, column: number, closers: number): void {
    const { word, children, opening, closing } = item;
    if (!children || column + item.width + closers <= WIDTH) {
      this.output.push(flat(item));
      return;
    }
    const inner = Math.min(indent + INDENT, this.widestIndent);
    const newLine = `\n${' '.repeat(inner)}`;
    this.output.push('(', word);
    this.writeBeside(opening);
    let onFirstLine = opening ? 0 : this.childrenBesideWord(item, column);
    let at = column + word.length + 1;
    const slots = this.document.vocabulary.find(word)?.slots ?? [];
    for (const [index, child] of children.entries()) {
      const ahead = index === children.length - 1 ? closers + 1 : 0;
      const previous = children[index - 1];
      // A port's value follows its word, and a case's task its value.
      const follows =
        previous && !previous.beside && (isPort(previous) || isCase(slots[index - 1]));
      if ((index < onFirstLine || follows) && child.above.length === 0) {
        this.output.push(' ');
        this.write(child, children.length > 1 ? inner : indent, at + 1, ahead);
        at += child.width + 1;
        if (child.beside) onFirstLine = 0;
      } else {
        onFirstLine = 0;
        for (const { text } of child.above) this.output.push(newLine, text.trimEnd());
        this.output.push(newLine);
        this.write(child, inner, inner, ahead);
        at = inner + child.width;
      }
      this.writeBeside(child.beside);
    }
    for (const { text } of closing) this.output.push(newLine, text.trimEnd());
    // A comment stays inside the list that it was in, so the bracket needs a line of its own.
    const afterComment =
      closing.length > 0 || (children.length > 0 ? children.at(-1)?.beside : opening);
    this.output.push(afterComment ? `\n${' '.repeat(indent)})` : ')');
  }

  /** A name or a deciding condition reads best beside its word, as in `(When HaveIAmmo`. */
  private childrenBesideWord({ word, children = [] }: Item, column: number): number {
    if (isFormKeyword(word)) return word === 'define' || word === 'world' ? 1 : children.length;
    if (word === 'off' || word === 'lock') return 1;
    const fn = this.document.vocabulary.find(word);
    // A node or a port that the world form lists.
    if (!fn && this.document.vocabulary.models && children[0]?.word.startsWith('"')) return 1;
    if (fn?.role) {
      // Its ports, and what comes before its branches: its arguments, or the test of an IfThenElse.
      const ports = 2 * children.filter(isPort).length;
      const own = fn.slots.findIndex((slot) => slot.type === 'task' || isCase(slot));
      let room = WIDTH - column - word.length - 1;
      const fitting = children
        .slice(0, ports + (fn.repeats?.most ? 1 : own))
        .filter(({ width }) => (room -= width + 1) >= 0);
      const last = fitting.at(-1);
      return fitting.length - Number(last !== undefined && isPort(last));
    }
    return fn?.type === 'action' && fn.slots[0]?.type === 'condition' ? 1 : 0;
  }
}

const spellingsOf = (names: readonly string[]): Map<string, string> =>
  new Map(names.map((name) => [name.toLowerCase(), name]));

const isPort = ({ word, children }: Item): boolean => !children && word.startsWith(':');

function flat({ word, children }: Item): string {
  if (!children) return word;
  return `(${[...(word ? [word] : []), ...children.map(flat)].join(' ')})`;
}
