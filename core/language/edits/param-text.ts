import { required } from '../../errors';
import type { SourceDeclaration } from '../checking/document';
import { Problems } from '../syntax/diagnostics';
import { durationValue, readSyntax, wordsIn } from '../syntax/syntax';

const SECONDS_IN = { ms: 1 / 1000, min: 60 };

/** A number in the unit of the word that it replaces, or in seconds if that unit would not be exact. */
export function numberLike(written: string, value: number): string {
  if (durationValue(written) === undefined) return String(value);
  const [unit, seconds] =
    Object.entries(SECONDS_IN).find(([name]) => written.toLowerCase().endsWith(name)) ?? [];
  const text = seconds ? `${Number((value / seconds).toFixed(3))}${unit}` : '';
  return durationValue(text) === value ? text : `${value}s`;
}

/** A `param`'s value and bounds as its own file has them, with their units. */
export function paramWords({ source, span }: SourceDeclaration): string[] {
  const text = source.text.slice(span.start, span.end);
  const [form] = readSyntax({ ...source, text }, new Problems()).forms;
  return wordsIn(required(form))
    .slice(2)
    .map((word) => word.text);
}

/** A `param` of a used file with another value, its units as they are written there. */
export function overridingForm(param: SourceDeclaration, value: number): string {
  const [old = '', ...bounds] = paramWords(param);
  return `(param ${param.name} ${numberLike(old, value)} ${bounds.join(' ')})`;
}
