import { InputError, unlessRefused } from '../../errors';
import { errorsOf, type SourceDeclaration, type TreeDocument } from '../checking/document';
import type { UsedFileReader } from '../checking/scope';
import { argumentNamed, mentionsOfArgument, renameArgument } from '../edits/arguments';
import { declarationNamed, rename } from '../edits/declarations';
import type { Change } from '../edits/text-edit';
import { namesWrittenIn, type WrittenName } from '../edits/written-names';
import type { SourceFile, Span } from '../syntax/diagnostics';
import { type Atom, keywordOf } from '../syntax/syntax';
import { cursorContextAt, declarationAround } from './context';

export interface Definition {
  /** The name or path that leads there. */
  readonly from: Span;
  readonly source: SourceFile;
  readonly offset: number;
}

/** The word at an offset, or the key that is there in a script or in a port of a `SubTree`. */
export function nameAt(document: TreeDocument, offset: number): WrittenName | undefined {
  const { atom, levels } = cursorContextAt(document, offset);
  if (atom?.kind === 'word' && !atom.text.startsWith(':')) return atom;
  const list = levels.at(-1)?.list;
  if (!atom || !list) return undefined;
  return namesWrittenIn(list, document.vocabulary).find(
    ({ start, end, isKey }) => isKey && start <= offset && offset <= end,
  );
}

/** The `define` that has the name at an offset as an argument. */
function ownerAt(document: TreeDocument, offset: number): SourceDeclaration | undefined {
  const name = nameAt(document, offset);
  const within = declarationAround(document, cursorContextAt(document, offset).levels);
  return name && !name.isKey && argumentNamed(within, name.text) && within ? within : undefined;
}

/** Where the name at an offset is declared, or the file that the path there names. */
export function definitionAt(
  document: TreeDocument,
  offset: number,
  readUsed: UsedFileReader,
): Definition | undefined {
  const name = nameAt(document, offset);
  if (name) {
    const owner = ownerAt(document, offset);
    const found = owner ?? declarationNamed(document, name.text);
    const span = owner ? mentionsOfArgument(document, owner, name.text)[0] : found?.nameSpan;
    return found && span && { from: name, source: found.source, offset: span.start };
  }
  const { atom: from, levels } = cursorContextAt(document, offset);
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
  const name = nameAt(document, offset)?.text.toLowerCase() ?? '';
  const owner = ownerAt(document, offset);
  if (owner) return mentionsOfArgument(document, owner, name);
  if (!declarationNamed(document, name) && !document.vocabulary.find(name)) return [];
  return document.syntax.forms
    .flatMap((form) => namesWrittenIn(form, document.vocabulary))
    .filter(({ text }) => text.toLowerCase() === name);
}

/** The name at an offset, if it can be renamed. Otherwise an `InputError` says why not. */
export function renamableAt(document: TreeDocument, offset: number): Atom {
  const name = nameAt(document, offset);
  const declaration = name && (ownerAt(document, offset) ?? declarationNamed(document, name.text));
  if (!name || (!declaration && !name.isKey))
    throw new InputError('Only a define, an argument, a param or a var can be renamed.');
  if (declaration && declaration.source !== document.source) {
    throw new InputError(`${declaration.name} is declared in a used file. Rename it there.`);
  }
  if (errorsOf(document).length > 0) {
    throw new InputError('Mend the errors first, so that every use of the name can be found.');
  }
  return name;
}

export function renameAt(document: TreeDocument, offset: number, newName: string): Change {
  const { text } = renamableAt(document, offset);
  const owner = ownerAt(document, offset);
  return owner ? renameArgument(document, owner, text, newName) : rename(document, text, newName);
}
