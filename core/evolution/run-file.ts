import { z } from 'zod';

import { InputError } from '../errors';
import { JsonFile, notASetting, pathOf } from '../json-file';
import type { SourceFile } from '../language/syntax/diagnostics';
import { isLargerThan, LIMITS } from '../limits';
import { isJsonObject, type JsonObject, type JsonPath } from '../worlds/files/editing';
import { PRESETS } from './problem';
import { SeedEntry, WrittenSettings } from './run-settings';

const FORMAT_VERSION = 1;

const RunFile = z.strictObject({
  version: z
    .literal(FORMAT_VERSION, `must be ${FORMAT_VERSION}, the newest that this Espalier reads`)
    .optional(),
  /** Without one, it is that of the first seed or of the scenario. */
  world: z.string('must be text in double quotes').optional(),
  ...WrittenSettings.shape,
});

export type RunFile = z.infer<typeof RunFile>;

export function writeRunFile(run: RunFile): string {
  const written = `${JSON.stringify({ version: FORMAT_VERSION, ...run }, undefined, 2)}\n`;
  if (!isLargerThan(written, LIMITS.treeFileBytes)) return written;
  throw new InputError(
    `With its seeds and scenarios, the run file would be larger than the limit of ${LIMITS.treeFileBytes / 1e6} MB.`,
  );
}

/** Reads a run file, or throws an `InputError` with a line for each field at fault. */
export function readRunFile(source: SourceFile): RunFile {
  const file = new JsonFile(source);
  return readRunSettings(file, file.value);
}

/** Reads settings from any part of a file. `placeOf` says where in it each of them is written. */
export function readRunSettings(
  file: JsonFile,
  settings: JsonObject,
  placeOf = (path: JsonPath): JsonPath => path,
): RunFile {
  const respelt = (value: unknown, path: JsonPath): unknown => {
    if (Array.isArray(value)) return value.map((item, index) => respelt(item, [...path, index]));
    const known = fieldsAt(path);
    if (!isJsonObject(value) || known.length === 0) return value;
    const fields = new Map<string, unknown>();
    for (const [written, inner] of Object.entries(value)) {
      const key = known.find((each) => each.toLowerCase() === written.toLowerCase());
      const refusal = (problem: string): InputError =>
        file.faults([{ path: placeOf([...path, written]), problem }]);
      if (key === undefined) throw refusal(notASetting(written, known));
      if (fields.has(key)) throw refusal('is given twice');
      // A null is how JSON writes a setting that was left empty.
      if (inner !== null) fields.set(key, respelt(inner, [...path, key]));
    }
    return Object.fromEntries(fields);
  };
  const { data, error } = RunFile.safeParse(respelt(settings, []), { jitless: true });
  if (data) return data;
  throw file.faults(
    error.issues.map((issue) => ({ path: placeOf(pathOf(issue)), problem: issue.message })),
  );
}

/** The names that an object may hold. There are none for a scenario, which has its own reader. */
export function fieldsAt(path: JsonPath): string[] {
  if (path.length === 0) return Object.keys(RunFile.shape);
  if (path[0] === 'from' && path.length === 2) return Object.keys(SeedEntry.shape);
  const isSearch = path[0] === 'search' && path.length === 1;
  return isSearch ? PRESETS.flatMap(({ searchSettings }) => Object.keys(searchSettings)) : [];
}
