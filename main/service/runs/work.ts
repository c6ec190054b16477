import { existsSync } from 'node:fs';

import { InputError, required } from '#core/errors';
import type { SeedEntry } from '#core/evolution/run-settings';
import type { LockChange } from '#core/evolution/tuning/locks';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { worldNamed } from '#core/worlds/registry';

import type { Archive } from '../../archive/archive';
import { isUnderWay, type RunListing, type RunRecord } from '../../archive/records';
import type { RedisAddress } from '../../evaluation/cluster/address';
import type { Pool } from '../../evaluation/pool';
import { bestOf } from '../experiments/best';
import { assertFree, wasCutShort } from '../experiments/enrolment';
import type { Worlds } from '../worlds';
import { readSeed, type Seed, type Sources } from './reader';
import { reloadRuns } from './reload';
import { assertSeedIsFor, type RunRequest } from './request';
import type { Runner, StartedRun } from './runner';

/** The parts of the service that runs need. */
interface RunParts {
  readonly archive: Archive;
  readonly runner: Runner;
  readonly pool: Pool;
}

/** The runs that a command or a script waits for. */
export interface Work {
  readonly started: readonly StartedRun[];
  /** The ids of those that its result is chosen from: one run, or some repeats. */
  readonly reported: readonly number[];
  readonly warnings: readonly string[];
}

export function startRun({ runner }: RunParts, request: RunRequest, redis?: RedisAddress): Work {
  const started = runner.start(request, redis);
  const { warnings } = required(started[0]);
  return { started, reported: started.map(({ id }) => id), warnings };
}

/** Reads the trees that are to join a run. */
export function readJoining(
  sources: Sources,
  run: RunRecord,
  entries: readonly SeedEntry[],
): Promise<Seed[]> {
  // Where a world of the user's own now is, only the XML can say.
  const forXml = isVocabularyPath(run.world) ? {} : { world: worldNamed(run.world) };
  return Promise.all(entries.map((entry) => readSeed(sources, entry, forXml)));
}

export interface Resumption {
  /** How many generations to add. */
  readonly extend?: number;
  readonly from: readonly Pick<Seed, 'seed' | 'world'>[];
  readonly locks: readonly LockChange[];
  /** Where the run's own world now is. */
  readonly world?: string;
  readonly redis?: RedisAddress;
}

/** A run that is changed goes on alone. Otherwise, the runs of its experiment that were cut short go on too. */
export async function resumeRun(
  { archive, runner }: RunParts,
  worlds: Worlds,
  run: RunRecord,
  { extend, from, locks, world: moved, redis }: Resumption,
): Promise<Work> {
  const { id } = run;
  const isAmended = extend !== undefined || from.length + locks.length > 0;
  const others = isAmended ? [run] : archive.experiments.runsWith(id);
  if (!isAmended && run.status === 'finished' && !others.some(wasCutShort))
    return { started: [], reported: [id], warnings: [] };

  const world = placeOfWorld(run, worlds, moved);
  const relocated = others.map((each): RunListing =>
    each.world === run.world ? { ...each, world } : each,
  );
  const changed = await reloadRuns(archive, worlds, relocated);
  for (const each of from) assertSeedIsFor(world, each.seed.name, each.world);
  const seeds = from.map(({ seed }) => seed);
  const started =
    extend !== undefined
      ? [runner.extend(id, extend, seeds, redis, locks)]
      : isAmended
        ? [runner.resume(id, seeds, redis, locks)]
        : runner.resumeWithRest(id, redis);

  const areRepeats =
    run.experiment !== null && archive.experiments.get(run.experiment).groups.length === 1;
  const due = others.filter(
    (each) => each.status === 'finished' || started.some((other) => other.id === each.id),
  );
  const warnings = [
    ...changed.map(
      (each) =>
        `The simulator has changed, so run ${each} scores its last generation again, and goes on with the new version.`,
    ),
    ...required(started[0]).warnings,
  ];
  return { started, reported: areRepeats ? due.map((each) => each.id) : [id], warnings };
}

/** Resumes every unfinished run of an archived experiment, in its world as that now is. */
export async function resumeExperiment(
  { archive, runner }: Omit<RunParts, 'pool'>,
  worlds: Worlds,
  id: number,
  redis?: RedisAddress,
): Promise<StartedRun[]> {
  const unfinished = archive.experiments.get(id).runs.filter(({ status }) => status !== 'finished');
  await reloadRuns(archive, worlds, unfinished);
  const experiment = archive.experiments.get(id);
  const runs = experiment.runs.map((run) => runner.live(run));
  assertFree({ ...experiment, runs }, runner.turns());
  const due = runs.filter(({ status }) => status !== 'finished' && !isUnderWay(status));
  return due.map((run) => runner.resume(run.id, [], redis));
}

/** The name that a run's world now has. */
function placeOfWorld({ id, world }: RunRecord, worlds: Worlds, moved?: string): string {
  if (!isVocabularyPath(world)) {
    if (moved === undefined) return world;
    throw new InputError(`--world is for a run in your own world, and run ${id} is in ${world}.`);
  }
  if (moved === undefined && !existsSync(world))
    throw new InputError(
      `Run ${id} is in the world ${world}, which is no longer there. Give its place with --world.`,
    );
  return worlds.locate(moved ?? world);
}

/** The one run, or the best of several, which is then scored again. */
export async function resultOf(
  { archive, pool }: RunParts,
  reported: readonly number[],
): Promise<{ run: RunRecord; repeats?: RunRecord[] }> {
  const runs = reported.map((id) => archive.runs.get(id));
  if (runs.length === 1) return { run: required(runs[0]) };
  return { run: await bestOf(runs, pool), repeats: runs };
}
