import { applyEdits, modify, parse } from 'jsonc-parser';

import type { Point } from '../../grid/drawing';

export type JsonObject = Readonly<Record<string, unknown>>;

/**
 * A scenario file's object while it is edited: what differs from a base, in any world. It may hold
 * values that the world's reader refuses, so that nothing typed is ever thrown away.
 */
export type ScenarioJson = JsonObject;

export type JsonPath = readonly (string | number)[];

/** A field of a scenario file, and the rest of a sentence that starts with its name. */
export interface Fault {
  readonly path: JsonPath;
  readonly problem: string;
  /** Where it is, if it is in the map. */
  readonly cell?: Point;
}

/** How a form offers one setting. What it may hold is for the world's reader to say. */
export interface FormField {
  readonly path: readonly string[];
  readonly label: string;
  readonly kind:
    | 'number'
    | 'numbers'
    | 'range'
    | 'values'
    | 'flag'
    | 'choice'
    | 'line'
    | 'paragraph'
    | 'snippets'
    | 'trees';
  readonly unit?: string;
  readonly help?: string;
  /** A list of values takes any of these. So does a list of trees, and tree files by path. */
  readonly choices?: readonly (string | number | boolean)[];
}

export interface FormGroup {
  readonly title: string;
  readonly help?: string;
  readonly fields: readonly FormField[];
  /** The object that it stands for, if the scenario added that and can do without it. */
  readonly removable?: readonly string[];
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

export function valueAt(root: unknown, path: JsonPath): unknown {
  return path.reduce(
    (value, key) => (isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    root,
  );
}

/** A value of `undefined` leaves the field out. */
export function withValue(root: JsonObject, path: readonly string[], value: unknown): JsonObject {
  const [key, ...deeper] = path;
  if (key === undefined) return root;
  const inner = valueAt(root, [key]);
  const field =
    deeper.length > 0 ? withValue(isJsonObject(inner) ? inner : {}, deeper, value) : value;
  const fields = Object.entries({ ...root, [key]: field });
  return Object.fromEntries(fields.filter(([, each]) => each !== undefined));
}

/** Objects merge field by field. Anything else, a list included, replaces what was there. */
export function merged(base: JsonObject, changes: JsonObject): JsonObject {
  const fields = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(changes)) {
    const old = fields.get(key);
    fields.set(key, isJsonObject(old) && isJsonObject(value) ? merged(old, value) : value);
  }
  return Object.fromEntries(fields);
}

/** The fewest changes that give `values` when merged into `base`, in the order of `values`. */
export function differences(base: JsonObject, values: JsonObject): JsonObject {
  const fields = Object.entries(values).flatMap(([key, value]): [string, unknown][] => {
    const old = valueAt(base, [key]);
    if (!isJsonObject(old) || !isJsonObject(value))
      return sameJson(old, value) ? [] : [[key, value]];
    const inner = differences(old, value);
    return Object.keys(inner).length > 0 ? [[key, inner]] : [];
  });
  return Object.fromEntries(fields);
}

function isNumbers(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'number');
}

/** The text of a file that holds `value`. Where `original` agrees, its comments and layout stay. */
export function draftText(value: JsonObject, original?: string): string {
  if (original === undefined) return `${JSON.stringify(value, undefined, 2)}\n`;
  const mark = original.startsWith('\uFEFF') ? '\uFEFF' : '';
  let text = original.slice(mark.length);
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  const mend = (path: (string | number)[], old: unknown, wanted: unknown): void => {
    if (isJsonObject(old) && isJsonObject(wanted)) {
      for (const key of new Set([...Object.keys(wanted), ...Object.keys(old)]))
        mend([...path, key], valueAt(old, [key]), valueAt(wanted, [key]));
    } else if (isNumbers(old) && isNumbers(wanted) && old.length === wanted.length) {
      // Written anew, a range would take a line for each end.
      for (const [at, item] of wanted.entries()) mend([...path, at], old[at], item);
    } else if (!sameJson(old, wanted)) {
      text = applyEdits(text, modify(text, path, wanted, { formattingOptions }));
    }
  };
  mend([], parse(text, [], { allowTrailingComma: true }), value);
  return mark + text;
}

/** The fields that start the form of every world's scenarios. */
export const NAMING_FIELDS: readonly FormField[] = [
  { path: ['name'], label: 'Name', kind: 'line', help: 'The file’s name, if left empty.' },
  { path: ['description'], label: 'Description', kind: 'paragraph', help: 'What it is for.' },
];

/** `path` is written with dots, as in `survivor.weapon.range`. */
export function number(path: string, label: string, unit?: string, help?: string): FormField {
  return { path: path.split('.'), label, kind: 'number', unit, help };
}
