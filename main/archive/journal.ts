import { existsSync, realpathSync, statfsSync } from 'node:fs';

import type { Database } from './sqlite';

/** What Linux's `statfs` calls the file systems that several machines can share. */
const NETWORK_FILE_SYSTEMS = new Set(
  Object.values({
    nfs: 0x6969,
    smb: 0x517b,
    cifs: 0xff534d42,
    smb2: 0xfe534d42,
    afs: 0x5346414f,
    kafs: 0x6b414653,
    ceph: 0x00c36400,
    lustre: 0x0bd00bd0,
    gpfs: 0x47504653,
    beegfs: 0x19830326,
    gfs2: 0x01161970,
    ocfs2: 0x7461636f,
    plan9: 0x01021997,
  }),
);

/** A reader can make the log grow. It is cut back to this afterwards. */
const LARGEST_IDLE_LOG_BYTES = 16_000_000;

/** SQLite's own file layer for macOS declines the log on a network volume, so it needs no case here. */
function isOnNetwork(path: string): boolean {
  if (process.platform === 'win32') return realpathSync.native(path).startsWith('\\\\');
  return process.platform === 'linux' && NETWORK_FILE_SYSTEMS.has(statfsSync(path).type >>> 0);
}

/** Whether a program has the database open with a log, or left a transaction in a journal. */
export function hasJournal(path: string): boolean {
  const real = realpathSync(path);
  return existsSync(`${real}-shm`) || existsSync(`${real}-wal`) || existsSync(`${real}-journal`);
}

/** Makes each commit of this connection survive a power cut. None of it is stored in the file. */
export function makeDurable(database: Database): void {
  database.pragma('synchronous = FULL');
  // On macOS a plain fsync leaves the data in the drive's cache.
  database.pragma('fullfsync = ON');
  // The log is copied back after every commit, so that a copy of the file alone is up to date.
  database.pragma('wal_autocheckpoint = 1');
  database.pragma(`journal_size_limit = ${LARGEST_IDLE_LOG_BYTES}`);
}

/**
 * With a write-ahead log, no reader can hold a writer up. Its index is shared memory, though, which
 * two machines cannot share, so a network drive keeps the rollback journal.
 */
export function journalModeFor(path: string): 'wal' | 'delete' {
  return isOnNetwork(path) ? 'delete' : 'wal';
}
