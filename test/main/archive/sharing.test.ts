import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';

import { expect, onTestFinished, test, vi } from 'vitest';

import { Archive } from '#main/archive/archive';
import { openDatabase } from '#main/archive/sqlite';
import { createFiles } from '#main/service/files/files';
import { archiveRun, invented } from '#test/support/archives';
import { folderWith } from '#test/support/folders';
import { problemOf } from '#test/support/search';
import { openArchive } from '#test/support/service';

vi.mock('node:os', { spy: true });
vi.mock('node:fs', { spy: true });

const NFS = 0x6969;

const addRun = (archive: Archive): number =>
  archiveRun(archive, problemOf({ population: 2, generations: 3 }), [
    [invented('Wait', 2), invented('LookLeft', 3)],
  ]);

/** As a notebook does that has fetched only the first rows of a query. */
function startReading(path: string) {
  const reader = openDatabase(path);
  onTestFinished(() => void reader.close());
  const countRuns = () => reader.prepare('SELECT count(*) FROM runs').pluck().get();
  reader.exec('BEGIN');
  countRuns();
  return { countRuns, finish: () => reader.exec('COMMIT') };
}

function releasedArchive(): string {
  const path = join(folderWith(), 'released.sqlite');
  fs.copyFileSync('test/fixtures/archives/schema-2.sqlite', path);
  return path;
}

const pragma = ({ connection }: Archive, name: string): unknown =>
  connection.read(() => connection.sql(`PRAGMA ${name}`).pluck().get());

test('a reader stops no writer, even one that starts after it', () => {
  const first = openArchive();
  addRun(first);
  first.close();
  const reader = startReading(first.path);
  const archive = openArchive(first.path);
  addRun(archive);
  archive.workspace.save('draft', 'Wait');
  expect(reader.countRuns()).toBe(1);
  reader.finish();
  expect(reader.countRuns()).toBe(2);
});

test('an archive with a rollback journal needs its reader to leave once, and never again', () => {
  const archive = openArchive(releasedArchive());
  const before = archive.runs.list();
  const reader = startReading(archive.path);
  expect(() => archive.workspace.save('a', '1')).toThrow('Close that program this once');
  reader.finish();
  archive.workspace.save('a', '1');
  startReading(archive.path);
  archive.workspace.save('a', '2');
  expect(archive.workspace.load()).toMatchObject({ a: '2' });
  expect(archive.runs.list()).toEqual(before);
});

test('a copy of the file alone is a whole back-up, even while the archive is open', () => {
  const archive = openArchive();
  addRun(archive);
  const copy = join(folderWith(), 'copy.sqlite');
  fs.copyFileSync(archive.path, copy);
  expect(openArchive(copy).runs.get(1)).toEqual(archive.runs.get(1));
  archive.close();
  expect(fs.readdirSync(dirname(archive.path))).toEqual(['archive.sqlite']);
});

test('each commit is flushed through the drive', () => {
  const archive = openArchive();
  addRun(archive);
  expect([pragma(archive, 'synchronous'), pragma(archive, 'fullfsync')]).toEqual([2, 1]);
});

test.skipIf(process.platform !== 'linux')('a network drive gets no write-ahead log', () => {
  const local = openArchive();
  addRun(local);
  expect(pragma(local, 'journal_mode')).toBe('wal');
  local.close();
  vi.mocked(fs.statfsSync).mockReturnValueOnce(Object.assign(fs.statfsSync('.'), { type: NFS }));
  const moved = openArchive(local.path);
  addRun(moved);
  expect(pragma(moved, 'journal_mode')).toBe('delete');
});

test('reading a read-only archive leaves nothing beside it, and sees what changes later', () => {
  const owner = openArchive();
  addRun(owner);
  owner.close();
  fs.chmodSync(owner.path, 0o444);
  const guest = openArchive(owner.path);
  expect(guest.runs.list()).toHaveLength(1);
  expect(fs.readdirSync(dirname(owner.path))).toEqual(['archive.sqlite']);
  fs.chmodSync(owner.path, 0o644);
  addRun(openArchive(owner.path));
  expect(guest.runs.list()).toHaveLength(2);
  expect(addRun(guest)).toBe(3);
});

test('choosing the open archive as a file does not drop its locks', () => {
  const archive = openArchive();
  addRun(archive);
  const files = createFiles({ folder: dirname(archive.path), confined: true });
  for (const path of [archive.path, `${archive.path}-shm`]) {
    expect(() => files.read(path, 'import')).toThrow('it is a database');
    expect(() => files.write(path, 'Wait')).toThrow('it is a database');
    files.revision(path);
  }
  openArchive(archive.path).runs.list();
  // A process that took itself for the last to close the archive would delete the log.
  const other = spawnSync(process.execPath, ['bin/espalier.js', 'runs', '--archive', archive.path]);
  expect(other.status).toBe(0);
  expect(fs.existsSync(`${archive.path}-wal`)).toBe(true);
});

test("a run stays its process's when the machine is renamed", () => {
  const archive = openArchive();
  const id = addRun(archive);
  vi.mocked(hostname).mockReturnValue('laptop.in-a-cafe');
  onTestFinished(() => vi.mocked(hostname).mockRestore());
  archive.lifecycle.setStatus(id, 'running');
  expect(archive.runs.get(id).status).toBe('running');
});
