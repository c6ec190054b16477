import { asTruth } from '../../tasks/values';
import { listed } from '../../wording';
import { decimalValue } from '../syntax/syntax';
import type { Constant, Slot } from '../vocabulary/vocabulary';

/** What an attribute's text means in a slot of one of the library's nodes, if it suits that. */
export function constantFor({ type, unit, options }: Slot, text: string): Constant | undefined {
  if (type === 'condition') return asTruth(text.trim());
  if (type !== 'number') return !options || options.includes(text) ? text : undefined;
  const number = decimalValue(text.trim());
  if (number === undefined || !Number.isSafeInteger(number)) return undefined;
  if (unit !== 'seconds') return number;
  return number >= 0 ? number / 1000 : undefined;
}

export function wantedIn({ type, unit, options }: Slot): string {
  if (options) return listed(options, 'or');
  if (type === 'condition') return 'true or false';
  return unit === 'seconds' ? 'a whole number of milliseconds' : 'a whole number';
}

export const takesScript = ({ type, orScript }: Slot): boolean =>
  type === 'script' || orScript === true;
