import { once } from 'node:events';
import { availableParallelism } from 'node:os';

import { InputError } from '#core/errors';
import { listed } from '#core/wording';

import { parseRedisUrl } from '../evaluation/cluster/address';
import { Threads } from '../evaluation/threads';
import { WORLD_KINDS, WorldCreator } from '../worlds/starting/create';
import { assertWorkers, type PlayOptions, withWorlds } from './playing.js';
import { assertKnown, assertString, filesHere } from './trees.js';

export interface NewWorldOptions {
  /** Of a Gymnasium environment, for the kind `gym`. */
  readonly id?: string;
  /** A program on the PATH, or the path of one. */
  readonly python?: string;
}

/** Writes a world to start from, as `espalier new` does, and gives the path of its first tree. */
export async function createWorld(
  kind: 'module' | 'python' | 'gym',
  folder: string,
  options: NewWorldOptions = {},
): Promise<string> {
  assertKnown(options, ['id', 'python']);
  assertString(folder, "createWorld takes a folder's path");
  if (!WORLD_KINDS.includes(kind))
    throw new InputError(`The kind of world is ${listed(WORLD_KINDS, 'or')}.`);
  if ((kind === 'gym') !== (options.id !== undefined))
    throw new InputError("A gym world, and no other, takes its environment's id.");
  return new WorldCreator(filesHere()).create({ kind, folder, ...options });
}

export interface WorkerOptions extends Pick<PlayOptions, 'workers' | 'trust'> {
  /** It leaves the cluster when this is aborted. */
  readonly signal: AbortSignal;
  readonly name?: string;
  /** This machine's copies of the user's own worlds, whose runs it then serves too. */
  readonly worlds?: readonly string[];
  /** Is told the lines that `espalier worker` prints. */
  readonly onMessage?: (line: string) => void;
}

/** Plays episodes for the runs that use this Redis, as `espalier worker` does. */
export async function runWorker(redis: string, options: WorkerOptions): Promise<void> {
  if (!(options?.signal instanceof AbortSignal))
    throw new InputError('A worker needs a signal, by which to stop it.');
  assertKnown(options, ['signal', 'name', 'worlds', 'onMessage', 'workers', 'trust']);
  assertWorkers(options);
  assertString(redis, 'runWorker takes a URL');
  const { signal, name, worlds: paths = [], onMessage: log = () => undefined } = options;
  const address = parseRedisUrl(redis);
  const { RemoteWorker } = await import('../evaluation/cluster/remote-worker');
  await withWorlds(options, async (worlds) => {
    const own = await Promise.all(paths.map((path) => worlds.own(path)));
    if (signal.aborted) return;
    const left = once(signal, 'abort');
    const threads = new Threads(options.workers ?? availableParallelism());
    const worker = await RemoteWorker.open(address, threads, { name, own, signal, log }).catch(
      (error: unknown) => {
        if (!signal.aborted) throw error;
      },
    );
    await left;
    await worker?.close();
  });
}
