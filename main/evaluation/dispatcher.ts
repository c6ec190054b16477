import { setMaxListeners } from 'node:events';

import { faultless, joinTables } from '#core/analysis/episodes';
import { sum } from '#core/analysis/moments';
import { required } from '#core/errors';
import type { Trial } from '#core/evolution/search';
import type { EpisodeTable, Scenario } from '#core/worlds/world';

import { batchesOf, type BatchPart, type BatchSize, type Job, sizeFor } from './batches';
import { timeSlicer } from './time-slicing';

export interface PlayOptions {
  readonly signal?: AbortSignal;
  /** Goes ahead of all work that is not. */
  readonly urgent?: boolean;
  /** A trial whose tree stops with an error gives a table with a `fault`, rather than failing the call. */
  readonly keepsFaults?: boolean;
  /** Told the number of episodes in each batch that ends. */
  readonly onPlayed?: (episodes: number) => void;
}

/** Somewhere to play episodes: this machine's threads, or a cluster. All give the same tables. */
export interface Simulator {
  /** How many threads are playing for it. */
  readonly workers: number;
  /** A table for each trial, which must have at least one seed. */
  play(scenario: Scenario, trials: Iterable<Trial>, options?: PlayOptions): Promise<EpisodeTable[]>;
}

interface Batch extends Job {
  readonly parts: readonly BatchPart[];
}

/** Cuts trials into jobs, and has only so many out at a time, whoever plays them. */
export class Dispatcher {
  private readonly semaphore: PrioritySemaphore;
  private readonly calls = new Set<AbortController>();
  private closure: Error | undefined;

  constructor(
    private threads: number,
    private readonly jobsPerThread: number,
    private readonly size?: BatchSize,
  ) {
    this.semaphore = new PrioritySemaphore(threads * jobsPerThread);
  }

  get workers(): number {
    return this.threads;
  }

  resize(threads: number): void {
    this.semaphore.widen((threads - this.threads) * this.jobsPerThread);
    this.threads = threads;
  }

  /** Has `run` play each job, and puts the tables together again, one for each trial. */
  async play(
    scenario: Scenario,
    trials: Iterable<Trial>,
    options: PlayOptions,
    run: (job: Job, signal: AbortSignal) => Promise<EpisodeTable[]>,
  ): Promise<EpisodeTable[]> {
    const batches: [trial: number, table: EpisodeTable][][] = [];
    await this.dispatch(scenario, trials, options, async (batch, signal, place) => {
      const tables = await run(batch, signal);
      if (!options.keepsFaults) tables.forEach(faultless);
      batches[place] = batch.parts.map(({ trial }, index) => [trial, required(tables[index])]);
    });
    const pieces: EpisodeTable[][] = [];
    for (const [trial, table] of batches.flat()) (pieces[trial] ??= []).push(table);
    return pieces.map(joinTables);
  }

  /** Hands each batch to `run` when there is room, with a signal for when it is no longer wanted. */
  async dispatch(
    scenario: Scenario,
    trials: Iterable<Trial>,
    { signal, urgent = false, onPlayed }: PlayOptions,
    run: (batch: Batch, signal: AbortSignal, place: number) => Promise<void>,
  ): Promise<void> {
    const setting = { world: scenario.world.vocabulary.world, scenario: scenario.json };
    const [call, endCall] = this.beginCall(signal);
    const batches: Promise<void>[] = [];

    const playBatch = async (parts: readonly BatchPart[], place: number): Promise<void> => {
      try {
        call.signal.throwIfAborted();
        await run({ ...setting, parts }, call.signal, place);
        onPlayed?.(sum(parts.map(({ seeds }) => seeds.length)));
      } catch (error) {
        call.abort(error);
      } finally {
        this.semaphore.leave();
      }
    };

    // Filling many workers' queues with newly bred trees would otherwise be one long stall.
    const pause = timeSlicer();
    const release = urgent ? this.semaphore.reserve() : undefined;
    try {
      for (const parts of batchesOf(trials, this.threads, sizeFor(scenario, this.size))) {
        await this.semaphore.enter(urgent);
        batches.push(playBatch(parts, batches.length));
        await pause();
        call.signal.throwIfAborted();
      }
    } catch (error) {
      call.abort(error);
    } finally {
      release?.();
    }
    if (!call.signal.aborted) await Promise.all(batches);
    endCall();
    call.signal.throwIfAborted();
  }

  /** Gives a place to a job that was cut elsewhere. */
  async admit<Result>(urgent: boolean, run: () => Promise<Result>): Promise<Result> {
    await this.semaphore.enter(urgent);
    try {
      return await run();
    } finally {
      this.semaphore.leave();
    }
  }

  /** Fails every call, present and to come. */
  close(reason: Error): void {
    this.closure ??= reason;
    for (const call of this.calls) call.abort(reason);
  }

  /** Not `AbortSignal.any`, of which Node 20 keeps a trace for as long as any source lives. */
  private beginCall(signal?: AbortSignal): [call: AbortController, end: () => void] {
    signal?.throwIfAborted();
    if (this.closure) throw this.closure;
    const call = new AbortController();
    const abort = (): void => call.abort(signal?.reason);
    setMaxListeners(Infinity, call.signal, signal ?? call.signal);
    signal?.addEventListener('abort', abort);
    this.calls.add(call);
    const end = (): void => {
      signal?.removeEventListener('abort', abort);
      this.calls.delete(call);
    };
    return [call, end];
  }
}

/** Lets only so many through at a time. Those who are urgent go first, and the rest in turn. */
class PrioritySemaphore {
  private readonly urgent: (() => void)[] = [];
  private readonly patient: (() => void)[] = [];
  private reservations = 0;

  constructor(private room: number) {}

  /**
   * Keeps all room for the urgent until the function that it gives is called. Someone who enters
   * again and again is not waiting in between, and would lose any room that came free just then.
   */
  reserve(): () => void {
    this.reservations++;
    return () => {
      this.reservations--;
      this.admit();
    };
  }

  enter(urgent: boolean): Promise<void> {
    return new Promise((resolve) => {
      (urgent ? this.urgent : this.patient).push(resolve);
      this.admit();
    });
  }

  leave(): void {
    this.widen(1);
  }

  /** Lets more through at a time, or fewer if `places` is negative. */
  widen(places: number): void {
    this.room += places;
    this.admit();
  }

  private admit(): void {
    for (; this.room > 0; this.room--) {
      const next =
        this.urgent.shift() ?? (this.reservations > 0 ? undefined : this.patient.shift());
      if (!next) return;
      next();
    }
  }
}
