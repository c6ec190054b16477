import { copyFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import { required } from '#core/errors';
import type { Generation } from '#core/evolution/search';
import { statisticsOf } from '#core/evolution/statistics';
import { THESIS } from '#core/evolution/thesis';
import { printNode } from '#core/language/program/print';
import { atOnce } from '#core/steps';
import { parseProgram } from '#core/worlds/registry';
import { Archive } from '#main/archive/archive';
import { openDatabase } from '#main/archive/sqlite';
import { invented } from '#test/support/archives';
import { folderWith } from '#test/support/folders';
import { playHere, problemOf } from '#test/support/search';
import { openArchive } from '#test/support/service';

const problem = problemOf({ population: 12, generations: 3, team: 2 }, [], 'combined');
const play = playHere(problem.scenario);
const first = await THESIS.advance(problem, undefined, play);
const second = await THESIS.advance(problem, first, play);

const BY_RANK = { sort: 'rank', descending: false, grouped: false, bounds: {}, uses: [] };

const open = (path = join(folderWith(), 'new', 'archive.sqlite')) => openArchive(path);

function addRun(archive: Archive, generations: readonly Generation[] = [first, second]): number {
  const id = archive.lifecycle.create("Robert'); DROP TABLE runs;--", problem, []);
  for (const each of generations) {
    archive.generations.add(id, each, statisticsOf(problem, each));
  }
  return id;
}

function query(archive: Archive, sql: string): unknown {
  const database = openDatabase(archive.path);
  try {
    return database.prepare(sql).pluck().get();
  } finally {
    database.close();
  }
}

const plain = ({ individuals, ...rest }: Generation) => ({
  ...rest,
  individuals: individuals.map((each) => ({ ...each, trees: each.trees.map(printNode) })),
});

test('a run is listed with its settings and how far it has come', () => {
  const archive = open();
  const id = addRun(archive);
  expect(archive.runs.get(id)).toMatchObject({
    name: "Robert'); DROP TABLE runs;--",
    settings: problem.settings,
    scenario: problem.scenario.json,
    generations: 2,
    plannedGenerations: 3,
    episodes: 600,
    bestFitness: statisticsOf(problem, second).best,
    stale: false,
    champion: null,
  });
  expect(archive.generations.statistics(id)[1]).toEqual(statisticsOf(problem, second));
});

test('a search restored from the archive goes on as an unbroken one does', async () => {
  const archive = open();
  const restored = required(archive.generations.latest(addRun(archive)));
  expect(plain(restored)).toEqual(plain(second));
  expect(plain(await THESIS.advance(problem, restored, play))).toEqual(
    plain(await THESIS.advance(problem, second, play)),
  );
});

test('each distinct tree is stored once, across generations and runs', () => {
  const archive = open();
  addRun(archive);
  addRun(archive);
  const trees = [...first.individuals, ...second.individuals].flatMap((each) => each.trees);
  expect(query(archive, 'SELECT count(*) FROM trees')).toBe(new Set(trees.map(printNode)).size);
});

test('pages of a generation come sorted, and together hold everybody once', () => {
  const archive = open();
  const key = { run: addRun(archive), generation: 1 };
  const view = { ...BY_RANK, sort: 'nodes', descending: true };
  const pages = [0, 5, 10].map((offset) => archive.populations.page(key, view, offset, 5));
  const rows = pages.flatMap((page) => page.rows);
  const sizes = rows.map(({ nodes }) => nodes);
  expect(pages[0]?.total).toBe(12);
  expect(new Set(rows.map(({ slot }) => slot)).size).toBe(12);
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
});

test('an individual opens as a tree file with just the leaves it uses, and knows its parents', () => {
  const archive = open();
  const { rows } = archive.populations.page(
    { run: addRun(archive), generation: 1 },
    BY_RANK,
    0,
    50,
  );
  expect(rows).toHaveLength(12);
  for (const { id, slot } of rows) {
    const { text, parents } = archive.individuals.get(id);
    const original = required(second.individuals[slot]);
    const trees = original.trees.map(printNode);
    const program = parseProgram(text);
    expect(program.trees.map(printNode)).toEqual(trees);
    expect(new Set(program.declarations.map(({ name }) => name))).toEqual(
      new Set(trees.join().match(/\b(Escape|Kill|Survive)\b/g)),
    );
    expect(parents.map((parent) => [parent.generation, parent.slot])).toEqual(
      original.parents.map((parent) => [0, parent]),
    );
  }
});

test('a generation that cannot be written whole leaves nothing behind', () => {
  const archive = open();
  const id = addRun(archive, [first]);
  const trees = query(archive, 'SELECT count(*) FROM trees');
  const orphan = { ...required(second.individuals[0]), parents: [99] };
  const broken = { ...second, individuals: [...second.individuals, orphan] };
  const statistics = statisticsOf(problem, second);
  expect(() => archive.generations.add(id, broken, statistics)).toThrow('Expected');
  expect(query(archive, 'SELECT count(*) FROM individuals')).toBe(12);
  expect(query(archive, 'SELECT count(*) FROM trees')).toBe(trees);
});

test('a run from other rules is stale, and one whose owner fell silent is interrupted', () => {
  const archive = open();
  addRun(archive, []);
  expect(archive.runs.list()).toMatchObject([{ status: 'queued', stale: false }]);
  query(archive, 'UPDATE runs SET rules_version = 0, owner_seen_at = 0 RETURNING id');
  expect(archive.runs.list()).toMatchObject([{ status: 'interrupted', stale: true }]);
});

test('the stored archive of schema 1 opens, shows its champion and takes a new run', () => {
  const path = join(folderWith(), 'old.sqlite');
  copyFileSync('test/fixtures/archives/schema-1.sqlite', path);
  const archive = open(path);
  const run = archive.runs.get(1);
  expect(run).toMatchObject({
    status: 'finished',
    generations: 2,
    tags: ['fixture'],
    note: 'Made by schema 1.',
    seeds: [{ name: 'explorer.bt' }],
  });
  expect(parseProgram(required(run.champion).text).trees).toHaveLength(1);
  expect(archive.populations.page({ run: 1, generation: 1 }, BY_RANK, 0, 50).rows).toHaveLength(8);
  expect(archive.library.list()).toMatchObject([{ name: 'Champion of run 1', isChampion: true }]);
  expect(addRun(archive)).toBe(2);
});

test('trees that were packed ahead are stored whole, even if another run stores some first', () => {
  const archive = open();
  const steps = 'LookLeft '.repeat(5000);
  const individuals = Array.from({ length: 8 }, (_, slot) =>
    invented(`(Select ${steps}(Face (Cell ${slot} 0)))`, slot),
  );
  const generation = { index: 0, individuals, episodes: 200, state: null };
  const packer = atOnce(archive.generations.preparing(generation));
  expect([...archive.generations.preparing(generation)].length).toBeGreaterThan(individuals.length);

  addRun(archive, [{ ...generation, individuals: individuals.slice(-1) }]);
  const id = addRun(archive, []);
  archive.generations.add(id, generation, statisticsOf(problem, generation), packer);
  const textsOf = (each?: Generation) => each?.individuals.map(({ trees }) => trees.map(printNode));
  expect(textsOf(archive.generations.latest(id))).toEqual(textsOf(generation));
  expect(query(archive, 'SELECT count(*) FROM trees')).toBe(8);
});
