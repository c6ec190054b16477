import { existsSync } from 'node:fs';

import { shortened } from '#core/wording';

import type { RunListing } from '../../archive/records';
import type { HostFlags } from '../flags';
import { printLine } from '../io/output';
import { formatFitness, formatTable, printJson } from '../io/report';
import { withService } from '../session';

const HEADING = [
  'Run',
  'Name',
  'Status',
  'Scenario',
  'Team',
  'Generations',
  'Fitness',
  'Better',
  'Started',
];

export async function listRuns(flags: HostFlags & { readonly json?: boolean }): Promise<void> {
  await withService(flags, ({ archive }) => {
    // Opening would create it, and a mistyped path should leave nothing behind.
    const runs = existsSync(archive.path) ? archive.runs.list() : [];
    if (flags.json) printJson(runs.map((run) => ({ ...run, series: run.experiment })));
    else if (runs.length > 0) printLine(formatTable([HEADING, ...runs.map(rowOf)]));
    else printLine(`${archive.path} holds no runs yet. Start one with "espalier evolve".`);
  });
}

function rowOf(run: RunListing): string[] {
  const fitness = run.bestFitness === null ? '' : formatFitness(run.bestFitness);
  return [
    String(run.id),
    shortened(run.name),
    run.status,
    shortened(run.scenarioName),
    String(run.team),
    `${run.generations}/${run.plannedGenerations}`,
    run.stale ? `${fitness} (other rules)` : fitness,
    run.better,
    new Date(run.createdAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
  ];
}
