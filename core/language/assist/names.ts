import { InputError, unlessRefused } from '../../errors';
import { errorsOf, type TreeDocument } from '../checking/document';
import type { UsedFileReader } from '../checking/scope';
import { declarationNamed } from '../edits/declarations';
import type { SourceFile, Span } from '../syntax/diagnostics';
import { type Atom, keywordOf, wordsIn } from '../syntax/syntax';
import { cursorContextAt } from './context';

export interface Definition {
  /** The name or path that leads there. */
  readonly from: Span;
  readonly source: SourceFile;
  readonly offset: number;
}

/** Where the name at an offset is declared, or the file that the path there names. */
export function definitionAt(
  document: TreeDocument,
  offset: number,
  readUsed: UsedFileReader,
): Definition | undefined {
  const { atom: from, levels } = cursorContextAt(document, offset);
  if (from?.kind === 'word') {
    const found = declarationNamed(document, from.text);
    return found && { from, source: found.source, offset: found.nameSpan.start };
  }
  const form = levels.at(-1)?.list;
  if (!from || !form || keywordOf(form) !== 'use') return undefined;
  // Why the file cannot be read is already among the document's problems.
  return unlessRefused(() => ({
    from,
    source: readUsed(from.text, document.source.file),
    offset: 0,
  }));
}

/** Every mention in this file of the declaration or function that is named at an offset. */
export function occurrencesAt(document: TreeDocument, offset: number): Span[] {
  const { atom } = cursorContextAt(document, offset);
  const name = atom?.kind === 'word' ? atom.text.toLowerCase() : '';
  if (!declarationNamed(document, name) && !document.vocabulary.find(name)) return [];
  return document.syntax.forms.flatMap(wordsIn).filter(({ text }) => text.toLowerCase() === name);
}

/** The name at an offset, if it can be renamed. Otherwise an `InputError` says why not. */
export function renamableAt(document: TreeDocument, offset: number): Atom {
  const { atom } = cursorContextAt(document, offset);
  const declaration = atom?.kind === 'word' && declarationNamed(document, atom.text);
  if (!declaration) throw new InputError('Only a define, a param or a var can be renamed.');
  if (declaration.source !== document.source) {
    throw new InputError(`${declaration.name} is declared in a used file. Rename it there.`);
  }
  if (errorsOf(document).length > 0) {
    throw new InputError('Mend the errors first, so that every use of the name can be found.');
  }
  return atom;
}
