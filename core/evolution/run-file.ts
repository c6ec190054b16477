import { z } from 'zod';

import { InputError } from '../errors';
import { fieldName, JsonFile } from '../json-file';
import type { SourceFile } from '../language/syntax/diagnostics';
import { isLargerThan, LIMITS } from '../limits';
import { listed, nearestName, shortened } from '../wording';
import { isJsonObject, type JsonPath } from '../worlds/files/editing';
import { FUNCTION_SETS } from './primitive-set';
import { PRESETS } from './problem';
import { SEED_USES } from './seeding';

const FORMAT_VERSION = 1;

const text = z.string({ error: 'must be text in double quotes' });
const number = z.number({ error: 'must be a number' });
const flag = z.boolean({ error: 'must be true or false' });
const listOf = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item, { error: 'must be a list, in square brackets' });

/** A built-in name, a path, or a scenario file's own object. */
const ScenarioEntry = z.union([text, z.record(z.string(), z.unknown())], {
  error: "must be a scenario's name, its file, or its settings in braces",
});

const SeedEntry = z
  .strictObject(
    {
      file: text,
      /** In place of a file: a tree file's own text, and what to call it. */
      text,
      name: text,
      use: text
        .toLowerCase()
        .pipe(z.enum(SEED_USES, { error: `must be ${listed(SEED_USES, 'or')}` })),
      share: number,
      offerDefines: flag,
    },
    { error: "must be a file's name, or settings in braces" },
  )
  .partial()
  .refine((seed) => (seed.file === undefined) !== (seed.text === undefined), {
    error: 'needs either a file or a text',
  });

/** Ranges are left to `poseProblem`, so that a flag, the form and a file get the same sentence. */
const RunFile = z
  .strictObject({
    version: z.literal(FORMAT_VERSION, {
      error: `must be ${FORMAT_VERSION}, the newest that this Espalier reads`,
    }),
    name: text,
    world: text,
    scenario: ScenarioEntry,
    alsoTrainOn: listOf(ScenarioEntry),
    testOn: listOf(ScenarioEntry),
    preset: text,
    team: number,
    sharedTree: flag,
    population: number,
    generations: number,
    budget: number,
    seed: number,
    repeats: number,
    championEpisodes: number,
    functions: z.union([text.transform(parseFunctionSet), listOf(text)], {
      error: 'must be all, thesis or a list of names',
    }),
    search: z.record(z.string(), number, { error: "must be the preset's settings, in braces" }),
    from: listOf(
      z.preprocess((seed) => (typeof seed === 'string' ? { file: seed } : seed), SeedEntry),
    ),
  })
  .partial();

export type RunFile = z.infer<typeof RunFile>;
export type ScenarioEntry = z.infer<typeof ScenarioEntry>;
export type SeedEntry = z.infer<typeof SeedEntry>;

/** `thesis`, `all`, or names with commas or spaces between them. */
export function parseFunctionSet(written: string): (typeof FUNCTION_SETS)[number] | string[] {
  const named = FUNCTION_SETS.find((name) => name === written.trim().toLowerCase());
  return named ?? written.split(/[\s,;]+/).filter(Boolean);
}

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
  const respelt = (value: unknown, path: JsonPath): unknown => {
    if (Array.isArray(value)) return value.map((item, index) => respelt(item, [...path, index]));
    const known = fieldsAt(path);
    if (!isJsonObject(value) || known.length === 0) return value;
    const fields = new Map<string, unknown>();
    for (const [written, inner] of Object.entries(value)) {
      const key = known.find((each) => each.toLowerCase() === written.toLowerCase());
      const refuse = (problem: string): never => {
        const place = [...path, written];
        throw new InputError(file.describe(place, `${fieldName(place)} ${problem}`));
      };
      if (key === undefined) return refuse(`is not a setting. ${adviceFor(written, known)}`);
      if (fields.has(key)) refuse('is given twice.');
      // A null is how JSON writes a setting that was left empty.
      if (inner !== null) fields.set(key, respelt(inner, [...path, key]));
    }
    return Object.fromEntries(fields);
  };
  const parsed = RunFile.safeParse(respelt(file.value, []), { jitless: true });
  if (parsed.success) return parsed.data;
  const lines = parsed.error.issues.slice(0, 10).map(({ path: keys, message }) => {
    const path = keys.filter((key) => typeof key !== 'symbol');
    return file.describe(path, `${fieldName(path)} ${message}.`);
  });
  throw new InputError(lines.join('\n'));
}

/** The names that an object may hold. There are none for a scenario, which has its own reader. */
function fieldsAt(path: JsonPath): string[] {
  if (path.length === 0) return Object.keys(RunFile.shape);
  if (path[0] === 'from' && path.length === 2) return Object.keys(SeedEntry.shape);
  const isSearch = path[0] === 'search' && path.length === 1;
  return isSearch ? PRESETS.flatMap(({ searchSettings }) => Object.keys(searchSettings)) : [];
}

function adviceFor(written: string, known: readonly string[]): string {
  const nearest = nearestName(shortened(written), known);
  return nearest ? `Did you mean ${nearest}?` : `Choose from ${listed(known)}.`;
}
