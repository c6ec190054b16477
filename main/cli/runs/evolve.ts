import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

import { InputError, required } from '#core/errors';
import { isArchiveName } from '#core/evolution/archive-name';
import { PlainSettings } from '#core/evolution/run-settings';
import { genesOf, untunable } from '#core/evolution/tuning/genes';
import { type LockChange, settleLocks } from '#core/evolution/tuning/locks';
import { isXml, runnable } from '#core/language/checking/document';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { worldNamed } from '#core/worlds/registry';

import { assertArchiveAt } from '../../archive/archived';
import type { RunRecord } from '../../archive/records';
import { savedAt } from '../../service/files/relocation';
import { reloadRun } from '../../service/runs/reload';
import { assertSeedIsFor } from '../../service/runs/request';
import type { StartedRun } from '../../service/runs/runner';
import { bestOf, seriesOf, wasCutShort } from '../../service/runs/series';
import type { Service } from '../../service/service';
import type { HostFlags } from '../flags';
import { files, readScenario, recallInputsOf, worldsFor } from '../io/inputs';
import { assertTreeSavable, printLine, save } from '../io/output';
import { printJson } from '../io/report';
import { withService } from '../session';
import { type ClusterFlags, followRun, redisOf } from './follow';
import { formatRepeats, printRun, runJson } from './report';
import { readRunRequest, readSeed, type RunFlags } from './request';
import { printTuning, reportPause, saveTuned, tuningJson, valuesToSave } from './tuning-result';

interface ResultFlags extends HostFlags, ClusterFlags {
  readonly out?: string;
  readonly json?: boolean;
  /** The place in a tuning run's play-off whose values `out` gets. */
  readonly pick?: number;
}

export interface EvolveFlags extends RunFlags, ResultFlags {}

export interface ResumeFlags extends ResultFlags {
  /** Where the run's own world now is. */
  readonly world?: string;
  readonly extend?: number;
  readonly from?: readonly string[];
  readonly lock?: readonly LockChange[];
  readonly unlock?: readonly string[];
}

export async function evolve(flags: EvolveFlags): Promise<void> {
  const redis = redisOf(flags);
  const request = await readRunRequest(flags);
  await withService(flags, async (service) => {
    if (flags.out !== undefined) assertTreeSavable(flags.out, { archive: service.archive.path });
    await finish(service, service.runner.start(request, redis), flags);
  });
}

/** A run that is already finished, and is given nothing more to do, only reports again. */
export async function resume(id: number, flags: ResumeFlags): Promise<void> {
  const redis = redisOf(flags);
  await withService(flags, async (service) => {
    const { archive, runner } = service;
    assertArchiveAt(archive.path, `run ${id}`);
    const run = archive.runs.get(id);
    // Where a world of the user's own now is, only the XML can say.
    const forXml = isVocabularyPath(run.world) ? {} : { world: worldNamed(run.world) };
    const joining = await Promise.all(
      (flags.from ?? []).map((file) => readSeed({ file }, flags, forXml)),
    );
    const seeds = joining.map(({ seed }) => seed);
    const { out, pick, extend, lock = [], unlock = [] } = flags;
    if (out !== undefined) {
      recallInputsOf(run, out);
      assertTreeSavable(out, { inPlace: run.settings.tuning?.file });
    }
    if (pick !== undefined && !(run.settings.tuning && out !== undefined)) {
      throw new InputError("--pick chooses what --out saves from a tuning run's play-off.");
    }
    const locks = [...unlock.map((gene) => ({ gene, value: null })), ...lock];
    const series = seriesOf(archive, id);
    const isAmended = extend !== undefined || seeds.length + locks.length > 0;
    if (!isAmended && run.status === 'finished' && !series.some(wasCutShort))
      return report(service, run, flags);
    const world = await reloaded(service, run, isAmended ? [run] : series, flags);
    for (const each of joining) assertSeedIsFor(world, each.seed.name, each.world);
    if (extend !== undefined)
      return finish(service, [runner.extend(id, extend, seeds, redis, locks)], flags);
    if (isAmended) return finish(service, [runner.resume(id, seeds, redis, locks)], flags);
    const done = series.filter(({ status }) => status === 'finished');
    const earlier = done.map((each) => archive.runs.get(each.id));
    await finish(service, runner.resumeSeries(id, redis), flags, earlier);
  });
}

/** Moves runs in a user's world to that world as it now is, and gives its name. */
async function reloaded(
  { archive }: Service,
  run: RunRecord,
  runs: readonly { id: number }[],
  flags: ResumeFlags,
): Promise<string> {
  if (!isVocabularyPath(run.world)) {
    if (flags.world !== undefined)
      throw new InputError(
        `--world is for a run in your own world, and run ${run.id} is in ${run.world}.`,
      );
    return run.world;
  }
  if (flags.world === undefined && !existsSync(run.world))
    throw new InputError(
      `Run ${run.id} is in the world ${run.world}, which is no longer there. Give its place with --world.`,
    );
  const present = await worldsFor(flags).own(flags.world ?? run.world);
  for (const { id } of runs) {
    if (reloadRun(archive, id, present))
      console.error(
        `warning: The simulator has changed, so run ${id} scores its last generation again, and goes on with the new version.`,
      );
  }
  return present.name;
}

/** Waits for runs and reports the best of them, and of the `earlier` ones of their series. */
export async function finish(
  service: Service,
  started: readonly StartedRun[],
  flags: ResultFlags,
  earlier: readonly RunRecord[] = [],
): Promise<void> {
  for (const warning of required(started[0]).warnings) console.error(`warning: ${warning}`);
  const runs = [...earlier];
  for (const each of started) {
    const run = await followRun(service, each);
    if (!run) return;
    if (run.status === 'paused')
      return reportPause(run, required(each.progress().latest), flags.json);
    runs.push(run);
  }
  if (runs.length === 1) return report(service, required(runs[0]), flags);
  const repeats = runs.toSorted((a, b) => a.id - b.id);
  await report(service, await bestOf(repeats, service.pool), flags, repeats);
}

async function report(
  { archive, pool }: Service,
  run: RunRecord,
  flags: ResultFlags,
  repeats?: RunRecord[],
): Promise<void> {
  const { json, out, pick } = flags;
  const { tuning } = run.settings;
  if (json)
    printJson({ ...runJson(run), ...(tuning && tuningJson(run)), repeats: repeats?.map(runJson) });
  else if (tuning) printTuning(run);
  else {
    printRun(run);
    const preface = 'It was picked from these, and then scored again on the new episodes above:';
    if (repeats) printLine(`\n${preface}\n\n${formatRepeats(repeats)}`);
  }
  // The result is printed first, so a failed save loses nothing.
  if (out === undefined) return;
  if (tuning) saveTuned(archive, run, await valuesToSave(pool, worldsFor(flags), run, pick), out);
  else save(out, savedAt(files, required(run.champion).text, out));
}

export interface TuneFlags extends ResultFlags, PlainSettings {
  readonly method?: string;
  readonly scenario?: string;
  readonly alsoTrainOn?: readonly string[];
  readonly testOn?: readonly string[];
  readonly runs?: number;
  readonly pauseAt?: readonly number[];
  readonly lock?: readonly LockChange[];
}

export async function tune(path: string, flags: TuneFlags): Promise<void> {
  const redis = redisOf(flags);
  // The values go back into a tree file's own text. XML is tuned as its import, which the archive keeps.
  const isTreeFile = !isArchiveName(path) && !isXml({ source: files.read(path, 'tree') });
  const { seed: tree, document, world } = await readSeed({ file: path }, flags);
  const program = runnable(document);
  const reason = untunable(program, path);
  if (reason !== undefined) throw new InputError(reason);
  if (flags.runs !== undefined && (flags.search?.runs ?? flags.runs) !== flags.runs)
    throw new InputError('--runs and --search runs= are one setting, and are given two values.');
  const { method, runs, seed = 1, out } = flags;
  const request = {
    ...PlainSettings.parse(flags),
    seed,
    preset: method,
    search: { ...flags.search, ...(runs !== undefined && { runs }) },
    scenario: readScenario(world, flags.scenario),
    alsoTrainOn: flags.alsoTrainOn?.map((each) => readScenario(world, each)),
    testOn: flags.testOn?.map((each) => readScenario(world, each)),
    from: [tree],
    tuning: {
      pauses: flags.pauseAt,
      locks: settleLocks(genesOf(program), [], flags.lock ?? [], 0),
      file: isTreeFile ? resolve(path) : null,
    },
  };
  await withService(flags, async (service) => {
    const { archive } = service;
    if (out !== undefined)
      assertTreeSavable(out, { archive: archive.path, inPlace: request.tuning.file });
    await finish(service, service.runner.start(request, redis), flags);
  });
}
