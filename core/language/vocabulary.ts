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
}

export interface Vocabulary {
  /** The name that a `(world …)` form gives. */
  readonly world: string;
  /** It is the world of a file that names none, so printed programs leave it unsaid. */
  readonly implicit?: boolean;
  readonly types: readonly TypeName[];
  readonly functions: readonly FunctionSpec[];
  /** The range from which evolution draws a number literal. */
  readonly literalRange: readonly [least: number, greatest: number];
  /** Looks a function up in any letter case. */
  find(name: string): FunctionSpec | undefined;
}

export function defineVocabulary(table: Omit<Vocabulary, 'find'>): Vocabulary {
  const byName = new Map(table.functions.map((fn) => [fn.name.toLowerCase(), fn]));
  return { ...table, find: (name) => byName.get(name.toLowerCase()) };
}

/** The slot that child number `index` fills, if the function takes that many. */
export function slotAt(fn: FunctionSpec, index: number): Slot | undefined {
  return fn.slots[index] ?? (fn.repeats ? fn.slots.at(-1) : undefined);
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
