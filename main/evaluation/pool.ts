import { availableParallelism } from 'node:os';

import { Piscina } from 'piscina';

import { joinTables } from '#core/analysis/episodes';
import { sum } from '#core/analysis/moments';
import { required } from '#core/errors';
import type { Trial } from '#core/evolution/search';
import type { EpisodeTable, Scenario } from '#core/worlds/world';

import { type BatchPart, batchesOf } from './batches';
import { Gate } from './gate';
import type { Job } from './job';

/** A worker holds its next batches while it plays one, so it never waits for the main thread. */
const BATCHES_PER_WORKER = 3;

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
  private threads: Piscina<Job, EpisodeTable[]> | undefined;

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
    { signal, urgent = false, onPlayed }: PlayOptions = {},
  ): Promise<EpisodeTable[]> {
    const setting = { world: scenario.world.vocabulary.world, scenario: scenario.json };
    const failure = new AbortController();
    const stops = [signal, this.closing.signal, failure.signal];
    const throwIfStopped = (): void => stops.forEach((stop) => stop?.throwIfAborted());
    const batches: Promise<[trial: number, table: EpisodeTable][]>[] = [];

    const playBatch = async (parts: readonly BatchPart[]): Promise<[number, EpisodeTable][]> => {
      try {
        throwIfStopped();
        const tables = await this.started().run({ ...setting, parts });
        onPlayed?.(sum(parts.map(({ seeds }) => seeds.length)));
        return parts.map(({ trial }, index) => [trial, required(tables[index])]);
      } catch (error) {
        failure.abort(error);
        return [];
      } finally {
        this.gate.leave();
      }
    };

    for (const parts of batchesOf(trials)) {
      await this.gate.enter(urgent);
      batches.push(playBatch(parts));
      throwIfStopped();
    }
    const pieces: EpisodeTable[][] = [];
    for (const [trial, table] of (await Promise.all(batches)).flat()) {
      (pieces[trial] ??= []).push(table);
    }
    throwIfStopped();
    return pieces.map(joinTables);
  }

  /** Ends the threads at once, even in the middle of an episode. */
  async close(): Promise<void> {
    this.closing.abort(new Error('Espalier is closing.'));
    await this.threads?.destroy();
  }

  private started(): Piscina<Job, EpisodeTable[]> {
    return (this.threads ??= new Piscina({
      filename: this.workerFile.href,
      minThreads: this.workers,
      maxThreads: this.workers,
      concurrentTasksPerWorker: BATCHES_PER_WORKER,
      recordTiming: false,
    }));
  }
}
