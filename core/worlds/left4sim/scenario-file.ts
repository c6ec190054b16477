import type { z } from 'zod';
import { InputError } from '../../errors';
import type { SourceFile } from '../../language/diagnostics';
import { listed, nearestName, shortened } from '../../wording';
import {
  type Fault,
  isJsonObject,
  type JsonObject,
  type JsonPath,
  merged,
  valueAt,
} from '../draft';
import { BUILT_IN, builtInNamed, HARMLESS } from './built-in';
import { fieldName, JsonFile } from '../../json-file';
import type { Settings } from './settings';
import { faultsIn } from './settings-faults';
import { OBSTACLE_SCHEMA, SCENARIO_LIMITS, SETTINGS_SCHEMA } from './settings-schema';
import { LEFT4SIM_VOCABULARY } from './vocabulary';

export const FORMAT_VERSION = 1;
const HEADER_KEYS = ['version', 'world', 'extends'];
const MOST_FAULTS_SHOWN = 10;
const OBSTACLE_NAME = /^\p{L}[\p{L}\p{N} _-]{0,39}$/u;

interface Examined {
  readonly settings?: Settings;
  readonly faults: readonly Fault[];
}

/** A scenario file that gives every value. */
export function writeSettings(settings: Settings): string {
  const header = { version: FORMAT_VERSION, world: LEFT4SIM_VOCABULARY.world };
  return `${JSON.stringify({ ...header, ...settings }, undefined, 2)}\n`;
}

/** Reads a scenario file, or throws an `InputError` with a line for each field at fault. */
export function readSettings(source: SourceFile): Settings {
  if (source.text.length > SCENARIO_LIMITS.fileBytes) {
    const limit = `${SCENARIO_LIMITS.fileBytes / 1e6} MB`;
    throw new InputError(`${source.file} is larger than the limit of ${limit} for a scenario.`);
  }
  const file = new JsonFile(source);
  const { settings, faults } = examine(file.value, source.file);
  if (!settings) throw errorOf(file, faults);
  return settings;
}

/** The settings that a file's object gives, or else what is wrong with it. */
export function examine(value: JsonObject, file: string): Examined {
  const { version = FORMAT_VERSION, world, extends: parent = 'basic', ...changes } = value;
  const inHeader = headerFaults(version, world);
  if (inHeader.length > 0) return { faults: inHeader };
  const base = typeof parent === 'string' ? builtInNamed(parent) : undefined;
  if (!base) {
    const names = BUILT_IN.map(({ name }) => name);
    const problem = `must be ${listed(names, 'or')}, not ${shown(parent)}`;
    return { faults: [{ path: ['extends'], problem }] };
  }
  const inNames = newKindsIn(changes, base).flatMap(obstacleNameFaults);
  if (inNames.length > 0) return { faults: inNames };

  const fileName = file.replace(/^.*[\\/]/s, '').replace(/\.jsonc?$/i, '');
  const defaults = defaultsFor(shortened(fileName, 200) || base.name, base, changes);
  const parsed = SETTINGS_SCHEMA.safeParse(merged(defaults, changes), {
    reportInput: true,
    jitless: true,
  });
  if (!parsed.success) {
    return { faults: parsed.error.issues.flatMap((issue) => faultsOf(issue, base)) };
  }
  const faults = [...faultsIn(parsed.data)];
  return faults.length > 0 ? { faults } : { settings: parsed.data, faults };
}

/** What each field is if a file with these changes leaves it out. */
export function defaultsFor(name: string, base: Settings, changes: JsonObject): JsonObject {
  const blanks = Object.fromEntries(newKindsIn(changes, base).map((kind) => [kind, HARMLESS]));
  // Survivors who started at full life still do, when a file changes only what full life is.
  const fullLife = valueAt(changes, ['survivor', 'fullLife']);
  const startsFull = base.survivor.startLife === base.survivor.fullLife;
  const follows = startsFull && typeof fullLife === 'number';
  return {
    ...base,
    name,
    description: '',
    survivor: follows ? { ...base.survivor, startLife: fullLife } : base.survivor,
    obstacles: { ...base.obstacles, ...blanks },
  };
}

function newKindsIn(changes: JsonObject, base: Settings): string[] {
  return keysOf(changes.obstacles).filter((name) => !Object.hasOwn(base.obstacles, name));
}

function headerFaults(version: unknown, world: unknown): Fault[] {
  const ours = LEFT4SIM_VOCABULARY.world;
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    const problem =
      `is ${version}, but this Espalier reads scenario files up to version ${FORMAT_VERSION}. ` +
      'Update Espalier to open it';
    return [{ path: ['version'], problem }];
  }
  if (version !== FORMAT_VERSION) {
    return [{ path: ['version'], problem: `must be ${FORMAT_VERSION}, not ${shown(version)}` }];
  }
  if (world === undefined || (typeof world === 'string' && world.toLowerCase() === ours)) return [];
  return [{ path: ['world'], problem: `must be "${ours}", not ${shown(world)}` }];
}

function obstacleNameFaults(name: string): Fault[] {
  if (OBSTACLE_NAME.test(name)) return [];
  const problem = 'needs a name of up to 40 letters, digits and spaces that starts with a letter';
  return [{ path: ['obstacles', name], problem }];
}

function faultsOf(issue: z.core.$ZodIssue, base: Settings): Fault[] {
  const path = issue.path.filter((key) => typeof key !== 'symbol');
  if (issue.code === 'unrecognized_keys') {
    const known = fieldsAt(path, base);
    return issue.keys.slice(0, MOST_FAULTS_SHOWN).map((key) => {
      const nearest = nearestName(key, known);
      const advice = nearest ? `Did you mean ${nearest}?` : `Choose from ${listed(known, 'and')}`;
      return { path: [...path, key], problem: `is not a setting. ${advice}` };
    });
  }
  const found = issue.input === undefined ? 'but it is missing' : `not ${shown(issue.input)}`;
  return [{ path, problem: `${issue.message}, ${found}` }];
}

function fieldsAt(path: JsonPath, base: Settings): string[] {
  if (path.length === 0) return [...Object.keys(base), ...HEADER_KEYS];
  if (path[0] === 'obstacles') return Object.keys(OBSTACLE_SCHEMA.shape);
  return keysOf(valueAt(base, path));
}

function keysOf(value: unknown): string[] {
  return isJsonObject(value) ? Object.keys(value) : [];
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return typeof value === 'number' ? String(value) : shortened(JSON.stringify(value));
}

function errorOf(file: JsonFile, faults: readonly Fault[]): InputError {
  const lines = faults.slice(0, MOST_FAULTS_SHOWN).map(({ path, problem }) => {
    const stop = /[.?]$/.test(problem) ? '' : '.';
    return file.describe(path, `${fieldName(path)} ${problem}${stop}`);
  });
  return new InputError([...new Set(lines)].join('\n'));
}
