import { openDatabase } from '#main/archive/sqlite';

const shifted = (column: string, by: string): string =>
  `(SELECT json_group_array(value + ${by}) FROM json_each(${column}))`;

/** Tables in which only the run's id differs between copies. */
const BY_RUN = ['run_texts', 'search_states', 'generations', 'digests'];

/** What each table's columns become in a copy, where that is not what they were. */
const CHANGES: Record<string, Record<string, string>> = {
  runs: { id: '@run' },
  ...Object.fromEntries(BY_RUN.map((table) => [table, { run: '@run' }])),
  packs: { id: 'id + @packs' },
  // Each copy has trees of its own, as another run would, so they need hashes of their own.
  trees: { id: 'id + @trees', pack: 'pack + @packs', hash: "unhex(printf('%032x', id + @trees))" },
  tree_uses: { tree: 'tree + @trees', run: '@run' },
  individuals: {
    id: 'id + @individuals',
    run: '@run',
    parents: shifted('parents', '@individuals'),
    trees: shifted('trees', '@trees'),
  },
};

/** Adds the only run of one archive to another, row by row, which is far quicker than to write it anew. */
export function copyRun(from: string, to: string, copies = 1): void {
  const database = openDatabase(to, {});
  database.pragma('synchronous = OFF');
  database.pragma('foreign_keys = OFF');
  database.pragma('journal_mode = MEMORY');
  database.prepare('ATTACH ? AS source').run(from);
  const inserts = Object.entries(CHANGES).map(([table, changes]) => {
    const columns = database.pragma(`table_info(${table})`) as { name: string }[];
    const values = columns.map(({ name }) => changes[name] ?? name);
    return database.prepare(
      `INSERT INTO main.${table} SELECT ${values.join()} FROM source.${table}`,
    );
  });
  const last = (table: string): bigint =>
    database
      .prepare(`SELECT coalesce(max(id), 0) FROM main.${table}`)
      .pluck()
      .safeIntegers()
      .get() as bigint;
  const copy = database.transaction(() => {
    const [packs, trees, individuals] = ['packs', 'trees', 'individuals'].map(last);
    const offsets = { run: last('runs') + 1n, packs, trees, individuals };
    for (const insert of inserts) insert.run(offsets);
  });
  for (let made = 0; made < copies; made++) copy();
  database.exec('DETACH source');
  database.pragma('journal_mode = WAL');
  database.close();
}
