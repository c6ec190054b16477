import { nearestName } from '../../wording';
import type { Suggestion } from '../syntax/diagnostics';
import { fits, type FunctionSpec, type TypeName, type Vocabulary } from '../vocabulary/vocabulary';

/** What is known of how the word is used. */
export interface Usage {
  /** The type that its slot wants. */
  readonly type?: TypeName;
  readonly children?: number;
  readonly startsWithCondition?: boolean;
  /** One of its children is a task, which only a task can hold. */
  readonly holdsTask?: boolean;
  /** The functions among the names, whose types and `aliases` then count. */
  readonly functions?: readonly FunctionSpec[];
}

type Synonym = string | Suggestion | undefined | ((usage: Usage) => string);

function branching({ type, children, holdsTask }: Usage): string {
  if (type === 'task' && holdsTask) return 'IfThenElse';
  return children === 2 ? 'When' : 'IfElse';
}

function inOrder({ type, children, startsWithCondition, holdsTask }: Usage): string {
  if (type === 'task' && holdsTask) return 'Sequence';
  if (type === 'condition') return 'And';
  return startsWithCondition && children === 2 ? 'When' : 'Do';
}

function firstThatWorks({ type }: Usage): string {
  if (type === 'task') return 'Fallback';
  return type === 'condition' ? 'Or' : 'Select';
}

/** What behaviour-tree tools, Lisp and arithmetic call the language's own words. */
const OTHER_NAMES: readonly (readonly [words: string, synonym: Synonym])[] = [
  ['sequence seq sequencer reactivesequence progn progn2 progn3 progn4 prog2 prog3 begin', inOrder],
  ['fallback reactivefallback selector sel priority', firstThatWorks],
  ['if ifthen ifthenelse', branching],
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

/** A word without its case, or the spaces and dashes between its parts. */
export function spellingOf(word: string): string {
  return word.toLowerCase().replaceAll(/(?<=\p{L})[-_\s]+(?=\p{L})/gu, '');
}

/** What plays the part of `word` in the slot, if the word is one of another tool or another slot. */
export function counterpartOf(word: string, usage: Usage): Suggestion | undefined {
  const key = spellingOf(word);
  const { type, functions = [] } = usage;
  const aliased = functions.find(
    (fn) => (!type || fits(fn.type, type)) && fn.aliases?.some((each) => spellingOf(each) === key),
  );
  const synonym = SYNONYMS.get(key);
  const found = typeof synonym === 'function' ? synonym(usage) : synonym;
  // The aliases are of tasks, so they come first only where a task is wanted.
  const best = type === 'task' ? (aliased?.name ?? found) : (found ?? aliased?.name);
  return typeof best === 'string' ? { name: best } : best;
}

/** Our word for what `word` means elsewhere, or else the one of `names` that it is a slip for. */
export function suggestionFor(
  word: string,
  names: readonly string[],
  usage: Usage = {},
): Suggestion | undefined {
  const key = spellingOf(word);
  const respelt = nearestName(word, names);
  const fn = usage.functions?.find(({ name }) => name === respelt);
  const isMisfit = fn && usage.type && !fits(fn.type, usage.type);
  if (respelt?.toLowerCase() === key && !isMisfit) return { name: respelt };
  const counterpart = counterpartOf(word, usage);
  if (counterpart) return names.includes(counterpart.name) ? counterpart : undefined;
  return respelt === undefined || SYNONYMS.has(key) ? undefined : { name: respelt };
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
    { ...usage, functions },
  );
  return suggestion?.swapped || suggestion?.negated ? undefined : suggestion?.name;
}

/** Such as `Do`, or `(Not (Greater b a))` for `(>= a b)`. */
export function suggestionText({ name, swapped, negated }: Suggestion): string {
  if (!swapped && !negated) return name;
  const call = `(${name} ${swapped ? 'b a' : 'a b'})`;
  return negated ? `(Not ${call})` : call;
}
