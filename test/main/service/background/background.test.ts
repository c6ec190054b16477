import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, onTestFinished, test, vi } from 'vitest';

import { Archive } from '#main/archive/archive';
import { openDatabase } from '#main/archive/sqlite';
import { archiveRun, invented } from '#test/support/archives';
import { folderWith } from '#test/support/folders';
import { problemOf, scenarioNamed } from '#test/support/search';
import { openService } from '#test/support/service';

const PAGE_BYTES = 4096;

const connect = (folder: string) => openService({ folder, archivePath: 'a.db' });

function folderWithLargeArchive(): string {
  const folder = folderWith();
  const archive = new Archive(join(folder, 'a.db'));
  archive.workspace.save('ballast', 'x'.repeat(9_000_000));
  archive.close();
  return folder;
}

/** The pragmas that this thread runs from now on. */
function watchPragmas(): () => unknown[] {
  const database = openDatabase(':memory:');
  const spy = vi.spyOn(Object.getPrototypeOf(database) as typeof database, 'pragma');
  database.close();
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.map(([source]) => source);
}

async function lastOf(events: AsyncIterable<unknown>) {
  let last;
  for await (last of events);
  return last;
}

function exportRunTo(folder: string, generations: number): void {
  const source = new Archive(join(folder, 'source.db'));
  const generation = [invented('Wait', 2), invented('LookLeft', 3)];
  const problem = problemOf({ population: 2, generations });
  const id = archiveRun(
    source,
    problem,
    Array.from({ length: generations }, () => generation),
  );
  writeFileSync(join(folder, 'run.json'), [...source.exporter.pieces(id)].join(''));
  source.close();
}

test('a large archive is checked on another thread, and writes wait for it in their order', async () => {
  const { api } = connect(folderWithLargeArchive());
  const pragmas = watchPragmas();
  await Promise.all(['1', '2', '3'].map((value) => api.workspace.save({ key: 'a', value })));
  expect((await api.workspace.load()).a).toBe('3');
  expect(pragmas()).toContain('user_version');
  expect(pragmas()).not.toContain('quick_check(1)');
});

test('damage that the other thread finds keeps this one from writing', async () => {
  const folder = folderWithLargeArchive();
  const path = join(folder, 'a.db');
  const ruined = readFileSync(path).fill(0xff, 500 * PAGE_BYTES, 501 * PAGE_BYTES);
  writeFileSync(path, ruined);
  const { api, service } = connect(folder);
  const pragmas = watchPragmas();
  await expect(api.workspace.save({ key: 'a', value: '1' })).rejects.toThrow('it is damaged');
  expect(pragmas()).not.toContain('quick_check(1)');
  await service.close();
  expect(readFileSync(path).equals(ruined)).toBe(true);
});

test('runs are imported and deleted on another thread, which gives refusals as sentences', async () => {
  const folder = folderWith();
  exportRunTo(folder, 3);
  writeFileSync(join(folder, 'ecj.in'), readFileSync('test/fixtures/ecj/population.in'));
  const { api } = connect(folder);
  expect(await lastOf(await api.exchange.read({ path: 'run.json' }))).toEqual({ format: 'run' });
  expect(await lastOf(await api.exchange.importRun({ path: 'run.json' }))).toEqual({ run: 1 });
  const scoring = { path: 'ecj.in', scenario: scenarioNamed('basic').json, episodes: 2, seed: 1 };
  expect(await lastOf(await api.exchange.importEcjRun(scoring))).toEqual({ run: 2 });
  await expect(api.exchange.read({ path: '../run.json' }).then(lastOf)).rejects.toThrow(
    'it is outside',
  );
  await expect(api.browsing.delete({ ids: [1, 3] })).rejects.toThrow('no run 3');
  await api.browsing.delete({ ids: [2] });
  expect(await api.runs.list()).toMatchObject([{ id: 1, generations: 3 }]);
});

test('closing the service during an import takes it back', async () => {
  const folder = folderWith();
  exportRunTo(folder, 400);
  const { api, service } = connect(folder);
  const { connection } = service.archive;
  const count = 'SELECT count(*) FROM generations';
  const importing = lastOf(await api.exchange.importRun({ path: 'run.json' })).catch(String);
  await expect
    .poll(() => connection.read(() => connection.sql(count).pluck().get()), {
      interval: 1,
      timeout: 50_000,
    })
    .toBeGreaterThan(0);
  await service.close();
  expect(await importing).toContain('Espalier is closing.');
  const database = openDatabase(service.archive.path);
  expect(database.prepare(count).pluck().get()).toBe(0);
  database.close();
});
