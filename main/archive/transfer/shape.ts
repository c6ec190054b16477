import { z } from 'zod';

import { type Verdict, VERDICT_WORDS } from '#core/analysis/paired';
import { InputError, required } from '#core/errors';
import { OPERATORS } from '#core/evolution/individual';
import { FUNCTION_SETS } from '#core/evolution/primitive-set';
import { SEED_OPTIONS } from '#core/evolution/run-settings';
import { RUN_FORMAT } from '#core/formats/names';
import { fieldName, pathOf } from '#core/json-file';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { LIMITS } from '#core/limits';
import { shortened } from '#core/wording';

const DEEPEST = 20;

function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => nestsWithin(inner, levels - 1));
}

const number = z.number();
const count = z.int().min(0);
const time = z.iso.datetime({ offset: true }).transform((text) => new Date(text).toISOString());
const figures = z.record(z.string(), number);
const anyJson = z.unknown().refine((value) => nestsWithin(value, DEEPEST), 'nests too deeply');
const teamMeasures = { measures: figures, agents: z.array(figures) };

const Param = z.object({
  kind: z.literal('param'),
  name: z.string(),
  value: number,
  least: number,
  greatest: number,
});

const Settings = z.object({
  preset: z.string(),
  team: count.min(1).max(LIMITS.team),
  sharedTree: z.boolean(),
  population: count.min(1).max(LIMITS.population),
  generations: count.min(1),
  seed: count,
  functions: z.union([z.enum(FUNCTION_SETS), z.array(z.string())]),
  budget: count.nullable(),
  championEpisodes: count,
  search: figures,
  tuning: z
    .object({
      genes: z.array(Param),
      pauses: z.array(count),
      locks: z.array(z.object({ generation: count, gene: z.string(), value: number.nullable() })),
      // A path means nothing beside another archive, and tuned values would be written to it.
      file: z.null().catch(null),
    })
    .optional(),
});

const Summary = z.object({
  episodes: count,
  fitness: number,
  fitnessStdDev: number,
  fitnessLow: number,
  fitnessHigh: number,
  turns: count,
  ...teamMeasures,
});

const Comparison = z.object({
  difference: z.object({ mean: number, low: number, high: number }),
  verdict: z.enum(Object.keys(VERDICT_WORDS) as Verdict[]),
  wins: count,
  losses: count,
  ties: count,
});

const Finish = z
  .object({
    episodes: count.optional(),
    seed: z
      .object({
        file: count,
        isKept: z.boolean(),
        isIndividual: z.boolean(),
        summary: Summary,
        comparison: Comparison,
      })
      .optional(),
  })
  .nullish();

const PlayOff = z
  .object({
    rows: z.array(
      z.object({
        name: z.string(),
        slot: count.nullable(),
        params: z.array(Param),
        summary: Summary,
      }),
    ),
    winner: count,
    original: Summary,
    comparison: Comparison,
  })
  .refine(({ rows, winner }) => winner < rows.length, 'has no such winner');

/** The details that the archive reads back. */
const DETAILS = new Map<string, z.ZodType>([
  ['play-off', PlayOff],
  ['finished', Finish],
  ['imported', z.array(z.array(z.string().regex(/^.*$/).nullable()))],
]);

const Event = z
  .object({ generation: count, at: time, kind: z.string(), detail: anyJson })
  .refine(({ kind, detail }) => DETAILS.get(kind)?.safeParse(detail).success ?? true, {
    path: ['detail'],
    error: 'is not that of this kind of event',
  });

const Statistics = z.object({
  generation: count,
  best: number,
  bestSlot: count,
  bestMeasures: figures,
  mean: number,
  worst: number,
  episodes: count,
  bestNodes: count,
  meanNodes: number,
  mostNodes: count,
  meanDepth: number,
  ...teamMeasures,
  functions: figures,
  diversity: number,
  niches: z.array(z.object({ bands: z.array(count), slot: count, fitness: number })),
  descent: z.array(number),
  genes: z
    .array(z.object({ best: number, mean: number, least: number, greatest: number }))
    .optional(),
});

const Individual = z.object({
  fitness: number,
  deviation: number.min(0),
  episodes: count.min(1),
  operator: z.enum(OPERATORS),
  seed: count.nullable(),
  ancestry: z.array(count),
  /** Slots in the generation before. */
  parents: z.array(count),
  /** Places among all the `lines` of the file so far. */
  lines: z.array(count).max(LIMITS.team + 1),
  measures: z.array(number),
});

const Generation = z.object({
  statistics: Statistics,
  /** The trees, and sets of tuned `param`s, that no earlier generation had. */
  lines: z.array(z.string()),
  individuals: z.array(Individual).min(1).max(LIMITS.population),
});

const ExportedRun = z.object({
  name: z.string().regex(/\S/, 'it is empty'),
  tags: z.array(z.string()),
  note: z.string(),
  createdAt: time,
  status: z.enum(['paused', 'finished', 'cancelled', 'interrupted', 'failed']),
  error: z.string().nullable(),
  world: z.string(),
  rulesVersion: count,
  measures: z.array(z.string()),
  settings: Settings,
  scenario: z.string(),
  alsoTrainOn: z.array(z.string()),
  testOn: z.array(z.string()),
  declarations: z.string(),
  seeds: z.array(
    z.object({
      name: z.string(),
      program: z.string(),
      ...SEED_OPTIONS,
      generation: count.optional(),
    }),
  ),
  events: z.array(Event),
  /** What the search remembers after the last generation. */
  state: anyJson,
  champion: z
    .object({
      generation: count,
      slot: count,
      summary: Summary,
      tests: z.array(z.object({ scenario: z.string(), summary: Summary })),
    })
    .nullable(),
  generations: z.array(Generation),
});

export type ExportedRun = z.infer<typeof ExportedRun>;
export type ExportedGeneration = z.infer<typeof Generation>;

export function damagedRun(file: string, field: string, problem: string): InputError {
  return new InputError(`${file} is not a sound run, at ${field}: ${problem}.`);
}

/** Checks the shape of each field. Whether they agree is checked as they are archived. */
export function parseExportedRun({ file, text }: SourceFile): ExportedRun {
  let value: unknown;
  try {
    value = JSON.parse(text.trimStart());
  } catch (error) {
    throw new InputError(`${file} is not valid JSON. It may be cut short: export the run again.`, {
      cause: error,
    });
  }
  const { version } = z.object({ version: z.unknown() }).safeParse(value).data ?? {};
  if (version !== RUN_FORMAT.version) {
    throw new InputError(
      `${file} is not in version ${RUN_FORMAT.version} of the run format, which this Espalier reads.`,
    );
  }
  const { data, error } = ExportedRun.safeParse(value);
  if (data) return data;
  const { message, ...issue } = required(error.issues[0]);
  const field = fieldName(pathOf(issue));
  const problem = message.endsWith('received undefined')
    ? 'it is missing'
    : message.replace(/^Invalid \w+: /, '');
  throw damagedRun(file, field, shortened(problem, 200));
}
