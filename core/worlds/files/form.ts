import type { FormField } from '../draft';

/** The fields that start the form of every world's scenarios. */
export const NAMING_FIELDS: readonly FormField[] = [
  { path: ['name'], label: 'Name', kind: 'line', help: 'The file’s name, if left empty.' },
  { path: ['description'], label: 'Description', kind: 'paragraph', help: 'What it is for.' },
];

/** `path` is written with dots, as in `survivor.weapon.range`. */
export function number(path: string, label: string, unit?: string, help?: string): FormField {
  return { path: path.split('.'), label, kind: 'number', unit, help };
}
