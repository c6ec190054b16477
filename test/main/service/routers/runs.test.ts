import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { ORPCError } from '@orpc/server';
import { expect, test } from 'vitest';

import { required } from '#core/errors';
import { parseProgram } from '#core/worlds/registry';
import { scenarioNamed } from '#test/support/search';
import { openService } from '#test/support/service';

const basic = scenarioNamed('basic');
const PATIENCE = { timeout: 50_000 };
const TEST = { program: '(GoTo NearestBoundary)', scenario: basic.json, episodes: 20, seed: 3 };
const SMALL = {
  scenario: basic.json,
  preset: 'thesis',
  team: 1,
  population: 12,
  generations: 2,
  seed: 1,
  from: [],
};
const ENDLESS = { ...SMALL, generations: 100_000 };

test('a test lists episodes that replay by their seeds, and makes no archive', async () => {
  const { api, folder } = openService();
  const { summary, episodes } = await api.evaluation.test(TEST);
  const { seed, fitness } = required(episodes[19]);
  expect(summary.episodes).toBe(20);
  expect(basic.fitness(basic.play(parseProgram(TEST.program), [seed]))[0]).toBe(fitness);
  expect(readdirSync(folder)).toEqual([]);
});

test('a test stops when its caller aborts it', async () => {
  const { api } = openService();
  const signal = AbortSignal.timeout(50);
  await expect(api.evaluation.test({ ...TEST, episodes: 1e6 }, { signal })).rejects.toThrow(
    'abort',
  );
});

test('a stream that fails on its way keeps the cause, which oRPC hides in a plain error', async () => {
  const { api, service } = openService();
  const streams = [
    await api.comparison.score({ ...TEST, episodes: 1e6 }),
    await api.simplify.prune({ ...TEST, episodes: 1e6, defines: [] }),
  ];
  const failures = streams.map(async (stream) => {
    try {
      while (!(await stream.next()).done);
    } catch (error) {
      return error instanceof ORPCError && error.message;
    }
    return 'It did not fail.';
  });
  await service.close();
  expect(await Promise.all(failures)).toEqual(['Espalier is closing.', 'Espalier is closing.']);
});

test('an unusable archive fails only what needs it', async () => {
  const { api, folder } = openService();
  writeFileSync(join(folder, 'archive.sqlite'), 'not a database');
  await expect(api.runs.list()).rejects.toThrow('not an Espalier archive');
  await expect(api.runs.start(SMALL)).rejects.toThrow('not an Espalier archive');
  expect((await api.evaluation.test(TEST)).episodes).toHaveLength(20);
});

test('a bad request is refused before anything is archived', async () => {
  const { api } = openService();
  const from = [{ name: 'draft.bt', program: '(define Idle Wait)' }];
  await expect(api.runs.start({ ...SMALL, from })).rejects.toThrow('draft.bt cannot seed');
  expect(await api.runs.list()).toEqual([]);
});

test('a run goes from its seed to a champion that a later service can open', async () => {
  const earlier = openService();
  const from = [{ name: 'mine.bt', program: '(Do LookLeft LookRight)' }];
  const { id } = await earlier.api.runs.start({ ...SMALL, from });
  await expect
    .poll(async () => (await earlier.api.runs.get({ id })).status, PATIENCE)
    .toBe('finished');
  await earlier.service.close();

  const { runs, browsing } = openService({ folder: earlier.folder }).api;
  const run = await runs.get({ id });
  const champion = required(run.champion);
  expect(run).toMatchObject({
    seeds: [{ name: 'mine.bt' }],
    progress: 1,
    bestFitness: champion.summary.fitness,
  });
  expect(await runs.individual({ id: champion.individual })).toMatchObject({
    generation: 1,
    text: champion.text,
  });
  expect(await runs.generations({ id })).toMatchObject([{ generation: 0 }, { generation: 1 }]);
  const { rows } = await browsing.page({ run: id, generation: 0, offset: 0, limit: 50 });
  expect(rows.filter(({ operator }) => operator === 'seed')).toMatchObject([
    { slot: 0, preview: '(Do LookLeft LookRight)' },
  ]);
});

test('runs queue, a cancelled one makes way, and closing interrupts the rest', async () => {
  const { api, service, folder } = openService();
  const statuses = async (client = api): Promise<string[]> =>
    (await client.runs.list()).map(({ status }) => status);
  const { id } = await api.runs.start(ENDLESS);
  await api.runs.start(ENDLESS);
  await expect
    .poll(async () => (await api.runs.get({ id })).generations, PATIENCE)
    .toBeGreaterThan(0);
  expect(await statuses()).toEqual(['queued', 'running']);
  expect((await api.evaluation.test(TEST)).episodes).toHaveLength(20);

  const other = openService({ folder }).api;
  await expect(other.runs.cancel({ id })).rejects.toThrow('another Espalier process');
  await api.runs.cancel({ id });
  await expect.poll(statuses, PATIENCE).toEqual(['running', 'cancelled']);
  await service.close();
  expect(await statuses(other)).toEqual(['interrupted', 'cancelled']);
});

test('the workspace outlives its service', async () => {
  const { api, service, folder } = openService();
  await api.workspace.save({ key: 'theme', value: 'dark' });
  await service.close();
  expect(await openService({ folder }).api.workspace.load()).toEqual({ theme: 'dark' });
});
