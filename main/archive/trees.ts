import { createHash } from 'node:crypto';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

import { sum } from '#core/analysis/moments';
import { getOrInsert, groupBy } from '#core/collections';
import { asPart, mapping, type Steps } from '#core/steps';

import type { Connection } from './connection';
import { damaged } from './refusals';

/**
 * The trees of a generation are close relatives, so together they compress many times better than
 * apart. A pack is small enough that reading one tree from it takes well under a millisecond.
 */
const PACK_CHARACTERS = 256_000;
const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } };
const HASH_BYTES = 16;

export function packed(lines: readonly string[]): Buffer {
  return brotliCompressSync(lines.join('\n'), COMPRESSION);
}

/** Shares texts out among packs, in order. */
function* inPacks(texts: Iterable<string>): Generator<string[]> {
  let pack: string[] = [];
  let characters = 0;
  for (const text of texts) {
    pack.push(text);
    characters += text.length;
    if (characters < PACK_CHARACTERS) continue;
    yield pack;
    [pack, characters] = [[], 0];
  }
  if (pack.length > 0) yield pack;
}

/** Hashes and compresses trees, and remembers both, so that they can be done before a write. */
export class Packer {
  private readonly hashes = new Map<string, Buffer>();
  private readonly packs = new Map<string, Buffer>();

  hashOf(text: string): Buffer {
    return getOrInsert(this.hashes, text, () =>
      createHash('sha256').update(text).digest().subarray(0, HASH_BYTES),
    );
  }

  pack(texts: readonly string[]): Buffer {
    const key = Buffer.concat(texts.map((text) => this.hashOf(text))).toString('latin1');
    return getOrInsert(this.packs, key, () => packed(texts));
  }
}

/** Room for a whole pack, which then comes out in one piece. */
const DECOMPRESSION = { chunkSize: 1.25 * PACK_CHARACTERS };
const NEWLINE = 0x0a;

/** Stores a run's one-line texts that are new, and gives the id of each. Call it within a write. */
export function storeTrees(
  db: Connection,
  run: number,
  texts: Iterable<string>,
  packer = new Packer(),
): Map<string, number> {
  const { ids, fresh } = lookUp(db, texts, packer);
  for (const lines of inPacks(fresh)) {
    const pack = db.insert('INSERT INTO packs (lines) VALUES (?)', packer.pack(lines));
    for (const [line, text] of lines.entries()) {
      const sql = 'INSERT INTO trees (hash, pack, line) VALUES (?, ?, ?)';
      ids.set(text, db.insert(sql, packer.hashOf(text), pack, line));
    }
  }
  const use = db.sql('INSERT OR IGNORE INTO tree_uses (tree, run) VALUES (?, ?)');
  for (const id of ids.values()) use.run(id, run);
  return ids;
}

/**
 * Does the slow part of `storeTrees` ahead of it. If another process changes the archive in between,
 * `storeTrees` only has some packing to do again.
 */
export function* packingAhead(db: Connection, texts: readonly string[]): Steps<Packer> {
  const packer = new Packer();
  if (sum(texts.map(({ length }) => length)) < PACK_CHARACTERS) return packer;
  yield* asPart(
    0,
    0.5,
    mapping(texts, (text) => packer.hashOf(text)),
  );
  const packs = [...inPacks(db.read(() => lookUp(db, texts, packer).fresh))];
  yield* asPart(
    0.5,
    1,
    mapping(packs, (lines) => packer.pack(lines)),
  );
  return packer;
}

/** The ids of the texts that the archive has, and the rest, once each. */
function lookUp(
  db: Connection,
  texts: Iterable<string>,
  packer: Packer,
): { ids: Map<string, number>; fresh: string[] } {
  const find = db.sql<{ id: number }>('SELECT id FROM trees WHERE hash = ?');
  const ids = new Map<string, number>();
  const fresh: string[] = [];
  for (const text of new Set(texts)) {
    const known = find.get(packer.hashOf(text));
    if (known) ids.set(text, known.id);
    else fresh.push(text);
  }
  return { ids, fresh };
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

  for (const [pack, trees] of groupBy(freed, (tree) => tree.pack)) {
    if (!db.sql('SELECT 1 FROM packs WHERE id = ?').get(pack)) continue;
    const gone = new Set(trees.map(({ line }) => line));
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
    const lines = getOrInsert(unpacked, place.pack, (pack) => linesOf(db, pack));
    const text = lines[place.line]?.toString();
    if (!text) throw damaged(db.path);
    return text;
  };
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
