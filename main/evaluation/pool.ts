import { availableParallelism } from 'node:os';

import { required } from '#core/errors';
import type { Trial } from '#core/evolution/search';
import { addProfiles, type Profile } from '#core/tracing/profile';
import type { EpisodeChoice, Recording } from '#core/worlds/recording';
import { type EpisodeTable, isBuiltIn, type Scenario } from '#core/worlds/world';

import type { Job } from './batches';
import { Dispatcher, type PlayOptions, type Simulator } from './dispatcher';
import { BATCHES_PER_WORKER, Threads } from './threads';

export type BatchTask = 'play' | 'profile' | 'record';

/** Plays episodes on worker threads, which start on first use. Results never depend on their number. */
export class Pool implements Simulator {
  private readonly dispatcher: Dispatcher;
  /** Feeds the recorder's thread one job at a time, so one that an edit has outdated is never sent. */
  private readonly recordings = new Dispatcher(1, 1);

  constructor(
    readonly workers = availableParallelism(),
    workerFile?: URL,
    /** A pool on another thread gives stand-ins, which reach the service's pool's `runBatch`. */
    private readonly threads: Pick<Threads, BatchTask | 'close'> = new Threads(workers, workerFile),
  ) {
    this.dispatcher = new Dispatcher(workers, BATCHES_PER_WORKER);
  }

  play(
    scenario: Scenario,
    trials: Iterable<Trial>,
    options: PlayOptions = {},
  ): Promise<EpisodeTable[]> {
    return this.dispatcher.play(scenario, trials, options, (job, signal) =>
      this.threads.play(job, signal),
    );
  }

  /** Counts are added up as they arrive, since each batch's are as large as the map. */
  async profile(scenario: Scenario, trial: Trial, options: PlayOptions = {}): Promise<Profile> {
    let total: Profile | undefined;
    await this.dispatcher.dispatch(scenario, [trial], options, async (job, signal) => {
      for (const profile of await this.threads.profile(job, signal)) {
        total = total ? addProfiles(total, profile) : profile;
      }
    });
    return required(total);
  }

  async record(
    { scenario, program, seed, person }: EpisodeChoice,
    signal?: AbortSignal,
  ): Promise<Recording> {
    const dispatcher = isBuiltIn(scenario) ? this.recordings : this.dispatcher;
    const trial = { program, seeds: Uint32Array.of(seed) };
    let recording: Recording | undefined;
    await dispatcher.dispatch(scenario, [trial], { signal, urgent: true }, async (job, wanted) => {
      recording = await this.threads.record({ ...job, person }, wanted);
    });
    return required(recording);
  }

  /** Runs a batch that a pool on another thread has cut. */
  runBatch(task: BatchTask, job: Job, urgent: boolean, signal: AbortSignal): Promise<unknown> {
    return this.dispatcher.admit<unknown>(urgent, () => {
      signal.throwIfAborted();
      return this.threads[task](job, signal);
    });
  }

  /** Ends the threads at once, even in the middle of an episode. */
  async close(): Promise<void> {
    for (const each of [this.dispatcher, this.recordings])
      each.close(new Error('Espalier is closing.'));
    await this.threads.close();
  }
}

/** The threads end with the work, or at once on `signal`, so that they never keep a process from ending. */
export async function withPool<T>(
  { workers, signal }: { readonly workers?: number; readonly signal?: AbortSignal },
  work: (pool: Pool) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const pool = new Pool(workers);
  const close = (): void => void pool.close();
  signal?.addEventListener('abort', close);
  try {
    return await work(pool);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener('abort', close);
    await pool.close();
  }
}
