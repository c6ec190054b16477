import { decimalValue } from '#core/language/syntax/syntax';
import { type FormField, valueAt } from '#core/worlds/files/editing';

/** Text that is no number is kept as text, for the reader to refuse in its own words. */
function numberOrText(text: string): number | string {
  const isGrouped = /^[1-9]\d{0,2}(?:,\d{3})+$/.test(text);
  const value = decimalValue(isGrouped ? text.replaceAll(',', '') : text);
  return value !== undefined && Number.isFinite(value) ? value : text;
}

export function valueOfText({ kind, choices }: FormField, text: string): unknown {
  switch (kind) {
    case 'number':
      return numberOrText(text.trim());
    case 'numbers':
      return text.match(/[^\s,[\]]+/g)?.map(numberOrText) ?? [];
    case 'snippets':
      return text.split(/\n\s*\n/).flatMap((snippet) => snippet.trim() || []);
    case 'choice':
      return choices?.find((choice) => String(choice) === text);
    default:
      return text;
  }
}

export function nameOfTree(entry: unknown): string {
  return String(valueAt(entry, ['name']) ?? entry);
}

export function textOfValue({ kind }: FormField, value: unknown): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return Array.isArray(value) ? value.join(kind === 'snippets' ? '\n\n' : ', ') : String(value);
}
