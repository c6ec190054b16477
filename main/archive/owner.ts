import { hostname } from 'node:os';

/** How often a process vouches for the runs that it has yet to finish. */
export const HEARTBEAT_MS = 15_000;

/** A process on another machine, or one whose id was reused, is known to be gone only by silence. */
const LONGEST_SILENCE_MS = 4 * HEARTBEAT_MS;

/** The process that works on a run. */
export interface Owner {
  readonly host: string;
  readonly pid: number;
  readonly seenAt: number;
}

export function thisProcess(): Owner {
  return { host: hostname(), pid: process.pid, seenAt: Date.now() };
}

export function isAlive({ host, pid, seenAt }: Owner): boolean {
  if (Date.now() - seenAt > LONGEST_SILENCE_MS) return false;
  if (host !== hostname()) return true;
  try {
    // Signal 0 is never delivered: it only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return error instanceof Error && 'code' in error && error.code === 'EPERM';
  }
}
