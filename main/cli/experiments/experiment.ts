import { existsSync } from 'node:fs';

import { InputError } from '#core/errors';
import type { Replication } from '#core/experiments/results';
import {
  designAdvice,
  replicationText,
  scoreNotes,
  scoreTables,
  type Table,
  testNotes,
  testTables,
} from '#core/experiments/tables';
import { atOnce } from '#core/steps';
import { counted, grouped, shortened } from '#core/wording';

import { assertArchiveAt } from '../../archive/archived';
import { filesOf, makeFolder, saveFiles } from '../../service/experiments/exports';
import { type Outline, outlineOf } from '../../service/experiments/outline';
import { OVERRIDES, type Overrides, type Plan, readPlan } from '../../service/experiments/plan';
import { replicationOf } from '../../service/experiments/record';
import {
  type ExperimentReport,
  gather,
  listingOf,
  reportOf,
} from '../../service/experiments/report';
import { resumeExperiment } from '../../service/runs/work';
import type { Service } from '../../service/service';
import type { HostFlags } from '../flags';
import { files, pathsRead, sourcesFor, worldsFor } from '../io/inputs';
import { printLine } from '../io/output';
import { formatTable, printJson } from '../io/report';
import { type ClusterFlags, followRuns, redisOf } from '../runs/follow';
import { withService } from '../session';

export interface ExperimentFlags extends HostFlags, ClusterFlags, Overrides {
  readonly out?: string;
  readonly again?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

function warn(warnings: readonly string[]): void {
  for (const warning of warnings) console.error(`warning: ${warning}`);
}

export async function experiment(name: string, flags: ExperimentFlags): Promise<void> {
  const redis = redisOf(flags);
  if (/^experiment:/i.test(name)) return goOn(name, flags);
  const plan = await readPlan(sourcesFor(flags), files.read(name, 'experiment'), flags);
  const outline = outlineOf(plan);
  warn(outline.warnings);
  if (flags.dryRun) return printOutline(outline, flags);
  prepareFolder(flags);
  await withService(flags, async (service) => {
    const { id, started } = service.runner.startExperiment(plan, { redis, again: flags.again });
    if (started.length === 0)
      console.error(
        `The archive has these runs, as experiment ${id}. To make them afresh, add --again.`,
      );
    if (await followRuns(service, started)) report(service, id, flags, plan);
    else console.error('The same command goes on too, and then compares the groups.');
  });
}

/** Finishes an experiment that the archive has, and reports it. */
async function goOn(name: string, flags: ExperimentFlags): Promise<void> {
  const [, digits] = /^experiment:(\d+)$/i.exec(name) ?? [];
  if (digits === undefined)
    throw new InputError(`Cannot read "${shortened(name)}". Write experiment:ID.`);
  if (flags.again || flags.dryRun || OVERRIDES.some((key) => flags[key] !== undefined))
    throw new InputError(
      'An experiment in the archive keeps its settings. Save its record with --out, and run that.',
    );
  const id = Number(digits);
  await withService(flags, async (service) => {
    assertArchiveAt(service.archive.path, `experiment ${id}`);
    prepareFolder(flags);
    const started = await resumeExperiment(service, worldsFor(flags), id, redisOf(flags));
    if (await followRuns(service, started)) report(service, id, flags);
  });
}

/** An experiment can take days, so a folder that cannot take its files is refused first. */
function prepareFolder({ out }: ExperimentFlags): void {
  if (out !== undefined) makeFolder(files, out);
}

function printOutline(outline: Outline, { json }: ExperimentFlags): void {
  if (json) return printJson({ ...outline, tests: [] });
  const heading = ['Group', 'Scenario', 'Preset', 'Team', 'Population', 'Generations'];
  const rows = outline.groups.map(({ name, scenario, settings }) => [
    name,
    scenario,
    settings.preset,
    ...[settings.team, settings.population, settings.generations].map(grouped),
  ]);
  printLine(`${sizeText(outline)}, up to ${counted(outline.episodes, 'episode')}\n`);
  printLine(formatTable([heading, ...rows]));
}

function sizeText({ name, groups, repeats }: Outline | ExperimentReport): string {
  return formatTable([
    [`${name}: ${counted(groups.length, 'group')} × ${counted(repeats, 'repeat')}`],
  ]);
}

function report({ archive }: Service, id: number, flags: ExperimentFlags, plan?: Plan): void {
  const gathered = atOnce(gather(archive, id, plan?.repeats));
  const results = atOnce(reportOf(archive, gathered));
  const replication = plan?.recorded && replicationOf(plan.recorded, gathered);
  warn(results.warnings);
  if (flags.json) printJson({ ...results, replication });
  else printLine(formatReport(results, replication));
  // The results are printed first, so a failed save loses nothing.
  if (flags.out === undefined) return;
  const texts = filesOf(gathered, results, files.locate(flags.out));
  saveFiles(files, flags.out, texts, [...pathsRead]);
}

function formatReport(results: ExperimentReport, replication?: Replication): string {
  const formatted = ({ title, heading, rows }: Table): string =>
    `${formatTable([[title]])}\n${formatTable([heading, ...rows.map(({ cells }) => cells)])}`;
  const paragraphs = [
    `Experiment ${results.id}, ${sizeText(results)}`,
    ...scoreTables(results).map(formatted),
    scoreNotes(results).join('\n'),
    ...testTables(results).map(formatted),
    testNotes(results).join('\n'),
    designAdvice(results).join('\n'),
    replication && replicationText(replication),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

export async function listExperiments(flags: HostFlags & { json?: boolean }): Promise<void> {
  await withService(flags, ({ archive }) => {
    // Opening would create it, and a mistyped path should leave nothing behind.
    const all = existsSync(archive.path) ? archive.experiments.list().map(listingOf) : [];
    if (flags.json) return printJson(all);
    if (all.length === 0)
      return printLine(
        `${archive.path} holds no experiments yet. Start one with "espalier experiment".`,
      );
    const rows = all.map(({ id, name, status, factors, finished, runs }) => [
      String(id),
      shortened(name),
      status,
      shortened(factors.join(' × ')),
      `${finished}/${runs}`,
    ]);
    printLine(formatTable([['Experiment', 'Name', 'Status', 'Factors', 'Runs'], ...rows]));
  });
}
