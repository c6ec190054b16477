import { availableParallelism } from 'node:os';

import { Piscina } from 'piscina';

import { joinTables } from '#core/analysis/episodes';
import { sum } from '#core/analysis/moments';
import { required } from '#core/errors';
import type { Trial } from '#core/evolution/search';
import { addProfiles, type Profile } from '#core/tracing/profile';
import type { EpisodeTable, Scenario } from '#core/worlds/world';

import { type BatchPart, batchesOf } from './batches';
import { breathing } from './breathing';
import { Gate } from './gate';
import type { Job } from './job';

/** A worker holds its next batches while it plays one, so it never waits for the main thread. */
const BATCHES_PER_WORKER = 3;

/** What a worker gives for each part of a job, by which of its functions was called. */
type Answer = (EpisodeTable | Profile)[];

export interface PlayOptions {
  readonly signal?: AbortSignal;
  /** Goes ahead of all work that is not. */
  readonly urgent?: boolean;
  /** Told the number of episodes in each batch that ends. */
  readonly onPlayed?: (episodes: number) => void;
}

/** Plays episodes on worker threads, which start on first use. Results never depend on their number. */
export class Pool {
  private readonly gate: Gate;
  private readonly closing = new AbortController();
  private threads: Piscina<Job, Answer> | undefined;

  constructor(
    readonly workers = availableParallelism(),
    private readonly workerFile = new URL('./worker.js', import.meta.url),
  ) {
    this.gate = new Gate(workers * BATCHES_PER_WORKER);
  }

  /** A table for each trial, which must have at least one seed. */
  async play(
    scenario: Scenario,
    trials: Iterable<Trial>,
    options: PlayOptions = {},
  ): Promise<EpisodeTable[]> {
    const batches: [trial: number, table: EpisodeTable][][] = [];
    await this.dispatch(scenario, trials, options, async (job, parts, batch) => {
      const tables = (await this.started().run(job)).filter((each) => 'turns' in each);
      batches[batch] = parts.map(({ trial }, index) => [trial, required(tables[index])]);
    });
    const pieces: EpisodeTable[][] = [];
    for (const [trial, table] of batches.flat()) (pieces[trial] ??= []).push(table);
    return pieces.map(joinTables);
  }

  /** Counts are added up as they arrive, since each batch's are as large as the map. */
  async profile(scenario: Scenario, trial: Trial, options: PlayOptions = {}): Promise<Profile> {
    let total: Profile | undefined;
    await this.dispatch(scenario, [trial], options, async (job) => {
      const answer = await this.started().run(job, { name: 'profile' });
      const profiles = answer.filter((each) => 'visits' in each);
      for (const profile of profiles) total = total ? addProfiles(total, profile) : profile;
    });
    return required(total);
  }

  /** Cuts trials into batches, and hands each to `run` when there is room for it. */
  private async dispatch(
    scenario: Scenario,
    trials: Iterable<Trial>,
    { signal, urgent = false, onPlayed }: PlayOptions,
    run: (job: Job, parts: readonly BatchPart[], batch: number) => Promise<void>,
  ): Promise<void> {
    const setting = { world: scenario.world.vocabulary.world, scenario: scenario.json };
    const failure = new AbortController();
    const stops = [signal, this.closing.signal, failure.signal];
    const throwIfStopped = (): void => stops.forEach((stop) => stop?.throwIfAborted());
    const batches: Promise<void>[] = [];

    const playBatch = async (parts: readonly BatchPart[], batch: number): Promise<void> => {
      try {
        throwIfStopped();
        await run({ ...setting, parts }, parts, batch);
        onPlayed?.(sum(parts.map(({ seeds }) => seeds.length)));
      } catch (error) {
        failure.abort(error);
      } finally {
        this.gate.leave();
      }
    };

    // Filling many workers' queues with newly bred trees would otherwise be one long stall.
    const breathe = breathing();
    const release = urgent ? this.gate.reserve() : undefined;
    try {
      for (const parts of batchesOf(trials, this.workers)) {
        await this.gate.enter(urgent);
        batches.push(playBatch(parts, batches.length));
        await breathe();
        throwIfStopped();
      }
    } finally {
      release?.();
    }
    await Promise.all(batches);
    throwIfStopped();
  }

  /** Ends the threads at once, even in the middle of an episode. */
  async close(): Promise<void> {
    this.closing.abort(new Error('Espalier is closing.'));
    await this.threads?.destroy();
  }

  private started(): Piscina<Job, Answer> {
    return (this.threads ??= new Piscina({
      filename: this.workerFile.href,
      minThreads: this.workers,
      maxThreads: this.workers,
      concurrentTasksPerWorker: BATCHES_PER_WORKER,
      recordTiming: false,
    }));
  }
}
