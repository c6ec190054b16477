import { existsSync, mkdirSync, realpathSync, statfsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

import envPaths from 'env-paths';

import { getOrInsert } from '#core/collections';
import { required } from '#core/errors';

import {
  assertOursOrNew,
  assertWritable,
  damaged,
  explain,
  hasCode,
  heldOpen,
  isWritable,
  refusal,
} from './refusals';
import { APPLICATION_ID, MIGRATIONS } from './schema';
import { type Database, openDatabase, type Statement } from './sqlite';

/** Far longer than any transaction of ours, so that processes take turns rather than fail. */
const LOCK_WAIT_MS = 20_000;

/** A change of journal needs the file to itself, and waiting longer would not shift a notebook. */
const JOURNAL_WAIT_MS = 2000;

export function defaultArchivePath(): string {
  return join(envPaths('espalier', { suffix: '' }).data, 'archive.sqlite');
}

export type Soundness = 'unchecked' | 'sound' | 'damaged';

export interface ConnectionOptions {
  readonly migrations?: readonly string[];
  /** Another thread of this process has the file open, and so has seen that it is an archive. */
  readonly isOpenElsewhere?: boolean;
}

/** The archive file, opened on first use and never written until it is known to be sound. */
export class Connection {
  /** What a check of the whole file has found, here or on another thread. */
  soundness: Soundness = 'unchecked';
  private database: Database | undefined;
  private readonly statements = new Map<string, Statement>();
  private readonly migrations: readonly string[];
  /** The state of a read-only file when it was opened, which SQLite was told would not change. */
  private frozenAs: string | undefined;
  private hasItsJournal = false;
  private journalWaitMs = JOURNAL_WAIT_MS;
  private readonly lockHolders = new Set<Promise<unknown>>();
  private closed = false;

  constructor(
    readonly path: string,
    private readonly options: ConnectionOptions = {},
  ) {
    this.migrations = options.migrations ?? MIGRATIONS;
  }

  /** Runs `work` on one unchanging view of the archive. */
  read<T>(work: () => T): T {
    return this.explaining(() => this.transaction(this.current(), work).deferred());
  }

  /** Reads tables that came with a later schema, which a read-only archive may not have reached. */
  readSince<T>(schema: number, work: () => T): T | undefined {
    return this.read(() => (this.schemaOf(this.opened()) < schema ? undefined : work()));
  }

  /** Runs `work` as one transaction: all of it is archived, or none. */
  write<T>(work: () => T): T {
    return this.explaining(() => {
      const database = this.current();
      this.verify(database);
      // It may have been read-only when it was opened.
      if (this.schemaOf(database) < this.migrations.length) this.migrate(database);
      if (!this.hasItsJournal) this.setJournal(database);
      return this.transaction(database, work).immediate();
    });
  }

  /** Reads the whole file, which takes seconds if it is large. */
  check(): Soundness {
    return this.explaining(() => soundnessOf(this.current()));
  }

  /** Notes that another thread holds the lock until `work` ends. A `write` meanwhile would block this one. */
  async lockedDuring(work: Promise<unknown>): Promise<void> {
    this.lockHolders.add(work);
    await work.finally(() => this.lockHolders.delete(work));
  }

  async untilFree(): Promise<void> {
    while (this.lockHolders.size > 0) await Promise.allSettled(this.lockHolders);
  }

  /** A prepared statement, for use within `read` or `write`. */
  sql<Row = unknown>(source: string): Statement<unknown[], Row> {
    const statement = getOrInsert(this.statements, source, () => this.opened().prepare(source));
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

  private transaction<T>(database: Database, work: () => T): { deferred(): T; immediate(): T } {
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

  /** As `opened`, but a frozen file that has changed since is opened again. */
  private current(): Database {
    const { database, frozenAs } = this;
    if (frozenAs !== undefined && !database?.inTransaction && frozenAs !== stateOf(this.path)) {
      database?.close();
      this.statements.clear();
      this.database = undefined;
    }
    return this.opened();
  }

  private opened(): Database {
    if (this.closed) throw refusal(this.path, 'Espalier is closing');
    if (this.database) return this.database;
    const { path } = this;
    if (!this.options.isOpenElsewhere) assertOursOrNew(path);
    mkdirSync(dirname(path), { recursive: true });
    // Even a reader makes the log's files, which fails in a read-only folder, unless it is told this.
    const isFrozen = existsSync(path) && !isWritable(path) && !hasJournal(path);
    this.frozenAs = isFrozen ? stateOf(path) : undefined;
    const address = isFrozen ? `${pathToFileURL(path).href}?immutable=1` : path;
    const database = openDatabase(address, { timeout: LOCK_WAIT_MS });
    try {
      makeDurable(database);
      const schema = this.schemaOf(database);
      // Migrations only add tables so far, so an archive that cannot take them is read as it is.
      const staysAsItIs = schema > 0 && !isWritable(path);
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
    if (this.soundness === 'unchecked') this.soundness = soundnessOf(database);
    if (this.soundness === 'damaged') throw damaged(this.path);
  }

  /** The mode is stored in the file, so this changes only one that is new, old or moved. */
  private setJournal(database: Database): void {
    database.pragma(`busy_timeout = ${this.journalWaitMs}`);
    const deadline = performance.now() + this.journalWaitMs;
    // If it fails, each later write tries again, and must not stall the window each time.
    this.journalWaitMs = 0;
    try {
      // When two processes try at once, SQLite turns one away without waiting.
      while (!this.hasItsJournal) {
        try {
          database.pragma(`journal_mode = ${journalModeFor(this.path)}`);
          this.hasItsJournal = true;
        } catch (error) {
          if (!hasCode(error, 'BUSY')) throw error;
          if (performance.now() > deadline) throw heldOpen(this.path);
        }
      }
    } finally {
      database.pragma(`busy_timeout = ${LOCK_WAIT_MS}`);
    }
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

function soundnessOf(database: Database): Soundness {
  try {
    return database.pragma('quick_check(1)', { simple: true }) === 'ok' ? 'sound' : 'damaged';
  } catch (error) {
    if (hasCode(error, 'CORRUPT')) return 'damaged';
    throw error;
  }
}

function stateOf(path: string): string {
  const { ino, size, ctimeMs } = statSync(path);
  return String([ino, size, ctimeMs, isWritable(path), hasJournal(path)]);
}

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
function hasJournal(path: string): boolean {
  const real = realpathSync(path);
  return existsSync(`${real}-shm`) || existsSync(`${real}-wal`) || existsSync(`${real}-journal`);
}

/** Makes each commit of this connection survive a power cut. None of it is stored in the file. */
function makeDurable(database: Database): void {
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
function journalModeFor(path: string): 'wal' | 'delete' {
  return isOnNetwork(path) ? 'delete' : 'wal';
}
