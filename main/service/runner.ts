import { setImmediate as nextTurn } from 'node:timers/promises';

import { InputError, messageOf } from '#core/errors';
import { poseProblem, presetNamed, type RunChoices } from '#core/evolution/problem';
import type { Generation, Play, Problem } from '#core/evolution/search';
import type { SeedFile } from '#core/evolution/seeding';
import { type GenerationStatistics, statisticsOf } from '#core/evolution/statistics';
import { assertSound } from '#core/language/document';
import { parseTreeFile } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';

import type { Archive } from '../archive/archive';
import { HEARTBEAT_MS } from '../archive/owner';
import type { RunListing, RunStatus } from '../archive/records';
import type { Pool } from '../evaluation/pool';

export interface RunRequest extends RunChoices {
  readonly name?: string;
  readonly scenario: Scenario;
  /** Each `program` is resolved text. */
  readonly from: readonly { readonly name: string; readonly program: string }[];
}

interface Ending {
  readonly status: RunStatus;
  readonly error: string | null;
}

/** A run that this process has yet to end. */
interface ActiveRun {
  readonly id: number;
  readonly problem: Problem;
  readonly stop: AbortController;
  onEnd?: (ending: Ending) => void;
  status: 'queued' | 'running';
  played: number;
  latest?: GenerationStatistics;
}

export interface StartedRun {
  readonly id: number;
  /** It never rejects. */
  readonly ended: Promise<Ending>;
  /** The share of its episodes played, and its last archived generation. */
  readonly progress: () => { done: number; latest: GenerationStatistics | undefined };
}

/** Runs evolutions in the background, one at a time, and archives them as they go. */
export class Runner {
  private readonly active = new Map<number, ActiveRun>();
  /** Endings that the archive would not take, such as a failure for want of disk space. */
  private readonly unarchived = new Map<number, Ending>();
  private queue: Promise<void> = Promise.resolve();
  private heartbeat: NodeJS.Timeout | undefined;

  constructor(
    private readonly archive: Archive,
    private readonly pool: Pool,
  ) {}

  /** Queues a run, or throws an `InputError` and archives nothing. */
  start(request: RunRequest): StartedRun {
    const { scenario } = request;
    const files = request.from.map(({ name, program }): SeedFile => {
      const document = parseTreeFile({ file: name, text: program });
      assertSound(document);
      return { name, program: document };
    });
    const problem = poseProblem(scenario, request, files);
    const name = request.name?.trim() || `${scenario.name}, seed ${request.seed}`;
    const id = this.archive.runs.create(name, problem, files);
    const stop = new AbortController();
    const run: ActiveRun = { id, problem, stop, status: 'queued', played: 0 };
    const ended = new Promise<Ending>((resolve) => (run.onEnd = resolve));
    this.active.set(id, run);
    this.queue = this.queue.then(() => this.execute(run));
    this.heartbeat ??= setInterval(() => this.vouch(), HEARTBEAT_MS).unref();
    return { id, ended, progress: () => ({ done: shareDone(run), latest: run.latest }) };
  }

  /** The generations archived so far stay. A run that has already ended is left as it is. */
  cancel(id: number): void {
    const run = this.active.get(id);
    if (run) return this.end(run, { status: 'cancelled', error: null });
    const { status } = this.live(this.archive.runs.get(id));
    if (status === 'running' || status === 'queued') {
      throw new InputError(`Run ${id} belongs to another Espalier process. Stop it there.`);
    }
  }

  /** Adds what only this process knows of a run. */
  live<Listing extends RunListing>(listing: Listing): Listing {
    const run = this.active.get(listing.id);
    if (!run) return { ...listing, ...this.unarchived.get(listing.id) };
    return { ...listing, status: run.status, progress: shareDone(run) };
  }

  close(): void {
    clearInterval(this.heartbeat);
    for (const run of this.active.values()) this.end(run, { status: 'interrupted', error: null });
  }

  private async execute(run: ActiveRun): Promise<void> {
    try {
      await this.evolve(run);
      this.active.delete(run.id);
      run.onEnd?.({ status: 'finished', error: null });
    } catch (error) {
      if (!run.stop.signal.aborted) this.end(run, { status: 'failed', error: messageOf(error) });
    }
  }

  private async evolve(run: ActiveRun): Promise<void> {
    const { id, problem } = run;
    const { signal } = run.stop;
    const { scenario, settings } = problem;
    const preset = presetNamed(settings.preset);
    const play: Play = (trials) =>
      this.pool.play(scenario, trials, { signal, onPlayed: (count) => (run.played += count) });
    // Waiting a turn lets the next batches reach the workers, which then play through the write.
    const record = async (generation: Generation): Promise<void> => {
      await nextTurn();
      const statistics = statisticsOf(scenario, generation);
      await nextTurn();
      signal.throwIfAborted();
      this.archive.generations.add(id, generation, statistics);
      run.latest = statistics;
    };

    signal.throwIfAborted();
    this.archive.runs.setStatus(id, (run.status = 'running'));
    let latest = await preset.advance(problem, undefined, play);
    while (latest.index + 1 < settings.generations) {
      [latest] = await Promise.all([preset.advance(problem, latest, play), record(latest)]);
    }
    const [champion] = await Promise.all([preset.crown(problem, latest, play), record(latest)]);
    signal.throwIfAborted();
    this.archive.runs.finish(id, latest.index, champion);
  }

  private end(run: ActiveRun, ending: Ending): void {
    run.stop.abort();
    this.active.delete(run.id);
    try {
      this.archive.runs.setStatus(run.id, ending.status, ending.error);
    } catch {
      this.unarchived.set(run.id, ending);
    }
    run.onEnd?.(ending);
  }

  private vouch(): void {
    try {
      if (this.active.size > 0) this.archive.runs.vouchFor(this.active.keys());
    } catch {
      // If the archive stays unusable, the next generation's write fails the run with the cause.
    }
  }
}

function shareDone({ problem, played }: ActiveRun): number {
  const { preset, population, generations } = problem.settings;
  const planned = generations * presetNamed(preset).episodesPerGeneration(population);
  return Math.min(1, played / planned);
}
