import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

import envPaths from 'env-paths';

import { required } from '#core/errors';

import { assertOursOrNew, assertWritable, damaged, explain, isWritable, refusal } from './refusals';
import { APPLICATION_ID, MIGRATIONS } from './schema';
import { type Database, openDatabase, type Statement } from './sqlite';

/** Far longer than any transaction of ours, so that processes take turns rather than fail. */
const LOCK_WAIT_MS = 20_000;

export function defaultArchivePath(): string {
  return join(envPaths('espalier', { suffix: '' }).data, 'archive.sqlite');
}

/**
 * The archive file, opened on first use and never written until it is known to be sound. It keeps
 * SQLite's rollback journal, so at rest it is one file that can be copied or read from anywhere.
 */
export class Connection {
  private database: Database | undefined;
  private readonly statements = new Map<string, Statement>();
  private verified = false;
  private closed = false;

  constructor(
    readonly path: string,
    private readonly migrations = MIGRATIONS,
  ) {}

  /** Runs `work` on one unchanging view of the archive. */
  read<T>(work: () => T): T {
    return this.explaining(() => this.transaction(work).deferred());
  }

  /** Reads tables that came with a later schema, which a read-only archive may not have reached. */
  readSince<T>(schema: number, work: () => T): T | undefined {
    return this.read(() => (this.schemaOf(this.opened()) < schema ? undefined : work()));
  }

  /** Runs `work` as one transaction: all of it is archived, or none. */
  write<T>(work: () => T): T {
    return this.explaining(() => {
      this.verify(this.opened());
      // It may have been read-only when it was opened.
      if (this.schemaOf(this.opened()) < this.migrations.length) this.migrate(this.opened());
      return this.transaction(work).immediate();
    });
  }

  /** A prepared statement, for use within `read` or `write`. */
  sql<Row = unknown>(source: string): Statement<unknown[], Row> {
    const statement = this.statements.get(source) ?? this.opened().prepare(source);
    this.statements.set(source, statement);
    return statement as Statement<unknown[], Row>;
  }

  /** Runs an `INSERT`, and gives the id of its row. */
  insert(source: string, ...values: unknown[]): number {
    return Number(this.sql(source).run(...values).lastInsertRowid);
  }

  close(): void {
    this.closed = true;
    this.database?.close();
  }

  private transaction<T>(work: () => T): { deferred(): T; immediate(): T } {
    const database = this.opened();
    return database.transaction(() => {
      // A later release may have migrated the file since it was opened here.
      this.schemaOf(database);
      return work();
    });
  }

  private explaining<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw explain(this.path, error);
    }
  }

  private opened(): Database {
    if (this.closed) throw refusal(this.path, 'Espalier is closing');
    if (this.database) return this.database;
    assertOursOrNew(this.path);
    mkdirSync(dirname(this.path), { recursive: true });
    const database = openDatabase(this.path, { timeout: LOCK_WAIT_MS });
    try {
      const schema = this.schemaOf(database);
      // Migrations only add tables so far, so an archive that cannot take them is read as it is.
      const staysAsItIs = schema > 0 && !isWritable(this.path);
      if (schema < this.migrations.length && !staysAsItIs) this.migrate(database);
      database.pragma('foreign_keys = ON');
    } catch (error) {
      database.close();
      throw error;
    }
    return (this.database = database);
  }

  private schemaOf(database: Database): number {
    const schema = Number(database.pragma('user_version', { simple: true }));
    if (schema <= this.migrations.length) return schema;
    throw refusal(
      this.path,
      `a newer Espalier wrote it (schema ${schema}; this one reads up to ` +
        `${this.migrations.length}). Update Espalier, or choose another with --archive`,
    );
  }

  /** Writing to a damaged file could ruin what is left, so the first write reads all of it. */
  private verify(database: Database): void {
    assertWritable(this.path);
    if (this.verified) return;
    if (database.pragma('quick_check(1)', { simple: true }) !== 'ok') throw damaged(this.path);
    this.verified = true;
  }

  private migrate(database: Database): void {
    this.verify(database);
    const schema = this.schemaOf(database);
    if (schema > 0 && schema < this.migrations.length) {
      database.prepare('VACUUM INTO ?').run(this.backUpPath(schema));
    }
    const upgrade = database.transaction(() => {
      // Read again under the lock: another process may have got here first.
      for (let next = this.schemaOf(database); next < this.migrations.length; next++) {
        database.exec(required(this.migrations[next]));
      }
      database.pragma(`application_id = ${APPLICATION_ID}`);
      database.pragma(`user_version = ${this.migrations.length}`);
    });
    upgrade.immediate();
    // So that deleting a run shrinks the file. Any sooner, it would write a header without our id.
    if (schema === 0) database.exec('PRAGMA auto_vacuum = FULL; VACUUM');
  }

  private backUpPath(schema: number): string {
    const stem = `${this.path}.schema-${schema}`;
    let path = `${stem}.bak`;
    for (let copy = 2; existsSync(path); copy++) path = `${stem}.${copy}.bak`;
    return path;
  }
}
