import Sqlite from 'better-sqlite3';

import { codeOf, InputError, messageOf } from '#core/errors';

import { compiledBinding, HAS_SHIPPED_NODE_API, SHIPPED_GLIBC } from './sqlite-binding';

export type Database = Sqlite.Database;
export type DatabaseOptions = Omit<Sqlite.Options, 'nativeBinding'>;
export type Statement<
  Parameters extends unknown[] | object = unknown[],
  Row = unknown,
> = Sqlite.Statement<Parameters, Row>;

export const { SqliteError } = Sqlite;

// better-sqlite3 reads this as its binding loads. A read-only archive is opened by a URI.
process.env['SQLITE_USE_URI'] = '1';

/** The system's libraries are too old for the shipped binary, or none is shipped for it. */
const LOADER_ERRORS = new Set<unknown>(['ERR_DLOPEN_FAILED', 'MODULE_NOT_FOUND']);

/** The only way to open a database: any other would crash the process on Node 20. */
export function openDatabase(path: string, options: DatabaseOptions = {}): Database {
  if (HAS_SHIPPED_NODE_API) {
    try {
      return new Sqlite(path, options);
    } catch (error) {
      if (!LOADER_ERRORS.has(codeOf(error))) throw error;
      if (process.versions.electron) throw unloadable(error);
    }
  }
  return new Sqlite(path, { ...options, nativeBinding: compiledBinding() });
}

/** The desktop app has no sources to compile. */
function unloadable(error: unknown): InputError {
  const needs = process.platform === 'linux' ? `, as it needs glibc ${SHIPPED_GLIBC} or later` : '';
  return new InputError(
    `The desktop app's SQLite does not load on this system${needs}. ` +
      `Use "espalier serve", which compiles its own.\n${messageOf(error)}`,
  );
}

/** Does now any compiling that the first database would otherwise wait for. */
export function prepareSqlite(): void {
  openDatabase(':memory:').close();
}
