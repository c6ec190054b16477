import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';

import { InputError, required } from '#core/errors';
import type { RunChoices } from '#core/evolution/problem';
import { assertSound } from '#core/language/document';
import { printProgram } from '#core/language/print';
import type { Program } from '#core/language/program';
import { counted } from '#core/wording';
import { worldOf, WORLDS } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import type { RunRecord } from '../archive/records';
import { realPath, regularFile } from '../service/disk';
import { explained } from '../service/file-errors';
import type { RunRequest } from '../service/run-request';
import type { Service } from '../service/service';
import type { PlayFlags } from './flags';
import { files, readScenario, readTreeFile } from './inputs';
import { startProgress } from './progress';
import { formatFitness, formatSummary, printJson, summaryJson } from './report';
import { withService } from './session';

const PROGRESS_MS = 250;

export interface EvolveFlags extends PlayFlags, RunChoices {
  readonly episodes?: number;
  readonly from?: readonly string[];
  readonly name?: string;
  readonly out?: string;
}

export async function evolve(flags: EvolveFlags): Promise<void> {
  const seeds = (flags.from ?? []).map((name) => ({ name, program: readSeed(name) }));
  const world = seeds[0] ? worldOf(seeds[0].program) : WORLDS[0];
  const scenario = readScenario(world, flags.scenario);
  const from = seeds.map(({ name, program }) => ({ name, program: printProgram(program) }));
  const request = { ...flags, scenario, from, championEpisodes: flags.episodes };

  await withService(flags, async (service) => {
    if (flags.out !== undefined) assertSavable(flags.out, service.archive.path);
    const run = await runToEnd(service, request);
    if (!run) return;
    // The result is printed first, so a failed save loses nothing.
    report(run, scenario, flags);
    if (flags.out !== undefined) files.write(flags.out, required(run.champion).text);
  });
}

/** Problems are found here, where their lines are still those of the user's file. */
function readSeed(path: string): Program {
  const document = readTreeFile(path);
  assertSound(document);
  return document;
}

/** A run can take hours, so a champion with nowhere to go is refused before it starts. */
function assertSavable(out: string, archivePath: string): void {
  explained('write', out, () => {
    const path = realPath(resolve(out));
    if (path === realPath(archivePath)) throw new Error('it is the archive');
    // The trailing separator makes this fail for a file that stands in the folder's place.
    accessSync(dirname(path) + sep, constants.W_OK);
    if (!existsSync(path)) return;
    regularFile(path);
    accessSync(path, constants.W_OK);
  });
}

/** The finished run, or none if the user stopped it. */
async function runToEnd(service: Service, request: RunRequest): Promise<RunRecord | undefined> {
  const { archive, runner } = service;
  const { id, ended, progress } = required(runner.start(request)[0]);
  const bar = await startProgress();
  const showProgress = (): void => {
    const { done, latest } = progress();
    const note = latest && `generation ${latest.generation}, best ${formatFitness(latest.best)}`;
    bar?.update(done, note);
  };
  const timer = setInterval(showProgress, PROGRESS_MS);
  const { status, error } = await ended;
  clearInterval(timer);
  bar?.stop();
  if (status === 'finished') return archive.runs.get(id);
  if (error !== null) throw new InputError(`Run ${id} failed. ${error}`);
  console.error(`Run ${id} was interrupted. The generations that it completed are archived.`);
  return undefined;
}

function report(run: RunRecord, scenario: Scenario, { json }: EvolveFlags): void {
  const { id, generations, episodes } = run;
  const { text, nodes, summary } = required(run.champion);
  if (json) {
    printJson({
      run: id,
      generations,
      episodes,
      champion: { text, nodes, ...summaryJson(summary) },
    });
    return;
  }
  const effort = `${counted(generations, 'generation')}, ${counted(episodes, 'episode')}`;
  const proof = counted(summary.episodes, 'fresh episode');
  console.log(`${text}\nRun ${id} on ${scenario.name}: ${effort}`);
  console.log(`The champion above has ${counted(nodes, 'node')}. On ${proof}:\n`);
  console.log(formatSummary(scenario, summary));
}
