import { Piscina } from 'piscina';

import { messageOf, required } from '#core/errors';
import { isVocabularyPath } from '#core/language/checking/vocabulary-file';
import type { Profile } from '#core/tracing/profile';
import type { Recording } from '#core/worlds/recording';
import type { EpisodeTable } from '#core/worlds/world';

import { Simulators } from '../worlds/simulators';
import type { Job } from './batches';

/** A worker holds its next batches while it plays one, so it never waits for the main thread. */
export const BATCHES_PER_WORKER = 3;

/** Little outlives a batch, so V8's usual 48 MB for each thread's new objects would lie idle. */
const YOUNG_HEAP_MB = 12;

/** How often a job whose thread died is tried again, on a thread of its own. */
const RETRIALS = 2;

/** The functions that the worker's file exports. */
type Task = 'default' | 'profile' | 'record';

/** What a worker gives for each part of a job, by which of its functions was called. */
type Answer = (EpisodeTable | Profile | Recording)[];

class Crash extends Error {}

/** Threads that start together. Piscina replaces one that dies, and fails the jobs that it held. */
class ThreadGroup {
  private readonly piscina: Piscina<Job, Answer>;
  private deaths = 0;
  isDestroyed = false;

  constructor(size: number, file: URL) {
    this.piscina = new Piscina({
      filename: file.href,
      minThreads: size,
      maxThreads: size,
      concurrentTasksPerWorker: BATCHES_PER_WORKER,
      recordTiming: false,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    this.piscina.on('workerDestroy', () => this.deaths++);
    // A replacement that cannot start is never replaced, and jobs would wait for it for ever.
    this.piscina.on('error', () => void this.destroy());
  }

  /** Piscina rejects alike for an error that a job throws and for a death, so deaths are counted. */
  async run(job: Job, name: Task): Promise<Answer> {
    const { deaths } = this;
    try {
      return await this.piscina.run(job, { name });
    } catch (error) {
      throw this.deaths === deaths && !this.isDestroyed ? error : new Crash(messageOf(error));
    }
  }

  async destroy(): Promise<void> {
    if (this.isDestroyed) return;
    this.isDestroyed = true;
    await this.piscina.destroy();
  }
}

/** Runs jobs on this machine's threads, and again if a thread dies under them. */
export class Threads {
  private group: ThreadGroup | undefined;
  /** Records built-in worlds, so that a replay never waits behind the batches of a test or a run. */
  private recorder: ThreadGroup | undefined;
  private retrier: ThreadGroup | undefined;
  /** Settles when the latest retrial has ended. */
  private retrials: Promise<unknown> = Promise.resolve();
  /** A user's code gets threads of its own, which can be ended without harm to other work. */
  private readonly simulators: Simulators;
  private isClosed = false;

  constructor(
    readonly count: number,
    private readonly file = new URL('./worker.js', import.meta.url),
  ) {
    this.simulators = new Simulators(count, file);
  }

  async play(job: Job, signal?: AbortSignal): Promise<EpisodeTable[]> {
    if (isVocabularyPath(job.world)) return this.simulators.run('play', job, signal);
    return (await this.run(job, 'default', signal)).filter((each) => 'turns' in each);
  }

  async profile(job: Job, signal?: AbortSignal): Promise<Profile[]> {
    if (isVocabularyPath(job.world)) return this.simulators.run('profile', job, signal);
    return (await this.run(job, 'profile', signal)).filter((each) => 'visits' in each);
  }

  async record(job: Job, signal?: AbortSignal): Promise<Recording> {
    if (isVocabularyPath(job.world)) return this.simulators.run('record', job, signal);
    return required((await this.run(job, 'record', signal)).find((each) => 'format' in each));
  }

  /** Otherwise they start with the first job. */
  warmUp(): void {
    this.started();
  }

  /** Ends the threads at once, even in the middle of an episode. */
  async close(): Promise<void> {
    this.isClosed = true;
    const groups = [this.group, this.recorder, this.retrier];
    await Promise.all([...groups.map(async (each) => each?.destroy()), this.simulators.close()]);
  }

  private started(): ThreadGroup {
    this.assertOpen();
    if (!this.group || this.group.isDestroyed) this.group = new ThreadGroup(this.count, this.file);
    return this.group;
  }

  private startedRecorder(): ThreadGroup {
    this.assertOpen();
    if (!this.recorder || this.recorder.isDestroyed) this.recorder = new ThreadGroup(1, this.file);
    return this.recorder;
  }

  private async run(job: Job, task: Task, signal?: AbortSignal): Promise<Answer> {
    try {
      const group = task === 'record' ? this.startedRecorder() : this.started();
      return await group.run(job, task);
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
      const retrial = this.retrials.then(() => this.runAlone(job, task, signal));
      this.retrials = retrial.catch(() => undefined);
      return retrial;
    }
  }

  /** A dead thread takes several jobs with it. Alone, only the one that killed it is blamed. */
  private async runAlone(job: Job, task: Task, signal?: AbortSignal): Promise<Answer> {
    for (let retrial = 1; ; retrial++) {
      this.assertOpen();
      signal?.throwIfAborted();
      const retrier = (this.retrier = new ThreadGroup(1, this.file));
      try {
        return await retrier.run(job, task);
      } catch (error) {
        if (!(error instanceof Crash)) throw error;
        if (retrial < RETRIALS) continue;
        throw new Error(
          `A batch of episodes crashed its thread ${1 + RETRIALS} times in a row (${error.message}).`,
          { cause: error },
        );
      } finally {
        await retrier.destroy();
      }
    }
  }

  private assertOpen(): void {
    if (this.isClosed) throw new Error('Espalier is closing.');
  }
}
