import { bytesForBits, type Digest } from '#core/analysis/digest';
import { InputError } from '#core/errors';

import type { Connection } from './connection';
import type { GenerationKey } from './records';
import { damaged } from './refusals';

interface Layout {
  readonly size: number;
  readonly figures: readonly string[];
  readonly functions: readonly string[];
}

/** Call it within a write. */
export function storeDigest(
  db: Connection,
  { run, generation }: GenerationKey,
  digest: Digest,
): void {
  const { size, figures, users } = digest;
  const layout: Layout = { size, figures: [...figures.keys()], functions: [...users.keys()] };
  db.insert(
    'INSERT INTO digests (run, generation, layout, figures, users) VALUES (?, ?, ?, ?, ?)',
    [run, generation, JSON.stringify(layout)],
    Buffer.concat([...figures.values()].map(({ buffer }) => new Uint8Array(buffer))),
    Buffer.concat([...users.values()]),
  );
}

/** Call it within a read. */
export function readDigest(db: Connection, { run, generation }: GenerationKey): Digest {
  const row = db
    .sql<{ layout: string; figures: Buffer; users: Buffer }>(
      'SELECT layout, figures, users FROM digests WHERE run = ? AND generation = ?',
    )
    .get(run, generation);
  if (!row) throw new InputError(`The archive has no generation ${generation} of run ${run}.`);
  const { size, figures, functions } = JSON.parse(row.layout) as Layout;
  const bytes = bytesForBits(size);
  const isWhole =
    row.figures.length === figures.length * size * Float32Array.BYTES_PER_ELEMENT &&
    row.users.length === functions.length * bytes;
  if (!isWhole) throw damaged(db.path);
  // Floats must be aligned, and a Buffer need not be.
  const aligned = row.figures.byteOffset % 4 === 0 ? row.figures : new Uint8Array(row.figures);
  const floats = new Float32Array(aligned.buffer, aligned.byteOffset, figures.length * size);
  return {
    size,
    figures: new Map(figures.map((name, n) => [name, floats.subarray(n * size, (n + 1) * size)])),
    users: new Map(
      functions.map((name, n) => [name, row.users.subarray(n * bytes, (n + 1) * bytes)]),
    ),
  };
}
