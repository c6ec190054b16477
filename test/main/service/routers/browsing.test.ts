import { chmodSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

import { expect, onTestFinished, test } from 'vitest';

import { required } from '#core/errors';
import { openDatabase } from '#main/archive/sqlite';
import { csvOf } from '#main/archive/tables';
import { archiveRun, invented } from '#test/support/archives';
import { folderWith } from '#test/support/folders';
import { startProgram } from '#test/support/program';
import { problemOf, scenarioNamed } from '#test/support/search';
import { openService } from '#test/support/service';

const PATIENCE = { timeout: 50_000 };
const problem = problemOf({ population: 8, generations: 9 });
const TINY = {
  scenario: scenarioNamed('basic').json,
  preset: 'thesis',
  population: 8,
  generations: 2,
  championEpisodes: 10,
  search: { episodes: 2 },
  seed: 1,
  from: [],
};

function connect(folder = folderWith()) {
  const { service, api } = openService({ folder });
  const { browsing, runs } = api;
  const reaches = (id: number, status: string) =>
    expect.poll(async () => (await runs.get({ id })).status, PATIENCE).toBe(status);
  return { browsing, runs, archive: service.archive, folder, reaches };
}

async function drained<T>(stream: Promise<AsyncIterable<T>>): Promise<T[]> {
  const items: T[] = [];
  for await (const item of await stream) items.push(item);
  return items;
}

function count(path: string, table: string): unknown {
  const database = openDatabase(path);
  onTestFinished(() => void database.close());
  return database.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
}

test('a run takes a name, tags and a note, and bad ones change nothing', async () => {
  const { browsing, runs, archive } = connect();
  const id = archiveRun(archive, problem, []);
  const labels = { id, name: ' First ', tags: ['a', ' a', '', "b'; --"], note: 'One\nTwo' };
  await browsing.describe(labels);
  await expect(browsing.describe({ ...labels, name: ' ' })).rejects.toThrow('cannot be empty');
  await expect(browsing.describe({ ...labels, note: 'x'.repeat(10_001) })).rejects.toThrow(
    'at most 10,000',
  );
  await expect(browsing.describe({ ...labels, id: 9 })).rejects.toThrow('no run 9');
  expect(await runs.list()).toMatchObject([
    { name: 'First', tags: ['a', "b'; --"], note: 'One\nTwo' },
  ]);
});

test('deleting a run frees only its own trees, shrinks the file, and keeps its stars', async () => {
  const { browsing, runs, archive } = connect();
  const own = Array.from({ length: 600 }, (_, n) => invented(`(When (Equal ${n} 1) Wait)`, 1));
  const doomed = archiveRun(archive, problem, [[...own, invented('LookLeft', 1)]], { name: 'Old' });
  const kept = archiveRun(archive, problem, [[invented('LookLeft', 1), invented('Wait', 2)]]);
  const { id, text } = await runs.individualAt({ id: doomed, generation: 0, slot: 5 });
  await browsing.library.star({ id });
  await browsing.library.describe({ id, name: 'Keeper', note: 'Odd' });
  await browsing.library.star({ id });
  const size = statSync(archive.path).size;

  await browsing.delete({ ids: [doomed] });
  expect(statSync(archive.path).size).toBeLessThan(size);
  expect(['trees', 'individuals', 'digests'].map((table) => count(archive.path, table))).toEqual([
    2, 2, 1,
  ]);
  const { rows } = await browsing.page({ run: kept, generation: 0, offset: 0, limit: 9 });
  expect(rows.map(({ preview }) => preview)).toEqual(['LookLeft', 'Wait']);
  expect(await browsing.library.get({ id })).toMatchObject({
    name: 'Keeper',
    runName: 'Old',
    text,
    scenario: problem.scenario.json,
  });

  await browsing.delete({ ids: [kept] });
  await browsing.library.unstar({ id });
  expect(['trees', 'packs', 'stars'].map((table) => count(archive.path, table))).toEqual([0, 0, 0]);
});

test('equivalent trees are grouped once they are found, even in a read-only archive', async () => {
  const { browsing, archive, folder } = connect();
  const population = ['LookLeft', 'LookLeft', '(When (Not false) LookLeft)', 'Wait'].map(
    (text, slot) => invented(text, 2 - slot / 10),
  );
  const run = archiveRun(archive, problem, [population, population]);
  const copies = async (generation: number, client = browsing) => {
    const { rows } = await client.page({ run, generation, grouped: true, offset: 0, limit: 9 });
    return rows.map((row) => [row.slot, row.copies]).join(' ');
  };
  expect(await copies(0)).toBe('3,1 2,1 1,2');
  expect(await drained(browsing.group({ run, generation: 0 }))).toEqual([0]);
  expect(await copies(0, connect(folder).browsing)).toBe('3,1 2,3');
  expect(await browsing.rowOf({ run, generation: 0, grouped: true, slot: 0 })).toBe(1);
  expect(await drained(browsing.group({ run, generation: 0 }))).toEqual([]);

  chmodSync(archive.path, 0o444);
  await drained(browsing.group({ run, generation: 1 }));
  expect(await copies(1)).toBe('3,1 2,3');
  await expect(drained(browsing.group({ run, generation: 2 }))).rejects.toThrow('no generation 2');
});

test('a lineage folds its elites, and names the seed at its root and those that gave to it', async () => {
  const { browsing, runs, archive } = connect();
  const seeds = [
    { name: 'left.bt', program: 'LookLeft' },
    { name: 'right.bt', program: 'LookRight' },
  ];
  const [left, right] = [0, 1].map((seed) => ({ seed, ancestry: [seed] }));
  const both = { seed: 1, ancestry: [0, 1] };
  const child = '(Do LookRight LookLeft)';
  const generations = [
    [invented('LookLeft', 2, 'seed', [], left), invented('LookRight', 2, 'seed', [], right)],
    [invented('LookRight', 1.9, 'elite', [1], right), invented('LookLeft', 2, 'elite', [0], left)],
    [invented(child, 1, 'crossover', [0, 1], both)],
    [invented(child, 1.1, 'elite', [0], both)],
    [invented(child, 1.2, 'copy', [0], both)],
  ];
  const run = archiveRun(archive, problem, generations, { seeds });
  const { id } = await runs.individualAt({ id: run, generation: 4, slot: 0 });
  expect(await browsing.lineage({ id })).toMatchObject({
    steps: [
      {
        generation: 2,
        keptUntil: 4,
        operator: 'crossover',
        fitness: 1.2,
        parents: [{ slot: 0 }, { slot: 1 }],
      },
      { generation: 0, keptUntil: 1, operator: 'seed', slot: 1, parents: [] },
    ],
    root: seeds[1],
    donors: ['left.bt'],
  });
});

test("in CSV, users' text stays text and numbers stay numbers", () => {
  const rows = ['=1+1', '+a', '-a', '@a', '\ta', 'a "b",\nc'].map((name) => ({ name, by: -1.5 }));
  expect(csvOf([...rows, { late: null }]).split('\r\n')).toEqual([
    '\uFEFF"name","by","late"',
    ...[`'=1+1`, `'+a`, `'-a`, `'@a`, `'\ta`, 'a ""b"",\nc'].map((cell) => `"${cell}",-1.5,`),
    ',,',
    '',
  ]);
});

test('a population is exported as it is viewed, in pieces, under one heading', async () => {
  const { browsing, archive } = connect();
  const population = Array.from({ length: 250 }, (_, slot) => invented('Wait', slot));
  const view = { run: archiveRun(archive, problem, [population]), generation: 0, sort: 'fitness' };
  const bounds = { fitness: { least: 10 } };
  const pieces = await drained(browsing.csv.population({ ...view, descending: true, bounds }));
  const [heading, first, ...rest] = pieces.join('').trimEnd().split('\r\n');
  expect(heading).toMatch(/^\uFEFF"run","generation","slot","rank","fitness".*"escaped".*"trees"$/);
  expect(first).toMatch(/^1,0,249,250,249,.*"Wait"$/);
  expect(rest).toHaveLength(239);
});

test('repeated runs are grouped by their settings, tested and exported', async () => {
  const { browsing, runs, reaches } = connect();
  await runs.start({ ...TINY, name: '=cmd', repeats: 2 });
  await runs.start({ ...TINY, seed: 3 });
  await runs.start({ ...TINY, population: 10 });
  await reaches(4, 'finished');
  const ids = [4, 3, 2, 1];
  const overlay = await browsing.overlay({ ids });
  expect(overlay.groups.map((group) => [group.runs, group.settings, group.spread.x])).toEqual([
    [[1, 2, 3], { population: '8' }, [16, 32]],
    [[4], { population: '10' }, [20, 40]],
  ]);
  expect(overlay.groups[1]?.champions).toEqual([
    (await runs.get({ id: 4 })).champion?.summary.fitness,
  ]);
  expect(await browsing.csv.overlay({ ids, table: 'tests' })).toMatch(/"population 8",3,.*"exact"/);
  expect(await browsing.csv.overlay({ ids, table: 'champions' })).toContain(
    `"'=cmd, seed 2",2,32,`,
  );
  expect(await browsing.csv.overlay({ ids, table: 'curves' })).toContain('2,"population 10",1,40,');
  expect(await browsing.csv.runs({ ids: [1] })).toContain(`\r\n1,"'=cmd, seed 1"`);
  expect(await browsing.csv.generations({ id: 1 })).toContain('\r\n1,16,32,');
});

test('exports and overlays tell how a run was seeded, and keep its held-out scores', async () => {
  const { browsing, runs, reaches } = connect();
  const seed = { name: 'mine.bt', program: 'Wait' };
  const request = { ...TINY, team: 2, generations: 1, testOn: ['{ "name": "@far", "turns": 5 }'] };
  await runs.start({ ...request, from: [seed] });
  await runs.start({ ...request, from: [{ ...seed, use: 'mutated', share: 0.55 }] });
  await reaches(2, 'finished');
  expect((await browsing.overlay({ ids: [1, 2] })).groups.map(({ settings }) => settings)).toEqual([
    { seeds: 'mine.bt' },
    { seeds: 'mine.bt (mutated, 55%)' },
  ]);
  const heldOut = (await runs.get({ id: 1 })).champion?.tests[0].summary.fitness;
  const listed = await browsing.csv.runs({ ids: [1] });
  expect(listed).toMatch(/"searchEpisodes".*"heldOut1Scenario","heldOut1Fitness"/);
  expect(listed).toContain(`"'@far",${heldOut},`);
  expect(await browsing.csv.generations({ id: 1 })).toMatch(
    /"member2Kills".*"seed1Descent"\r\n.*,0\.125\r\n$/,
  );
});

test('a run of the command line is browsed and named as it goes, and deleted only after it', async () => {
  const { browsing, runs, archive, folder, reaches } = connect();
  const idle = archiveRun(archive, problem, [[invented('Wait', 2)]]);
  const line = 'evolve --preset thesis --population 8 --generations 100000 --workers 1 --archive';
  const cli = startProgram(resolve('bin/espalier.js'), [...line.split(' '), archive.path], {
    cwd: folder,
  });
  onTestFinished(() => cli.stop('SIGKILL').then(() => undefined));
  const archived = async () => (await runs.list()).find(({ id }) => id === 2)?.generations ?? 0;
  await expect.poll(archived, PATIENCE).toBeGreaterThan(0);

  await browsing.describe({ id: 2, name: 'Live', tags: [], note: '' });
  await expect(browsing.delete({ ids: [idle, 2] })).rejects.toThrow('Run 2 is running');
  await browsing.delete({ ids: [idle] });
  await reaches((await runs.start(TINY)).id, 'finished');
  const generation = await archived();
  await expect.poll(archived, PATIENCE).toBeGreaterThan(generation);
  expect((await browsing.page({ run: 2, generation, offset: 0, limit: 9 })).rows).toHaveLength(8);

  await cli.stop('SIGKILL');
  expect(await runs.get({ id: 2 })).toMatchObject({ name: 'Live', status: 'interrupted' });
  await browsing.delete({ ids: [2] });
  expect(await runs.list()).toMatchObject([{ id: 3 }]);
});

test('a full disk fails a run with the cause, and given room it resumes to the same result', async () => {
  const request = { ...TINY, population: 24, generations: 12 };
  const [roomy, { runs, archive, reaches }] = [connect(), connect()];
  const db = archive['connection'];
  const pragma = (text: string) => db.read(() => db.sql(`PRAGMA ${text}`).pluck().get());
  pragma(`max_page_count = ${Number(pragma('page_count')) + 6}`);
  const { id } = await runs.start(request);
  await reaches(id, 'failed');
  const failed = await runs.get({ id });
  expect(failed.error).toContain('the disk is full');
  expect(failed.generations).toBeGreaterThan(0);
  expect(count(archive.path, 'individuals')).toBe(24 * failed.generations);

  pragma('max_page_count = 1000000');
  await runs.resume({ id });
  await roomy.runs.start(request);
  await Promise.all([reaches(id, 'finished'), roomy.reaches(id, 'finished')]);
  expect(await runs.generations({ id })).toEqual(await roomy.runs.generations({ id }));
  expect((await runs.get({ id })).champion).toEqual(
    required((await roomy.runs.get({ id })).champion),
  );
});
