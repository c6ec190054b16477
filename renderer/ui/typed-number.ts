import { decimalValue } from '#core/language/syntax/syntax';

/** What a field counts in, if a percentage means anything there. */
export type Unit = 'percent' | 'share';

const GROUPED = /^[+-]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?$/;

/** A number as people type it, and as the app writes it: with groups of digits, or a decimal comma. */
export function readNumber(typed: string, unit?: Unit): number | undefined {
  const text = typed.normalize('NFKC').replace('−', '-').trim();
  const digits = unit ? text.replace(/\s*%$/, '') : text;
  const plain = GROUPED.test(digits) ? digits.replaceAll(/[, ]/g, '') : digits.replace(',', '.');
  const value = decimalValue(plain);
  if (value === undefined || !Number.isFinite(value)) return undefined;
  return unit === 'share' && digits !== text ? Number((value / 100).toPrecision(12)) : value;
}
