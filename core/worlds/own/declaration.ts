import { z } from 'zod';

import { exactly } from '../../json-file';
import { LIMITS } from '../../limits';
import { grouped, listed, shortened } from '../../wording';

/* The keys of a vocabulary file that make it a world. Each error is a whole sentence. */

/** Scores and their tables already have figures by these names. */
const RESERVED = new Set(
  'fitness fitnessLow fitnessHigh fitnessStdDev outcome episodes agents nodes rank twin text scenario better fault'.split(
    ' ',
  ),
);

const KEY = /^\p{L}[\p{L}\p{N}_ -]{0,59}$/u;

/** Whether a number that an episode gives under this name can be a measure. */
export function isMeasureName(name: string): boolean {
  return KEY.test(name) && !RESERVED.has(name);
}

const Key = z
  .string()
  .regex(KEY, 'A name starts with a letter, and has up to 60 letters, digits, spaces, _ and -.');
const MeasureName = Key.refine(isMeasureName, {
  error: ({ input }) => `"${String(input)}" is a name that Espalier uses itself. Choose another.`,
});
const Label = z.string().min(1, 'This cannot be empty.').max(60, 'This has over 60 characters.');

const RANGE_RULE = 'A range is two numbers, the lesser first, such as [0, 50].';
export const Range = z
  .tuple([z.number(RANGE_RULE), z.number(RANGE_RULE)], RANGE_RULE)
  .refine(([least, greatest]) => least < greatest, RANGE_RULE);

function count(key: string, most: number): z.ZodInt {
  const rule = `"${key}" must be a whole number from 1 to ${grouped(most)}.`;
  return z.int(rule).min(1, rule).max(most, rule);
}

/** A list in which a name alone stands for an entry with nothing else. */
function named<Entry extends { name: string }>(
  key: string,
  entry: z.ZodType<Entry>,
): z.ZodType<Entry[]> {
  return z
    .array(z.preprocess((given) => (typeof given === 'string' ? { name: given } : given), entry))
    .max(LIMITS.ownMeasures, `There are more than the limit of ${LIMITS.ownMeasures} ${key}.`)
    .default([]);
}

const COMMAND_RULE = 'A command is a list of its words, such as ["python3", "forage.py"].';
const TIMEOUT_RULE = '"timeout" is in seconds, from 0.1 to 86,400.';

const Simulator = exactly({
  module: z.string().min(1, '"module" must name a file.').optional(),
  command: z.array(z.string(COMMAND_RULE), COMMAND_RULE).min(1, COMMAND_RULE).optional(),
  /** Patterns for what it reads besides its code. */
  files: z.array(z.string()).default([]),
  /** How long one turn may take. */
  timeout: z.number().min(0.1, TIMEOUT_RULE).max(86_400, TIMEOUT_RULE).default(10),
}).refine(
  ({ module, command }) => (module === undefined) !== (command === undefined),
  'A simulator has either a "module" or a "command".',
);

const DEFAULT_RULE = 'A setting needs a "default": a number, a text, true or false.';
const SettingValue = z.union([z.number(), z.boolean(), z.string()], DEFAULT_RULE);

const SettingFields = exactly({
  default: SettingValue,
  label: Label.optional(),
  help: z.string().optional(),
  unit: Label.optional(),
  range: Range.optional(),
  whole: z.boolean().optional(),
  choices: z
    .array(z.union([z.number(), z.string()], 'A choice is a number or a text.'))
    .min(1, 'List at least one choice.')
    .optional(),
});

export type Setting = z.infer<typeof SettingFields>;
export type SettingValue = Setting['default'];

/** What a setting must be, as the end of a sentence, unless this value is that. */
export function faultInSetting(setting: Setting, value: unknown): string | undefined {
  const { default: usual, range, whole, choices } = setting;
  if (choices) {
    const shown = choices.map((choice) => shortened(JSON.stringify(choice)));
    return choices.some((each) => each === value) ? undefined : `must be ${listed(shown, 'or')}`;
  }
  if (typeof usual !== 'number') {
    const wanted = typeof usual === 'string' ? 'text in quotes' : 'true or false';
    return typeof value === typeof usual ? undefined : `must be ${wanted}`;
  }
  const [least, greatest] = range ?? [-Number.MAX_VALUE, Number.MAX_VALUE];
  const isWithin = typeof value === 'number' && value >= least && value <= greatest;
  if (isWithin && (!whole || Number.isInteger(value))) return undefined;
  return `must be a ${whole ? 'whole ' : ''}number${range ? ` from ${least} to ${greatest}` : ''}`;
}

const Setting = z.preprocess(
  (given) => (typeof given === 'object' ? given : { default: given }),
  SettingFields.superRefine((setting, context) => {
    const fault = faultInSetting(setting, setting.default);
    if (fault) context.addIssue(`The default ${fault}.`);
  }),
);

const EDGES_RULE = '"edges" lists 1 to 15 rising numbers, each of which begins a band.';
const Descriptor = exactly({
  measure: Key,
  edges: z
    .array(z.number(EDGES_RULE), EDGES_RULE)
    .min(1, EDGES_RULE)
    .max(15, EDGES_RULE)
    .refine((edges) => edges.every((edge, at) => edge > (edges[at - 1] ?? -Infinity)), EDGES_RULE),
});

const Size = z.number().positive('A width or a height must be above 0.');

export const DECLARATION_FIELDS = {
  simulator: Simulator.optional(),
  title: Label.optional(),
  agentNoun: Label.default('agent'),
  better: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['higher', 'lower'], 'Write "higher" or "lower".'))
    .default('higher'),
  fitnessRange: Range.optional(),
  turns: count('turns', LIMITS.turns).optional(),
  episodes: count('episodes', 100_000).optional(),
  settings: z
    .record(Key, Setting)
    .refine(
      (settings) => Object.keys(settings).length <= LIMITS.ownSettings,
      `There are more than the limit of ${LIMITS.ownSettings} settings.`,
    )
    .default({}),
  outcomes: named(
    'outcomes',
    exactly({
      name: MeasureName,
      label: Label.optional(),
      tone: z.enum(['good', 'even', 'bad'], 'Write "good", "even" or "bad".').optional(),
    }),
  ),
  measures: named('measures', exactly({ name: MeasureName, label: Label.optional() })),
  descriptors: z.array(Descriptor).max(2, 'A world has two descriptors at most.').default([]),
  /** The part of the plane that a replay shows. */
  view: exactly({
    x: z.number().default(0),
    y: z.number().default(0),
    width: Size,
    height: Size,
    yUp: z.boolean().default(false),
  }).optional(),
};

export type WorldDeclaration = z.infer<z.ZodObject<typeof DECLARATION_FIELDS>>;
export type SimulatorDeclaration = z.infer<typeof Simulator>;

/** The first fault between fields, each of which is sound by itself. */
export function conflictIn({
  outcomes,
  measures,
  descriptors,
}: WorldDeclaration): [path: (string | number)[], problem: string] | undefined {
  const names = [...outcomes, ...measures].map(({ name }) => name);
  const twice = names.findIndex((name, at) => names.indexOf(name) < at);
  if (twice >= 0) {
    const at = twice - outcomes.length;
    return [at < 0 ? ['outcomes', twice] : ['measures', at], `${names[twice]} is listed twice.`];
  }
  const stray = descriptors.findIndex(({ measure }) => !names.includes(measure));
  if (stray < 0) return undefined;
  return [['descriptors', stray], `List ${descriptors[stray]?.measure} among the "measures" too.`];
}
