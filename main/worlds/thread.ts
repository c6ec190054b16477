import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';

import { codeOf } from '#core/errors';
import { thrownText } from '#core/worlds/own/episode';
import { type FailurePoint, SimulatorFailure } from '#core/worlds/own/failures';
import { PROGRESS, whereaboutsIn } from '#core/worlds/own/module';
import { SimulatorError } from '#core/worlds/own/simulation';

import type { Job } from '../evaluation/batches';
import { busyStackOf } from './busy-stack';
import { describeError, usersFrame } from './errors';
import {
  type Report,
  type Request,
  type Results,
  secondsToLoad,
  stuckText,
  type Task,
  type ThreadData,
} from './messages';
import { killTree } from './processes';
import type { WorldFiles } from './sources';
import { assertTrusted } from './trust';

const WATCH_MS = 100;
/** How long a program has to tidy up before it is killed. */
const GRACE_MS = 500;

const LATE_ERROR =
  'It was thrown between episodes, by a promise or a timer. No method of a simulator may be async.';

/** A job that was waiting behind one that ended its thread. It can be sent to another. */
export class Unstarted extends Error {}

interface Pending {
  readonly cancelled: Int32Array;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

const shared = (cells: number): SharedArrayBuffer => new SharedArrayBuffer(4 * cells);

/** What has been transpiled of the latest version of each world, by its vocabulary file. */
const transpiled = new Map<string, { revision: string; codes: Map<string, string> }>();

function transpiledOf({ file, revision }: WorldFiles): Map<string, string> {
  const known = transpiled.get(file);
  const codes = known?.revision === revision ? known.codes : new Map<string, string>();
  transpiled.set(file, { revision, codes });
  return codes;
}

const living = new Set<SimulatorThread>();
process.on('exit', () => living.forEach((thread) => thread.signal('SIGKILL')));

/** A thread that runs one user's simulator, and is ended if that fails or hangs. No other starts their code. */
export class SimulatorThread {
  private readonly name = randomUUID();
  private readonly data: ThreadData & { readonly transpiled: Map<string, string> };
  private readonly worker: Worker;
  private readonly pending: Pending[] = [];
  private readonly children = new Set<number>();
  private readonly watch: NodeJS.Timeout;
  private isLoaded = false;
  private last = '';
  /** Counted rather than timed, so that this machine's sleep is not held against the simulator. */
  private stillFor = 0;
  private closing: Promise<void> | undefined;

  /** `beside` is any file in the folder of the built worker. */
  constructor(
    private readonly world: WorldFiles,
    beside: URL | string = import.meta.url,
  ) {
    assertTrusted(world.file, world.runs);
    this.data = {
      world,
      progress: new Uint32Array(shared(PROGRESS.length)),
      pid: new Int32Array(shared(1)),
      transpiled: transpiledOf(world),
    };
    // A script's own flags, such as `--input-type`, would keep the thread from starting.
    this.worker = new Worker(new URL('./simulator.js', beside), {
      name: this.name,
      workerData: this.data,
      execArgv: [],
    });
    this.worker.on('message', (report: Report) => this.receive(report));
    this.worker.on('error', (cause) => {
      const isFull = codeOf(cause) === 'ERR_WORKER_OUT_OF_MEMORY';
      this.fail(
        new SimulatorError(
          isFull ? 'The simulator ran out of memory.' : `${thrownText(cause)}\n${LATE_ERROR}`,
          whereaboutsIn(this.data.progress),
          { cause },
        ),
      );
    });
    this.worker.on('exit', (code) =>
      this.fail(
        new SimulatorError(
          `The simulator ended itself, with code ${code}.`,
          whereaboutsIn(this.data.progress),
        ),
      ),
    );
    this.watch = setInterval(() => this.check(), WATCH_MS).unref();
    living.add(this);
  }

  get load(): number {
    return this.pending.length;
  }

  get isClosed(): boolean {
    return this.closing !== undefined;
  }

  async run<Name extends Task>(
    task: Name,
    job?: Job,
    signal?: AbortSignal,
  ): Promise<Results[Name]> {
    const cancelled = new Int32Array(shared(1));
    const cancel = (): void => void Atomics.store(cancelled, 0, 1);
    signal?.addEventListener('abort', cancel);
    try {
      const result = await new Promise((resolve, reject) => {
        this.pending.push({ cancelled, resolve, reject });
        this.worker.postMessage({ task, job, cancelled } satisfies Request);
      });
      signal?.throwIfAborted();
      return result as Results[Name];
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  signal(signal: 'SIGTERM' | 'SIGKILL'): void {
    for (const pid of [Atomics.load(this.data.pid, 0), ...this.children]) killTree(pid, signal);
  }

  /** Ends the thread and every process that it has started, even in the middle of an episode. */
  close(): Promise<void> {
    return (this.closing ??= this.end());
  }

  private async end(): Promise<void> {
    clearInterval(this.watch);
    const dropped = this.pending.splice(0);
    for (const { cancelled } of dropped) Atomics.store(cancelled, 0, 1);
    // Only the thread that started a process can collect it, so that thread goes last.
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      this.signal(signal);
      for (
        let waited = 0;
        waited < GRACE_MS && Atomics.load(this.data.pid, 0) + this.children.size > 0;
        waited += 5
      )
        await delay(5);
    }
    // A thread that is stuck in native code ends only when that returns.
    await Promise.race([this.worker.terminate(), delay(GRACE_MS, undefined, { ref: false })]);
    this.worker.unref();
    this.signal('SIGKILL');
    living.delete(this);
    for (const each of dropped) each.reject(new Unstarted('Espalier is closing.'));
  }

  private receive(report: Report): void {
    switch (report.kind) {
      case 'result':
        return this.pending.shift()?.resolve(report.result);
      case 'error':
        return this.endWith(report.message, report.point);
      case 'loaded':
        return void (this.isLoaded = true);
      case 'transpiled':
        return void this.data.transpiled.set(report.key, report.code);
      case 'printed':
        return console.error(report.text);
      case 'spawned':
        return void this.children.add(report.pid);
      case 'exited':
        return void this.children.delete(report.pid);
    }
  }

  /** A program is timed by the thread that waits for it, so this watches only modules. */
  private check(): void {
    const now = this.data.progress.join();
    const isInUsersCode = !this.isLoaded || whereaboutsIn(this.data.progress).seed !== undefined;
    this.stillFor = isInUsersCode && now === this.last ? this.stillFor + WATCH_MS : 0;
    this.last = now;
    const seconds = this.isLoaded ? this.world.simulator.timeout : secondsToLoad(this.world);
    if (this.stillFor < 1000 * seconds) return;
    clearInterval(this.watch);
    const where = whereaboutsIn(this.data.progress);
    void busyStackOf(this.name).then((frames) =>
      this.fail(
        new SimulatorError(stuckText(seconds), { ...where, ...usersFrame(this.world, frames) }),
      ),
    );
  }

  private fail(error: SimulatorError): void {
    const { seed, turn } = error.where;
    if (!this.isClosed) this.endWith(describeError(this.world, error), { seed, turn });
  }

  /** What failed may have left any state behind, so nothing more is played here. */
  private endWith(message: string, point: FailurePoint): void {
    const failed = this.pending.shift();
    failed?.reject(new SimulatorFailure(message, point));
    void this.close();
  }
}
