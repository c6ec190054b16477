import { InputError } from '#core/errors';
import { ownWorldIn } from '#core/worlds/own/world';

import type { Job } from '../evaluation/batches';
import type { Results, Task } from './messages';
import { type WorldFiles, worldFilesAt } from './sources';
import { SimulatorThread, Unstarted } from './thread';

/** Soon enough that a later test reads the simulator's data files afresh. */
const IDLE_MS = 5000;

/** The threads of one version of one world. */
interface Group {
  threads: SimulatorThread[];
  idle?: NodeJS.Timeout;
}

/** Runs the jobs of users' worlds. What runs is always what `job.world` names on this machine's disk. */
export class Simulators {
  private readonly groups = new Map<string, Group>();
  /** Every thread that has yet to end. */
  private readonly threads = new Set<SimulatorThread>();
  private latest = { scenario: '', revision: '' };
  private isClosed = false;

  constructor(
    private readonly count: number,
    private readonly beside?: URL,
  ) {}

  async run<Name extends Task>(task: Name, job: Job, signal?: AbortSignal): Promise<Results[Name]> {
    const revision = this.revisionOf(job);
    const key = `${revision} ${job.world}`;
    for (;;) {
      signal?.throwIfAborted();
      if (this.isClosed) throw new Error('Espalier is closing.');
      const group = this.groups.get(key) ?? { threads: [] };
      const thread = this.threadIn(group, () => unchanged(job.world, revision));
      this.groups.set(key, group);
      clearTimeout(group.idle);
      try {
        return await thread.run(task, job, signal);
      } catch (error) {
        if (!(error instanceof Unstarted)) throw error;
      } finally {
        if (group.threads.every(({ load }) => load === 0)) {
          clearTimeout(group.idle);
          group.idle = setTimeout(() => this.retire(key, group), IDLE_MS).unref();
        }
      }
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.threads].map((thread) => thread.close()));
  }

  private revisionOf({ scenario }: Job): string {
    if (scenario !== this.latest.scenario)
      this.latest = {
        scenario,
        revision: ownWorldIn({ file: 'scenario', text: scenario }).version.revision,
      };
    return this.latest.revision;
  }

  /** The least busy, or a new one while all are busy and there is room. */
  private threadIn(group: Group, world: () => WorldFiles): SimulatorThread {
    for (const thread of group.threads) if (thread.isClosed) this.forget(thread);
    group.threads = group.threads.filter(({ isClosed }) => !isClosed);
    const [freest] = group.threads.toSorted((a, b) => a.load - b.load);
    if (freest && (freest.load === 0 || group.threads.length >= this.count)) return freest;
    try {
      const thread = new SimulatorThread(world(), this.beside);
      group.threads.push(thread);
      this.threads.add(thread);
      return thread;
    } catch (error) {
      // Those that are running still hold the version that is wanted.
      if (freest && error instanceof InputError) return freest;
      throw error;
    }
  }

  private retire(key: string, group: Group): void {
    if (this.groups.get(key) === group) this.groups.delete(key);
    for (const thread of group.threads) this.forget(thread);
  }

  private forget(thread: SimulatorThread): void {
    void thread.close().then(() => this.threads.delete(thread));
  }
}

function unchanged(file: string, revision: string): WorldFiles {
  const world = worldFilesAt(file);
  if (world.revision === revision) return world;
  throw new InputError(`${file} or its simulator has changed since this work began.`);
}
