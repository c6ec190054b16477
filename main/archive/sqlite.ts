import Sqlite from 'better-sqlite3';

import { compiledBinding } from './sqlite-binding';

export type Database = Sqlite.Database;
export type DatabaseOptions = Omit<Sqlite.Options, 'nativeBinding'>;
export type Statement<
  Parameters extends unknown[] | object = unknown[],
  Row = unknown,
> = Sqlite.Statement<Parameters, Row>;

export const { SqliteError } = Sqlite;

/** The binaries that better-sqlite3 ships need this Node-API version, and crash on any older. */
const SHIPPED_NODE_API = 10;

/** The only way to open a database: any other would crash the process on Node 20. */
export function openDatabase(path: string, options: DatabaseOptions = {}): Database {
  if (Number(process.versions.napi) >= SHIPPED_NODE_API) return new Sqlite(path, options);
  return new Sqlite(path, { ...options, nativeBinding: compiledBinding() });
}

/** Does now any compiling that the first database would otherwise wait for. */
export function prepareSqlite(): void {
  openDatabase(':memory:').close();
}
