import { z } from 'zod';

import { type Verdict, VERDICT_WORDS } from '#core/analysis/paired';
import { InputError, required } from '#core/errors';
import { MOST_MEMBERS } from '#core/evolution/front/choice';
import { MOST_OBJECTIVES, NODES, objectivesOf } from '#core/evolution/front/objectives';
import { type Individual, OPERATORS } from '#core/evolution/individual';
import { FUNCTION_SETS } from '#core/evolution/primitive-set';
import { presetNamed } from '#core/evolution/problem';
import { SEED_OPTIONS } from '#core/evolution/run-settings';
import type { Generation, Task } from '#core/evolution/search';
import type { GenerationStatistics } from '#core/evolution/statistics';
import { tunerNamed } from '#core/evolution/tuning/problem';
import { ECJ_PRESET, RUN_FORMAT } from '#core/formats/names';
import { fieldName, pathOf } from '#core/json-file';
import { assertSound, type TreeDocument } from '#core/language/checking/document';
import { ResolvedReader } from '#core/language/checking/resolved';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { LIMITS } from '#core/limits';
import { mapping, type Steps } from '#core/steps';
import { shortened } from '#core/wording';
import { parseResolved, storedWorld } from '#core/worlds/registry';
import { columnsOf, type Scenario } from '#core/worlds/world';

import { paramsIn } from '../generations';
import type { ImportedRun } from './importer';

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
  step: number.positive().optional(),
  unit: z.enum(['seconds', 'count']).optional(),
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
  objectives: z.array(z.string()).min(1).max(MOST_OBJECTIVES).optional(),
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
  fault: z.string().optional(),
  ...teamMeasures,
});

const Interval = z.object({ mean: number, low: number, high: number });

const FrontMember = z.object({
  generation: count,
  slot: count,
  summary: Summary,
  intervals: z.record(z.string(), Interval),
});

const Comparison = z.object({
  difference: Interval,
  verdict: z.enum(Object.keys(VERDICT_WORDS) as Verdict[]),
  wins: count,
  losses: count,
  ties: count,
});

const Finish = z
  .object({
    episodes: count.optional(),
    front: z.array(FrontMember).max(MOST_MEMBERS).optional(),
    unseen: z.object({ scenario: z.string(), summary: Summary }).optional(),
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
      tests: z.string().optional(),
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

type ExportedRun = z.infer<typeof ExportedRun>;
type ExportedGeneration = z.infer<typeof Generation>;

function damagedRun(file: string, field: string, problem: string): InputError {
  return new InputError(`${file} is not a sound run, at ${field}: ${problem}.`);
}

/** Checks the shape of each field. Whether they agree is checked as they are archived. */
function parseExportedRun({ file, text }: SourceFile): ExportedRun {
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

/** The run in an exported file. Its generations are checked as they are drawn. */
export function readExportedRun(source: SourceFile): ImportedRun {
  const run = parseExportedRun(source);
  const reader = new RunReader(source.file, run);
  return { ...run, task: reader.task, generations: reader.generations() };
}

class RunReader {
  readonly task: Task;
  private readonly lines: string[] = [];
  private readonly trees: ResolvedReader;

  constructor(
    private readonly file: string,
    private readonly run: ExportedRun,
  ) {
    const { settings, champion, generations } = run;
    const world = this.at('world', () => storedWorld(run));
    this.trees = new ResolvedReader((text) => parseResolved(text, world));
    const keys = columnsOf(world);
    this.expect('measures', String(keys) === String(run.measures), `they are not ${world.title}'s`);
    this.at('settings.preset', () => {
      if (settings.tuning) tunerNamed(settings.preset);
      else if (settings.preset !== ECJ_PRESET) presetNamed(settings.preset);
    });
    const isPlanned = generations.length <= settings.generations;
    this.expect('generations', isPlanned, 'there are more than its settings plan');
    const chosen = champion && generations[champion.generation]?.individuals[champion.slot];
    const needsOne = champion !== null || run.status === 'finished';
    this.expect('champion', Boolean(chosen) || !needsOne, 'it is no such individual');
    const isTested = !champion || champion.tests.length === run.testOn.length;
    this.expect('champion.tests', isTested, 'they are not those of testOn');

    const scenarioAt =
      (field: string) =>
      (text: string): Scenario =>
        this.at(field, () => world.parseScenario({ file: 'scenario', text }));
    const documentAt = (field: string, text: string): TreeDocument => {
      const document = parseResolved(text, world);
      this.at(field, () => assertSound(document));
      this.expect(field, document.vocabulary === world.vocabulary, 'it is for another world');
      return document;
    };
    run.seeds.forEach(({ program }, place) => documentAt(`seeds[${place}]`, program));
    this.task = {
      scenario: scenarioAt('scenario')(run.scenario),
      alsoTrainOn: run.alsoTrainOn.map(scenarioAt('alsoTrainOn')),
      testOn: run.testOn.map(scenarioAt('testOn')),
      settings,
      declarations: documentAt('declarations', run.declarations).declarations,
      warnings: [],
    };
    this.checkFronts();
  }

  private checkFronts(): void {
    const { settings, events, generations } = this.run;
    const objectives = this.at('settings.objectives', () =>
      objectivesOf(this.task.scenario, settings.objectives),
    );
    const isSound = ({ generation, slot, intervals }: z.infer<typeof FrontMember>): boolean =>
      generations[generation]?.individuals[slot] !== undefined &&
      objectives.length > 0 &&
      objectives.every(({ key }) => key === NODES.key || Object.hasOwn(intervals, key));
    for (const [place, { kind, detail }] of events.entries()) {
      const front = (kind === 'finished' && Finish.parse(detail)?.front) || [];
      const problem = "its front does not have the run's individuals or objectives";
      this.expect(`events[${place}].detail`, front.every(isSound), problem);
    }
  }

  generations(): ImportedRun['generations'] {
    return this.run.generations.map((each, index) => this.generation(each, index));
  }

  private *generation(
    { statistics, lines, individuals }: ExportedGeneration,
    index: number,
  ): Steps<[Generation, GenerationStatistics]> {
    const { generations, state } = this.run;
    const field = `generations[${index}]`;
    const slots = [statistics.bestSlot, ...statistics.niches.map(({ slot }) => slot)];
    const isIts =
      statistics.generation === index && slots.every((slot) => slot < individuals.length);
    this.expect(`${field}.statistics`, isIts, 'they are those of another generation');
    for (const line of lines) this.lines.push(line);
    const parents = generations[index - 1]?.individuals.length ?? 0;
    const read = yield* mapping(individuals, (each, slot) =>
      this.individual(`${field}.individuals[${slot}]`, each, parents),
    );
    const { episodes } = statistics;
    const isLast = index === generations.length - 1;
    return [{ index, individuals: read, episodes, state: isLast ? state : null }, statistics];
  }

  private individual(
    field: string,
    { lines: places, seed, ...rest }: ExportedGeneration['individuals'][number],
    possibleParents: number,
  ): Individual {
    const { seeds, settings, measures, declarations } = this.run;
    const isSound =
      places.every((place) => place < this.lines.length) &&
      rest.parents.every((slot) => slot < possibleParents) &&
      [...rest.ancestry, seed ?? -1].every((place) => place < seeds.length);
    this.expect(field, isSound, 'it names a line, a parent or a seed that the file lacks');
    const lines = places.map((place) => required(this.lines[place]));
    const program = this.at(field, () => this.trees.read(declarations + lines.join('\n')));
    const params = paramsIn(lines);
    const genes = settings.tuning?.genes.length ?? 0;
    const fits =
      program.trees.length === settings.team &&
      rest.measures.length === settings.team * measures.length &&
      (params?.length ?? 0) === genes &&
      program.declarations.length === this.task.declarations.length + genes;
    this.expect(field, fits, "it does not have the run's team, measures or params");
    return { ...rest, seed: seed ?? undefined, trees: program.trees, params };
  }

  private expect(field: string, holds: boolean, problem: string): void {
    if (!holds) throw damagedRun(this.file, field, problem);
  }

  private at<T>(field: string, read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw damagedRun(this.file, field, error.message.replace(/\.$/, ''));
    }
  }
}
