import { InputError } from '../../errors';
import type { SourceDeclaration, TreeDocument } from '../checking/document';
import { quoted } from '../program/print';
import { Problems } from '../syntax/diagnostics';
import { decimalValue, readSyntax } from '../syntax/syntax';
import type { Slot } from '../vocabulary/vocabulary';
import { type Choice, choiceFits, choicesIn, snippetFor } from './choices';
import { usualValues } from './typed-values';
import { variablesOf } from './variables';

/** What is written in a slot for the text of its field, where quotes and the outer brackets may be left out. */
export function snippetOfTyped(
  document: TreeDocument,
  within: SourceDeclaration | undefined,
  slot: Slot,
  text: string,
): string {
  const typed = text.trim();
  if (/^"(?:[^"]|"")*"$/.test(typed) || typed === '?') return typed;
  if (slot.unit === 'seconds' && decimalValue(typed) !== undefined) return `${typed}s`;
  const first = /^\(?\s*([^\s()]*)/.exec(typed)?.[1]?.toLowerCase();
  const head = choicesIn(document, within).find(({ name }) => name.toLowerCase() === first);
  if (needsQuotes(document, slot, typed, head)) return quoted(typed);

  const isBare = !typed.startsWith('(') && takesChildren(head);
  if (isBare && head && !/[\s(]/.test(typed)) return snippetFor(document, head);
  const snippet = isBare ? `(${typed})` : typed;
  const [source, problems] = [{ file: '', text: snippet }, new Problems()];
  const { forms, comments } = readSyntax(source, problems);
  const [fault] = problems.sorted(source);
  if (fault) throw new InputError(fault.message);
  if (forms.length === 1 && comments.length === 0 && !snippet.startsWith(':')) return snippet;
  throw new InputError('Type one value here: a number, a name, or a call in brackets.');
}

const takesChildren = (choice: Choice | undefined): boolean => Boolean(choice?.slots?.length);

/** `head` is what the first word names, if anything. */
function needsQuotes(
  document: TreeDocument,
  slot: Slot,
  typed: string,
  head: Choice | undefined,
): boolean {
  if (slot.type === 'script') return true;
  const isNode = takesChildren(head) || head?.name.toLowerCase() === typed.toLowerCase();
  if (slot.type === 'text' && !slot.written) return !(head && isNode && choiceFits(head, slot));
  if (!slot.orScript || isNode) return false;
  // A lone word that names nothing is likelier to be a slip for a condition than a new key.
  return !/^\p{L}+$/u.test(typed) || variablesOf(document).some(({ name }) => name === typed);
}

/** What a field offers as it is typed in. */
export function offersFor(
  document: TreeDocument,
  within: SourceDeclaration | undefined,
  slot: Slot,
): string[] {
  const fitting = slot.options
    ? []
    : choicesIn(document, within).filter((choice) => choiceFits(choice, slot));
  return [...usualValues(slot), ...fitting].map((choice) => snippetFor(document, choice));
}
