import { randomInt } from 'node:crypto';

import { reportingPart } from '#core/steps';
import { cutClips, type StudyDraft } from '#core/study/clips';
import { worldOf } from '#core/worlds/registry';

import type { Archive } from '../../archive/archive';
import type { Soundness } from '../../archive/connection';
import { checkedName } from '../../archive/labels';
import { readExportedRun } from '../../archive/transfer/exported-run';
import { inSlices, timeSlicer } from '../../evaluation/time-slicing';
import type { Files } from '../files/files';
import type { InTurn } from '../runs/evolution';
import { evolve } from './evolving';
import { archiveEcjRun, type ImportRequest, readingEcjFile, readingImport } from './imports';
import { PLAYING_JOBS, type PlayingContext } from './playing';
import { inPieces, reporting } from './streams';

interface Context extends PlayingContext {
  readonly archive: Archive;
  readonly files: Files;
  readonly signal: AbortSignal;
  readonly inTurn: InTurn;
}

/** Of the time that archiving one of ECJ's files takes. */
const SHARE_FOR_READING = 0.1;

/** `scenario` is the text of a scenario file. */
type EcjRequest = ImportRequest & { scenario: string; episodes: number; seed: number };

/** Each takes plain data, and gives plain data or an asynchronous stream of it. */
export const JOBS = {
  ...PLAYING_JOBS,

  evolve,

  check: (_request: undefined, { archive }: Context): Soundness => archive.connection.check(),

  deleteRuns: (
    { ids, ended }: { ids: readonly number[]; ended: readonly number[] },
    { archive }: Context,
  ) => archive.curation.delete(ids, ended),

  readImport: (request: ImportRequest, { files, signal }: Context) =>
    reporting((onProgress) => inSlices(readingImport(files, request), { signal, onProgress })),

  importRun: ({ path }: { path: string }, { archive, files, signal }: Context) =>
    reporting(async (onProgress) => {
      const run = readExportedRun(files.read(path, 'import'));
      return { run: await archive.importer.add(run, { signal, onProgress }) };
    }),

  importEcjRun: (request: EcjRequest, { archive, files, pool, signal }: Context) =>
    reporting(async (onProgress) => {
      const file = await inSlices(readingEcjFile(files, request), {
        signal,
        onProgress: reportingPart(0, SHARE_FOR_READING, onProgress),
      });
      const scenario = worldOf(file).parseScenario({ file: 'scenario', text: request.scenario });
      const scoring = { scenario, episodes: request.episodes, seed: request.seed };
      const watching = { signal, onProgress: reportingPart(SHARE_FOR_READING, 1, onProgress) };
      return { run: await archiveEcjRun(archive, pool, file, { ...scoring, ...watching }) };
    }),

  exportRun: ({ id }: { id: number }, { archive }: Context) =>
    inPieces(archive.exporter.pieces(id)),

  async addStudy(draft: StudyDraft & { title: string }, { archive, signal }: Context) {
    const [title, pause] = [checkedName(draft.title), timeSlicer()];
    const clips = await cutClips(draft, randomInt(2 ** 32), async () => {
      await pause();
      signal.throwIfAborted();
    });
    return archive.studies.add(title, clips);
  },
};

export type Job = keyof typeof JOBS;
export type Request<Name extends Job> = Parameters<(typeof JOBS)[Name]>[0];
export type Result<Name extends Job> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
