import { closeSync, openSync, readSync } from 'node:fs';

const SQLITE_MAGIC = 'SQLite format 3\0';
const HEADER_BYTES = 100;

/** The header of an SQLite database, or none of any other file. SQLite itself may write as it opens one. */
export function sqliteHeaderOf(path: string): Buffer | undefined {
  const header = Buffer.alloc(HEADER_BYTES);
  const file = openSync(path, 'r');
  try {
    readSync(file, header);
  } finally {
    closeSync(file);
  }
  return header.toString('latin1').startsWith(SQLITE_MAGIC) ? header : undefined;
}
