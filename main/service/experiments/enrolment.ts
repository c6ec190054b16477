import { createHash } from 'node:crypto';

import { InputError, required } from '#core/errors';
import type { RunProblem } from '#core/evolution/strategy';
import { groupName } from '#core/experiments/file';
import { withWorldPath } from '#core/language/edits/paths';
import { portableScenario } from '#core/worlds/own/scenario-file';

import { version } from '../../../package.json';
import type { Archive } from '../../archive/archive';
import type { StoredExperiment } from '../../archive/experiments';
import { fittedName } from '../../archive/labels';
import {
  isUnderWay,
  type RunListing,
  type RunRecord,
  type SeedRecord,
} from '../../archive/records';
import { runProblemOf } from '../runs/request';
import { type Plan, refuseGroup } from './plan';

export const VERSIONS = { espalier: version, node: process.versions.node };

/** A run that an experiment is to have. */
export interface PosedRun {
  readonly name: string;
  readonly problem: RunProblem;
  readonly from: readonly SeedRecord[];
}

/** Settles every run, group by group, so that one which cannot be made stops the experiment before it begins. */
export function pose({ name, repeats, groups }: Plan): PosedRun[][] {
  return groups.map(({ levels, request }) =>
    Array.from({ length: repeats }, (_, repeat) => {
      const each = { ...request, seed: request.seed + repeat };
      const stem = [name, groupName(levels)].filter(Boolean).join(': ');
      try {
        const runName = fittedName(stem, `, seed ${each.seed}`);
        return { name: runName, problem: runProblemOf(each), from: request.from };
      } catch (error) {
        return refuseGroup(levels, error);
      }
    }),
  );
}

/** All that decides a run's results. The names of the experiment and its seeds, and the places of files, do not. */
export function fingerprintOf({ problem, from }: PosedRun): string {
  const { scenario, alsoTrainOn, testOn, settings } = problem;
  const scenarios = [[scenario], alsoTrainOn, testOn].map((list) =>
    list.map(({ json }) => portableScenario(json)),
  );
  const seeds = from.map(({ program, use, share, offerDefines, tests }) => [
    withWorldPath(program, ''),
    use,
    share,
    offerDefines,
    ...(tests === undefined ? [] : [tests]),
  ]);
  const facts = [version, scenario.world.rulesVersion, settings, scenarios, seeds];
  return createHash('sha256').update(JSON.stringify(facts)).digest('base64');
}

/** It leaves out the number of repeats, so that asking for more adds to those that are done. */
function keyOf(posed: readonly (readonly PosedRun[])[]): string {
  const groups = posed.map(([first]) => fingerprintOf(required(first)));
  return createHash('sha256').update(groups.join()).digest('base64');
}

/** Whether a run is no longer what its experiment asked for. */
export function wasChanged({ events }: Pick<RunRecord, 'events'>): boolean {
  return events.some(
    ({ kind, generation }) =>
      kind === 'extended' || kind === 'seeded' || (kind === 'reloaded' && generation > 0),
  );
}

/** A run that the user paused or cancelled was not cut short. */
export function wasCutShort({ status }: RunListing): boolean {
  return status === 'interrupted' || status === 'failed';
}

/** Refuses runs that another process has in hand. `ours` are the ids of those that this one has. */
export function assertFree({ id, runs }: StoredExperiment, ours: readonly number[]): void {
  if (runs.some((run) => isUnderWay(run.status) && !ours.includes(run.id)))
    throw new InputError(`Experiment ${id} is under way in another Espalier process.`);
}

export interface Enrolment {
  readonly id: number;
  /** A repeat of every group comes before the next of any, so that an unfinished experiment is balanced. */
  readonly runs: readonly { id: number; problem: RunProblem; isNew: boolean }[];
}

/**
 * Archives an experiment's runs, all or none. Unless it is to be made `again`, an archive that already
 * has the experiment gets only the runs that it lacks, or that were changed since.
 */
export function enrol(
  archive: Archive,
  plan: Plan,
  { again, ours }: { readonly again: boolean; readonly ours: readonly number[] },
): Enrolment {
  const { experiments, lifecycle } = archive;
  const posed = pose(plan);
  const key = keyOf(posed);
  return archive.connection.write(() => {
    const earlier = again ? undefined : experiments.find(key);
    if (earlier) assertFree(earlier, ours);
    const present = new Set(earlier?.runs.map(({ id }) => id));
    const groups = plan.groups.map(({ levels }, place) => ({
      levels,
      runs: [...(earlier?.groups[place]?.runs ?? [])],
    }));
    const runs = Array.from({ length: plan.repeats }).flatMap((_, repeat) =>
      groups.map((group, place) => {
        const { name, problem, from } = required(posed[place]?.[repeat]);
        const known = group.runs[repeat];
        const isKept =
          known !== undefined && present.has(known) && !wasChanged(archive.runs.get(known));
        const id = isKept ? known : lifecycle.create(name, problem, from);
        group.runs[repeat] = id;
        return { id, problem, isNew: !isKept };
      }),
    );
    const id = earlier?.id ?? required(runs[0]).id;
    experiments.save(id, key, { name: plan.name, versions: earlier?.versions ?? VERSIONS, groups });
    return { id, runs };
  });
}
