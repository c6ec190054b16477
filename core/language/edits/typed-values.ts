import { unlessRefused } from '../../errors';
import { withArticle } from '../../wording';
import type { SourceDeclaration, TreeDocument } from '../checking/document';
import { quoted } from '../program/print';
import { decimalValue, durationValue } from '../syntax/syntax';
import {
  ANY_TYPE,
  fits,
  isValueType,
  ROOT_SLOT,
  type Slot,
  type TypeName,
  UNTYPED,
} from '../vocabulary/vocabulary';
import { type Choice, choiceFits, choicesIn } from './choices';
import { assertFreeName } from './declarations';

/* What can go in a slot without being in any list: numbers, times, texts, scripts and new vars. */

const literal = (name: string, type: TypeName, help: string): Choice => ({
  name,
  type,
  kind: 'literal',
  help,
});

const TIME_HELP = 'A time. Type another as 2s, 500ms or 1.5min.';

/** What a designer calls the thing that a slot is for. */
export function nounFor(slot: Slot): string {
  if (slot === ROOT_SLOT) return 'task or action';
  if (slot.unit) return slot.unit === 'seconds' ? 'time' : 'count';
  return slot.written ?? (slot.type === ANY_TYPE ? 'node' : slot.type);
}

/** The values that such a slot most often holds, so that one click fills it. */
export function usualValues({ unit, options = [] }: Slot): Choice[] {
  if (unit === 'seconds')
    return ['1s', '2s', '5s', '10s', '500ms'].map((time) => literal(time, 'number', TIME_HELP));
  if (unit === 'count') {
    return [
      ...['2', '3', '5'].map((count) => literal(count, 'number', 'A count. Type any other.')),
      literal('-1', 'number', 'Without end, or for a Parallel, all of its children.'),
    ];
  }
  return options.map((option) => literal(quoted(option), 'text', 'A status.'));
}

/** All that a slot is offered before anything is typed. */
export function choicesFor(
  document: TreeDocument,
  within: SourceDeclaration | undefined,
  slot: Slot,
): readonly Choice[] {
  const fitting = choicesIn(document, within).filter((choice) => choiceFits(choice, slot));
  return [...usualValues(slot), ...fitting];
}

function numberFor({ unit }: Slot, typed: string): Choice | undefined {
  if (Number.isFinite(decimalValue(typed)))
    return unit === 'seconds'
      ? literal(`${typed}s`, 'number', TIME_HELP)
      : literal(typed, 'number', 'A number.');
  const time = typed.replace(' ', '');
  const isTime = unit !== 'count' && Number.isFinite(durationValue(time));
  return isTime ? literal(time, 'number', TIME_HELP) : undefined;
}

function quotationFor(slot: Slot, typed: string): Choice | undefined {
  const written = quoted(typed.replace(/^"(.*?)"?$/s, '$1'));
  if (slot.type === 'script' || slot.orScript) return literal(written, 'script', 'A script.');
  const takesText = slot.type === 'text' || slot.type === UNTYPED || typed.startsWith('"');
  return takesText && !slot.options ? literal(written, 'text', 'A text.') : undefined;
}

/** A var of each type that would fit. It starts missing, but a number that is set starts at 0. */
function newVarsFor(document: TreeDocument, slot: Slot, name: string): Choice[] {
  if (slot.written !== 'var' && slot.type !== UNTYPED) return [];
  if (!unlessRefused(() => (assertFreeName(document, name), true))) return [];
  return [...document.vocabulary.types.filter(isValueType), UNTYPED]
    .filter((type) => fits(type, slot.type) && (type !== UNTYPED || slot.type === UNTYPED))
    .toSorted((a, b) => Number(b === 'number') - Number(a === 'number'))
    .map((type) => {
      const isCounter = type === 'number' && slot.direction === 'output';
      const help = `Declares a var that holds ${withArticle(type)}, and starts ${isCounter ? 'at 0' : 'missing'}.`;
      const declaration = `(var ${name} ${isCounter ? 0 : type})`;
      return { name, type, kind: 'var', help, declaration };
    });
}

/** What typed text can stand for in a slot: `first` ahead of the names that match it, and `last` after. */
export function typedValues(
  document: TreeDocument,
  slot: Slot,
  text: string,
): { first: Choice[]; last: Choice[] } {
  const typed = text.trim();
  const fitting = (choice: Choice | undefined): Choice[] =>
    choice && choiceFits(choice, slot) ? [choice] : [];
  if (typed === '') return { first: [], last: [] };
  const number = fitting(numberFor(slot, typed));
  const quotation = fitting(quotationFor(slot, typed));
  const isSurelyQuoted = number.length === 0 && /[^\p{L}\p{N}_ -]/u.test(typed);
  return isSurelyQuoted
    ? { first: quotation, last: newVarsFor(document, slot, typed) }
    : { first: number, last: [...newVarsFor(document, slot, typed), ...quotation] };
}
