import type { MessagePort } from 'node:worker_threads';

import { InputError } from '#core/errors';
import { worldOf } from '#core/worlds/registry';

import { Archive } from '../../archive/archive';
import type { Soundness } from '../../archive/connection';
import { readExportedRun } from '../../archive/transfer/exported-run';
import type { ImportOptions } from '../../archive/transfer/importer';
import { Pool } from '../../evaluation/pool';
import { createFiles, type Files } from '../files/files';
import type { Host } from '../host';
import { archiveEcjRun, ecjFileOf, type ImportRequest, readImport } from './imports';

interface Context extends ImportOptions {
  readonly archive: Archive;
  readonly files: Files;
  readonly pool: Pool;
}

/** `scenario` is the text of a scenario file. */
type EcjRequest = ImportRequest & { scenario: string; episodes: number; seed: number };

const JOBS = {
  check: (_request: undefined, { archive }: Context): Soundness => archive.connection.check(),

  deleteRuns: (
    { ids, ended }: { ids: readonly number[]; ended: readonly number[] },
    { archive }: Context,
  ) => archive.curation.delete(ids, ended),

  readImport: (request: ImportRequest, { files }: Context) => readImport(files, request),

  importRun: ({ path }: { path: string }, { archive, files, ...options }: Context) =>
    archive.importer.add(readExportedRun(files.read(path, 'import')), options),

  importEcjRun: (request: EcjRequest, { archive, files, pool, ...options }: Context) => {
    const file = ecjFileOf(files, request);
    const scenario = worldOf(file).parseScenario({ file: 'scenario', text: request.scenario });
    const { episodes, seed } = request;
    return archiveEcjRun(archive, pool, file, { ...options, scenario, episodes, seed });
  },
};

export type Jobs = typeof JOBS;
export type Job = keyof Jobs;

export interface Message {
  readonly job: Job;
  readonly request: unknown;
  readonly host: Pick<Host, 'folder' | 'confined' | 'workers'> & { readonly archivePath: string };
  readonly soundness: Soundness;
  /** The job's progress goes out on it, and any message that comes in stops the job. */
  readonly port: MessagePort;
}

/** An error loses its class between threads, so a refusal travels as its text. */
export type Answer = { readonly result: unknown } | { readonly refusal: string };

export default async function work({
  job,
  request,
  host,
  soundness,
  port,
}: Message): Promise<Answer> {
  const stopping = new AbortController();
  port.on('message', () => stopping.abort(new InputError('The import was stopped.')));
  const archive = new Archive(host.archivePath, { isOpenElsewhere: true });
  archive.connection.soundness = soundness;
  const pool = new Pool(host.workers);
  const context = {
    archive,
    pool,
    files: createFiles(host),
    signal: stopping.signal,
    onProgress: (done: number) => port.postMessage(done),
  };
  try {
    return { result: await JOBS[job](request as never, context) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  } finally {
    await pool.close();
    archive.close();
    port.close();
  }
}
