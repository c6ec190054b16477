import { InputError, required } from '#core/errors';
import type { LockChange } from '#core/evolution/tuning/locks';
import { costSign } from '#core/worlds/world';

import type { RunRecord } from '../archive/records';
import type { StartedRun } from '../service/runner';
import type { Service } from '../service/service';
import { assertArchiveAt } from './archived';
import type { HostFlags } from './flags';
import { type ClusterFlags, followRun, redisOf } from './following';
import { files } from './inputs';
import { printJson } from './report';
import { formatRepeats, printRun, runJson } from './run-report';
import { readRunRequest, readSeed, type RunFlags } from './run-request';
import { assertSavable } from './saving';
import { withService } from './session';
import { assertNotUsed, saveTuned } from './tuned-file';
import { pickedParams, printTuning, reportPause, tuningJson } from './tuning-report';

export { runJson };

export interface ResultFlags extends HostFlags, ClusterFlags {
  readonly out?: string;
  readonly json?: boolean;
  /** The place in a tuning run's play-off whose values `out` gets. */
  readonly pick?: number;
}

export interface EvolveFlags extends RunFlags, ResultFlags {}

export interface ResumeFlags extends ResultFlags {
  readonly extend?: number;
  readonly from?: readonly string[];
  readonly lock?: readonly LockChange[];
  readonly unlock?: readonly string[];
}

export async function evolve(flags: EvolveFlags): Promise<void> {
  const redis = redisOf(flags);
  const request = readRunRequest(flags);
  await withService(flags, async (service) => {
    if (flags.out !== undefined) assertSavable(flags.out, service.archive.path);
    await finish(service, service.runner.start(request, redis), flags);
  });
}

/** A run that is already finished, and is given nothing more to do, only reports again. */
export async function resume(id: number, flags: ResumeFlags): Promise<void> {
  const redis = redisOf(flags);
  const seeds = (flags.from ?? []).map((file) => readSeed({ file }, flags).seed);
  await withService(flags, async (service) => {
    const { archive, runner } = service;
    assertArchiveAt(archive.path, `run ${id}`);
    if (flags.out !== undefined) assertSavable(flags.out, archive.path);
    const run = archive.runs.get(id);
    const { out, pick, extend, lock = [], unlock = [] } = flags;
    if (out !== undefined) assertNotUsed(out, run.settings.tuning?.file ?? null);
    if (pick !== undefined && !(run.settings.tuning && out !== undefined)) {
      throw new InputError("--pick chooses what --out saves from a tuning run's play-off.");
    }
    const locks = [...unlock.map((gene) => ({ gene, value: null })), ...lock];
    if (extend) await finish(service, [runner.extend(id, extend, seeds, redis, locks)], flags);
    else if (run.status === 'finished' && seeds.length + locks.length === 0) conclude([run], flags);
    else await finish(service, [runner.resume(id, seeds, redis, locks)], flags);
  });
}

export async function finish(
  service: Service,
  started: readonly StartedRun[],
  flags: ResultFlags,
): Promise<void> {
  for (const warning of required(started[0]).warnings) console.error(`warning: ${warning}`);
  const runs: RunRecord[] = [];
  for (const each of started) {
    const run = await followRun(service, each);
    if (!run) return;
    if (!run.champion) return reportPause(run, required(each.progress().latest), flags.json);
    runs.push(run);
  }
  conclude(runs, flags);
}

/** Reports the run with the best champion, and lists them all if there were repeats. */
function conclude(runs: readonly RunRecord[], { json, out, pick }: ResultFlags): void {
  const costOf = ({ better, bestFitness }: RunRecord): number =>
    costSign(better) * required(bestFitness);
  const best = runs.reduce((a, b) => (costOf(b) < costOf(a) ? b : a));
  const repeats = runs.length > 1 ? runs : undefined;
  const { tuning } = best.settings;
  if (json)
    printJson({
      ...runJson(best),
      ...(tuning && tuningJson(best)),
      repeats: repeats?.map(runJson),
    });
  else if (tuning) printTuning(best);
  else {
    printRun(best);
    if (repeats) console.log(`\nIt is the best of these:\n\n${formatRepeats(repeats)}`);
  }
  // The result is printed first, so a failed save loses nothing.
  if (out === undefined) return;
  if (tuning) saveTuned(best, pickedParams(best, pick), out);
  else files.write(out, required(best.champion).text);
}
