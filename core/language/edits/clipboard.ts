import { InputError } from '../../errors';
import { counted } from '../../wording';
import { Problems } from '../diagnostics';
import type { TreeDocument } from '../document';
import { sortForms } from '../forms';
import { printDeclaration } from '../print';
import { withoutUnusedDeclarations } from '../program';
import { readSyntax } from '../syntax';
import { branchAt, withCommentsAbove } from './branch';
import { declarationNamed, declare } from './declarations';
import { snippetAt } from './lines';
import { isList, type Site } from './outline';
import { withFreshSalts } from './salts';
import { fill, type Target } from './slots';
import type { Change } from './text-edit';

export interface Clipping {
  /** The subtree, under the comments about it. */
  readonly text: string;
  /** The declarations that it depends on, which another file may lack. */
  readonly declarations: string;
}

export function clip(document: TreeDocument, site: Site): Clipping {
  const { declarations } = withoutUnusedDeclarations({ ...document, trees: [site.outer] });
  return {
    text: withCommentsAbove(branchAt(document, site), true),
    declarations: declarations.map(printDeclaration).join('\n'),
  };
}

/** Pasting fills a hole and adds to a list. It replaces a node only where there is no room beside it. */
export function pasteTarget(site: Site): Target {
  const { node, parent, index } = site;
  if (node.kind === 'hole') return { kind: 'site', site };
  if (parent && isList(parent)) return { kind: 'gap', list: parent, index: index + 1 };
  if (isList(site)) return { kind: 'gap', list: site, index: site.children.length };
  return { kind: 'site', site };
}

/** Pastes the one subtree of `text`, and those of its declarations whose names the file lacks. */
export function paste(document: TreeDocument, target: Target, text: string): Change {
  const source = { file: 'clipboard', text };
  const problems = new Problems();
  const syntax = readSyntax(source, problems);
  const { trees, declarations } = sortForms(source, syntax, problems);
  const [fault] = problems.sorted(source);
  if (fault) throw new InputError(`The clipboard does not hold a subtree. ${fault.message}`);
  const [tree] = trees;
  if (!tree || trees.length > 1) {
    throw new InputError(
      `One subtree can be pasted here, but the clipboard holds ${counted(trees.length, 'item')}.`,
    );
  }

  const previousEnd = syntax.forms.findLast(({ end }) => end <= tree.start)?.end ?? 0;
  const above = syntax.comments
    .filter(({ start }) => start >= previousEnd && (start < tree.start || start >= tree.end))
    .map((comment) => comment.text);
  const snippet = withFreshSalts(document, snippetAt(text, tree));
  const lacking = declarations.filter(({ name }) => !declarationNamed(document, name));
  const forms = lacking.map(({ span }) => snippetAt(text, span)).join('\n');
  return [
    ...(forms ? [declare(document, forms)] : []),
    ...fill(document, target, { snippet, above }),
  ];
}
