import { setImmediate as nextTurn } from 'node:timers/promises';

import type { Champion, Generation, Task } from '#core/evolution/search';
import type { GenerationStatistics } from '#core/evolution/statistics';
import { reportingPart, type Steps } from '#core/steps';

import { inSlices, type Watching } from '../../evaluation/time-slicing';
import type { Connection } from '../connection';
import type { Generations } from '../generations';
import { checkedNote, checkedTags } from '../labels';
import type { Lifecycle } from '../lifecycle';
import { isAlive, type Owner } from '../owner';
import { IMPORTING, type RunEvent, type RunRecord } from '../records';
import { freeUnusedTrees } from '../trees';

type Facts = 'name' | 'tags' | 'note' | 'createdAt' | 'status' | 'error' | 'rulesVersion' | 'seeds';

/** A run that was made somewhere else. */
export interface ImportedRun extends Pick<RunRecord, Facts> {
  readonly task: Task;
  readonly events: readonly (RunEvent & { readonly detail?: unknown })[];
  readonly champion: Champion | null;
  /** The reading of each, to be done once and in order. */
  readonly generations: readonly Steps<[Generation, GenerationStatistics]>[];
}

/** Of the time that a large generation takes, what has gone when it has been read, and when packed. */
const [READ, PACKED] = [0.4, 0.6];

export class RunImporter {
  private readonly unfinished = new Set<number>();

  constructor(
    private readonly db: Connection,
    private readonly lifecycle: Lifecycle,
    private readonly generations: Generations,
  ) {}

  /**
   * Archives all of a run, or none of it, and gives its new id. One transaction would lock every
   * other writer out for as long as it took, so the run stays hidden while its generations are added.
   */
  async add(run: ImportedRun, { signal, onProgress }: Watching = {}): Promise<number> {
    const id = this.begin(run);
    this.unfinished.add(id);
    const pause = async (): Promise<void> => {
      await nextTurn();
      signal?.throwIfAborted();
    };
    try {
      const total = run.generations.length;
      for (const [done, reading] of run.generations.entries()) {
        const part = (from: number, to: number): Watching => ({
          signal,
          onProgress: reportingPart((done + from) / total, (done + to) / total, onProgress),
        });
        const [generation, statistics] = await inSlices(reading, part(0, READ));
        const packer = await inSlices(this.generations.preparing(generation), part(READ, PACKED));
        await pause();
        this.db.write(() => {
          this.lifecycle.recordHeartbeat([id]);
          this.generations.add(id, generation, statistics, packer);
        });
        onProgress?.((done + 1) / total);
      }
      // A request to stop is not heard during a write, and a lone generation is the whole import.
      await pause();
      this.reveal(id, run);
      return id;
    } catch (error) {
      this.abandon([id]);
      throw error;
    } finally {
      this.unfinished.delete(id);
    }
  }

  /** Takes back what has been written of the imports that are under way. */
  abandon(ids: Iterable<number> = this.unfinished): void {
    try {
      this.discard([...ids]);
    } catch {
      // They stay hidden, and a later import clears them away.
    }
  }

  private begin(run: ImportedRun): number {
    const { db } = this;
    const labels = [JSON.stringify(checkedTags(run.tags)), checkedNote(run.note)];
    return db.write(() => {
      const others = db.sql<Owner & { id: number }>(
        `SELECT id, owner_host AS host, owner_pid AS pid, owner_seen_at AS seenAt
         FROM runs WHERE status = '${IMPORTING}'`,
      );
      this.discard(others.all().flatMap((other) => (isAlive(other) ? [] : other.id)));
      // The name is taken as it is: an archive may hold one that is past the limit on typed names.
      const id = this.lifecycle.create(run.name, run.task, run.seeds);
      db.sql('UPDATE runs SET status = ?, tags = ?, note = ? WHERE id = ?').run(
        IMPORTING,
        labels,
        id,
      );
      return id;
    });
  }

  private reveal(id: number, run: ImportedRun): void {
    const { db } = this;
    const { task, champion, createdAt, status, error, rulesVersion } = run;
    db.write(() => {
      if (champion) this.lifecycle.finish(id, task.settings.generations - 1, champion);
      // Its history is the one that it came with, and not that of being written here.
      db.sql(
        'UPDATE runs SET created_at = ?, status = ?, error = ?, rules_version = ? WHERE id = ?',
      ).run(createdAt, status, error, rulesVersion, id);
      db.sql('DELETE FROM events WHERE run = ?').run(id);
      const sql = 'INSERT INTO events (run, generation, at, kind, detail) VALUES (?, ?, ?, ?, ?)';
      for (const { generation, at, kind, detail } of run.events)
        db.insert(sql, id, generation, at, kind, detail ? JSON.stringify(detail) : null);
    });
  }

  private discard(ids: readonly number[]): void {
    if (ids.length === 0) return;
    this.db.write(() => {
      for (const id of ids) this.db.sql('DELETE FROM runs WHERE id = ?').run(id);
      freeUnusedTrees(this.db);
    });
  }
}
