import { findNodeAtLocation } from 'jsonc-parser';
import { z } from 'zod';

import { fieldsAt, readRunSettings, type RunFile } from '../evolution/run-file';
import { RUN_SETTINGS, SETTING_KEYS } from '../evolution/run-settings';
import { JsonFile, notASetting } from '../json-file';
import type { SourceFile } from '../language/syntax/diagnostics';
import { LIMITS } from '../limits';
import { baseName, didYouMean, grouped, numberedApart } from '../wording';
import { isJsonObject, type JsonObject, type JsonPath, sameJson } from '../worlds/files/editing';

/** A group's level of each factor, by the factor's name. */
export type Levels = Readonly<Record<string, string>>;

export interface WrittenGroup {
  readonly levels: Levels;
  /** The file's own, with those of the group's levels over them. */
  readonly settings: RunFile;
}

/** What the record of an experiment says of how it went. The lists go group by group. */
export const Recorded = z.object({
  espalier: z.string().nullable(),
  node: z.string().nullable(),
  groups: z.array(
    z.object({
      rulesVersion: z.number(),
      runs: z.array(z.object({ seed: z.number(), episodes: z.number(), fitness: z.number() })),
    }),
  ),
});

export type Recorded = z.infer<typeof Recorded>;

export interface ExperimentFile {
  readonly name: string;
  readonly repeats: number;
  readonly groups: readonly WrittenGroup[];
  readonly recorded?: Recorded;
}

interface Level {
  readonly label: string;
  readonly settings: RunFile;
}

interface Factor {
  readonly name: string;
  readonly path: JsonPath;
  readonly levels: readonly Level[];
}

const OWN_KEYS = ['factors', 'groups', 'recorded'];
/** These are the experiment's as a whole. */
const UNVARIED = ['version', 'name', 'repeats'];

/** The level of a setting that is left to its default. */
export const USUAL_LEVEL = 'usual';

const spelt = (written: string, known: readonly string[]): string | undefined =>
  known.find((each) => each.toLowerCase() === written.toLowerCase());

/** Reads a run file that may also have `factors` or `groups`, and crosses the factors' levels. */
export function readExperimentFile(source: SourceFile): ExperimentFile {
  const file = new JsonFile(source);
  const { own, rest } = splitOff(file, file.value, [], OWN_KEYS);
  const { name, repeats = 1, ...shared } = readRunSettings(file, rest);
  const [factors, listed, recorded] = OWN_KEYS.map((key) => own.get(key));
  if (factors && listed) throw fault(file, listed.path, 'cannot be given together with factors');
  const groups = listed
    ? listedGroups(file, listed)
    : crossed(file, factors ? readFactors(file, factors) : []);
  return {
    name: name?.trim() || baseName(source.file).replace(/\.jsonc?$/i, ''),
    repeats,
    groups: groups.map((group) => ({ ...group, settings: merged(shared, group.settings) })),
    recorded: recorded && file.read(Recorded, recorded.value, recorded.path),
  };
}

function fault(file: JsonFile, path: JsonPath, problem: string): Error {
  return file.faults([{ path, problem }]);
}

/** A value in the file, and where it is. */
interface Field {
  readonly value: unknown;
  readonly path: JsonPath;
}

/** Parts the keys that are not a run's settings from those that are. */
function splitOff(
  file: JsonFile,
  object: JsonObject,
  at: JsonPath,
  keys: readonly string[],
): { own: Map<string, Field>; rest: JsonObject } {
  const known = [...keys, ...fieldsAt([])];
  const own = new Map<string, Field>();
  const rest = Object.entries(object).filter(([written, value]) => {
    const [key, path] = [spelt(written, known), [...at, written]];
    if (key === undefined) throw fault(file, path, notASetting(written, known));
    if (own.has(key)) throw fault(file, path, 'is given twice');
    if (keys.includes(key) && value !== null) own.set(key, { value, path });
    return !keys.includes(key);
  });
  return { own, rest: Object.fromEntries(rest) };
}

function merged(under: RunFile, over: RunFile): RunFile {
  const search = { ...under.search, ...over.search };
  return { ...under, ...over, search };
}

/** In the order in which they are written, which an object would not keep for names such as `10`. */
function entriesOf(file: JsonFile, { value, path }: Field): (Field & { name: string })[] {
  const properties = findNodeAtLocation(file.root, [...path])?.children ?? [];
  return properties.map((property) => {
    const name = String(property.children?.[0]?.value);
    return { name, value: (value as JsonObject)[name], path: [...path, name] };
  });
}

function readFactors(file: JsonFile, factors: Field): Factor[] {
  if (!isJsonObject(factors.value))
    throw fault(file, factors.path, 'must name each factor and its levels, in braces');
  return entriesOf(file, factors).flatMap((entry) => {
    const isNested =
      entry.name.toLowerCase() === 'search' &&
      isJsonObject(entry.value) &&
      Object.values(entry.value).every(Array.isArray);
    return (isNested ? entriesOf(file, entry) : [entry]).map((each) => readFactor(file, each));
  });
}

/** The setting that a factor of this name varies, as a path into a run's settings. */
function settingNamed(name: string): readonly string[] | undefined {
  const key = spelt(name, fieldsAt([]));
  if (key !== undefined) return [key];
  const searchKey = spelt(name.replace(/^search\./i, ''), fieldsAt(['search']));
  return searchKey === undefined ? undefined : ['search', searchKey];
}

function readFactor(file: JsonFile, factor: Field & { name: string }): Factor {
  const { value, path } = factor;
  const setting = settingNamed(factor.name);
  const written = Array.isArray(value)
    ? value.map((each: unknown, at) => ({ name: labelOf(each), value: each, path: [...path, at] }))
    : isJsonObject(value)
      ? entriesOf(file, factor)
      : [];
  if (!setting && !(isJsonObject(value) && Object.values(value).every(isJsonObject))) {
    const advice =
      didYouMean(factor.name.replace(/^search\./i, ''), [
        ...fieldsAt([]),
        ...fieldsAt(['search']),
      ]) ?? 'A factor of your own names its levels, as in { "small": { "population": 50 } }';
    throw fault(file, path, `is not a setting. ${advice}`);
  }
  if (written.length === 0)
    throw fault(file, path, 'must list its levels in square brackets, or name them in braces');
  if (written.length > LIMITS.groups) throw tooMany(file, path, written.length);
  // Levels that the user has named apart may be meant to be the same, as a check on the tests.
  const again = Array.isArray(value) ? firstRepeat(value) : -1;
  if (again >= 0) throw fault(file, [...path, again], 'repeats an earlier level');
  const labels = numberedApart(written.map(({ name }) => name));
  const levels = written.map((level, place) => ({
    label: labels[place] ?? '',
    settings: setting ? readValue(file, setting, level) : readBundle(file, level),
  }));
  return { name: setting?.at(-1) ?? factor.name, path, levels };
}

function firstRepeat(values: readonly unknown[]): number {
  return values.findIndex(
    (value, place) => values.findIndex((each) => sameJson(each, value)) < place,
  );
}

function readValue(file: JsonFile, setting: readonly string[], { value, path }: Field): RunFile {
  const [key = '', inner] = setting;
  const takesList = SETTING_KEYS.some(
    (each) => each === key && RUN_SETTINGS[each].schema instanceof z.ZodArray,
  );
  const isWrapped = takesList && value !== null && !Array.isArray(value);
  const given = inner === undefined ? (isWrapped ? [value] : value) : { [inner]: value };
  const depth = setting.length + Number(isWrapped);
  if (inner !== undefined && value === null) throw fault(file, path, 'must be a number');
  return readBundle(file, { value: { [key]: given }, path }, depth);
}

/** Some settings of a level or a group. The first `depth` keys that lead to each are not written. */
function readBundle(file: JsonFile, { value, path }: Field, depth = 0): RunFile {
  if (!isJsonObject(value)) throw fault(file, path, 'must be settings, in braces');
  const placeOf = (within: JsonPath): JsonPath => [...path, ...within.slice(depth)];
  const whole = Object.keys(value).find((key) => spelt(key, UNVARIED));
  if (whole !== undefined)
    throw fault(file, placeOf([whole]), 'is the same for the whole experiment, and cannot vary');
  // A null undoes the file's own value, so its key must stay.
  const cleared = Object.keys(value).map((key) => [spelt(key, fieldsAt([])) ?? key, undefined]);
  return { ...(Object.fromEntries(cleared) as RunFile), ...readRunSettings(file, value, placeOf) };
}

function labelOf(value: unknown): string {
  if (value === null) return USUAL_LEVEL;
  if (Array.isArray(value)) return value.map(labelOf).join(' + ') || 'none';
  if (!isJsonObject(value)) return typeof value === 'string' ? value : JSON.stringify(value);
  const named = value['name'] ?? value['file'];
  if (typeof named === 'string') return named;
  const simple = Object.entries(value).filter(([, each]) => typeof each !== 'object');
  return simple.map(([key, each]) => `${key} ${labelOf(each)}`).join(' ') || USUAL_LEVEL;
}

function tooMany(file: JsonFile, path: JsonPath, count: number): Error {
  return fault(
    file,
    path,
    `would make ${grouped(count)} groups, past the limit of ${LIMITS.groups}`,
  );
}

/** Every choice of one level for each factor. The last factor changes fastest. */
function crossed(file: JsonFile, factors: readonly Factor[]): WrittenGroup[] {
  const count = factors.reduce((product, { levels }) => product * levels.length, 1);
  if (count > LIMITS.groups) throw tooMany(file, factors[0]?.path.slice(0, 1) ?? [], count);
  const setters = new Map<string, Factor>();
  for (const factor of factors) {
    for (const key of factor.levels.flatMap(({ settings }) => keysOf(settings))) {
      const other = setters.get(key) ?? factor;
      if (other !== factor)
        throw fault(file, factor.path, `sets ${key}, which the factor ${other.name} sets too`);
      setters.set(key, factor);
    }
  }
  return factors.reduce<WrittenGroup[]>(
    (groups, { name, levels }) =>
      groups.flatMap((group) =>
        levels.map(({ label, settings }) => ({
          levels: { ...group.levels, [name]: label },
          settings: merged(group.settings, settings),
        })),
      ),
    [{ levels: {}, settings: {} }],
  );
}

function keysOf({ search = {}, ...others }: RunFile): string[] {
  return [...Object.keys(others), ...Object.keys(search)];
}

const WrittenLevels = z.record(
  z.string(),
  z
    .union([z.string(), z.number(), z.boolean()], 'A level is a name or a number.')
    .transform(String),
);

function listedGroups(file: JsonFile, { value, path }: Field): WrittenGroup[] {
  if (!Array.isArray(value) || value.length === 0)
    throw fault(file, path, 'must list the groups, in square brackets');
  if (value.length > LIMITS.groups) throw tooMany(file, path, value.length);
  const groups = value.map((group: unknown, place) => {
    const at = [...path, place];
    if (!isJsonObject(group)) throw fault(file, at, 'must be settings, in braces');
    const { own, rest } = splitOff(file, group, at, ['levels']);
    const levels = own.get('levels');
    return {
      levels: levels
        ? file.read(WrittenLevels, levels.value, levels.path)
        : { group: String(place + 1) },
      settings: readBundle(file, { value: rest, path: at }),
    };
  });
  const again = firstRepeat(groups.map(({ levels }) => levels));
  if (again >= 0)
    throw fault(
      file,
      [...path, again],
      'has the levels of an earlier group, so no table could tell them apart',
    );
  return groups;
}

/** A level that would not say what it is, such as a number, comes after its factor's name. */
export function groupName(levels: Levels): string {
  const isBare = new RegExp(`^(?:[-+.\\de]*\\d|true|false|none|${USUAL_LEVEL})$`);
  return Object.entries(levels)
    .map(([factor, level]) => (isBare.test(level) ? `${factor} ${level}` : level))
    .join(', ');
}
