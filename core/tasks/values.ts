import { InputError } from '../errors';
import { decimalValue } from '../language/syntax/syntax';
import { type TypeName, UNTYPED } from '../language/vocabulary/vocabulary';
import { shortened, withArticle } from '../wording';

/** A value of one of a world's own types, such as a cell. Only that world can read its `id`. */
export interface Thing {
  /** It is `UNTYPED` for an object that a game gave as a plain value, which passes for any type. */
  readonly type: TypeName;
  readonly id: unknown;
}

/** What a `var` can hold. A `bigint` is a script's whole number, which only an untyped one keeps. */
export type Value = number | bigint | boolean | string | Thing;

/** A value that cannot be used as it was asked to be. Whoever knows the node adds that. */
export class ValueError extends InputError {}

/** BehaviorTree.CPP takes two numbers as equal if they are this close. */
export const EPSILON = 2 ** -23;

export function isThing(value: Value | undefined): value is Thing {
  return typeof value === 'object';
}

export function typeOfValue(value: Value): TypeName {
  if (isThing(value)) return value.type;
  if (typeof value === 'string') return 'text';
  return typeof value === 'boolean' ? 'condition' : 'number';
}

/** A value as a message shows it. */
export function shownValue(value: Value): string {
  if (isThing(value)) return withArticle(value.type);
  return typeof value === 'string' ? `'${shortened(value)}'` : String(value);
}

/** A value as JSON has it. A thing goes by its id, which on the bench is a name. */
export function plainValueOf(value: Value): number | boolean | string {
  if (isThing(value)) return typeof value.id === 'number' ? value.id : String(value.id);
  return typeof value === 'bigint' ? Number(value) : value;
}

/** The whole number that a text spells, as a script would hold it. */
export function wholeIn(text: string): bigint | undefined {
  return /^\s*-?\d{1,18}\s*$/.test(text) ? BigInt(text) : undefined;
}

/** XML can only write a text, which stands for a number if it spells one. */
export function spelledValue(text: string): Value {
  return wholeIn(text) ?? asNumber(text) ?? text;
}

export function asNumber(value: Value): number | undefined {
  if (typeof value === 'string') return decimalValue(value.trim());
  return isThing(value) ? undefined : Number(value);
}

export function asTruth(value: Value): boolean | undefined {
  if (typeof value !== 'string') return isThing(value) ? undefined : Boolean(value);
  if (/^(?:1|true)$/i.test(value)) return true;
  return /^(?:0|false)$/i.test(value) ? false : undefined;
}

/** As BehaviorTree.CPP spells it, which gives six decimals to any number that may have a fraction. */
export function asText(value: Value): string | undefined {
  if (typeof value === 'number') return value.toFixed(6);
  if (typeof value === 'boolean') return value ? '1' : '0';
  return isThing(value) ? undefined : String(value);
}

/** The value as one of this type, if it can be taken for one. */
export function asType(value: Value, type: TypeName): Value | undefined {
  if (type === UNTYPED) return value;
  if (type === 'number') return asNumber(value);
  if (type === 'condition') return asTruth(value);
  if (type === 'text') return isThing(value) ? undefined : String(value);
  return isThing(value) && areKin(value.type, type) ? value : undefined;
}

const areKin = (a: TypeName, b: TypeName): boolean => a === b || a === UNTYPED || b === UNTYPED;

/** Texts are equal by their letters, or by the numbers that they spell. */
export function areEqual(a: Value, b: Value): boolean {
  if (isThing(a) || isThing(b))
    return isThing(a) && isThing(b) && areKin(a.type, b.type) && a.id === b.id;
  return a === b || Math.abs((asNumber(a) ?? NaN) - (asNumber(b) ?? NaN)) <= EPSILON;
}
