import { once } from 'node:events';
import { availableParallelism } from 'node:os';

import { parseRedisUrl } from '../../evaluation/cluster/address';
import { RemoteWorker } from '../../evaluation/cluster/remote-worker';
import { Threads } from '../../evaluation/threads';
import type { HostFlags } from '../flags';
import { worldsFor } from '../io/inputs';
import { usingUntilInterrupted } from '../io/interrupt';

const LINGER_MS = 200;

export interface WorkerFlags extends HostFlags {
  readonly redis: string;
  readonly name?: string;
  readonly world?: readonly string[];
}

/** Plays other machines' episodes until it is interrupted. It opens no archive and writes no file. */
export async function work(flags: WorkerFlags): Promise<void> {
  const { redis, name, workers, world = [] } = flags;
  const address = parseRedisUrl(redis);
  const own = await Promise.all(world.map((path) => worldsFor(flags).own(path)));
  const threads = new Threads(workers ?? availableParallelism());
  const leaving = new AbortController();
  const { signal } = leaving;
  const left = once(signal, 'abort');
  const joining = RemoteWorker.open(address, threads, { name, own, signal, log: console.error });
  const close = async (): Promise<void> => {
    leaving.abort();
    await (await joining.catch(() => undefined))?.close();
    // BullMQ leaves timers running if Redis is lost while it closes.
    setTimeout(() => process.exit(), LINGER_MS).unref();
  };
  await usingUntilInterrupted({ close }, async () => {
    await joining;
    await left;
  });
}
