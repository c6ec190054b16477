import { InputError } from '#core/errors';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { atOnce } from '#core/steps';
import { isJsonObject } from '#core/worlds/files/editing';

import type { Archive } from '../archive/archive';
import { assertArchiveAt } from '../archive/archived';
import { filesOf, makeFolder, saveFiles } from '../service/experiments/exports';
import { outlineOf } from '../service/experiments/outline';
import { OVERRIDES, type Plan, readPlan } from '../service/experiments/plan';
import { replicationOf } from '../service/experiments/record';
import { gather, reportOf } from '../service/experiments/report';
import { reproduceThesis } from '../service/experiments/thesis';
import type { StartedRun } from '../service/runs/runner';
import { resumeExperiment } from '../service/runs/work';
import { type Evolved, evolvedOf } from './evolved.js';
import { settingsOf } from './evolving.js';
import { follow, RUN_OPTIONS, type RunOptions, type Session, withSession } from './running.js';
import { assertId, assertKnown, filesHere } from './trees.js';

/** A median, with its interval and the confidence that it has, which is under 95% for few runs. */
export interface Median {
  readonly median: number;
  readonly low: number;
  readonly high: number;
  readonly confidence: number;
}

/** How a group's champions did by one scoring. */
export interface GroupScore extends Median {
  /** A place among the experiment's `scorings`. */
  readonly scoring: number;
  readonly lowerQuartile: number;
  readonly upperQuartile: number;
  readonly mean: number;
  readonly stdDev: number;
  /** Medians, such as `escaped`. */
  readonly measures: Readonly<Record<string, number>>;
  /** The fitness of each of the group's `runs`. */
  readonly values: readonly number[];
}

export interface Group {
  readonly name: string;
  readonly levels: Readonly<Record<string, string>>;
  /** Those that have finished. */
  readonly runs: readonly Readonly<Record<'run' | 'seed' | 'episodes' | 'nodes', number>>[];
  readonly nodes: number | null;
  /** The first is where it trained. */
  readonly scores: readonly GroupScore[];
  /** At each number of episodes `x`, the median `y` and the quartiles of the best fitness in training. */
  readonly curve: Readonly<Record<'x' | 'y' | 'low' | 'high', readonly number[]>>;
}

/** A two-sided Mann–Whitney test of the groups at the places `a` and `b`. */
export interface GroupTest {
  readonly scoring: number;
  readonly a: number;
  readonly b: number;
  readonly u: number;
  readonly p: number;
  readonly exact: boolean;
  /** `p`, with Holm's correction. */
  readonly adjusted: number;
  /** The chance that a champion of `a` beats one of `b`. */
  readonly wins: number;
  /** Of `a` minus `b`. */
  readonly difference: Median;
  readonly verdict: 'better' | 'worse' | 'close';
}

export interface ExperimentResult {
  readonly id: number;
  readonly name: string;
  readonly factors: readonly string[];
  readonly repeats: number;
  readonly scorings: readonly {
    readonly title: string;
    readonly kind: 'training' | 'test' | 'unseen';
    readonly scenario: string;
    readonly better: 'lower' | 'higher';
  }[];
  readonly groups: readonly Group[];
  readonly tests: readonly GroupTest[];
  /** For a record, how many runs came out as it says. */
  readonly replication?: { readonly identical: number; readonly different: number };
  readonly warnings: readonly string[];
  /** The texts of its figures, its tables and its record, by their files' names. */
  readonly files: Readonly<Record<string, string>>;
}

/** Besides where to run, what wins over the files' own settings. */
interface Trial extends RunOptions {
  readonly budget?: number;
  readonly generations?: number;
  readonly population?: number;
  readonly episodes?: number;
  readonly seed?: number;
  /** Makes the runs afresh, though the archive has them. */
  readonly again?: boolean;
}

export interface ExperimentOptions extends Trial {
  readonly repeats?: number;
  /** A folder in which to save its `files`. */
  readonly out?: string;
  /** `done` is from 0 to 1, over the runs that this call has to make. */
  readonly onProgress?: (done: number) => void;
}

export interface ReproduceOptions extends Trial {
  readonly presets?: readonly ('default' | 'thesis')[];
}

/** One of the thesis's experiments, with a run for each preset. */
export interface Reproduced {
  readonly experiment: number;
  readonly scenario: string;
  readonly team: number;
  /** The fitness that the thesis gives. */
  readonly published: number;
  readonly runs: readonly Evolved[];
  /** On the first preset's champion against the second's. */
  readonly verdict?: 'better' | 'worse' | 'close' | 'identical';
}

const TRIAL = [
  ...RUN_OPTIONS,
  'budget',
  'generations',
  'population',
  'episodes',
  'seed',
  'again',
] as const;

/** `folder` is where its files are to be saved. @internal */
export function experimentIn(
  archive: Archive,
  id: number,
  plan?: Plan,
  folder?: string,
): ExperimentResult {
  const gathered = atOnce(gather(archive, id, plan?.repeats));
  const report = atOnce(reportOf(archive, gathered));
  const replication = plan?.recorded && replicationOf(plan.recorded, gathered);
  return { ...report, replication, files: filesOf(gathered, report, folder) };
}

function sourceOf(file: unknown): SourceFile {
  if (typeof file === 'string') return filesHere().read(file, 'experiment');
  if (isJsonObject(file)) return { file: 'experiment', text: JSON.stringify(file, undefined, 2) };
  throw new InputError("experiment takes a file's path, its settings as an object, or an id.");
}

/**
 * Runs an experiment or goes on with it, as `espalier experiment` does. It takes a file's path, the
 * object that such a file would hold, or the id of one in the archive.
 */
export async function experiment(
  file: string | number | Readonly<Record<string, unknown>>,
  options: ExperimentOptions = {},
): Promise<ExperimentResult> {
  assertKnown(options, [...TRIAL, 'repeats', 'out', 'onProgress']);
  const { out, again, onProgress } = options;
  const overrides = settingsOf(options);
  return withSession(options, async (session) => {
    const { service, sources, redis } = session;
    const plan =
      typeof file === 'number' ? undefined : await readPlan(sources, sourceOf(file), overrides);
    if (!plan && (again || OVERRIDES.some((key) => key in overrides)))
      throw new InputError(
        'An experiment in the archive keeps its settings. Run its record instead.',
      );
    const warnings = plan ? outlineOf(plan).warnings : [];
    const folder = out === undefined ? undefined : makeFolder(sources.files, out);
    const { id, started } = plan
      ? service.runner.startExperiment(plan, { redis, again })
      : await resumed(session, Number(file));
    await follow(started, { onProgress });
    const result = experimentIn(service.archive, id, plan, folder);
    const spared = typeof file === 'string' ? [sources.files.locate(file)] : [];
    if (folder !== undefined) saveFiles(sources.files, folder, result.files, spared);
    return { ...result, warnings: [...warnings, ...result.warnings] };
  });
}

async function resumed(
  { service: { archive, runner }, sources, redis }: Session,
  id: number,
): Promise<{ id: number; started: StartedRun[] }> {
  assertId('experiment', id);
  assertArchiveAt(archive.path, `experiment ${id}`);
  return { id, started: await resumeExperiment({ archive, runner }, sources.worlds, id, redis) };
}

/** The thesis's 11 experiments, as `espalier reproduce` runs them. */
export async function reproduce(options: ReproduceOptions = {}): Promise<Reproduced[]> {
  assertKnown(options, [...TRIAL, 'presets']);
  const { presets, again } = options;
  if (presets !== undefined && !(Array.isArray(presets) && presets.length > 0))
    throw new InputError("presets takes a list, such as ['default', 'thesis'].");
  return withSession(options, async ({ service, sources, redis }) => {
    const rows = await reproduceThesis(service, sources, {
      ...settingsOf(options),
      presets,
      again,
      redis,
      follow: (started) => follow(started).then(() => true),
    });
    return (rows ?? []).map((row) => ({
      experiment: row.experiment,
      scenario: row.scenario,
      team: row.team,
      published: row.published,
      runs: row.runs.map((run) => evolvedOf(service.archive, run)),
      verdict: row.comparison?.verdict,
    }));
  });
}
