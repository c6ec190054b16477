import { InputError } from '../../errors';
import { counted } from '../../wording';
import { inDependencyOrder } from '../checking/dependencies';
import type { TreeDocument } from '../program/document';
import type { Node } from '../program/node';
import { type Declaration, withoutUnusedDeclarations } from '../program/program';
import { Problems, type Span } from '../syntax/diagnostics';
import { type DeclarationForm, sortForms } from '../syntax/forms';
import { labelOf } from '../syntax/print';
import { type Atom, decimalValue, readSyntax, type Syntax, wordsIn } from '../syntax/syntax';
import { branchAt, withCommentsAbove } from './branch';
import { declarationNamed, declare } from './declarations';
import { lineEnd, snippetAt } from './lines';
import { notesOf } from './notes';
import { isList, type Site } from './outline';
import { freshSaltEdits } from './salts';
import { fill, type Target } from './slots';
import { applyChange, type Change } from './text-edit';

export interface Clipping {
  /** The subtree, under the comments about it. */
  readonly text: string;
  /** All that it depends on. Text from elsewhere has none, and may use the file's own names. */
  readonly declarations?: string;
}

export function clip(document: TreeDocument, site: Site): Required<Clipping> {
  const needed = new Set(
    withoutUnusedDeclarations({ ...document, trees: [site.outer] }).declarations,
  );
  const forms = document.declarations
    .filter((each) => needed.has(each))
    .map(({ source, span }) => {
      const start = notesOf(document, source).aboveForm(span.start)[0]?.start ?? span.start;
      return snippetAt(source.text, { start, end: endWithComment(source.text, span) });
    });
  return {
    text: withCommentsAbove(branchAt(document, site), true),
    declarations: forms.join('\n'),
  };
}

function endWithComment(text: string, { end }: Span): number {
  const comment = /[ \t]*;/y;
  comment.lastIndex = end;
  return comment.test(text) ? lineEnd(text, end) : end;
}

/** Pasting fills a hole and adds to a list. It replaces a node only where there is no room beside it. */
export function pasteTarget(site: Site): Target {
  const { node, parent, index } = site;
  if (node.kind === 'hole') return { kind: 'site', site };
  if (parent && isList(parent)) return { kind: 'gap', list: parent, index: index + 1 };
  if (isList(site)) return { kind: 'gap', list: site, index: site.children.length };
  return { kind: 'site', site };
}

/** Pastes a clipping's one subtree, with the declarations that it needs to mean what it did. */
export function paste(document: TreeDocument, target: Target, clipping: Clipping): Change {
  const text = `${clipping.declarations ?? ''}\n${clipping.text}`;
  const source = { file: 'clipboard', text };
  const problems = new Problems();
  const syntax = readSyntax(source, problems);
  const { trees, declarations } = sortForms(source, syntax, problems);
  const names = bindNames(document, declarations, problems);
  const [fault] = problems.sorted(source);
  if (fault) throw new InputError(`The clipboard does not hold a subtree. ${fault.message}`);
  const [tree] = trees;
  if (!tree || trees.length > 1) {
    throw new InputError(
      `One subtree can be pasted here, but the clipboard holds ${counted(trees.length, 'item')}.`,
    );
  }

  const formsOf = (isNew: boolean): Syntax[] => {
    const chosen = declarations.filter(
      ({ name }) => names.get(name.toLowerCase())?.isNew === isNew,
    );
    const starts = new Set(chosen.map(({ span }) => span.start));
    return syntax.forms.filter(({ start }) => starts.has(start));
  };
  const added = formsOf(true);
  const words = [...added, tree].flatMap(wordsIn);
  if (clipping.declarations !== undefined)
    assertNoneHidden(
      document,
      words.filter((word) => !names.has(word.text.toLowerCase())),
    );
  const edits = [
    ...words.flatMap(({ start, end, text: word }) => {
      const name = names.get(word.toLowerCase())?.name ?? word;
      return name.toLowerCase() === word.toLowerCase() ? [] : [{ start, end, text: name }];
    }),
    ...freshSaltEdits(document, [...added, tree], formsOf(false)),
  ];
  const textOf = ({ start, end }: Span): string => {
    const within = edits.filter((edit) => start <= edit.start && edit.end <= end);
    const head = applyChange(text.slice(0, end), within);
    return snippetAt(head, { start, end: head.length });
  };
  /** A form's comments stand between it and the end of the form before. */
  const topOf = (form: Span): number => {
    const previous = syntax.forms.findLast(({ end }) => end <= form.start);
    return previous ? endWithComment(text, previous) : 0;
  };

  const top = topOf(tree);
  const bottom = syntax.forms.at(-1) === tree ? text.length : endWithComment(text, tree);
  const above = syntax.comments
    .filter(
      ({ start }) => (start >= top && start < tree.start) || (start >= tree.end && start < bottom),
    )
    .map((comment) => comment.text);
  const forms = added.map((form) =>
    textOf({ start: topOf(form), end: endWithComment(text, form) }).trim(),
  );
  return [
    ...(forms.length > 0 ? [declare(document, forms.join('\n'))] : []),
    ...fill(document, target, { snippet: textOf(tree), above }),
  ];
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
export interface Binding {
  readonly name: string;
  /** Otherwise the file already declares just the same. */
  readonly isNew: boolean;
}

type Bindings = ReadonlyMap<string, Binding>;

/**
 * Binds each pasted declaration, by its name in lower case, to the first of `name`, `name_2`… that
 * the file either lacks or declares with the same meaning, down to every name within it.
 */
export function bindNames(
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
  if (form.kind === 'var') return rival.kind === 'var' && rival.initial === form.initial;
  if (form.kind === 'define')
    return rival.kind === 'define' && !!form.body && spells(form.body, rival.body, bindings);
  return (
    rival.kind === 'param' &&
    rival.value === form.value &&
    rival.least === form.least &&
    rival.greatest === form.greatest
  );
}

function spells(syntax: Syntax, node: Node, bindings: Bindings): boolean {
  const [head, ...rest] = syntax.kind === 'list' ? syntax.items : [syntax];
  if (head?.kind !== 'word' || rest.length !== node.children.length) return false;
  const word = head.text.toLowerCase();
  const bound = bindings.get(word);
  const isSameWord =
    node.kind === 'reference'
      ? bound?.name === node.name
      : !bound && String(decimalValue(word) ?? word) === labelOf(node).toLowerCase();
  if (!isSameWord) return false;
  for (const [index, child] of node.children.entries()) {
    const item = rest[index];
    if (!item || !spells(item, child, bindings)) return false;
  }
  return true;
}
