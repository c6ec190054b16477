import type { TreeDocument } from '../checking/document';
import { walk } from '../program/node';
import { writtenRoots } from '../program/program';
import { Problems, type Span } from '../syntax/diagnostics';
import { decimalValue, keywordOf, readSyntax, type Syntax } from '../syntax/syntax';
import { applyChange, type TextEdit } from './text-edit';

function saltsIn(document: TreeDocument): Set<number> {
  const salts = new Set<number>();
  for (const root of writtenRoots(document)) {
    walk(root, (node) => {
      if (node.kind !== 'call') return;
      const salt = node.children[node.fn.slots.findIndex((slot) => slot.written === 'salt')];
      if (salt?.kind === 'literal') salts.add(salt.value);
    });
  }
  return salts;
}

function firstUnused(taken: ReadonlySet<number>, from = 1): number {
  let salt = from;
  while (taken.has(salt)) salt++;
  return salt;
}

/** A salt that no `Chance` in the file has, so that a new one rolls its own dice. */
export function freshSalt(document: TreeDocument): number {
  return firstUnused(saltsIn(document));
}

/** Renumbers a snippet's salts that the file already has. Those equal to each other stay so. */
export function withFreshSalts(document: TreeDocument, snippet: string): string {
  const { forms } = readSyntax({ file: '', text: snippet }, new Problems());
  return applyChange(snippet, freshSaltEdits(document, forms));
}

/** The same as edits, for forms that must go on sharing their rolls with some that the file has. */
export function freshSaltEdits(
  document: TreeDocument,
  forms: readonly Syntax[],
  shared: readonly Syntax[] = [],
): TextEdit[] {
  const written = writtenSalts(document, forms);
  const clashing = saltsIn(document);
  const taken = new Set([...clashing, ...written.map(({ salt }) => salt)]);
  for (const { salt } of writtenSalts(document, shared)) clashing.delete(salt);
  const renumbered = new Map<number, number>();
  let last = 0;
  return written
    .filter(({ salt }) => clashing.has(salt))
    .map(({ start, end, salt }) => {
      if (!renumbered.has(salt)) renumbered.set(salt, (last = firstUnused(taken, last + 1)));
      return { start, end, text: String(renumbered.get(salt)) };
    });
}

function writtenSalts(
  document: TreeDocument,
  forms: readonly Syntax[],
): (Span & { salt: number })[] {
  const written: (Span & { salt: number })[] = [];
  const search = (syntax: Syntax): void => {
    if (syntax.kind !== 'list') return;
    const slots = document.vocabulary.find(keywordOf(syntax) ?? '')?.slots ?? [];
    for (const [index, item] of syntax.items.entries()) {
      const isSalt = item.kind === 'word' && slots[index - 1]?.written === 'salt';
      const salt = isSalt ? decimalValue(item.text) : undefined;
      if (salt === undefined) search(item);
      else written.push({ start: item.start, end: item.end, salt });
    }
  };
  forms.forEach(search);
  return written;
}
