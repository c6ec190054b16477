import { createHash } from 'node:crypto';
import { brotliCompressSync, constants } from 'node:zlib';

import { getOrInsert } from '#core/collections';

/**
 * The trees of a generation are close relatives, so together they compress many times better than
 * apart. A pack is small enough that reading one tree from it takes well under a millisecond.
 */
export const PACK_CHARACTERS = 256_000;
const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } };
const HASH_BYTES = 16;

export function packed(lines: readonly string[]): Buffer {
  return brotliCompressSync(lines.join('\n'), COMPRESSION);
}

/** Shares texts out among packs, in order. */
export function* inPacks(texts: Iterable<string>): Generator<string[]> {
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
