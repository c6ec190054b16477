import { hostname } from 'node:os';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';

import { codeOf, InputError } from '#core/errors';

import type { Connection } from './connection';

/** How often a process records that it is still at work on its runs. */
export const HEARTBEAT_MS = 15_000;

/** A process on another machine, or one whose id was reused, is known to be gone only by silence. */
const LONGEST_SILENCE_MS = 4 * HEARTBEAT_MS;

/** Read once for all threads, since a laptop's name can change with its network. */
const HOST = (getEnvironmentData('espalier.host') as string | undefined) ?? hostname();
setEnvironmentData('espalier.host', HOST);
const STARTED_AT = Math.floor(Date.now() - 1000 * process.uptime());

/** The process that works on a run. */
export interface Owner {
  readonly host: string;
  readonly pid: number;
  readonly seenAt: number;
}

export function thisProcess(): Owner {
  return { host: HOST, pid: process.pid, seenAt: Date.now() };
}

/** A process that was asleep may wake to find that another has resumed its run. */
export function assertOwned(db: Connection, run: number): void {
  const sql = 'SELECT 1 FROM runs WHERE id = @run AND owner_host = @host AND owner_pid = @pid';
  const { host, pid } = thisProcess();
  if (db.sql(sql).get({ run, host, pid })) return;
  throw new InputError(`Another Espalier process has taken over or deleted run ${run}.`);
}

export function isAlive({ host, pid, seenAt }: Owner): boolean {
  if (Date.now() - seenAt > LONGEST_SILENCE_MS) return false;
  if (host !== HOST) return true;
  // In a container, each process in turn may have the same id.
  if (pid === process.pid) return seenAt >= STARTED_AT;
  try {
    // Signal 0 is never delivered: it only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
