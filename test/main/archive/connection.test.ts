import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

import { expect, onTestFinished, test } from 'vitest';

import { Connection } from '#main/archive/connection';
import { MIGRATIONS } from '#main/archive/schema';
import { openDatabase } from '#main/archive/sqlite';
import { Workspace } from '#main/archive/workspace';
import { folderWith } from '#test/support/folders';

const PAGE_BYTES = 4096;

function workspaceAt(path: string, migrations = MIGRATIONS): Workspace {
  const connection = new Connection(path, { migrations });
  onTestFinished(() => connection.close());
  return new Workspace(connection);
}

function soundArchive(): string {
  const path = join(folderWith(), 'archive.sqlite');
  const connection = new Connection(path);
  new Workspace(connection).save('draft', 'Wait');
  connection.close();
  return path;
}

function execute(path: string, sql: string): void {
  openDatabase(path).exec(sql).close();
}

function overwritePage(path: string, page: number): void {
  const bytes = fs.readFileSync(path);
  fs.writeFileSync(path, bytes.fill(0xff, page * PAGE_BYTES, (page + 1) * PAGE_BYTES));
}

test.each<[string, (path: string) => void, string]>([
  ['a text file', (path) => fs.writeFileSync(path, 'my notes'), 'not an Espalier archive'],
  [
    "another program's database",
    (path) => execute(path, 'PRAGMA application_id = 0; PRAGMA journal_mode = WAL'),
    'not an Espalier archive',
  ],
  ['a newer archive', (path) => execute(path, 'PRAGMA user_version = 99'), 'a newer Espalier'],
  ['an archive cut short', (path) => fs.truncateSync(path, 3 * PAGE_BYTES), 'it is damaged'],
  ['an archive with a ruined page', (path) => overwritePage(path, 5), 'it is damaged'],
  ['a read-only archive', (path) => fs.chmodSync(path, 0o444), 'read-only'],
])('%s is refused with the cause, and left as it was', (_, spoil, cause) => {
  const path = soundArchive();
  spoil(path);
  const before = fs.readFileSync(path);
  const connection = new Connection(path);
  expect(() => new Workspace(connection).save('draft', 'LookLeft')).toThrow(cause);
  connection.close();
  expect(fs.readFileSync(path).equals(before)).toBe(true);
  expect(fs.readdirSync(dirname(path))).toEqual(['archive.sqlite']);
});

test('a folder is no archive', () => {
  expect(() => workspaceAt(folderWith()).load()).toThrow('it is not a file');
});

test('a read-only archive can still be read', () => {
  const path = soundArchive();
  fs.chmodSync(path, 0o444);
  expect(workspaceAt(path).load()).toEqual({ draft: 'Wait' });
});

test('an empty file becomes an archive, which two connections share', () => {
  const path = join(folderWith(), 'empty');
  fs.writeFileSync(path, '');
  const [a, b] = [workspaceAt(path), workspaceAt(path)];
  a.save('one', '1');
  b.save('two', '2');
  b.save('one', null);
  expect(a.load()).toEqual({ two: '2' });
});

test('migrating backs the archive up first, and an older program then stops writing', () => {
  const path = soundArchive();
  const older = workspaceAt(path);
  older.load();
  const newer = workspaceAt(path, [...MIGRATIONS, "UPDATE workspace SET value = 'migrated'"]);
  expect(newer.load()).toEqual({ draft: 'migrated' });
  expect(workspaceAt(`${path}.schema-${MIGRATIONS.length}.bak`).load()).toEqual({ draft: 'Wait' });
  expect(() => older.save('draft', 'late')).toThrow('a newer Espalier');
});

test('a migration that fails changes nothing', () => {
  const path = soundArchive();
  const failing = [...MIGRATIONS, 'DELETE FROM workspace; SELECT * FROM absent'];
  expect(() => workspaceAt(path, failing).load()).toThrow('absent');
  expect(workspaceAt(path).load()).toEqual({ draft: 'Wait' });
});
