import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const BIN = fileURLToPath(new URL('../../../bin/espalier.js', import.meta.url));
const PROBE = fileURLToPath(new URL('process-probe.cjs', import.meta.url));
const POLL_MS = 200;

interface Usage {
  /** Of every thread, in the program and in the kernel. */
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
  readonly longestStallMs: number;
}

export interface MeasuredRun extends Usage {
  /** From before the process starts until it has ended. */
  readonly seconds: number;
  readonly stdout: string;
  /** The CPU time of each thread but the main one, from the busiest. Only Linux tells it. */
  readonly threadSeconds: readonly number[];
}

export async function inNewFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs the built command line in a process of its own, with a new archive. */
export function measuredRun(
  args: readonly string[],
  nodeFlags: readonly string[] = [],
): Promise<MeasuredRun> {
  return inNewFolder(async (folder) => {
    const env = { ...process.env, PROBE_FILE: join(folder, 'usage.json') };
    const flags = ['--require', PROBE, ...nodeFlags];
    const command = [...flags, BIN, ...args, '--archive', join(folder, 'archive.sqlite')];
    const start = performance.now();
    const running = promisify(execFile)(process.execPath, command, { env });
    const threads = new Map<string, number>();
    const poll = setInterval(() => noteThreads(String(running.child.pid), threads), POLL_MS);
    const { stdout } = await running.finally(() => clearInterval(poll));
    const seconds = (performance.now() - start) / 1000;
    const usage = JSON.parse(readFileSync(env.PROBE_FILE, 'utf8')) as Usage;
    return {
      ...usage,
      seconds,
      stdout,
      threadSeconds: [...threads.values()].toSorted((a, b) => b - a),
    };
  });
}

function noteThreads(pid: string, threads: Map<string, number>): void {
  try {
    for (const id of readdirSync(`/proc/${pid}/task`)) {
      const [nanoseconds] = readFileSync(`/proc/${pid}/task/${id}/schedstat`, 'utf8').split(' ');
      if (id !== pid) threads.set(id, Number(nanoseconds) / 1e9);
    }
  } catch {
    // This is not Linux, or a thread has just ended and its last reading stands.
  }
}
