/** Every world has `action`, `condition` and `number`, and adds types of its own. */
export type TypeName = string;

/** The type of a hole that nothing constrains, such as the whole body of a `define`. */
export const ANY_TYPE: TypeName = 'any';

export function fits(found: TypeName, wanted: TypeName): boolean {
  return found === wanted || found === ANY_TYPE || wanted === ANY_TYPE;
}

export interface Slot {
  readonly label: string;
  readonly type: TypeName;
  /** A slot that takes no subtree, only the name of a `var` or a written integer. */
  readonly written?: 'var' | 'salt';
}

/** Where a whole tree stands. */
export const ROOT_SLOT: Slot = { label: 'root', type: 'action' };

export type Range = readonly [least: number, greatest: number];

/** A number, a function of no children, `$1` for the first argument, or a call. */
export type Pattern = number | string | readonly [string, ...Pattern[]];

/**
 * What the simplifier may rely on, in every scenario. To "hold" is for a condition to be true, and
 * for any other function to have a value. Functions that are named here take no children.
 */
export interface Facts {
  /** It has a value exactly when this function holds. */
  readonly presentWith?: string;
  /** Whenever it holds, so do these. A number holds here when it is above 0. */
  readonly implies?: readonly string[];
  /** Whenever it has a value, that is the value of this function. */
  readonly sameAs?: string;
  /** It is short for this. */
  readonly means?: Pattern;
  /** It chooses afresh for each action that the plan holds. */
  readonly rerolls?: boolean;
  /** The sort of thing that it gives, such as a zombie. */
  readonly sort?: string;
  /** An action that fails unless its argument is of this sort. */
  readonly accepts?: string;
  readonly range?: Range;
  /** A narrower range, by the sort of its argument. */
  readonly rangeBySort?: Readonly<Record<string, Range>>;
  /** It never has a fraction. */
  readonly whole?: boolean;
  /** The order of its two arguments does not matter, and it is 0 when they are the same. */
  readonly metric?: boolean;
}

/** From `least` up, but finite. */
export function finiteFrom(least: number): Range {
  return [least, Number.MAX_SAFE_INTEGER];
}

export interface FunctionSpec {
  readonly name: string;
  readonly type: TypeName;
  /** For a function that `repeats`, the slots that a new node starts with. */
  readonly slots: readonly Slot[];
  /** The last slot takes any number of children, as long as there are `least` in all. */
  readonly repeats?: { readonly least: number };
  readonly help: string;
  /** Whether it is in the world's published function set, or one of our additions. */
  readonly origin: 'thesis' | 'added';
  /** It can have no value even when all of its arguments have one. */
  readonly canBeMissing?: boolean;
  /** Evolution leaves it out for a team of one. */
  readonly needsTeam?: boolean;
  /** Evolution uses it only when the user names it. */
  readonly onRequest?: boolean;
  readonly facts?: Facts;
}

export type FunctionDetails = Partial<Omit<FunctionSpec, 'name' | 'type' | 'help'>>;

/** Shorthand for a vocabulary's table. Unless its details say, a function is a published leaf. */
export function functionsOfType(
  type: TypeName,
  facts: Readonly<Record<string, Facts>> = {},
): (name: string, help: string, details?: FunctionDetails) => FunctionSpec {
  return (name, help, details = {}) => ({
    name,
    type,
    help,
    slots: [],
    origin: 'thesis',
    facts: facts[name],
    ...details,
  });
}

export interface Vocabulary {
  /** The name, or the path, that a `(world …)` form gives. */
  readonly world: string;
  /** The file of a user's own world, which has no simulator. */
  readonly source?: { readonly file: string; readonly text: string };
  /** It is the world of a file that names none, so printed programs leave it unsaid. */
  readonly implicit?: boolean;
  /** A whole plan happens in one turn, so a `Wait` in it costs nothing. */
  readonly instantPlans?: boolean;
  readonly types: readonly TypeName[];
  readonly functions: readonly FunctionSpec[];
  /** The range from which evolution draws a number literal. */
  readonly literalRange: readonly [least: number, greatest: number];
  /** Looks a function up in any letter case. */
  find(name: string): FunctionSpec | undefined;
}

export function defineVocabulary(table: Omit<Vocabulary, 'find'>): Vocabulary {
  const functions = table.functions.map(filledOut);
  const byName = new Map(functions.map((fn) => [fn.name.toLowerCase(), fn]));
  return { ...table, functions, find: (name) => byName.get(name.toLowerCase()) };
}

const filled = new WeakSet<FunctionSpec>();

/**
 * The function with every field present, in one order. V8 reads objects of one shape much faster,
 * and every walk of a tree reads these. One that is already so keeps its identity.
 */
export function filledOut(fn: FunctionSpec): FunctionSpec {
  if (filled.has(fn)) return fn;
  const { name, type, repeats, help, origin, canBeMissing, needsTeam, onRequest } = fn;
  const slots = fn.slots.map((slot) => ({
    label: slot.label,
    type: slot.type,
    written: slot.written,
  }));
  const facts = fn.facts && filledFacts(fn.facts);
  const whole: Complete<FunctionSpec> = {
    name,
    type,
    slots,
    repeats,
    help,
    origin,
    canBeMissing,
    needsTeam,
    onRequest,
    facts,
  };
  filled.add(whole);
  return whole;
}

/** So that a field which is added later cannot be left behind. */
type Complete<T> = T & Record<keyof T, unknown>;

function filledFacts(facts: Facts): Complete<Facts> {
  const { presentWith, implies, sameAs, means, rerolls, sort, accepts } = facts;
  const { range, rangeBySort, whole, metric } = facts;
  return {
    presentWith,
    implies,
    sameAs,
    means,
    rerolls,
    sort,
    accepts,
    range,
    rangeBySort,
    whole,
    metric,
  };
}

/** The slot that child number `index` fills, if the function takes that many. */
export function slotAt(fn: FunctionSpec, index: number): Slot | undefined {
  if (index < fn.slots.length) return fn.slots[index];
  return fn.repeats ? fn.slots.at(-1) : undefined;
}

export function leastChildren(fn: FunctionSpec): number {
  return fn.repeats?.least ?? fn.slots.length;
}

/** How a call is written, such as `(IfElse condition action action)`. */
export function signatureOf(fn: FunctionSpec): string {
  if (fn.slots.length === 0) return fn.name;
  const slots = fn.slots.slice(0, leastChildren(fn)).map((slot) => slot.written ?? slot.type);
  return `(${fn.name} ${slots.join(' ')}${fn.repeats ? '…' : ''})`;
}
