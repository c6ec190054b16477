import { existsSync } from 'node:fs';

import { InputError, required } from '#core/errors';
import type { LockChange } from '#core/evolution/tuning/locks';
import { counted } from '#core/wording';
import { worldNamed } from '#core/worlds/registry';
import { costSign } from '#core/worlds/world';

import type { RunRecord } from '../archive/records';
import { suiteOf } from '../service/run-request';
import type { StartedRun } from '../service/runner';
import type { Service } from '../service/service';
import type { HostFlags } from './flags';
import { type ClusterFlags, followRun, redisOf } from './following';
import { files } from './inputs';
import {
  formatFitness,
  formatMeasure,
  formatSummary,
  formatTable,
  printJson,
  summaryJson,
} from './report';
import { readRunRequest, readSeed, type RunFlags } from './run-request';
import { assertSavable } from './saving';
import { withService } from './session';
import { assertNotUsed, saveTuned } from './tuned-file';
import { pickedParams, printTuning, reportPause, tuningJson } from './tuning-report';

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
    if (!existsSync(archive.path)) {
      throw new InputError(`There is no archive at ${archive.path} to hold run ${id}.`);
    }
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

export function runJson({ id, seed, generations, episodes, champion }: RunRecord): object {
  const { text, nodes, summary, tests } = required(champion);
  return {
    run: id,
    seed,
    generations,
    episodes,
    champion: { text, nodes, ...summaryJson(summary) },
    tests: tests.map((test) => ({ scenario: test.scenario, ...summaryJson(test.summary) })),
  };
}

function printRun(run: RunRecord): void {
  const { text, nodes, summary, tests } = required(run.champion);
  const { scenario, testOn } = suiteOf(worldNamed(run.world), run);
  const effort = `${counted(run.generations, 'generation')}, ${counted(run.episodes, 'episode')}`;
  const others = run.alsoTrainOn.length > 0 ? ` and ${run.alsoTrainOn.length} more` : '';
  const proof = counted(summary.episodes, 'fresh episode');
  console.log(`${text}\nRun ${run.id} on ${scenario.name}${others}: ${effort}`);
  console.log(`The champion above has ${counted(nodes, 'node')}. On ${proof}:\n`);
  console.log(formatSummary(scenario, summary));
  for (const [place, test] of tests.entries()) {
    console.log(`\nOn ${test.scenario}, where it did not train:\n`);
    console.log(formatSummary(required(testOn[place]), test.summary));
  }
}

function formatRepeats(runs: readonly RunRecord[]): string {
  const outcomes = worldNamed(required(runs[0]).world).measures.filter(
    ({ kind }) => kind === 'outcome',
  );
  const rows = runs.map(({ id, seed, champion }) => {
    const { nodes, summary } = required(champion);
    const rates = outcomes.map((outcome) => formatMeasure(outcome, summary.measures));
    return [String(id), String(seed), formatFitness(summary.fitness), String(nodes), ...rates];
  });
  return formatTable([
    ['Run', 'Seed', 'Fitness', 'Nodes', ...outcomes.map(({ label }) => label)],
    ...rows,
  ]);
}
