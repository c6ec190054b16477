import { InputError } from '#core/errors';

import { absent } from './absent';
import type { Connection } from './connection';
import { checkedName, checkedNote, checkedTags } from './labels';
import { isUnderWay, type RunListing } from './records';
import type { Runs } from './runs';
import { freeUnusedTrees } from './trees';

/** What a user does to keep an archive in order. */
export class Curation {
  constructor(
    private readonly db: Connection,
    private readonly runs: Runs,
  ) {}

  describe(id: number, { name, tags, note }: Pick<RunListing, 'name' | 'tags' | 'note'>): void {
    const values = [checkedName(name), JSON.stringify(checkedTags(tags)), checkedNote(note)];
    const sql = 'UPDATE runs SET name = ?, tags = ?, note = ? WHERE id = ?';
    const { changes } = this.db.write(() => this.db.sql(sql).run(values, id));
    if (changes === 0) throw absent('run', id);
  }

  /** Deletes all of the runs, or none. `live` adds what only this process knows of a run's status. */
  delete(ids: readonly number[], live = (run: RunListing): RunListing => run): void {
    const { db } = this;
    db.write(() => {
      for (const id of new Set(ids)) {
        const { status } = live(this.runs.get(id));
        if (isUnderWay(status)) {
          throw new InputError(`Run ${id} is ${status}, so nothing was deleted. Stop it first.`);
        }
        db.sql('DELETE FROM runs WHERE id = ?').run(id);
      }
      freeUnusedTrees(db);
    });
  }
}
