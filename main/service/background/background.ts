import { setMaxListeners } from 'node:events';
import { statSync } from 'node:fs';
import { MessageChannel } from 'node:worker_threads';

import { Piscina } from 'piscina';

import { InputError } from '#core/errors';
import type { Outcome } from '#core/thread-outcome';

import type { Archive } from '../../archive/archive';
import { isWritable } from '../../archive/refusals';
import type { Pool } from '../../evaluation/pool';
import type { Host } from '../host';
import type { Job, Request, Result } from './jobs';
import type { JobStart } from './messages';
import { PLAYING_JOBS, type WrittenTest } from './playing';
import { answerFrom } from './answers';

/** Checking an archive of this size takes about as long as starting a thread. */
const LARGEST_CHECKED_IN_PLACE = 8_000_000;
/** In characters of tree and scenario. Within both of these, a test costs this thread a few milliseconds. */
const LONGEST_TESTED_IN_PLACE = 30_000;
const MOST_EPISODES_IN_PLACE = 2000;
const IDLE_MS = 30_000;
/** They start as they are needed. There are enough that long jobs keep no short one waiting. */
const THREADS = 8;

/** These neither write nor listen for a request to stop, so they are stopped with their threads. */
const KILLED: readonly Job[] = ['readImport'];

type TestJob = 'test' | 'score' | 'profile' | 'record' | 'table' | 'faultyEpisode';

const closing = (): InputError => new InputError('Espalier is closing.');

/** Does the jobs that take seconds on other threads, since the window waits for this one. */
export class Background {
  private threads: Piscina<JobStart, Outcome> | undefined;
  private readonly running = new Map<AbortController, Promise<unknown>>();
  private isClosed = false;
  private checking: Promise<void> | undefined;

  /** `beside` is any file in the folder of the built worker. */
  constructor(
    private readonly host: Host,
    private readonly archive: Archive,
    private readonly pool: Pool,
    private readonly beside: URL | string = import.meta.url,
  ) {}

  /** Settles when a write on this thread will neither check a large archive nor wait for its lock. */
  async untilWritable(): Promise<void> {
    const { connection, path } = this.archive;
    const needsThread =
      connection.soundness === 'unchecked' &&
      isWritable(path) &&
      statSync(path).size > LARGEST_CHECKED_IN_PLACE;
    if (needsThread) await (this.checking ??= this.check());
    await connection.untilFree();
  }

  /** Runs a job that writes to the archive. */
  async write<Name extends Job>(
    job: Name,
    request: Request<Name>,
    signal?: AbortSignal,
  ): Promise<Result<Name>> {
    await this.prepareArchive();
    return this.run(job, request, signal);
  }

  async deleteRuns(ids: readonly number[], ended: readonly number[]): Promise<void> {
    await this.prepareArchive();
    await this.archive.connection.lockedDuring(this.run('deleteRuns', { ids, ended }));
  }

  /** A small test stays on this thread, so that the one after an edit waits for no other to start. */
  async test<Name extends TestJob>(
    job: Name,
    request: WrittenTest & Request<Name>,
    signal?: AbortSignal,
  ): Promise<Result<Name>> {
    const { program, scenario, episodes } = request;
    const isSmall =
      program.length + scenario.length <= LONGEST_TESTED_IN_PLACE &&
      episodes <= MOST_EPISODES_IN_PLACE;
    const result: unknown = isSmall
      ? PLAYING_JOBS[job](request, { pool: this.pool, signal })
      : this.run<TestJob>(job, request, signal);
    return (await result) as Result<Name>;
  }

  /** A job is told to stop, so that it can take back what it has written. */
  async run<Name extends Job>(
    job: Name,
    request: Request<Name>,
    signal?: AbortSignal,
  ): Promise<Result<Name>> {
    signal?.throwIfAborted();
    if (this.isClosed) throw closing();
    const stopping = new AbortController();
    setMaxListeners(Infinity, stopping.signal);
    const stop = (): void => stopping.abort(signal?.reason);
    signal?.addEventListener('abort', stop);

    const { port1: here, port2: port } = new MessageChannel();
    const { folder, confined } = this.host;
    const { path: archivePath, connection } = this.archive;
    const host = { folder, confined, workers: this.pool.workers, archivePath };
    const ended = this.started().run(
      { job, request, host, soundness: connection.soundness, port },
      { transferList: [port], signal: KILLED.includes(job) ? stopping.signal : null },
    );
    const tidy = (): void => {
      this.running.delete(stopping);
      signal?.removeEventListener('abort', stop);
      here.close();
    };
    this.running.set(stopping, ended.then(tidy, tidy));
    const loans = { pool: this.pool, isUrgent: job !== 'evolve', connection };
    return (await answerFrom(here, ended, loans, stopping)) as Result<Name>;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const stopping of this.running.keys()) stopping.abort(closing());
    await Promise.all(this.running.values());
    await this.threads?.destroy();
  }

  /** An empty write creates and checks the archive here, so that the threads need not race to. */
  private async prepareArchive(): Promise<void> {
    await this.untilWritable();
    this.archive.connection.write(() => {});
  }

  private async check(): Promise<void> {
    const { connection } = this.archive;
    try {
      connection.read(() => {});
      connection.soundness = await this.run('check', undefined);
    } catch {
      // The write that is waiting meets the same fault, and reports it.
    } finally {
      this.checking = undefined;
    }
  }

  private started(): Piscina<JobStart, Outcome> {
    return (this.threads ??= new Piscina({
      filename: new URL('./background.js', this.beside).href,
      minThreads: 0,
      maxThreads: THREADS,
      idleTimeout: IDLE_MS,
      recordTiming: false,
    }));
  }
}
