import { assertWhole } from '#core/analysis/episodes';
import { InputError, messageOf, required, unlessRefused } from '#core/errors';
import { assertCounts } from '#core/evolution/run-settings';
import type { RunProblem } from '#core/evolution/strategy';
import type { LockChange } from '#core/evolution/tuning/locks';
import { LIMITS } from '#core/limits';
import { ownWorldOf } from '#core/worlds/own/world';

import type { Archive } from '../../archive/archive';
import { fittedName } from '../../archive/labels';
import { HEARTBEAT_MS } from '../../archive/owner';
import {
  isUnderWay,
  type RunListing,
  type RunStatus,
  type SeedRecord,
} from '../../archive/records';
import type { RedisAddress } from '../../evaluation/cluster/address';
import type { ClusterStatus } from '../../evaluation/cluster/messages';
import type { Pool } from '../../evaluation/pool';
import type { Background } from '../background/background';
import type { RunReport } from '../background/evolving';
import { enrol, wasCutShort } from '../experiments/enrolment';
import type { Plan } from '../experiments/plan';
import { amend, type Amendment } from './amendment';
import { Backend } from './backend';
import { Evolution, type RunProgress, storeIn } from './evolution';
import { reloadRun } from './reload';
import { nameOf, requestOf, runProblemOf, type RunRequest, titleOf } from './request';

interface Ending {
  readonly status: RunStatus;
  readonly error: string | null;
  /** What was thrown, if it failed. */
  readonly cause?: unknown;
}

/** A run that this process has yet to end. */
interface ActiveRun {
  readonly id: number;
  readonly evolution: Evolution;
  readonly backend: Backend;
  readonly onEnd: (ending: Ending) => void;
  /** The latest word from the thread that it runs on, if that is not this one. */
  report?: RunReport;
}

export interface StartedRun {
  readonly id: number;
  readonly warnings: readonly string[];
  /** It never rejects. */
  readonly ended: Promise<Ending>;
  readonly progress: () => RunProgress;
  /** Has the one listener told of each generation, as soon as that is archived. */
  readonly watch: (listener: Evolution['onStored']) => void;
  /** None unless it has reached a cluster. */
  readonly cluster: () => ClusterStatus | undefined;
  readonly isOnCluster: boolean;
}

export type Live<Listing extends RunListing> = Listing & { readonly cluster?: ClusterStatus };

/**
 * Runs evolutions in the background, one at a time. Whatever it refuses leaves the archive as it was.
 * Given `redis`, a run plays on that cluster. This is no part of the run, and is never archived.
 */
export class Runner {
  /** The first is running, and the rest wait their turn. */
  private queue: ActiveRun[] = [];
  private running: ActiveRun | undefined;
  /** Endings that the archive would not take, such as a failure for want of disk space. */
  private readonly unarchived = new Map<number, Ending>();
  private heartbeat: NodeJS.Timeout | undefined;
  /** Settles when every run that has ended has left its cluster. */
  private closing = Promise.resolve();

  /** With `background`, runs are bred and archived on its threads, and no `StartedRun` can be followed but to its end. */
  constructor(
    private readonly archive: Archive,
    private readonly pool: Pool,
    private readonly background?: Background,
  ) {}

  /** Queues a run. With repeats, they are an experiment of one group. */
  start(request: RunRequest, redis?: RedisAddress): StartedRun[] {
    const { repeats = 1, from } = request;
    assertCounts({ repeats });
    if (repeats > 1) {
      const plan = { name: titleOf(request), repeats, groups: [{ levels: {}, request }] };
      return this.startExperiment(plan, { redis, again: true }).started;
    }
    const [name, problem] = [nameOf(request), runProblemOf(request)];
    return [this.enqueue(this.archive.lifecycle.create(name, problem, from), problem, 0, redis)];
  }

  /** Queues those of an experiment's runs that the archive has not finished, or all of them `again`. */
  startExperiment(
    plan: Plan,
    { redis, again = false }: { readonly redis?: RedisAddress; readonly again?: boolean } = {},
  ): { id: number; started: StartedRun[] } {
    const ours = [...this.turns(), ...this.unarchived.keys()];
    const enrolment = enrol(this.archive, plan, { again, ours });
    const started = enrolment.runs.flatMap(({ id, problem, isNew }) => {
      if (isNew) return this.enqueue(id, problem, 0, redis);
      if (this.activeRun(id) || this.archive.runs.get(id).status === 'finished') return [];
      const { version } = problem.scenario.world;
      // The world's folder may have moved since.
      if (version) reloadRun(this.archive, id, ownWorldOf(version));
      return this.reopen(id, {}, redis);
    });
    return { id: enrolment.id, started };
  }

  /** Queues the same run without its seeds, to show what they were worth. */
  startControl(id: number, redis?: RedisAddress): StartedRun {
    const request = requestOf(this.archive.runs.get(id));
    const control = { ...request, name: fittedName(`Control for ${request.name}`), from: [] };
    return required(this.start(control, redis)[0]);
  }

  /** The generations archived so far stay. A run that has already ended is left as it is. */
  stop(id: number, status: 'paused' | 'cancelled'): void {
    const run = this.activeRun(id);
    if (run) return this.end(run, { status, error: null });
    this.archive.lifecycle.claim(id, (stored) => {
      if (stored.status === 'paused') this.archive.lifecycle.setStatus(id, status);
    });
  }

  /** Goes on from the last archived generation, to the result that an unbroken run would have had. */
  resume(
    id: number,
    files: readonly SeedRecord[] = [],
    redis?: RedisAddress,
    locks: readonly LockChange[] = [],
  ): StartedRun {
    if (this.activeRun(id)) throw new InputError(`Run ${id} is already under way.`);
    return this.reopen(id, { files, locks }, redis);
  }

  /** Resumes a run, and with it those of its experiment that were cut short, in their first order. */
  resumeWithRest(id: number, redis?: RedisAddress): StartedRun[] {
    const runs = this.archive.experiments.runsWith(id).map((run) => this.live(run));
    const isDone = runs.some((run) => run.id === id && run.status === 'finished');
    const due = runs.filter((run) => wasCutShort(run) || (run.id === id && !isDone));
    // With none due, the run itself says why it cannot go on.
    return (due.length > 0 ? due : [{ id }]).map((run) => this.resume(run.id, [], redis));
  }

  /**
   * Plans more generations, past any budget, and goes on. A run under way keeps its place in the
   * queue, and plays where it did. Any `files` join its next generation.
   */
  extend(
    id: number,
    generations: number,
    files: readonly SeedRecord[] = [],
    redis?: RedisAddress,
    locks: readonly LockChange[] = [],
  ): StartedRun {
    const planned = this.archive.runs.get(id).plannedGenerations;
    assertWhole('The number of generations to add', generations, 1, LIMITS.generations - planned);
    const place = this.turns().indexOf(id);
    const run = this.queue[place];
    const amendment = { more: generations, files, locks };
    if (!run) return this.reopen(id, amendment, redis);
    this.end(run, { status: 'paused', error: null });
    return this.reopen(id, amendment, run.backend.redis, place);
  }

  /** Has a tree join the next generation of a run that is not under way. Gives any warnings. */
  addSeed(id: number, file: SeedRecord): readonly string[] {
    if (this.activeRun(id)) throw new InputError(`Pause run ${id} before adding a tree to it.`);
    const { lifecycle } = this.archive;
    return lifecycle.claim(id, (run) => {
      const { warnings } = amend(this.archive, run, { files: [file] });
      if (run.generations === run.plannedGenerations) lifecycle.setStatus(id, 'paused');
      return warnings;
    });
  }

  /** Locks or unlocks genes from the next generation of a tuning run that is not under way. */
  lock(id: number, locks: readonly LockChange[]): void {
    if (this.activeRun(id)) throw new InputError(`Pause run ${id} before changing its locks.`);
    this.archive.lifecycle.claim(id, (run) => amend(this.archive, run, { locks }));
  }

  /** Adds what only this process knows of a run. */
  live<Listing extends RunListing>(listing: Listing): Live<Listing> {
    const run = this.activeRun(listing.id);
    if (!run) {
      const isOurs = isUnderWay(listing.status);
      return { ...listing, ...(isOurs && this.unarchived.get(listing.id)) };
    }
    const { done, secondsLeft } = run.report?.progress ?? run.evolution.progress();
    const status = run === this.running ? 'running' : 'queued';
    const cluster = run.report?.cluster ?? run.backend.status();
    return { ...listing, status, progress: done, secondsLeft, cluster };
  }

  /** Whether a run has ended here, though the archive could not be told. */
  hasEnded(id: number): boolean {
    return this.unarchived.has(id);
  }

  /** The ids of the runs that this process has yet to end, in the order of their turns. */
  turns(): number[] {
    return this.queue.map(({ id }) => id);
  }

  close(): void {
    clearInterval(this.heartbeat);
    for (const run of this.queue) this.end(run, { status: 'interrupted', error: null });
  }

  /** Waits until the runs that have ended have taken their jobs back from any cluster. */
  tidied(): Promise<void> {
    return this.closing;
  }

  private activeRun(id: number): ActiveRun | undefined {
    return this.queue.find((run) => run.id === id);
  }

  private reopen(
    id: number,
    amendment: Amendment,
    redis?: RedisAddress,
    place?: number,
  ): StartedRun {
    const { lifecycle } = this.archive;
    const { more = 0, files = [] } = amendment;
    const ending = this.unarchived.get(id);
    if (ending) this.archiveEnding(id, ending);
    const { problem, archived } = lifecycle.claim(id, (run) => {
      if (run.status === 'finished' && more === 0 && files.length === 0) {
        throw new InputError(`Run ${id} is finished. Extend it to go on.`);
      }
      const posed = amend(this.archive, run, amendment);
      lifecycle.setStatus(id, 'queued');
      return { problem: posed, archived: run.generations };
    });
    return this.enqueue(id, problem, archived, redis, place);
  }

  private enqueue(
    id: number,
    problem: RunProblem,
    archived: number,
    redis?: RedisAddress,
    place = this.queue.length,
  ): StartedRun {
    const backend = new Backend(this.pool, redis);
    const evolution = new Evolution(problem, archived, () => backend.workingTime());
    const ended = new Promise<Ending>((onEnd) => {
      this.queue = this.queue.toSpliced(place, 0, { id, evolution, backend, onEnd });
    });
    this.heartbeat ??= setInterval(() => void this.sendHeartbeat(), HEARTBEAT_MS).unref();
    // Later, so that a caller who starts several has them all queued before any begins.
    queueMicrotask(() => void this.work());
    return {
      id,
      warnings: problem.warnings,
      ended,
      progress: () => evolution.progress(),
      watch: (listener) => void (evolution.onStored = listener),
      cluster: () => backend.status(),
      isOnCluster: redis !== undefined,
    };
  }

  private async work(): Promise<void> {
    if (this.running) return;
    while ((this.running = this.queue[0])) {
      const run = this.running;
      const { id, evolution, backend } = run;
      try {
        this.archive.lifecycle.setStatus(id, 'running');
        const status = await this.evolve(run);
        if (status === 'paused') this.archiveEnding(id, { status, error: null });
        this.release(backend);
        this.queue = this.queue.filter((other) => other !== run);
        run.onEnd({ status, error: null });
      } catch (error) {
        if (!evolution.signal.aborted)
          this.end(run, { status: 'failed', error: messageOf(error), cause: error });
      }
    }
  }

  private async evolve(run: ActiveRun): Promise<'finished' | 'paused'> {
    const { id, evolution, backend } = run;
    if (!this.background) {
      const simulator = await backend.open(evolution.problem.scenario.world);
      return evolution.run(storeIn(this.archive, id), this.pool, simulator);
    }
    const { signal } = evolution;
    let status;
    for await (const event of await this.background.run(
      'evolve',
      { id, redis: backend.redis },
      signal,
    )) {
      if (typeof event === 'string') status = event;
      else run.report = event;
    }
    signal.throwIfAborted();
    return required(status);
  }

  private end(run: ActiveRun, ending: Ending): void {
    run.evolution.stop();
    this.release(run.backend);
    this.queue = this.queue.filter((other) => other !== run);
    const isFinished = this.hasFinishedElsewhere(run);
    if (!isFinished) this.archiveEnding(run.id, ending);
    run.onEnd(isFinished ? { status: 'finished', error: null } : ending);
  }

  /** Its thread may have archived its champion, with word of that still on its way. */
  private hasFinishedElsewhere(run: ActiveRun): boolean {
    if (!this.background || run !== this.running) return false;
    return unlessRefused(() => this.archive.runs.get(run.id))?.status === 'finished';
  }

  private release(backend: Backend): void {
    const closed = backend.close();
    this.closing = this.closing.then(() => closed);
  }

  private archiveEnding(id: number, { status, error }: Ending): void {
    try {
      this.archive.lifecycle.setStatus(id, status, error);
      this.unarchived.delete(id);
    } catch {
      this.unarchived.set(id, { status, error });
    }
  }

  private async sendHeartbeat(): Promise<void> {
    await this.archive.connection.untilFree();
    try {
      const ids = this.turns();
      if (ids.length > 0) this.archive.lifecycle.recordHeartbeat(ids);
    } catch {
      // If the archive stays unusable, the next generation's write fails the run with the cause.
    }
  }
}
