import type { Connection } from './connection';

interface Row {
  readonly key: string;
  readonly value: string;
}

/** The windows' drafts and preferences, as texts by key. */
export class Workspace {
  constructor(private readonly db: Connection) {}

  /** In the order in which they were last written. */
  load(): Record<string, string> {
    const sql = 'SELECT key, value FROM workspace ORDER BY rowid';
    const rows = this.db.read(() => this.db.sql<Row>(sql).all());
    return Object.fromEntries(rows.map(({ key, value }) => [key, value]));
  }

  keys(): string[] {
    const rows = this.db.read(() =>
      this.db.sql<Pick<Row, 'key'>>('SELECT key FROM workspace').all(),
    );
    return rows.map(({ key }) => key);
  }

  /** The row that it `supersedes` goes in the same transaction, unless that has changed since. */
  save(key: string, value: string | null, supersedes?: Row): void {
    this.db.write(() => {
      if (supersedes) {
        const sql = 'DELETE FROM workspace WHERE key = ? AND value = ?';
        this.db.sql(sql).run(supersedes.key, supersedes.value);
      }
      if (value === null) this.db.sql('DELETE FROM workspace WHERE key = ?').run(key);
      else this.db.sql('REPLACE INTO workspace (key, value) VALUES (?, ?)').run(key, value);
    });
  }
}
