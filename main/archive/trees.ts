import { createHash } from 'node:crypto';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

import type { Connection } from './connection';
import { damaged } from './refusals';

/**
 * The trees of a generation are close relatives, so together they compress many times better than
 * apart. A pack is small enough that reading one tree from it takes well under a millisecond.
 */
const PACK_CHARACTERS = 256_000;
const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } };
/** Room for a whole pack, which then comes out in one piece. */
const DECOMPRESSION = { chunkSize: 1.25 * PACK_CHARACTERS };
const HASH_BYTES = 16;
const NEWLINE = 0x0a;

/** Stores a run's one-line texts that are new, and gives the id of each. Call it within a write. */
export function storeTrees(
  db: Connection,
  run: number,
  texts: Iterable<string>,
): Map<string, number> {
  const ids = new Map<string, number>();
  const find = db.sql<{ id: number }>('SELECT id FROM trees WHERE hash = ?');
  let pending: { text: string; hash: Buffer }[] = [];
  let characters = 0;

  const flush = (): void => {
    const lines = packed(pending.map(({ text }) => text));
    const pack = db.insert('INSERT INTO packs (lines) VALUES (?)', lines);
    for (const [line, { text, hash }] of pending.entries()) {
      const sql = 'INSERT INTO trees (hash, pack, line) VALUES (?, ?, ?)';
      ids.set(text, db.insert(sql, hash, pack, line));
    }
    [pending, characters] = [[], 0];
  };

  for (const text of new Set(texts)) {
    const hash = createHash('sha256').update(text).digest().subarray(0, HASH_BYTES);
    const known = find.get(hash);
    if (known) ids.set(text, known.id);
    else {
      pending.push({ text, hash });
      characters += text.length;
      if (characters >= PACK_CHARACTERS) flush();
    }
  }
  if (pending.length > 0) flush();
  const use = db.sql('INSERT OR IGNORE INTO tree_uses (tree, run) VALUES (?, ?)');
  for (const id of ids.values()) use.run(id, run);
  return ids;
}

/** Removes the trees that no run uses any more. Call it within a write. */
export function freeUnusedTrees(db: Connection): void {
  const freed = db
    .sql<{ pack: number; line: number }>(
      `DELETE FROM trees WHERE NOT EXISTS (SELECT 1 FROM tree_uses WHERE tree = trees.id)
       RETURNING pack, line`,
    )
    .all();
  db.sql('DELETE FROM packs WHERE id NOT IN (SELECT pack FROM trees)').run();

  const gaps = new Map<number, Set<number>>();
  for (const { pack, line } of freed)
    gaps.set(pack, (gaps.get(pack) ?? new Set<number>()).add(line));
  for (const [pack, gone] of gaps) {
    if (!db.sql('SELECT 1 FROM packs WHERE id = ?').get(pack)) continue;
    // A freed line stays, empty, so that the trees after it keep their places.
    const lines = linesOf(db, pack).map((text, line) => (gone.has(line) ? '' : text.toString()));
    db.sql('UPDATE packs SET lines = ? WHERE id = ?').run(packed(lines), pack);
  }
}

/** Gives trees' texts by their ids, unpacking each pack once. Use it within one read. */
export function treeReader(db: Connection): (id: number) => string {
  const unpacked = new Map<number, Buffer[]>();
  const locate = db.sql<{ pack: number; line: number }>(
    'SELECT pack, line FROM trees WHERE id = ?',
  );
  return (id) => {
    const place = locate.get(id);
    if (!place) throw damaged(db.path);
    const lines = unpacked.get(place.pack) ?? linesOf(db, place.pack);
    unpacked.set(place.pack, lines);
    const text = lines[place.line]?.toString();
    if (!text) throw damaged(db.path);
    return text;
  };
}

function packed(lines: readonly string[]): Buffer {
  return brotliCompressSync(lines.join('\n'), COMPRESSION);
}

/** Still as bytes, since a page of a large generation wants only one line of each pack. */
function linesOf(db: Connection, pack: number): Buffer[] {
  const bytes = unpack(db, pack);
  const lines: Buffer[] = [];
  let start = 0;
  for (let end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
    lines.push(bytes.subarray(start, end));
  }
  return [...lines, bytes.subarray(start)];
}

function unpack(db: Connection, pack: number): Buffer {
  const row = db.sql<{ lines: Buffer }>('SELECT lines FROM packs WHERE id = ?').get(pack);
  try {
    return brotliDecompressSync(row?.lines ?? '', DECOMPRESSION);
  } catch {
    throw damaged(db.path);
  }
}
