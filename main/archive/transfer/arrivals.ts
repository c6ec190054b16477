import { required } from '#core/errors';
import type { Champion, Generation, Task } from '#core/evolution/search';
import type { GenerationStatistics } from '#core/evolution/statistics';

import type { Connection } from '../connection';
import type { Curation } from '../curation';
import type { Generations } from '../generations';
import type { Lifecycle } from '../lifecycle';
import type { RunEvent, RunRecord } from '../records';

type Facts = 'name' | 'tags' | 'note' | 'createdAt' | 'status' | 'error' | 'rulesVersion' | 'seeds';

/** A run that was made somewhere else. */
export interface Arrival extends Pick<RunRecord, Facts> {
  readonly task: Task;
  readonly events: readonly (RunEvent & { readonly detail?: unknown })[];
  readonly champion: Champion | null;
  readonly generations: Iterable<[Generation, GenerationStatistics]>;
}

export class Arrivals {
  constructor(
    private readonly db: Connection,
    private readonly lifecycle: Lifecycle,
    private readonly generations: Generations,
    private readonly curation: Curation,
  ) {}

  /** Archives all of a run, or none of it, and gives its new id. */
  add(run: Arrival): number {
    const { db, lifecycle } = this;
    const { name, task, seeds, champion, createdAt, status, error, rulesVersion } = run;
    return db.write(() => {
      const id = required(lifecycle.create([{ name, problem: task }], seeds)[0]);
      this.curation.describe(id, run);
      for (const [generation, statistics] of run.generations)
        this.generations.add(id, generation, statistics);
      if (champion) lifecycle.finish(id, task.settings.generations - 1, champion);

      // Its history is the one that it came with, and not that of being written here.
      db.sql(
        'UPDATE runs SET created_at = ?, status = ?, error = ?, rules_version = ? WHERE id = ?',
      ).run(createdAt, status, error, rulesVersion, id);
      db.sql('DELETE FROM events WHERE run = ?').run(id);
      const sql = 'INSERT INTO events (run, generation, at, kind, detail) VALUES (?, ?, ?, ?, ?)';
      for (const { generation, at, kind, detail } of run.events)
        db.insert(sql, id, generation, at, kind, detail ? JSON.stringify(detail) : null);
      return id;
    });
  }
}
