import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

import { InputError, messageOf } from '#core/errors';

import { sqliteHeaderOf } from './header';
import { APPLICATION_ID } from './schema';
import { openDatabase, SqliteError } from './sqlite';

const APPLICATION_ID_OFFSET = 68;

const ANY_WRITE_PERMISSION = 0o222;

const CAUSES = {
  damaged: 'it is damaged. Restore it from a back-up, or choose another with --archive',
  foreign: 'it is not an Espalier archive, or its start is damaged. Choose another with --archive',
  readOnly: 'it or its folder is read-only',
  full: 'the disk is full',
  busy: 'another program has kept it locked for too long',
  heldOpen:
    'another program is in the middle of reading it. Close that program this once: when Espalier ' +
    'has next written to the archive, readers will no longer be in its way',
} as const;

const CAUSE_OF_CODE: Readonly<Record<string, string>> = {
  CORRUPT: CAUSES.damaged,
  NOTADB: CAUSES.damaged,
  READONLY: CAUSES.readOnly,
  FULL: CAUSES.full,
  BUSY: CAUSES.busy,
  CANTOPEN: 'it cannot be opened. Check the permissions of the file and its folder',
};

export function refusal(path: string, cause: string): InputError {
  return new InputError(`Cannot use the archive ${path}: ${cause}.`);
}

export function damaged(path: string): InputError {
  return refusal(path, CAUSES.damaged);
}

export function heldOpen(path: string): InputError {
  return refusal(path, CAUSES.heldOpen);
}

export function hasCode(error: unknown, code: 'BUSY' | 'CORRUPT'): boolean {
  return error instanceof SqliteError && error.code.startsWith(`SQLITE_${code}`);
}

/** Says in a sentence what SQLite or the file system gave as a code. Other errors pass through. */
export function explain(path: string, error: unknown): unknown {
  if (error instanceof SqliteError) {
    return refusal(path, CAUSE_OF_CODE[error.code.split('_')[1] ?? ''] ?? error.message);
  }
  return error instanceof Error && 'syscall' in error ? refusal(path, messageOf(error)) : error;
}

export function assertOursOrNew(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw refusal(path, 'it is not a file');
  if (!stats?.size) return;
  // This process may be the one that uses it, and on POSIX, closing a file drops all its locks on it.
  const isInUse = existsSync(`${realpathSync(path)}-shm`);
  const id = isInUse ? queriedId(path) : sqliteHeaderOf(path)?.readUInt32BE(APPLICATION_ID_OFFSET);
  if (id !== APPLICATION_ID) throw refusal(path, CAUSES.foreign);
}

function queriedId(path: string): unknown {
  const database = openDatabase(path, { readonly: true });
  try {
    return database.pragma('application_id', { simple: true });
  } finally {
    database.close();
  }
}

/** The journal is written beside the file. The mode is checked too, as root may write anything. */
export function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    accessSync(dirname(path), constants.W_OK);
  } catch {
    return false;
  }
  return (statSync(path).mode & ANY_WRITE_PERMISSION) !== 0;
}

export function assertWritable(path: string): void {
  if (!isWritable(path)) throw refusal(path, CAUSES.readOnly);
}

/** The error for an id that names nothing, such as one that was mistyped or has been deleted. */
export function absent(
  what: 'run' | 'experiment' | 'individual' | 'game' | 'study',
  id: number,
): InputError {
  return new InputError(`The archive has no ${what} ${id}.`);
}
