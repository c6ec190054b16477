import { InputError } from '../../errors';
import { counted } from '../../wording';
import { inDependencyOrder } from '../checking/dependencies';
import type { SourceDeclaration, TreeDocument } from '../checking/document';
import { isPortWord } from '../checking/ports';
import { argumentsIn, type Node, reference, remapsVar, slotIn } from '../program/node';
import { firstValueText, labelOf } from '../program/print';
import { type Declaration, declaredType, withoutUnusedDeclarations } from '../program/program';
import { withKeysRenamed } from '../script/parse';
import { Problems, type Span } from '../syntax/diagnostics';
import { type DeclarationForm, sortForms } from '../syntax/forms';
import { type Atom, numberValue, readSyntax, type Syntax, type SyntaxFile } from '../syntax/syntax';
import { baseOf, portWord } from '../vocabulary/variants';
import type { FunctionSpec } from '../vocabulary/vocabulary';
import { argumentNamed } from './arguments';
import { branchAt, withCommentsAbove } from './branch';
import { declarationNamed, declare } from './declarations';
import { lineEnd, snippetAt } from './lines';
import { notesOf } from './notes';
import { isInList, isList, type Site } from './outline';
import { freshSaltEdits } from './salts';
import { endOf, fill, siteAt, type Target } from './slots';
import { stackTop } from './stacks';
import { applyChange, type Change } from './text-edit';
import { namesWrittenIn, type WrittenName } from './written-names';

export interface Clipping {
  /** The subtree, under the comments about it. */
  readonly text: string;
  /** All that it depends on. Text from elsewhere has none, and may use the file's own names. */
  readonly declarations?: string;
  /** The arguments that it mentions. Each becomes a hole where there is none of that name. */
  readonly arguments?: readonly string[];
}

function namesIn({ vocabulary }: TreeDocument, forms: readonly Syntax[]): WrittenName[] {
  return forms.flatMap((form) => namesWrittenIn(form, vocabulary));
}

export function clip(document: TreeDocument, site: Site): Required<Clipping> {
  return {
    text: withCommentsAbove(branchAt(document, site), true),
    declarations: declarationsFor(document, [site.outer]),
    arguments: argumentsIn(site.outer),
  };
}

/** Any stretch of a file's text, with what it names and does not itself declare. */
export function clipText(document: TreeDocument, span: Span): Required<Clipping> {
  const { source, syntax, declarations } = document;
  const isWithin = ({ start, end }: Span): boolean => start >= span.start && end <= span.end;
  const words = new Set(
    namesIn(document, syntax.forms)
      .filter(isWithin)
      .map(({ text }) => text.toLowerCase()),
  );
  const isCopied = (each: SourceDeclaration): boolean =>
    each.source === source && isWithin(each.span);
  const named = declarations.filter(
    (each) => words.has(each.name.toLowerCase()) && !isCopied(each),
  );
  return {
    text: source.text.slice(span.start, span.end).replaceAll('\r\n', '\n'),
    declarations: declarationsFor(
      document,
      named.map((each) => reference(each.name, each.kind, declaredType(each))),
      isCopied,
    ),
    arguments: [],
  };
}

function declarationsFor(
  document: TreeDocument,
  trees: readonly Node[],
  isLeftOut?: (declaration: SourceDeclaration) => boolean,
): string {
  const needed = new Set(withoutUnusedDeclarations({ ...document, trees }).declarations);
  return document.declarations
    .filter((each) => needed.has(each) && !isLeftOut?.(each))
    .map(({ source, span }) => {
      const start = notesOf(document, source).aboveForm(span.start)[0]?.start ?? span.start;
      return snippetAt(source.text, { start, end: endWithComment(source.text, span) });
    })
    .join('\n');
}

function endWithComment(text: string, { end }: Span): number {
  const comment = /[ \t]*;/y;
  comment.lastIndex = end;
  return comment.test(text) ? lineEnd(text, end) : end;
}

/** Pasting fills a hole and adds to a list. It replaces a node only where there is no room beside it. */
export function pasteTarget(site: Site): Target {
  const top = stackTop(site);
  const { parent, index } = top;
  if (site.node.kind === 'hole') return { kind: 'site', site };
  if (parent && isInList(top)) return { kind: 'gap', list: parent, index: index + 1 };
  if (isList(site)) return endOf(site);
  return { kind: 'site', site };
}

/** Pastes a clipping's one subtree, with the declarations that it needs to mean what it did. */
export function paste(document: TreeDocument, target: Target, clipping: Clipping): Change {
  const pasted = new PastedText(`${clipping.declarations ?? ''}\n${clipping.text}`, document);
  const { text, syntax, trees, fault } = pasted;
  if (fault) throw new InputError(`The clipboard does not hold a subtree. ${fault}`);
  const [tree] = trees;
  if (!tree || trees.length > 1) {
    throw new InputError(
      `One subtree can be pasted here, but the clipboard holds ${counted(trees.length, 'item')}.`,
    );
  }
  const { within } = siteAt(target);
  const copied = new Set(clipping.arguments?.map((name) => name.toLowerCase()));
  const words = namesIn(document, [tree]);
  const given = new Set(words.filter((word) => copied.has(word.text.toLowerCase())));
  const named = words.filter((word) => !given.has(word));
  if (clipping.declarations !== undefined) {
    const hidden = named.find((word) => argumentNamed(within, word.text));
    if (hidden)
      throw new InputError(`In ${within?.name}, ${hidden.text} is an argument. Rename that first.`);
    const all = [...namesIn(document, pasted.added), ...named];
    assertNoneHidden(
      document,
      all.filter((word) => !word.isKey && !pasted.declares(word)),
    );
  }
  const starts = new Set([...given].map(({ start }) => start));
  const edits = [
    ...pasted.editsTo([...pasted.added, tree]).filter(({ start }) => !starts.has(start)),
    ...[...given]
      .filter((word) => !argumentNamed(within, word.text))
      .map(({ start, end }) => ({ start, end, text: '?' })),
  ];

  const top = pasted.topOf(tree);
  const bottom = syntax.forms.at(-1) === tree ? text.length : endWithComment(text, tree);
  const above = syntax.comments
    .filter(
      ({ start }) => (start >= top && start < tree.start) || (start >= tree.end && start < bottom),
    )
    .map((comment) => comment.text);
  return [
    ...pasted.declarationEdits(edits),
    ...fill(document, target, { snippet: pasted.textOf(tree, edits), above }),
  ];
}

/** The edits after which text that was pasted as it is, and now stands at `span`, means what it did. */
export function rebindPasted(document: TreeDocument, span: Span, declarations: string): Change {
  const pasted = new PastedText(declarations, document);
  if (pasted.fault) return [];
  const words = namesIn(document, document.syntax.forms).filter(
    (word) => word.start >= span.start && word.end <= span.end && pasted.declares(word),
  );
  if (words.length === 0) return [];
  return [...pasted.declarationEdits(pasted.editsTo(pasted.added)), ...pasted.renamesOf(words)];
}

/** Text from the clipboard, whose declarations have been matched with those of a file. */
class PastedText {
  readonly syntax: SyntaxFile;
  readonly trees: readonly Syntax[];
  readonly fault: string | undefined;
  /** The declarations that the file lacks, and those that it has already. */
  readonly added: readonly Syntax[];
  private readonly shared: readonly Syntax[];
  private readonly names: Bindings;

  constructor(
    readonly text: string,
    private readonly document: TreeDocument,
  ) {
    const source = { file: 'clipboard', text };
    const problems = new Problems();
    this.syntax = readSyntax(source, problems);
    const { trees, declarations } = sortForms(source, this.syntax, problems);
    this.trees = trees;
    this.names = bindNames(document, declarations, problems);
    this.fault = problems.sorted(source)[0]?.message;
    const formsOf = (isNew: boolean): Syntax[] => {
      const chosen = declarations.filter(
        ({ name }) => this.names.get(name.toLowerCase())?.isNew === isNew,
      );
      const starts = new Set(chosen.map(({ span }) => span.start));
      return this.syntax.forms.filter(({ start }) => starts.has(start));
    };
    [this.added, this.shared] = [formsOf(true), formsOf(false)];
  }

  declares(word: Atom): boolean {
    return this.names.has(word.text.toLowerCase());
  }

  renamesOf(words: readonly Atom[]): Change {
    return words.flatMap(({ start, end, text: word }) => {
      const name = this.names.get(word.toLowerCase())?.name ?? word;
      return name.toLowerCase() === word.toLowerCase() ? [] : [{ start, end, text: name }];
    });
  }

  /** Gives these forms the file's names, and salts of their own. */
  editsTo(forms: readonly Syntax[]): Change {
    return [
      ...this.renamesOf(namesIn(this.document, forms)),
      ...freshSaltEdits(this.document, forms, this.shared),
    ];
  }

  textOf({ start, end }: Span, edits: Change): string {
    const within = edits.filter((edit) => start <= edit.start && edit.end <= end);
    const head = applyChange(this.text.slice(0, end), within);
    return snippetAt(head, { start, end: head.length });
  }

  /** A form's comments stand between it and the end of the form before. */
  topOf(form: Span): number {
    const previous = this.syntax.forms.findLast(({ end }) => end <= form.start);
    return previous ? endWithComment(this.text, previous) : 0;
  }

  declarationEdits(edits: Change): Change {
    const forms = this.added.map((form) =>
      this.textOf({ start: this.topOf(form), end: endWithComment(this.text, form) }, edits).trim(),
    );
    return forms.length > 0 ? [declare(this.document, forms.join('\n'))] : [];
  }
}

/** A file has no way to call a function whose name it declares. */
function assertNoneHidden(document: TreeDocument, calls: readonly Atom[]): void {
  for (const name of new Set(calls.map(({ text }) => text))) {
    const rival = declarationNamed(document, name);
    if (!rival) continue;
    throw new InputError(
      `The subtree calls the function ${name}, which the ${rival.kind} ${rival.name} hides in this file. Rename that ${rival.kind} first.`,
    );
  }
}

/** What a pasted declaration is called in the file. */
interface Binding {
  readonly name: string;
  /** Otherwise the file already declares just the same. */
  readonly isNew: boolean;
}

type Bindings = ReadonlyMap<string, Binding>;

/**
 * Binds each pasted declaration, by its name in lower case, to the first of `name`, `name_2`… that
 * the file either lacks or declares with the same meaning, down to every name within it.
 */
function bindNames(
  document: TreeDocument,
  pasted: readonly DeclarationForm[],
  problems: Problems,
): Bindings {
  const scope = new Map(pasted.map((form) => [form.name.toLowerCase(), form]));
  const declared = new Map(document.declarations.map((each) => [each.name.toLowerCase(), each]));
  const bindings = new Map<string, Binding>();
  const bind = (form: DeclarationForm): Binding => {
    for (let tries = 1; ; tries++) {
      const name = tries === 1 ? form.name : `${form.name}_${tries}`;
      // Two pasted names must stay two, even where their declarations are alike.
      if (tries > 1 && scope.has(name.toLowerCase())) continue;
      const rival = declared.get(name.toLowerCase());
      if (rival && meansTheSame(form, rival, bindings)) return { name: rival.name, isNew: false };
      // A name that hid a function would change what the rest of the file means.
      if (!rival && !document.vocabulary.find(name)) return { name, isNew: true };
    }
  };
  for (const form of inDependencyOrder(scope, problems))
    bindings.set(form.name.toLowerCase(), bind(form));
  return bindings;
}

function meansTheSame(form: DeclarationForm, rival: Declaration, bindings: Bindings): boolean {
  if (form.kind === 'var') {
    if (rival.kind !== 'var' || !form.first || form.first.kind === 'list') return false;
    const { kind, text } = form.first;
    if (kind === 'string') return text === rival.initial;
    if (typeof rival.initial === 'string') return false;
    return String(numberValue(text) ?? text).toLowerCase() === firstValueText(rival).toLowerCase();
  }
  if (form.kind === 'define') {
    if (rival.kind !== 'define' || !form.body) return false;
    const ours = (rival.slots ?? []).map(({ label, type }) => `${label} ${type}`);
    const theirs = form.arguments.map(({ name, type }) => `${name.text} ${type.text}`);
    const isSameHeading = ours.join().toLowerCase() === theirs.join().toLowerCase();
    return isSameHeading && spells(form.body, rival.body, bindings);
  }
  return (
    rival.kind === 'param' &&
    rival.value === form.value &&
    rival.least === form.least &&
    rival.greatest === form.greatest
  );
}

function spells(syntax: Syntax, node: Node, bindings: Bindings): boolean {
  const renamed = (name: string): string => bindings.get(name.toLowerCase())?.name ?? name;
  if (syntax.kind === 'string') {
    const value = node.type === 'script' ? withKeysRenamed(syntax.text, renamed) : syntax.text;
    return node.kind === 'text' && node.value === value;
  }
  const [head, ...rest] = syntax.kind === 'list' ? syntax.items : [syntax];
  if (head?.kind !== 'word') return false;
  const word = head.text.toLowerCase();
  const isDeclared = node.kind === 'reference' && node.to !== 'argument';
  const isSameWord = isDeclared
    ? bindings.get(word)?.name === node.name
    : (node.kind === 'reference' || !bindings.has(word)) &&
      String(numberValue(word) ?? word) === labelOf(node).toLowerCase();
  if (!isSameWord) return false;
  let at = 0;
  for (const [index, child] of node.children.entries()) {
    const [slot, port] = [slotIn(node, index), rest[at]];
    if (port && isPortWord(port)) {
      const isVar = slot && node.kind === 'call' && remapsVar(node.fn, slot);
      const written = isVar ? `:${renamed(port.text.slice(1))}` : port.text;
      if (!slot?.named || written.toLowerCase() !== portWord(slot).toLowerCase()) return false;
      at++;
    } else if (slot?.named && node.kind === 'call' && !isInOrder(node.fn, index)) return false;
    const item = rest[at++];
    if (!item || !spells(item, child, bindings)) return false;
  }
  return at === rest.length;
}

/** Whether a child would fill the same slot with no word to name it. */
function isInOrder(fn: FunctionSpec, index: number): boolean {
  const { slots, ports = [] } = baseOf(fn);
  return [...slots, ...ports][index]?.label === fn.slots[index]?.label;
}
