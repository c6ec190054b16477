import { resolve } from 'node:path';

import { assertWhole } from '#core/analysis/episodes';
import { InputError } from '#core/errors';
import { EcjFile } from '#core/formats/ecj/read';
import { USUAL_EPISODES } from '#core/formats/ecj/run';
import { formatOf } from '#core/formats/importing';
import { LIMITS } from '#core/limits';
import { atOnce } from '#core/steps';
import { VOCABULARIES, worldOf } from '#core/worlds/registry';

import { openArchive as open, treeIn } from '../archive/archived';
import { defaultArchivePath } from '../archive/connection';
import { checkedName } from '../archive/labels';
import { readExportedRun } from '../archive/transfer/exported-run';
import { archiveEcjRun } from '../service/background/imports';
import { listingOf } from '../service/experiments/report';
import { type Evolved, evolvedOf, type GenerationReport } from './evolved.js';
import { experimentIn, type ExperimentResult } from './experiments.js';
import { type EvaluateOptions, scenarioIn } from './playing.js';
import { type RunOptions, withSession } from './running.js';
import type { BallotReceipt, StudyScore, StudySummary } from './studies.js';
import {
  assertId,
  assertKnown,
  assertString,
  choicesOf,
  filesHere,
  type ImportOptions,
  parse,
  type Tree,
} from './trees.js';

export type Status =
  'queued' | 'running' | 'paused' | 'finished' | 'cancelled' | 'interrupted' | 'failed';

/** A run, as `espalier runs --json` lists it. */
export interface RunSummary {
  readonly id: number;
  readonly name: string;
  readonly tags: readonly string[];
  readonly note: string;
  readonly status: Status;
  readonly error: string | null;
  /** In ISO 8601. */
  readonly createdAt: string;
  readonly world: string;
  readonly scenarioName: string;
  readonly better: 'lower' | 'higher';
  readonly preset: string;
  readonly isTuning: boolean;
  readonly team: number;
  readonly population: number;
  readonly generations: number;
  readonly plannedGenerations: number;
  readonly episodes: number;
  /** The champion's, or until there is one, the best of the latest generation. */
  readonly bestFitness: number | null;
  /** It was scored by another version of its world. */
  readonly stale: boolean;
  readonly experiment: number | null;
}

export interface RunDetails extends RunSummary {
  readonly seed: number;
  /** As in a run file, with every default filled in. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** The text of its scenario's file. */
  readonly scenario: string;
}

export interface ExperimentSummary {
  readonly id: number;
  readonly name: string;
  readonly createdAt: string;
  readonly status: Status;
  readonly factors: readonly string[];
  readonly repeats: number;
  /** How many runs it has, and how many of them are finished. */
  readonly runs: number;
  readonly finished: number;
}

export interface PopulationQuery {
  /** A figure: `rank`, which is the default, `fitness`, `episodes`, `nodes` or an outcome. */
  readonly sort?: string;
  readonly descending?: boolean;
  /** By figure, such as `{ nodes: { greatest: 20 } }`. */
  readonly bounds?: Readonly<
    Record<string, { readonly least?: number; readonly greatest?: number }>
  >;
  /** Functions, all of which must occur. */
  readonly uses?: readonly string[];
  readonly limit?: number;
}

/** An individual, with its score in training. */
export interface Member {
  /** What `tree` and the command line call it. */
  readonly name: string;
  readonly slot: number;
  readonly rank: number;
  readonly fitness: number;
  readonly episodes: number;
  readonly nodes: number;
  readonly operator: string;
  readonly measures: Readonly<Record<string, number>>;
}

/** An open archive. Lists go from the newest. */
export interface Archive {
  readonly path: string;
  runs(): RunSummary[];
  run(id: number): RunDetails;
  /** Null until the run has a champion. */
  result(run: number): Evolved | null;
  generations(run: number): GenerationReport[];
  population(run: number, generation: number, query?: PopulationQuery): Member[];
  /** `run:ID` for a champion, or `run:ID/GENERATION/SLOT`. */
  tree(name: string): Tree;
  /** The text that `importRun` reads. */
  exportRun(id: number): string;
  experiments(): ExperimentSummary[];
  /** Its results so far. */
  experiment(id: number): ExperimentResult;
  studies(): StudySummary[];
  scoreStudy(id: number): StudyScore;
  importBallots(study: number, paths: readonly string[]): BallotReceipt[];
  close(): void;
}

/** Opens an archive that exists. Without a path, it is the one that the app and the command line use. */
export function openArchive(path = defaultArchivePath()): Archive {
  assertString(path, 'openArchive takes a path');
  const archive = open('runs', resolve(path));
  const { runs, studies } = archive;
  const runOf = (id: number): ReturnType<typeof runs.get> => runs.get(assertId('run', id));
  return {
    path: archive.path,
    runs: () => runs.list(),
    run(id) {
      const { champion: _champion, ...run } = runOf(id);
      return { ...run, settings: { ...run.settings } };
    },
    result(id) {
      const run = runOf(id);
      return run.champion && evolvedOf(archive, run);
    },
    generations: (run) => archive.generations.statistics(runOf(run).id),
    population(run, generation, query = {}) {
      assertKnown(query, ['sort', 'descending', 'bounds', 'uses', 'limit']);
      const {
        sort = 'rank',
        descending = false,
        bounds = {},
        uses = [],
        limit = LIMITS.population,
      } = query;
      assertWhole('The generation', generation, 0, LIMITS.generations);
      assertWhole('The limit', limit, 0, LIMITS.population);
      const view = { sort, descending, bounds, uses, grouped: false };
      const { rows } = archive.populations.page({ run: runOf(run).id, generation }, view, 0, limit);
      return rows.map(({ slot, rank, fitness, episodes, nodes, operator, measures }) => {
        const name = `run:${run}/${generation}/${slot}`;
        return { name, slot, rank, fitness, episodes, nodes, operator, measures };
      });
    },
    tree(name) {
      assertString(name, 'tree takes a name such as run:1');
      return parse(treeIn(archive, name).text, { file: name });
    },
    exportRun: (id) => [...archive.exporter.pieces(runOf(id).id)].join(''),
    experiments: () => archive.experiments.list().map(listingOf),
    experiment: (id) => experimentIn(archive, assertId('experiment', id)),
    studies: () => studies.list(),
    scoreStudy: (id) => studies.get(assertId('study', id)).score,
    importBallots(study, paths) {
      const ballots = paths.map((each) => filesHere().read(each, 'ballot'));
      return studies.importBallots(assertId('study', study), ballots);
    },
    close: () => archive.close(),
  };
}

/** All but `name` and those of the archive are for ECJ's files, whose individuals are scored here. */
export interface ImportRunOptions
  extends
    Pick<RunOptions, 'archive' | 'workers' | 'signal'>,
    Pick<EvaluateOptions, 'scenario' | 'episodes' | 'seed'>,
    Omit<ImportOptions, 'kind'> {
  readonly name?: string;
}

/** Archives an exported run, or all the individuals of a file of ECJ's, and gives the run's id. */
export async function importRun(path: string, options: ImportRunOptions = {}): Promise<number> {
  const forEcj = ['scenario', 'episodes', 'seed', 'world', 'names'] as const;
  assertKnown(options, ['archive', 'workers', 'signal', 'name', ...forEcj]);
  assertString(path, 'importRun takes a path');
  const { name, episodes = USUAL_EPISODES, seed = 1, signal } = options;
  const source = filesHere().read(path, 'import');
  const format = formatOf(source);
  return withSession(options, ({ service: { archive, pool }, sources: { files } }) => {
    if (format === 'ecj') {
      const file = atOnce(EcjFile.reading(source, VOCABULARIES, choicesOf(path, options)));
      const scenario = scenarioIn(files, worldOf(file), options);
      return archiveEcjRun(archive, pool, file, { scenario, episodes, seed, name, signal });
    }
    if (format !== 'run') throw new InputError(`${path} is a tree, and not a run. Use importTree.`);
    const idle = forEcj.find((key) => options[key] !== undefined);
    if (idle) throw new InputError(`${path} is a whole run, which ${idle} cannot change.`);
    const run = readExportedRun(source);
    return archive.importer.add(
      { ...run, name: name === undefined ? run.name : checkedName(name) },
      { signal },
    );
  });
}
