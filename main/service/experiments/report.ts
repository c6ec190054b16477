import { required } from '#core/errors';
import { heldOutOf } from '#core/evolution/unseen';
import { groupName, type Levels } from '#core/experiments/file';
import {
  type Observation,
  type ObservedGroup,
  type Results,
  resultsOf,
  type ScoreKind,
} from '#core/experiments/results';
import type { Steps } from '#core/steps';
import { counted, listed } from '#core/wording';
import { valueAt, withValue } from '#core/worlds/files/editing';
import { FITNESS } from '#core/worlds/own/columns';
import { portableScenario } from '#core/worlds/own/scenario-file';
import { storedWorld } from '#core/worlds/registry';
import { placeOf, type Scenario } from '#core/worlds/world';

import type { Archive } from '../../archive/archive';
import type { StoredExperiment, Versions } from '../../archive/experiments';
import type { RunListing, RunRecord, RunStatus } from '../../archive/records';
import { suiteOf } from '../runs/request';
import { wasChanged } from './enrolment';

export interface ExperimentListing {
  readonly id: number;
  readonly name: string;
  /** In ISO 8601. */
  readonly createdAt: string;
  /** `finished` once all its runs are. Until then, that of the run which most needs saying. */
  readonly status: RunStatus;
  readonly factors: readonly string[];
  readonly repeats: number;
  /** The ids of each group's runs, repeat by repeat. Some may since have been deleted. */
  readonly groups: readonly { readonly name: string; readonly runs: readonly number[] }[];
  /** How many runs the archive has of it. */
  readonly runs: number;
  readonly finished: number;
  /** From 0 to 1. */
  readonly progress: number;
}

const BY_URGENCY: readonly RunStatus[] = [
  'running',
  'queued',
  'failed',
  'interrupted',
  'paused',
  'cancelled',
];

export function listingOf({ id, name, groups, runs }: StoredExperiment): ExperimentListing {
  const doneIn = (run: RunListing): number => (run.status === 'finished' ? 1 : run.progress);
  return {
    id,
    name,
    createdAt: required(runs[0]).createdAt,
    status: BY_URGENCY.find((each) => runs.some(({ status }) => status === each)) ?? 'finished',
    factors: [...new Set(groups.flatMap(({ levels }) => Object.keys(levels)))],
    repeats: required(groups[0]).runs.length,
    groups: groups.map((group) => ({ name: groupName(group.levels) || name, runs: group.runs })),
    runs: runs.length,
    finished: runs.filter(({ status }) => status === 'finished').length,
    progress: runs.reduce((total, run) => total + doneIn(run), 0) / runs.length,
  };
}

export interface GatheredGroup {
  readonly name: string;
  readonly levels: Levels;
  /** The random seed of its first repeat. */
  readonly seed: number;
  /** Those that are still what the experiment asked for, finished or not. */
  readonly runs: readonly RunRecord[];
}

/** An experiment, with its runs read in full. */
export interface Gathered extends Omit<ExperimentListing, 'groups'> {
  readonly versions: Versions;
  readonly groups: readonly GatheredGroup[];
  /** Sentences on the runs that do not count. */
  readonly warnings: readonly string[];
}

/** With `repeats`, only so many of each group's first runs are taken. */
export function* gather(archive: Archive, id: number, repeats = Infinity): Steps<Gathered> {
  const stored = archive.experiments.get(id);
  const designed = stored.groups.map((group) => ({
    ...group,
    runs: group.runs.slice(0, repeats),
  }));
  const wanted = new Set(designed.flatMap(({ runs }) => runs));
  const present = stored.runs.filter((run) => wanted.has(run.id));
  const records = new Map<number, RunRecord>();
  const versions = new Map<string, number | null>();
  for (const run of present) {
    records.set(run.id, archive.runs.get(run.id, versions));
    yield;
  }
  const changed: number[] = [];
  const groups = designed.map(({ levels, runs: ids }): GatheredGroup => {
    const all = ids.flatMap((run) => records.get(run) ?? []);
    // Mending a simulator moves only the unfinished runs to its new version.
    const rules = all.at(-1)?.rulesVersion;
    const runs = all.filter((run) => !wasChanged(run) && run.rulesVersion === rules);
    changed.push(...all.filter((run) => !runs.includes(run)).map((run) => run.id));
    const seed = all[0] ? Math.max(0, all[0].seed - ids.indexOf(all[0].id)) : 0;
    return { name: groupName(levels) || stored.name, levels, seed, runs };
  });
  const listing = listingOf({ ...stored, groups: designed, runs: present });
  const warnings = [
    changed.length > 0 &&
      `The results leave out what was extended, given a tree or played by another version of the world: ${listed(changed.map((run) => `run ${run}`))}.`,
    wanted.size > present.length &&
      `The archive no longer has ${counted(wanted.size - present.length, 'run')} of this experiment.`,
  ].filter((warning) => warning !== false);
  return { ...listing, versions: stored.versions, groups, warnings };
}

export interface ExperimentReport extends Omit<Gathered, 'groups'>, Results {}

export function finishedIn({ runs }: GatheredGroup): RunRecord[] {
  return runs.filter(({ status }) => status === 'finished');
}

/** The statistics of the runs that have finished. */
export function* reportOf(
  archive: Archive,
  { groups, ...facts }: Gathered,
): Steps<ExperimentReport> {
  const observed: ObservedGroup[] = [];
  for (const group of groups) {
    const { name, levels } = group;
    observed.push({ name, levels, observations: observationsOf(archive, finishedIn(group)) });
    yield;
  }
  return { ...facts, ...(yield* resultsOf(observed)) };
}

const MOST_MEASURES_SHOWN = 4;

/** A scenario without what has no bearing on a score. */
function substanceOf(json: string): unknown {
  const { name: _name, description: _text, leaves: _leaves, ...rest } = portableScenario(json);
  // Where every episode has a new member, a family's seed only chooses which are drawn.
  const isEndless = valueAt(rest, ['family', 'members']) === 0;
  return isEndless ? withValue(rest, ['family', 'seed'], undefined) : rest;
}

/** How a run's champion is scored where it trained, on each of its `testOn`, and on what its world holds out. */
function scoringsOf(run: RunRecord): Pick<Observation['scores'][0], 'key' | 'scoring'>[] {
  const world = storedWorld(run);
  const outcomes = world.measures.filter(({ kind }) => kind === 'outcome');
  const others = world.measures.filter(({ key }) => key !== FITNESS);
  const measures = (outcomes.length > 0 ? outcomes : others)
    .slice(0, MOST_MEASURES_SHOWN)
    .map(({ key, label, kind }) => ({ key, label, kind }));
  const suite = suiteOf(world, run);
  const { scenario, alsoTrainOn, testOn } = suite;
  const heldOut = heldOutOf(suite);
  const places: [ScoreKind, Scenario, ...Scenario[]][] = [
    ['training', scenario, ...alsoTrainOn],
    ...testOn.map((test): [ScoreKind, Scenario] => ['test', test]),
  ];
  if (heldOut) places.push(['unseen', heldOut]);
  return places.map(([kind, first, ...more]) => {
    const substance = [first, ...more].map(({ json }) => substanceOf(json));
    const name = placeOf(first) + (more.length > 0 ? ` and ${more.length} more` : '');
    return {
      key: JSON.stringify([kind, world.title, run.rulesVersion, substance]),
      scoring: { kind, scenario: name, better: first.better, measures },
    };
  });
}

function observationsOf({ generations }: Archive, runs: readonly RunRecord[]): Observation[] {
  // Reading scenarios is slow, and a group's runs all have the same.
  const scorings = runs[0] ? scoringsOf(runs[0]) : [];
  return runs.map(({ id, seed, episodes, champion }) => {
    const { nodes, summary, tests, unseen } = required(champion);
    const summaries = [summary, ...tests.map((test) => test.summary), unseen?.summary];
    // The champions of older releases have no unseen score.
    const scores = scorings.flatMap((each, place) => {
      const its = summaries[place];
      return its ? { ...each, summary: its } : [];
    });
    return { run: id, seed, episodes, nodes, curve: generations.curve(id), scores };
  });
}
