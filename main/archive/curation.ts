import { InputError } from '#core/errors';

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
    // A run may have come with a name that is past the limit, and must still take a tag or a note.
    const isRenamed = name !== this.runs.get(id).name;
    const values = [
      isRenamed ? checkedName(name) : name,
      JSON.stringify(checkedTags(tags)),
      checkedNote(note),
    ];
    const sql = 'UPDATE runs SET name = ?, tags = ?, note = ? WHERE id = ?';
    this.db.write(() => this.db.sql(sql).run(values, id));
  }

  /** Deletes all of the runs, or none. The `ended` ones have stopped, though the archive could not be told. */
  delete(ids: readonly number[], ended: readonly number[] = []): void {
    const { db } = this;
    db.write(() => {
      for (const id of new Set(ids)) {
        const { status } = this.runs.get(id);
        if (isUnderWay(status) && !ended.includes(id)) {
          throw new InputError(`Run ${id} is ${status}, so nothing was deleted. Stop it first.`);
        }
        db.sql('DELETE FROM runs WHERE id = ?').run(id);
      }
      db.sql(
        'DELETE FROM experiments WHERE id NOT IN (SELECT series FROM runs WHERE series)',
      ).run();
      freeUnusedTrees(db);
    });
  }
}
