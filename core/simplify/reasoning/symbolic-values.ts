import type { Range } from '../../language/vocabulary/vocabulary';
import { ALWAYS, type Claim, type Claims, NEVER } from './claims';

/** What is known of a number, wherever it has a value. */
interface Quantity {
  /** Two values with one key are equal whenever both are present. It is above 0. */
  readonly key: number;
  readonly range: Range;
  readonly whole: boolean;
}

export const ANY_NUMBER: Range = [-Infinity, Infinity];

export function constantOf({ range }: Quantity): number | undefined {
  return range[0] === range[1] ? range[0] : undefined;
}

export function negated([least, greatest]: Range): Range {
  return [-greatest, -least];
}

/** Rounding never reorders sums, so the sums of the ends bound every sum that is a number. */
export function sumOf(a: Range, b: Range): Range {
  const [least, greatest] = [a[0] + b[0], a[1] + b[1]];
  return [Number.isNaN(least) ? -Infinity : least, Number.isNaN(greatest) ? Infinity : greatest];
}

/** Whether opposite infinities can meet, which gives no number. */
export function canCancel(a: Range, b: Range): boolean {
  return Number.isNaN(a[0] + b[1]) || Number.isNaN(a[1] + b[0]);
}

/** The claim that `a` is greater than `b`, given that both have values. */
export function exceeds(claims: Claims, a: Quantity, b: Quantity): Claim {
  if (a.key === b.key || a.range[1] <= b.range[0]) return NEVER;
  if (a.range[0] > b.range[1]) return ALWAYS;
  const left = constantOf(a);
  const right = constantOf(b);
  if (right !== undefined) return passes(claims, a, right, true);
  if (left !== undefined) return -passes(claims, b, left, false);
  return claims.rival(`${a.key} exceeds ${b.key}`, `${b.key} exceeds ${a.key}`);
}

/** Thresholds that no whole number lies between are one claim. */
function passes(claims: Claims, { key, whole }: Quantity, bound: number, strict: boolean): Claim {
  if (!whole || Math.abs(bound) >= Number.MAX_SAFE_INTEGER) {
    return claims.threshold({ quantity: key, bound, strict });
  }
  const below = strict ? Math.floor(bound) : Math.ceil(bound) - 1;
  return claims.threshold({ quantity: key, bound: below, strict: true });
}

/** A node's three values, as two-valued claims. */
export interface SymbolicValue extends Quantity {
  /** It has a value. For an action: it does not fail. */
  readonly present: Claim;
  /** A condition is true. For any other node this is `present`. */
  readonly yes: Claim;
  /** A condition is false. */
  readonly no: Claim;
  readonly sort: string | undefined;
}

export const presenceOf = ({ present }: SymbolicValue): Claim => present;

/** What tells one argument from another. A condition has no key, so it goes by its claims. */
export function identityKeyOf({ key, yes, no }: SymbolicValue): string {
  return key === 0 ? `${yes}/${no}` : String(key);
}

export function symbolicValue(
  present: Claim,
  {
    key,
    range = ANY_NUMBER,
    whole = false,
    sort,
  }: Partial<SymbolicValue> & Pick<SymbolicValue, 'key'>,
): SymbolicValue {
  return { present, yes: present, no: NEVER, key, range, whole, sort };
}

export function symbolicTruth(claims: Claims, yes: Claim, no: Claim): SymbolicValue {
  return threeValued(-claims.both(-yes, -no), yes, no);
}

/** A condition that has a value if `present`, and then is true if it `holds`. */
export function symbolicCondition(claims: Claims, present: Claim, holds: Claim): SymbolicValue {
  return threeValued(present, claims.both(present, holds), claims.both(present, -holds));
}

function threeValued(present: Claim, yes: Claim, no: Claim): SymbolicValue {
  return { present, yes, no, key: 0, range: ANY_NUMBER, whole: false, sort: undefined };
}
