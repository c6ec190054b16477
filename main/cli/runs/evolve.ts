import { resolve } from 'node:path';

import { InputError, required } from '#core/errors';
import { isArchiveName } from '#core/evolution/archive-name';
import { readRunFile, type RunFile } from '#core/evolution/run-file';
import { PlainSettings } from '#core/evolution/run-settings';
import { genesOf, untunable } from '#core/evolution/tuning/genes';
import { type LockChange, settleLocks } from '#core/evolution/tuning/locks';
import { isXml, runnable } from '#core/language/checking/document';

import { assertArchiveAt } from '../../archive/archived';
import type { RunRecord } from '../../archive/records';
import { savedAt } from '../../service/files/relocation';
import { readRequest, readSeed } from '../../service/runs/reader';
import { readJoining, resultOf, resumeRun, startRun, type Work } from '../../service/runs/work';
import type { Service } from '../../service/service';
import type { HostFlags } from '../flags';
import {
  assertWorldIsUsed,
  files,
  readScenario,
  recallInputsOf,
  sourcesFor,
  worldsFor,
} from '../io/inputs';
import { assertTreeSavable, printLine, save } from '../io/output';
import { printJson } from '../io/report';
import { withService } from '../session';
import { type ClusterFlags, followRuns, redisOf } from './follow';
import { formatRepeats, printRun, runJson } from './report';
import { printTuning, reportPause, saveTuned, tuningJson, valuesToSave } from './tuning-result';

interface ResultFlags extends HostFlags, ClusterFlags {
  readonly out?: string;
  readonly json?: boolean;
  /** The place in a tuning run's play-off whose values `out` gets. */
  readonly pick?: number;
}

/** The flags that describe a run are named as in a run file, and win over it. */
export interface EvolveFlags extends ResultFlags, Omit<RunFile, 'from' | 'version'> {
  readonly run?: string;
  readonly tests?: boolean;
  readonly from?: readonly string[];
}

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
  const { run: path, from = [], tests, ...given } = flags;
  const settings = path === undefined ? {} : readRunFile(files.read(path, 'run'));
  const request = await readRequest(
    sourcesFor(flags),
    {
      path,
      settings: tests
        ? settings
        : { ...settings, from: settings.from?.map((seed) => ({ ...seed, tests })) },
    },
    { ...given, from: from.map((file) => ({ file, tests })) },
  );
  await withService(flags, async (service) => {
    if (flags.out !== undefined) assertTreeSavable(flags.out, { archive: service.archive.path });
    await finish(service, startRun(service, request, redis), flags);
  });
}

/** A run that is already finished, and is given nothing more to do, only reports again. */
export async function resume(id: number, flags: ResumeFlags): Promise<void> {
  const redis = redisOf(flags);
  await withService(flags, async (service) => {
    const { archive } = service;
    assertArchiveAt(archive.path, `run ${id}`);
    const run = archive.runs.get(id);
    const { out, pick, extend, world, lock = [], unlock = [] } = flags;
    const sources = sourcesFor(flags);
    const from = await readJoining(
      sources,
      run,
      (flags.from ?? []).map((file) => ({ file })),
    );
    if (out !== undefined) {
      recallInputsOf(run, out);
      assertTreeSavable(out, { inPlace: run.settings.tuning?.file });
    }
    if (pick !== undefined && !(run.settings.tuning && out !== undefined)) {
      throw new InputError("--pick chooses what --out saves from a tuning run's play-off.");
    }
    const locks = [...unlock.map((gene) => ({ gene, value: null })), ...lock];
    const changes = { extend, from, locks, world, redis };
    await finish(service, await resumeRun(service, sources.worlds, run, changes), flags);
  });
}

/** Waits for some runs, and reports the best of those that it was asked about. */
async function finish(service: Service, work: Work, flags: ResultFlags): Promise<void> {
  const { started, reported, warnings } = work;
  for (const warning of warnings) console.error(`warning: ${warning}`);
  if (!(await followRuns(service, started))) return;
  const { run, repeats } = await resultOf(service, reported);
  if (run.status !== 'paused') return report(service, run, flags, repeats);
  reportPause(run, required(started[0]?.progress().latest), flags.json);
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
  readonly tests?: boolean;
  readonly method?: string;
  /** The world to play XML in. */
  readonly world?: string;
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
  assertWorldIsUsed([path], flags);
  const sources = sourcesFor(flags);
  const named = flags.world === undefined ? undefined : await sources.worlds.named(flags.world);
  const {
    seed: tree,
    document,
    world,
  } = await readSeed(sources, { file: path, tests: flags.tests }, { world: named });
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
    await finish(service, startRun(service, request, redis), flags);
  });
}
