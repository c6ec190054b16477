import type { Range } from '../../language/vocabulary/vocabulary';
import { ALWAYS, type Claim, type Claims, NEVER } from './claims';

/** What is known of a number, wherever it has a value. */
export interface Quantity {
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
