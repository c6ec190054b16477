import { z } from 'zod';

import { assertWhole, GREATEST_SEED, MOST_EPISODES } from '../analysis/episodes';
import { LIMITS } from '../limits';
import { listed } from '../wording';
import { FUNCTION_SETS } from './primitive-set';
import { SEED_USES } from './seeding';

/** One setting of a run. Its flag, its run-file key, its field's label and range, and its line in the manual come from this. */
export interface RunSetting {
  /** As `--help` shows it. */
  readonly flag: string;
  readonly label: string;
  readonly help: string;
  /** What holds when it is left out, in words. */
  readonly usual?: string;
  /** Its shape in a run file. Each error ends a sentence that starts with its key. */
  readonly schema: z.ZodType;
  /** Of a whole number. The schema leaves it to `assertCounts`, so that every host gives one sentence. */
  readonly range?: readonly [least: number, greatest: number];
}

const text = z.string('must be text in double quotes');
const number = z.number('must be a number');
const flag = z.boolean('must be true or false');
const listOf = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item, 'must be a list, in square brackets');

/** A built-in name, a path, or a scenario file's own object. */
const ScenarioEntry = z.union(
  [text, z.record(z.string(), z.unknown())],
  "must be a scenario's name, its file, or its settings in braces",
);

const SeedUse = z.enum(SEED_USES, `must be ${listed(SEED_USES, 'or')}`);

/** How a run uses a seed. */
export const SEED_OPTIONS = {
  use: SeedUse.optional(),
  share: number.optional(),
  offerDefines: flag.optional(),
};

/** Whether to keep those beside its file, or else the text of some. */
const SeedTests = z.union([flag, text], 'must be true, false, or the text of some tests');

/** In place of a file, a seed may have a tree file's own text and what to call it. */
export const SeedEntry = z
  .strictObject(
    {
      file: text,
      text,
      name: text,
      ...SEED_OPTIONS,
      use: text.toLowerCase().pipe(SeedUse),
      tests: SeedTests,
    },
    "must be a file's name, or settings in braces",
  )
  .partial()
  .refine(
    (seed) => (seed.file === undefined) !== (seed.text === undefined),
    'needs either a file or a text',
  );

export type ScenarioEntry = z.infer<typeof ScenarioEntry>;
export type SeedEntry = z.infer<typeof SeedEntry>;

/** A set's name, or names with commas or spaces between them. */
function parseFunctionSet(written: string): (typeof FUNCTION_SETS)[number] | string[] {
  const named = FUNCTION_SETS.find((name) => name === written.trim().toLowerCase());
  return named ?? written.split(/[\s,;]+/).filter(Boolean);
}

export const RUN_SETTINGS = {
  scenario: {
    flag: '--scenario <name|file>',
    label: 'Scenario',
    help: 'where the run trains: a built-in scenario or a file',
    usual: "the world's first",
    schema: ScenarioEntry,
  },
  alsoTrainOn: {
    flag: '--also-train-on <scenario>',
    label: 'Also train on',
    help: 'scenarios that take turns with the first, episode by episode',
    schema: listOf(ScenarioEntry),
  },
  testOn: {
    flag: '--test-on <scenario>',
    label: 'Test on',
    help: 'scenarios that selection never sees, on which the champion is scored too',
    schema: listOf(ScenarioEntry),
  },
  from: {
    flag: '--from <tree>',
    label: 'Seeds',
    help: 'trees to start from: files, run:ID or run:ID/GENERATION/SLOT',
    schema: listOf(
      z.preprocess((seed) => (typeof seed === 'string' ? { file: seed } : seed), SeedEntry),
    ),
  },
  objectives: {
    flag: '--objective <measure>',
    label: 'Objectives',
    help: 'what to trade off in a front: fitness, nodes or measures, each with :max or :min if need be',
    usual: 'fitness alone',
    schema: listOf(text).readonly(),
  },
  preset: {
    flag: '--preset <name>',
    label: 'Preset',
    help: 'the search: default or thesis',
    usual: 'default',
    schema: text,
  },
  search: {
    flag: '--search <setting=value>',
    label: 'Advanced',
    help: "the search's own settings",
    schema: z.record(z.string(), number, "must be the preset's settings, in braces"),
  },
  functions: {
    flag: '--functions <set>',
    label: 'Functions',
    help: 'what new subtrees are built from: all, thesis, tasks, or a list of names',
    usual: "the preset's, or tasks if a seed is a task tree or your world calls for them",
    schema: z.union(
      [text.transform(parseFunctionSet), listOf(text).readonly()],
      'must be all, thesis, tasks or a list of names',
    ),
  },
  population: {
    flag: '--population <n>',
    label: 'Population',
    help: 'individuals in a generation',
    usual: "the preset's, or fewer on a small budget or in a slow world",
    schema: number,
    range: [2, LIMITS.population],
  },
  generations: {
    flag: '--generations <n>',
    label: 'Generations',
    help: 'how many, counting the first',
    usual: "as many as the budget allows, or the preset's",
    schema: number,
    range: [1, LIMITS.generations],
  },
  budget: {
    flag: '--budget <episodes>',
    label: 'Episode budget',
    help: 'the most episodes that the generations may play, before the champion is chosen',
    schema: number,
    range: [1, Number.MAX_SAFE_INTEGER],
  },
  championEpisodes: {
    flag: '--episodes <n>',
    label: 'Champion episodes',
    help: "fresh episodes for the champion's score",
    usual: "the preset's",
    schema: number,
    range: [1, MOST_EPISODES],
  },
  team: {
    flag: '--team <n>',
    label: 'Team size',
    help: 'how many agents play; a lone tree is used by all',
    usual: 'that of the seeds, or 1',
    schema: number,
    range: [1, LIMITS.team],
  },
  sharedTree: {
    flag: '--shared-tree',
    label: 'Trees',
    help: 'every member of the team has the same tree',
    schema: flag,
  },
  seed: {
    flag: '--seed <n>',
    label: 'Random seed',
    help: 'decides everything random',
    usual: '1',
    schema: number,
    range: [0, GREATEST_SEED],
  },
  repeats: {
    flag: '--repeats <n>',
    label: 'Repeats',
    help: 'how many runs to make, on consecutive random seeds',
    usual: '1',
    schema: number,
    range: [1, LIMITS.repeats],
  },
  name: {
    flag: '--name <text>',
    label: 'Name',
    help: 'what the archive calls the run',
    usual: 'its scenario and random seed',
    schema: text,
  },
} as const satisfies Record<string, RunSetting>;

type Table = typeof RUN_SETTINGS;
export type SettingKey = keyof Table;
export const SETTING_KEYS = Object.keys(RUN_SETTINGS) as SettingKey[];

/** A tuning run has the settings of `TUNING_DEFAULTS`, and these as any run has them. */
export const TUNING_SETTINGS = [
  'scenario',
  'alsoTrainOn',
  'testOn',
  'search',
  'budget',
  'team',
  'seed',
  'name',
] as const;
export const TUNING_DEFAULTS = { population: 30, generations: 50, championEpisodes: 200 } as const;

/** The settings that are whole numbers. */
export type CountKey = {
  [Key in SettingKey]: Table[Key] extends { range: object } ? Key : never;
}[SettingKey];

const SHAPE = Object.fromEntries(SETTING_KEYS.map((key) => [key, RUN_SETTINGS[key].schema])) as {
  [Key in SettingKey]: Table[Key]['schema'];
};

/** Every setting, as a run file gives them. */
export const WrittenSettings = z.object(SHAPE).partial();

/** Those that are the same however they are given. The rest name files, which a host reads. */
export const PlainSettings = WrittenSettings.omit({
  scenario: true,
  alsoTrainOn: true,
  testOn: true,
  from: true,
});

export type WrittenSettings = z.infer<typeof WrittenSettings>;
export type PlainSettings = z.infer<typeof PlainSettings>;

/** Refuses the first whole number that is outside its range. */
export function assertCounts(given: Readonly<Partial<Record<CountKey, number>>>): void {
  for (const key of SETTING_KEYS) {
    const { label, range }: RunSetting = RUN_SETTINGS[key];
    const value = given[key as CountKey];
    if (!range || value === undefined) continue;
    const noun = label.endsWith('s') ? `number of ${label}` : label;
    assertWhole(`The ${noun.toLowerCase()}`, value, ...range);
  }
}
