import { accessSync, constants, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

import { required } from '#core/errors';
import { curvesFigure, scoresFigure } from '#core/experiments/figures';
import { latexOf } from '#core/experiments/latex';
import type { Results } from '#core/experiments/results';
import { scoreNotes, scoreTables, testNotes, testTables } from '#core/experiments/tables';

import { csvOf, prefixed, type Row, runRows } from '../../archive/tables';
import { explained } from '../files/disk';
import type { Files } from '../files/files';
import { recordOf } from './record';
import type { ExperimentReport, Gathered } from './report';

/** A factor's column is marked, since it may be called as any other column is. */
function groupColumns({ name, levels }: Pick<Results['groups'][0], 'name' | 'levels'>): Row {
  return { group: name, ...prefixed('factor', levels) };
}

function scoringColumns({ scorings }: Results, place: number): Row {
  const { title, better } = required(scorings[place]);
  return { scoring: title, better };
}

function scoreRows(results: Results): Row[] {
  return results.groups.flatMap((group) =>
    group.scores.map(({ scoring, values, measures, own: _own, ...figures }) => ({
      ...groupColumns(group),
      ...scoringColumns(results, scoring),
      runs: values.length,
      ...figures,
      ...prefixed('median', { nodes: group.nodes, ...measures }),
    })),
  );
}

function testRows(results: Results): Row[] {
  return results.tests.map(({ scoring, a, b, difference, ...test }) => ({
    ...scoringColumns(results, scoring),
    a: results.groups[a]?.name,
    b: results.groups[b]?.name,
    shift: difference.median,
    ...prefixed('shift', {
      low: difference.low,
      high: difference.high,
      confidence: difference.confidence,
    }),
    aWins: test.wins,
    u: test.u,
    p: test.p,
    pHolm: test.adjusted,
    method: test.exact ? 'exact' : 'normal',
    verdict: test.verdict,
  }));
}

function curveRows({ groups }: Results): Row[] {
  return groups.flatMap((group) =>
    group.curve.x.map((episodes, step) => ({
      ...groupColumns(group),
      episodes,
      lowerQuartile: group.curve.low[step],
      median: group.curve.y[step],
      upperQuartile: group.curve.high[step],
    })),
  );
}

/** The texts of an experiment's files, by their names. `folder` is where they are to be saved, if that is known. */
export function filesOf(
  gathered: Gathered,
  report: ExperimentReport,
  folder?: string,
): Record<string, string> {
  const { name, scorings, tests } = report;
  const figures = scorings.flatMap(({ kind }, place): [string, string][] => {
    const ending = scorings.length > 1 ? `-${place + 1}.svg` : '.svg';
    const scores: [string, string] = [`scores${ending}`, scoresFigure(report, place)];
    return kind === 'training'
      ? [[`curves${ending}`, curvesFigure(report, place)], scores]
      : [scores];
  });
  const runs = gathered.groups.flatMap((group) =>
    runRows(group.runs).map((row) => ({ ...groupColumns(group), ...row })),
  );
  return {
    ...Object.fromEntries(figures),
    ...(scorings.length > 0 && {
      'scores.tex': latexOf(name, scoreTables(report), scoreNotes(report)),
      'scores.csv': csvOf(scoreRows(report)),
      'curves.csv': csvOf(curveRows(report)),
    }),
    ...(tests.length > 0 && {
      'tests.tex': latexOf(name, testTables(report), testNotes(report)),
      'tests.csv': csvOf(testRows(report)),
    }),
    'runs.csv': csvOf(runs),
    'record.json': recordOf(gathered, folder),
  };
}

/** Makes the folder for those files if it is not there, and gives its whole path. */
export function makeFolder(files: Files, folder: string): string {
  const path = files.locate(folder);
  explained('write', folder, () => {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === false)
      throw new Error('it is a file, and a folder is needed');
    mkdirSync(path, { recursive: true });
    accessSync(path, constants.W_OK);
  });
  return path;
}

/** `spared` are the real paths of inputs. A record that is run in its own folder must not be replaced by the new one. */
export function saveFiles(
  files: Files,
  folder: string,
  texts: Readonly<Record<string, string>>,
  spared: readonly string[] = [],
): void {
  for (const [name, text] of Object.entries(texts)) {
    const path = join(folder, name);
    if (!spared.includes(files.locate(path))) files.write(path, text);
  }
}
