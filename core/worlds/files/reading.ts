import type { z } from 'zod';

import { JsonFile, MOST_FAULTS_SHOWN, notASetting, pathOf } from '../../json-file';
import { assertWithin, type SourceFile } from '../../language/syntax/diagnostics';
import { isLargerThan, LIMITS } from '../../limits';
import { baseName, counted, listed, shortened } from '../../wording';
import { type Fault, isJsonObject, type JsonObject, type JsonPath } from './editing';

/* What the scenario files of every world share: a header, a built-in to extend, and how faults read. */

export const FORMAT_VERSION = 1;
const SCENARIO_FILE_BYTES = LIMITS.treeFileBytes;
const HEADER_KEYS = ['version', 'world', 'extends'];

/** Settings, or else what is wrong with the file that should give them. */
export interface Checked<Settings> {
  readonly settings?: Settings;
  readonly faults: readonly Fault[];
}

/** A scenario file that gives every value. */
export function scenarioText(world: string, settings: object): string {
  return `${JSON.stringify({ version: FORMAT_VERSION, world, ...settings }, undefined, 2)}\n`;
}

/** Workers and archives are given a scenario in full, which must itself be a file that can be read. */
export function faultInSize(world: string, settings: object, bulkiest: string): Fault | undefined {
  if (!isLargerThan(scenarioText(world, settings), SCENARIO_FILE_BYTES)) return undefined;
  const problem = `would make the scenario, written in full, larger than the limit of ${SCENARIO_FILE_BYTES / 1e6} MB`;
  return { path: [bulkiest], problem };
}

/** Throws an `InputError` with a line for each field at fault. */
export function readScenarioFile<Settings>(
  source: SourceFile,
  examine: (value: JsonObject, file: string) => Checked<Settings>,
): Settings {
  assertWithin(source, SCENARIO_FILE_BYTES, 'a scenario');
  const file = new JsonFile(source);
  const { settings, faults } = examine(file.value, source.file);
  if (settings) return settings;
  throw file.faults(faults);
}

/** Checks the header, and finds the built-in that a file extends: the first, unless it says. */
export function examineHeader<Settings extends { readonly name: string }>(
  { version = FORMAT_VERSION, world, extends: parent }: JsonObject,
  ours: string,
  builtIns: readonly Settings[],
): Checked<Settings> {
  const fault = (key: string, problem: string): Checked<Settings> => ({
    faults: [{ path: [key], problem }],
  });
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    const problem =
      `is ${version}, but this Espalier reads scenario files up to version ${FORMAT_VERSION}. ` +
      'Update Espalier to open it';
    return fault('version', problem);
  }
  if (version !== FORMAT_VERSION)
    return fault('version', `must be ${FORMAT_VERSION}, not ${shown(version)}`);
  if (world !== undefined && !spells(world, ours))
    return fault('world', `must be "${ours}", not ${shown(world)}`);
  const settings = builtIns.find(({ name }) => parent === undefined || spells(parent, name));
  if (settings) return { settings, faults: [] };
  const names = builtIns.map(({ name }) => name);
  return fault('extends', `must be ${listed(names, 'or')}, not ${shown(parent)}`);
}

export function withoutHeader(value: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(value).filter(([key]) => !HEADER_KEYS.includes(key)));
}

/** What a scenario is called if its file does not say. */
export function nameFromFile(file: string): string {
  return shortened(baseName(file).replace(/\.jsonc?$/i, ''), 200);
}

/**
 * Checks each field on its own, and then the faults between fields. `fieldsAt` gives the names that
 * a misspelt one could have meant.
 */
export function checkFields<Settings>(
  schema: z.ZodType<Settings>,
  value: JsonObject,
  fieldsAt: (path: JsonPath) => string[],
  faultsIn: (settings: Settings) => Iterable<Fault> = () => [],
): Checked<Settings> {
  const { data, error } = schema.safeParse(value, { reportInput: true, jitless: true });
  if (error) return { faults: error.issues.flatMap((issue) => faultsOf(issue, fieldsAt)) };
  const faults = [...faultsIn(data)];
  return faults.length > 0 ? { faults } : { settings: data, faults };
}

export function keysOf(value: unknown): string[] {
  return isJsonObject(value) ? Object.keys(value) : [];
}

function spells(written: unknown, name: string): boolean {
  return typeof written === 'string' && written.toLowerCase() === name;
}

function faultsOf(issue: z.core.$ZodIssue, fieldsAt: (path: JsonPath) => string[]): Fault[] {
  const path = pathOf(issue);
  if (issue.code === 'unrecognized_keys') {
    const known = [...fieldsAt(path), ...(path.length === 0 ? HEADER_KEYS : [])];
    const strays = issue.keys.slice(0, MOST_FAULTS_SHOWN);
    return strays.map((key) => ({ path: [...path, key], problem: notASetting(key, known) }));
  }
  const found = issue.input === undefined ? 'but it is missing' : `not ${shown(issue.input)}`;
  return [{ path, problem: `${issue.message}, ${found}` }];
}

function shown(value: unknown): string {
  const isPair = Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
  if (isPair) return `[${value.join(', ')}]`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === 'number' ? String(value) : shortened(JSON.stringify(value));
}

/** The first thing wrong with a map's shape or characters. `legend` names each symbol. */
export function faultInMap(
  rows: readonly string[],
  legend: ReadonlyMap<string, string>,
): Fault | undefined {
  const width = rows[0]?.length ?? 0;
  for (const [y, row] of rows.entries()) {
    const at = (x: number, problem: string): Fault => ({
      path: ['map', y],
      cell: { x, y },
      problem: `(row ${y + 1}, column ${x + 1}) ${problem}`,
    });
    if (row.length > LIMITS.mapSide) {
      return at(LIMITS.mapSide, `is past the limit of ${LIMITS.mapSide} columns`);
    }
    const characters = Array.from(row);
    const unknown = characters.findIndex((character) => !legend.has(character));
    if (unknown >= 0) {
      const known = [...legend].map(([symbol, name]) => `"${symbol}" (${name})`);
      const found = JSON.stringify(characters[unknown]);
      return at(unknown, `has the unknown character ${found}. Use ${listed(known, 'or')}`);
    }
    if (row.length === 0) return at(0, 'is an empty row');
    if (row.length !== width) {
      const problem = `is ragged: it has ${counted(row.length, 'cell')}, but row 1 has ${width}`;
      return at(Math.min(row.length, width), problem);
    }
  }
  return undefined;
}
