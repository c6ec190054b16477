import { nearestName } from '../../wording';
import type { Suggestion } from '../syntax/diagnostics';
import type { TypeName, Vocabulary } from '../vocabulary/vocabulary';

/** What is known of how the word is used. */
export interface Usage {
  /** The type that its slot wants. */
  readonly type?: TypeName;
  readonly children?: number;
  readonly startsWithCondition?: boolean;
}

type Synonym = string | Suggestion | undefined | ((usage: Usage) => string);

function inOrder({ type, children, startsWithCondition }: Usage): string {
  if (type === 'condition') return 'And';
  return startsWithCondition && children === 2 ? 'When' : 'Do';
}

/** What behaviour-tree tools, Lisp and arithmetic call the language's own words. */
const OTHER_NAMES: readonly (readonly [words: string, synonym: Synonym])[] = [
  ['sequence seq sequencer progn progn2 progn3 progn4 prog2 prog3 begin', inOrder],
  ['fallback selector sel priority', ({ type }) => (type === 'condition' ? 'Or' : 'Select')],
  ['if ifthen ifthenelse', ({ children }) => (children === 2 ? 'When' : 'IfElse')],
  ['guard', 'When'],
  ['idle noop nop pass donothing', 'Wait'],
  ['assign store setq set! setblackboard :=', 'Set'],
  ['! ~ inverter invert negate', 'Not'],
  ['& && all both', 'And'],
  ['| || any either', 'Or'],
  ['nand', { name: 'And', negated: true }],
  ['nor neither', { name: 'Or', negated: true }],
  ['> gt greaterthan more morethan above', 'Greater'],
  ['< lt less lessthan lesser fewer below', { name: 'Greater', swapped: true }],
  ['>= ≥ ge gte atleast greaterorequal', { name: 'Greater', swapped: true, negated: true }],
  ['<= ≤ le lte atmost lessorequal', { name: 'Greater', negated: true }],
  ['= == === eq equals same', 'Equal'],
  ['!= !== <> /= ≠ ne neq notequal unequal', { name: 'Equal', negated: true }],
  ['+ plus sum', 'Add'],
  ['- − minus sub difference', 'Subtract'],
  ['probability prob maybe', 'Chance'],
  ['yes', 'true'],
  ['no', 'false'],
  ['def defun subtree', 'define'],
  ['parameter', 'param'],
  ['variable let', 'var'],
  ['include import require', 'use'],
  ['disable disabled', 'off'],
  // These have no counterpart, though each is a letter away from a word that means something else.
  ['xor odd dot', undefined],
];

const SYNONYMS = new Map(
  OTHER_NAMES.flatMap(([words, synonym]) =>
    words.split(' ').map((word) => [word, synonym] as const),
  ),
);

/** Our word for what `word` means elsewhere, or else the one of `names` that it is a slip for. */
export function suggestionFor(
  word: string,
  names: readonly string[],
  usage: Usage = {},
): Suggestion | undefined {
  const key = word.toLowerCase().replaceAll(/(?<=\p{L})[-_](?=\p{L})/gu, '');
  const respelt = nearestName(word, names);
  if (!SYNONYMS.has(key) || respelt?.toLowerCase() === key)
    return respelt === undefined ? undefined : { name: respelt };
  const synonym = SYNONYMS.get(key);
  const found = typeof synonym === 'function' ? synonym(usage) : synonym;
  const suggestion = typeof found === 'string' ? { name: found } : found;
  return suggestion && names.includes(suggestion.name) ? suggestion : undefined;
}

/** The function that can stand for `word` as it is, for where only a name can be given. */
export function functionFor(
  word: string,
  { functions }: Vocabulary,
  usage?: Usage,
): string | undefined {
  const suggestion = suggestionFor(
    word,
    functions.map(({ name }) => name),
    usage,
  );
  return suggestion?.swapped || suggestion?.negated ? undefined : suggestion?.name;
}

/** Such as `Do`, or `(Not (Greater b a))` for `(>= a b)`. */
export function suggestionText({ name, swapped, negated }: Suggestion): string {
  if (!swapped && !negated) return name;
  const call = `(${name} ${swapped ? 'b a' : 'a b'})`;
  return negated ? `(Not ${call})` : call;
}
