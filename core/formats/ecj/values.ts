import { decimalValue } from '../../language/syntax/syntax';
import { counted } from '../../wording';

const INTEGER = /^[bsil]([+-]?\d+)\|$/;
const REAL = /^([fd])(-?\d{1,20})?\|([^|]*)\|$/;

/** A number as Java prints it. */
export function javaNumber(text: string): number | undefined {
  if (/^[+-]?Infinity$|^NaN$/.test(text)) return Number(text);
  return decimalValue(text);
}

/**
 * The number that ECJ's `Code` wrote, such as `i3|` or `d4598175219545276416|0.25|`, or a sentence
 * on why there is none.
 */
export function decoded(code: string): number | string {
  const [, whole] = INTEGER.exec(code) ?? [];
  if (whole !== undefined) return Number(whole);
  const [, width, pattern, written = ''] = REAL.exec(code) ?? [];
  const decimal = javaNumber(written);
  if (width === undefined || (pattern === undefined && decimal === undefined))
    return 'is not a number as ECJ writes one, such as i3| or d|0.25|';
  if (pattern === undefined) return decimal ?? NaN;

  const bytes = new DataView(new ArrayBuffer(8));
  bytes.setBigInt64(0, BigInt(pattern));
  const exact = width === 'f' ? bytes.getFloat32(4) : bytes.getFloat64(0);
  if (decimal === undefined) return exact;
  // A float's shortest decimal says what was meant better than its bits do.
  if (Object.is((width === 'f' ? Math.fround(decimal) : decimal) + 0, exact + 0)) return decimal;
  return `has the bits of ${exact}, but says ${written}. Delete the bits to mean ${written}`;
}

export interface Fitness {
  readonly value: number;
  readonly better: 'lower' | 'higher';
  readonly hits?: number;
}

export function fitnessText({ value, hits }: Fitness): string {
  return hits === undefined ? String(value) : `${value}, with ${counted(hits, 'hit')}`;
}

/** Koza's standardized fitness comes with hits and is better when lower. A simple one comes alone. */
export function fitnessOf(text: string): Fitness | string {
  const [, standardized, hits] =
    /^(?:Standardized|Raw)=(\S+)\s+Adjusted=\S+\s+Hits=(-?\d+)$/i.exec(text) ?? [];
  const [, code, codedHits] = /^([fd][^|]*\|[^|]*\|)\s*(?:i(-?\d+)\|)?$/.exec(text) ?? [];
  if (text.startsWith('['))
    return 'is a list of objectives, and not a Koza fitness or a simple one';
  const value = code === undefined ? javaNumber(standardized ?? text) : decoded(code);
  if (value === undefined)
    return 'is not one number, so it is neither a Koza fitness nor a simple one';
  if (typeof value === 'string') return value;
  const count = hits ?? codedHits;
  return count === undefined
    ? { value, better: 'higher' }
    : { value, better: 'lower', hits: Number(count) };
}
