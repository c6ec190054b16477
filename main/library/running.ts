import { InputError } from '#core/errors';

import { parseRedisUrl, type RedisAddress } from '../evaluation/cluster/address';
import type { Sources } from '../service/runs/reader';
import type { StartedRun } from '../service/runs/runner';
import type { Service } from '../service/service';
import type { GenerationReport } from './evolved.js';
import { assertWorkers, type PlayOptions, withWorlds } from './playing.js';
import { filesHere } from './trees.js';

/** Where archived work is kept and played. */
export interface RunOptions extends Pick<PlayOptions, 'workers' | 'trust' | 'signal'> {
  /** The archive's path. Without one, it is the archive that the app and the command line use. */
  readonly archive?: string;
  /** The URL of a cluster's Redis, whose workers then simulate. */
  readonly redis?: string;
}

/** @internal */
export const RUN_OPTIONS = ['archive', 'redis', 'workers', 'trust', 'signal'] as const;

/** @internal */
export interface Session {
  readonly service: Service;
  readonly sources: Sources;
  readonly redis: RedisAddress | undefined;
}

/** However the work ends, the runs that it leaves unfinished are archived as interrupted. @internal */
export async function withSession<T>(
  options: RunOptions,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const { archive, workers, signal } = options;
  assertWorkers(options);
  if (archive !== undefined && (typeof archive !== 'string' || archive === ''))
    throw new InputError("archive takes a file's path, as a string.");
  const redis = options.redis === undefined ? undefined : parseRedisUrl(options.redis);
  // A script that archives nothing starts sooner without this.
  const { createService } = await import('../service/service');
  signal?.throwIfAborted();
  const folder = process.cwd();
  const service = createService({ archivePath: archive, workers, folder, confined: false });
  let closing: Promise<void> | undefined;
  const close = (): void => void (closing ??= service.close());
  signal?.addEventListener('abort', close);
  try {
    return await withWorlds(options, (worlds) => {
      const sources = { files: filesHere(), worlds, archive: service.archive.path };
      return work({ service, sources, redis });
    });
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener('abort', close);
    close();
    await closing;
  }
}

interface Listeners {
  readonly onGeneration?: (report: GenerationReport) => void;
  readonly onProgress?: (done: number) => void;
}

/** Waits for each run in turn, and throws if one fails or is stopped. @internal */
export async function follow(
  started: readonly StartedRun[],
  { onGeneration, onProgress }: Listeners = {},
): Promise<void> {
  for (const [place, run] of started.entries()) {
    run.watch((statistics) => {
      onGeneration?.(statistics);
      onProgress?.((place + run.progress().done) / started.length);
    });
  }
  for (const [place, { id, ended }] of started.entries()) {
    const { status, error } = await ended;
    if (status !== 'finished' && status !== 'paused')
      throw new InputError(`Run ${id} ${error === null ? 'was stopped.' : `failed. ${error}`}`);
    onProgress?.((place + 1) / started.length);
  }
}
