import { InputError } from '../../errors';
import { counted } from '../../wording';
import type { TreeDocument } from '../program/document';
import { withoutUnusedDeclarations } from '../program/program';
import { Problems, type Span } from '../syntax/diagnostics';
import { sortForms } from '../syntax/forms';
import { type Atom, readSyntax, type Syntax, wordsIn } from '../syntax/syntax';
import { branchAt, withCommentsAbove } from './branch';
import { declarationNamed, declare } from './declarations';
import { lineEnd, snippetAt } from './lines';
import { notesOf } from './notes';
import { isList, type Site } from './outline';
import { bindNames } from './pasted-names';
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
