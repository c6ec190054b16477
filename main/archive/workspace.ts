import type { Connection } from './connection';

/** The window's drafts and preferences, as texts by key. */
export class Workspace {
  constructor(private readonly db: Connection) {}

  load(): Record<string, string> {
    const sql = 'SELECT key, value FROM workspace';
    const rows = this.db.read(() => this.db.sql<{ key: string; value: string }>(sql).all());
    return Object.fromEntries(rows.map(({ key, value }) => [key, value]));
  }

  save(key: string, value: string | null): void {
    this.db.write(() => {
      if (value === null) this.db.sql('DELETE FROM workspace WHERE key = ?').run(key);
      else this.db.sql('REPLACE INTO workspace (key, value) VALUES (?, ?)').run(key, value);
    });
  }
}
