import { relative } from 'node:path';

import { required } from '#core/errors';
import { PlainSettings } from '#core/evolution/run-settings';
import type { RunFile } from '#core/evolution/run-file';
import type { Recorded } from '#core/experiments/file';
import type { Replication } from '#core/experiments/results';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import { withWorldPath } from '#core/language/edits/paths';
import { listed } from '#core/wording';
import { sameJson } from '#core/worlds/files/editing';
import { portableScenario } from '#core/worlds/own/scenario-file';

import type { RunRecord } from '../../archive/records';
import { VERSIONS } from './enrolment';
import type { Plan } from './plan';
import { finishedIn, type Gathered } from './report';

/** Every setting is written out, so that the record keeps its meaning if a default changes. */
function settingsOf(run: RunRecord, seed: number, folder: string | undefined): RunFile {
  const isMovable = isVocabularyPath(run.world) && folder !== undefined;
  const world = isMovable ? relative(folder, run.world).replaceAll('\\', '/') : run.world;
  return {
    world,
    ...PlainSettings.parse({ ...run.settings, budget: run.settings.budget ?? undefined, seed }),
    from: run.seeds.map(({ name, program, use, share, offerDefines, tests }) => ({
      name,
      use,
      share,
      offerDefines,
      tests,
      text: withWorldPath(program, world),
    })),
    scenario: portableScenario(run.scenario),
    alsoTrainOn: run.alsoTrainOn.map(portableScenario),
    testOn: run.testOn.map(portableScenario),
  };
}

/**
 * An experiment file that makes the same runs, and needs no other file but a user's own world. It
 * names that from `folder`, where it is to be saved, or else by its whole path.
 */
export function recordOf({ name, repeats, versions, groups }: Gathered, folder?: string): string {
  const kept = groups.flatMap((group) => {
    const [run] = group.runs;
    return run ? { group, run, settings: Object.entries(settingsOf(run, group.seed, folder)) } : [];
  });
  const shared = new Map(
    kept[0]?.settings.filter(([key, value]) =>
      kept.every(({ settings }) => sameJson(new Map(settings).get(key), value)),
    ),
  );
  const recorded: Recorded = {
    ...versions,
    groups: kept.map(({ group, run }) => ({
      rulesVersion: run.rulesVersion,
      runs: finishedIn(group).map(outcomeOf),
    })),
  };
  const record = {
    version: 1,
    name,
    repeats,
    ...Object.fromEntries(shared),
    groups: kept.map(({ group: { levels }, settings }) => ({
      levels,
      ...Object.fromEntries(settings.filter(([key]) => !shared.has(key))),
    })),
    recorded,
  };
  return `${JSON.stringify(record, undefined, 2)}\n`;
}

function outcomeOf({ seed, episodes, bestFitness }: RunRecord): Recorded['groups'][0]['runs'][0] {
  return { seed, episodes, fitness: required(bestFitness) };
}

/** Sentences on how what is about to run differs from what made the record. */
export function versionWarnings({ recorded, groups }: Plan): string[] {
  if (!recorded) return [];
  const made = recorded.espalier === null ? 'an earlier Espalier' : `Espalier ${recorded.espalier}`;
  const worlds = groups
    .map(({ request }) => request.scenario.world)
    .filter((world, place) => {
      const rules = recorded.groups[place]?.rulesVersion;
      return rules !== undefined && rules !== world.rulesVersion;
    });
  const titles = [...new Set(worlds.map(({ title }) => title))];
  return [
    recorded.espalier !== VERSIONS.espalier &&
      `The record was made by ${made}, and this is ${VERSIONS.espalier}, so the results may differ.`,
    recorded.node !== null &&
      Number.parseInt(recorded.node) !== Number.parseInt(VERSIONS.node) &&
      `The record was made on Node ${recorded.node}, and this is ${VERSIONS.node}, which may round some functions otherwise.`,
    titles.length > 0 &&
      `The record was made with another version of ${listed(titles)}, so the results may differ.`,
  ].filter((warning) => warning !== false);
}

export function replicationOf(recorded: Recorded, { groups }: Gathered): Replication {
  const matches = groups.flatMap((group, place) =>
    finishedIn(group).flatMap((run) => {
      const before = recorded.groups[place]?.runs.find(({ seed }) => seed === run.seed);
      return before ? sameJson(before, outcomeOf(run)) : [];
    }),
  );
  const identical = matches.filter(Boolean).length;
  return { identical, different: matches.length - identical };
}
