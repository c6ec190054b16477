import { statSync } from 'node:fs';
import { MessageChannel } from 'node:worker_threads';

import { Piscina } from 'piscina';

import { InputError } from '#core/errors';

import type { Archive } from '../../archive/archive';
import { isWritable } from '../../archive/refusals';
import type { ImportOptions } from '../../archive/transfer/importer';
import type { Host } from '../host';
import type { Answer, Job, Jobs, Message } from './worker';

/** Checking an archive of this size takes about as long as starting a thread. */
const LARGEST_CHECKED_IN_PLACE = 8_000_000;
const IDLE_MS = 10_000;
/** So that a long import does not keep a check or a deletion waiting. */
const THREADS = 3;

type Request<Name extends Job> = Parameters<Jobs[Name]>[0];
type Result<Name extends Job> = Awaited<ReturnType<Jobs[Name]>>;

/** Does the jobs that take seconds on other threads, since the window waits for this one. */
export class Background {
  private threads: Piscina<Message, Answer> | undefined;
  private readonly closing = new AbortController();
  private readonly running = new Set<Promise<unknown>>();
  private checking: Promise<void> | undefined;

  /** `beside` is any file in the folder of the built worker. */
  constructor(
    private readonly host: Host,
    private readonly archive: Archive,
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
    options?: ImportOptions,
  ): Promise<Result<Name>> {
    await this.prepareArchive();
    return this.run(job, request, options);
  }

  async deleteRuns(ids: readonly number[], ended: readonly number[]): Promise<void> {
    await this.prepareArchive();
    await this.archive.connection.lockedDuring(this.run('deleteRuns', { ids, ended }));
  }

  /** A job is told to stop, and never killed, so that it can take back what it has written. */
  async run<Name extends Job>(
    job: Name,
    request: Request<Name>,
    { signal, onProgress }: ImportOptions = {},
  ): Promise<Result<Name>> {
    const signals = [this.closing.signal, ...(signal ? [signal] : [])];
    for (const each of signals) each.throwIfAborted();
    const { port1: here, port2: port } = new MessageChannel();
    const stop = (): void => here.postMessage('stop');
    for (const each of signals) each.addEventListener('abort', stop);
    here.on('message', (done: number) => onProgress?.(done));
    const { folder, confined, workers } = this.host;
    const { path: archivePath, connection } = this.archive;
    const host = { folder, confined, workers, archivePath };
    const message = { job, request, host, soundness: connection.soundness, port };
    const answering = this.started().run(message, { transferList: [port] });
    this.running.add(answering);
    try {
      const answer = await answering;
      if ('refusal' in answer) throw new InputError(answer.refusal);
      return answer.result as Result<Name>;
    } finally {
      this.running.delete(answering);
      for (const each of signals) each.removeEventListener('abort', stop);
      here.close();
    }
  }

  async close(): Promise<void> {
    this.closing.abort(new InputError('Espalier is closing.'));
    await Promise.allSettled(this.running);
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

  private started(): Piscina<Message, Answer> {
    return (this.threads ??= new Piscina({
      filename: new URL('./background.js', this.beside).href,
      minThreads: 0,
      maxThreads: THREADS,
      idleTimeout: IDLE_MS,
      recordTiming: false,
    }));
  }
}
