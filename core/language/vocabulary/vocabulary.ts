import type { WorldDeclaration } from '../../worlds/own/declaration';
import type { NodeModel } from '../xml/models';

/** Every world has `COMMON_TYPES`, and adds types of its own. */
export type TypeName = string;

export const COMMON_TYPES: readonly TypeName[] = ['task', 'action', 'condition', 'number', 'text'];

/** The type of a hole that nothing constrains, such as the whole body of a `define`. */
export const ANY_TYPE: TypeName = 'any';

/** The type of a `var` that can hold any value, and of a slot that takes any. */
export const UNTYPED: TypeName = 'value';

/** Whether a `var` can hold it. */
export function isValueType(type: TypeName): boolean {
  return !isBehaviourType(type) && type !== 'script';
}

/** Whether nodes of this type do something, and so are the branches of a tree. */
export function isBehaviourType(type: TypeName): boolean {
  return type === 'action' || type === 'task';
}

/** A task's slot also takes an action or a condition, but never the other way round. */
export function fits(found: TypeName, wanted: TypeName): boolean {
  if (found === wanted || found === ANY_TYPE || wanted === ANY_TYPE) return true;
  if (wanted === 'task') return found === 'action' || found === 'condition';
  return (found === UNTYPED || wanted === UNTYPED) && isValueType(found) && isValueType(wanted);
}

/** As `fits`, with what is particular to the slot. */
export function fitsSlot(found: TypeName, slot: Slot): boolean {
  if (found === 'script' && slot.orScript) return true;
  return fits(found, slot.type) && !(found === 'condition' && slot === ROOT_SLOT);
}

export interface Slot {
  readonly label: string;
  readonly type: TypeName;
  /** A slot that takes no subtree, only the name of a `var` or a written integer. */
  readonly written?: 'var' | 'salt';
  /** What is done to the `var` in such a slot, if it is not only read. */
  readonly direction?: 'output' | 'inout' | 'erase';
  /** Of a number. A count is rounded. */
  readonly unit?: 'seconds' | 'count';
  /** The numbers that are worth trying in it. */
  readonly usualRange?: Range;
  /** The only texts that it takes. */
  readonly options?: readonly string[];
  /** A script can stand for its condition. */
  readonly orScript?: boolean;
  /** Its child is written after its label, as in `:then_skip false`. */
  readonly named?: boolean;
}

/** A slot that a call may leave out. With no default, it is then missing. */
export interface Port extends Slot {
  readonly default?: Constant;
}

/** What can be written as a value. */
export type Constant = number | boolean | string;

/** Where a whole tree stands. */
export const ROOT_SLOT: Slot = { label: 'root', type: 'task' };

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
  /** A task that keeps a goal met: it succeeds at once while that holds, and is meant to be ticked again. */
  readonly maintains?: boolean;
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
  /** The last slot takes any number of children, as long as there are `least` to `most` in all. */
  readonly repeats?: { readonly least: number; readonly most?: number };
  /** What a call may also set, by name. */
  readonly ports?: readonly Port[];
  /** The ports can also be given in order, after the slots. */
  readonly portsFollow?: boolean;
  /** The labels of its slots and ports as a vocabulary file lists them, where the two can be mixed. */
  readonly listing?: readonly string[];
  /** Any `var` is a port of it. */
  readonly remapsVars?: boolean;
  /** All of its slots take the type of its first child, which may be any value. */
  readonly generic?: boolean;
  /** For a variant, the function as its vocabulary lists it. */
  readonly base?: FunctionSpec;
  /**
   * Of a task that holds others: a control has several, and a decorator one. An attachment is a
   * condition or a script on its task, and has no status apart from that task's.
   */
  readonly role?: 'control' | 'decorator' | 'attachment';
  /** What other tools call it. */
  readonly aliases?: readonly string[];
  readonly help: string;
  /** Whether it is in the world's published function set, one of our additions, or for task trees. */
  readonly origin: 'thesis' | 'added' | 'tasks';
  /** It can have no value even when all of its arguments have one. */
  readonly canBeMissing?: boolean;
  /** Evolution leaves it out for a team of one. */
  readonly needsTeam?: boolean;
  /** Evolution uses it only when the user names it. */
  readonly onRequest?: boolean;
  /** What a number is worth comparing with. Unlike a fact, it promises nothing. */
  readonly usualRange?: Range;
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

/** The length of a turn in a world that does not say. */
const USUAL_TURN_MS = 100;

/**
 * A function in plain words, with `{label}` for each slot: an order for an action, a noun for a value,
 * and for a condition, a clause that says it holds and another that says it does not.
 */
export type Phrase = string | readonly [holds: string, fails: string];

export interface Vocabulary {
  /** The name, or the path, that a `(world …)` form gives. */
  readonly world: string;
  /** The file of a user's own world. */
  readonly source?: { readonly file: string; readonly text: string };
  /** What that file says of its simulator, if it has one, and of how episodes are set and scored. */
  readonly declaration?: WorldDeclaration;
  /** Of a tree file for BehaviorTree.CPP: the nodes that its `world` form lists, by their functions' names. */
  readonly models?: ReadonlyMap<string, NodeModel>;
  /** It is the world of a file that names none, so printed programs leave it unsaid. */
  readonly implicit?: boolean;
  /** A whole plan happens in one turn, so a `Wait` in it costs nothing. */
  readonly instantPlans?: boolean;
  /** How long a turn lasts, which is the time between two ticks. */
  readonly turnMs: number;
  readonly types: readonly TypeName[];
  readonly functions: readonly FunctionSpec[];
  /** By the name of a function, or by the text of a whole call that reads better as one. */
  readonly phrases?: ReadonlyMap<string, Phrase>;
  /** The range from which evolution draws a number literal. */
  readonly literalRange: readonly [least: number, greatest: number];
  /** Looks a function up in any letter case. */
  find(name: string): FunctionSpec | undefined;
}

type VocabularyTable = Omit<Vocabulary, 'find' | 'turnMs'> & { readonly turnMs?: number };

export function defineVocabulary({
  turnMs = USUAL_TURN_MS,
  ...table
}: VocabularyTable): Vocabulary {
  const functions = table.functions.map(filledOut);
  const byName = new Map(functions.map((fn) => [fn.name.toLowerCase(), fn]));
  return { ...table, turnMs, functions, find: (name) => byName.get(name.toLowerCase()) };
}

/** Functions under their own names. */
export function tableOf<Name extends string>(
  entries: Record<Name, Omit<FunctionSpec, 'name'>>,
): Readonly<Record<Name, FunctionSpec>> {
  const table = {} as Record<Name, FunctionSpec>;
  for (const name in entries) table[name] = filledOut({ ...entries[name], name });
  return table;
}

const filled = new WeakSet<FunctionSpec>();

/**
 * The function with every field present, in one order. V8 reads objects of one shape much faster,
 * and every walk of a tree reads these. One that is already so keeps its identity.
 */
export function filledOut(fn: FunctionSpec): FunctionSpec {
  if (filled.has(fn)) return fn;
  const { name, type, repeats, help, origin, canBeMissing, needsTeam, onRequest } = fn;
  const { ports, portsFollow, listing, remapsVars, generic, base, role, aliases, usualRange } = fn;
  const slots = fn.slots.map(filledSlot);
  const facts = fn.facts && filledFacts(fn.facts);
  const whole: Complete<FunctionSpec> = {
    name,
    type,
    slots,
    repeats,
    ports,
    portsFollow,
    listing,
    remapsVars,
    generic,
    base,
    role,
    aliases,
    help,
    origin,
    canBeMissing,
    needsTeam,
    onRequest,
    usualRange,
    facts,
  };
  filled.add(whole);
  return whole;
}

/** So that a field which is added later cannot be left behind. */
type Complete<T> = T & Record<keyof T, unknown>;

function filledSlot(slot: Slot): Complete<Slot> {
  const { label, type, written, direction, unit, options, orScript, named, usualRange } = slot;
  return { label, type, written, direction, unit, options, orScript, named, usualRange };
}

function filledFacts(facts: Facts): Complete<Facts> {
  const { presentWith, implies, sameAs, means, rerolls, sort, accepts } = facts;
  const { range, rangeBySort, whole, metric, maintains } = facts;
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
    maintains,
  };
}

/** The slot that child number `index` fills, if the function takes that many. */
export function slotAt(fn: FunctionSpec, index: number): Slot | undefined {
  if (index < fn.slots.length) return fn.slots[index];
  return fn.repeats && index < (fn.repeats.most ?? Infinity) ? fn.slots.at(-1) : undefined;
}

/** A function's slots and ports in its vocabulary's order, whatever a call writes. */
export function listedPorts(fn: FunctionSpec): Port[] {
  const { slots, ports = [], listing = [] } = fn.base ?? fn;
  return [...slots, ...ports].toSorted(
    (a, b) => listing.indexOf(a.label) - listing.indexOf(b.label),
  );
}

export function leastChildren(fn: FunctionSpec): number {
  return fn.repeats?.least ?? fn.slots.length;
}

/** How a call is written, such as `(IfElse condition action action)`. */
export function signatureOf(fn: FunctionSpec): string {
  const { name, slots, repeats, ports = [], generic } = fn.base ?? fn;
  const wordOf = ({ written, unit, type }: Slot): string =>
    written ?? unit ?? (generic ? UNTYPED : type);
  const least = repeats?.least ?? slots.length;
  const needed = slots.slice(0, least).map(wordOf);
  const spare = repeats?.most ? slots.slice(least).map((slot) => `[${wordOf(slot)}]`) : [];
  const optional = ports.map((port) => `[:${port.label} ${wordOf(port)}]`);
  const firstTask = slots.findIndex(({ type }) => type === 'task');
  const words = [...needed.toSpliced(firstTask < 0 ? least : firstTask, 0, ...optional), ...spare];
  if (words.length === 0) return name;
  return `(${name} ${words.join(' ')}${repeats && !repeats.most ? '…' : ''})`;
}
