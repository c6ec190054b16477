import { getOrInsert } from '../collections';
import { InputError } from '../errors';
import { walk } from '../language/program/node';
import { expand, type Program } from '../language/program/program';
import { numberValue } from '../language/syntax/syntax';
import { builtinOf } from '../language/vocabulary/builtins';
import { taskNameOf } from '../language/vocabulary/tasks';
import { baseOf } from '../language/vocabulary/variants';
import {
  type FunctionSpec,
  isBehaviourType,
  type TypeName,
} from '../language/vocabulary/vocabulary';
import { isOwnNode, ownNodeOf } from '../tasks/own/own-nodes';
import { asTruth, asType, type Value } from '../tasks/values';
import { didYouMean, listed, shortened, withArticle } from '../wording';

/** What stands in for a function of the world: its answers to successive calls, round and round. */
export type Answers = readonly [Answer, ...Answer[]];

export interface Answer {
  /** For a reading, `S` is that it has a value and `F` that it is missing. `M` is a missing condition. */
  readonly letter: 'S' | 'F' | 'R' | 'M';
  /** Of a reading that is given one. */
  readonly value?: Value;
}

/** The answer of a function that has been given none. */
export const SUCCEEDS: Answers = [{ letter: 'S' }];

export function isStubbed(fn: FunctionSpec): boolean {
  return !builtinOf(fn) && !taskNameOf(fn) && !isOwnNode(fn);
}

/** Whether a function gives a value, such as a number or a position. */
export function isReading({ type }: FunctionSpec): boolean {
  return !isBehaviourType(type) && type !== 'condition';
}

/** Stands for what a control or a decorator would ask of a robot or a person, so that it can be given answers. */
export interface Question extends FunctionSpec {
  /** The answer if it is given none, as a user would type it. */
  readonly usually: string;
}

export const isQuestion = (fn: FunctionSpec): fn is Question => 'usually' in fn;

const questions = new Map<string, Question>();

function questionOf(fn: FunctionSpec): Question | undefined {
  const { name } = fn;
  const asks = ownNodeOf(fn)?.asks;
  return (
    asks && getOrInsert(questions, name, () => ({ name, slots: [], origin: 'added', ...asks }))
  );
}

/** The functions of the world that a program's trees can call, and their questions, in the order of first use. */
export function stubbedIn(program: Program): FunctionSpec[] {
  const found = new Set<FunctionSpec>();
  for (const tree of expand(program)) {
    walk(tree, (node) => {
      if (node.kind !== 'call') return;
      const fn = isStubbed(node.fn) ? baseOf(node.fn) : questionOf(node.fn);
      if (fn) found.add(fn);
    });
  }
  return [...found];
}

/** The one of these functions that a user means. XML may have two that differ only in letter case. */
export function stubNamed(name: string, functions: readonly FunctionSpec[]): FunctionSpec {
  const fn =
    functions.find((each) => each.name === name) ??
    functions.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (fn) return fn;
  const names = functions.map((each) => each.name);
  const advice = didYouMean(name, names) ?? `It has ${shortened(listed(names), 200) || 'none'}.`;
  throw new InputError(`The tree has no leaf called "${shortened(name)}". ${advice}`);
}

/** Reads letters such as `RRS`, or for a reading, values such as `80,60,?`. */
export function parseAnswers(text: string, fn: FunctionSpec): Answers {
  const words =
    fn.type === 'condition' ? text.replaceAll(/true/gi, 'S').replaceAll(/false/gi, 'F') : text;
  const letters = words.toUpperCase().replaceAll(/[\s,]/g, '');
  const allowed = isBehaviourType(fn.type) ? 'SFR' : isReading(fn) ? 'SF' : 'SFM';
  const stray = letters.split('').find((letter) => !allowed.includes(letter));
  let answers: Answer[];
  if (stray === undefined && fn.type !== 'text')
    answers = letters.split('').map((letter) => ({ letter }) as Answer);
  else if (isReading(fn)) {
    answers = text.split(',').map((item) => {
      const value = parseValue(item, fn.type, fn.name);
      return { letter: value === undefined ? 'F' : 'S', value };
    });
  } else {
    const choices =
      fn.type === 'condition'
        ? 'S (true), F (false) and M (missing)'
        : 'S (success), F (failure) and R (running)';
    throw new InputError(
      `${fn.name} is ${withArticle(fn.type)}, so its answers are the letters ${choices}, and not "${stray}".`,
    );
  }
  const [first, ...rest] = answers;
  if (!first) throw new InputError(`${fn.name} needs at least one answer, such as S.`);
  return [first, ...rest];
}

/** A value as a user types it, for something of this type. `?` or nothing is missing. */
export function parseValue(typed: string, type: TypeName, owner: string): Value | undefined {
  const text = typed.trim();
  if (text === '' || text === '?') return undefined;
  const unquoted = /^(["'])(.*)\1$/s.exec(text)?.[2];
  const number = numberValue(text);
  const truth = /^(?:true|false)$/i.test(text) ? asTruth(text) : undefined;
  const given = type === 'text' ? (unquoted ?? text) : (unquoted ?? number ?? truth ?? text);
  const value = asType(given, type);
  if (value !== undefined) return value;
  // With no world, one of its things is only a name.
  if (type !== 'number' && type !== 'condition') return { type, id: unquoted ?? text };
  const wanted = type === 'number' ? 'a number' : 'true or false';
  throw new InputError(`${owner} takes ${wanted}, and not "${shortened(text)}".`);
}
