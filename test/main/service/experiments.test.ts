import { chmodSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import { atOnce } from '#core/steps';
import { inSlices } from '#main/evaluation/time-slicing';
import { outlineOf } from '#main/service/experiments/outline';
import { type Overrides, type Plan, readPlan } from '#main/service/experiments/plan';
import { recordOf } from '#main/service/experiments/record';
import { gather, reportOf } from '#main/service/experiments/report';
import { createFiles } from '#main/service/files/files';
import type { Service } from '#main/service/service';
import { Worlds } from '#main/service/worlds';
import { folderWith } from '#test/support/folders';
import { openArchive, openService } from '#test/support/service';

const files = createFiles({ folder: '.', confined: false });
const sources = { files, worlds: new Worlds(files) };

const TINY = {
  scenario: { turns: 10 },
  preset: 'thesis',
  population: 2,
  generations: 1,
  championEpisodes: 4,
  repeats: 2,
  factors: { team: [1, 2] },
};

const planOf = (file: object, overrides?: Overrides): Promise<Plan> =>
  readPlan(sources, { file: 'e.json', text: JSON.stringify(file) }, overrides);

/** Gives the ids of the runs that it had to make. */
async function carryOut({ runner }: Service, plan: Plan, again = false): Promise<number[]> {
  const { started } = runner.startExperiment(plan, { again });
  await Promise.all(started.map(({ ended }) => ended));
  return started.map(({ id }) => id);
}

test('an experiment makes only the runs that the archive lacks', async () => {
  const { service } = openService();
  const { archive, runner } = service;
  const seeds = () =>
    atOnce(reportOf(archive, atOnce(gather(archive, 1)))).groups.map(({ runs }) =>
      runs.map(({ run, seed }) => `${run}:${seed}`).join(' '),
    );
  expect(await carryOut(service, await planOf(TINY))).toEqual([1, 2, 3, 4]);
  expect(await carryOut(service, await planOf({ ...TINY, name: 'Renamed' }))).toEqual([]);
  const longer = await planOf(TINY, { repeats: 3 });
  expect(await carryOut(service, longer)).toEqual([5, 6]);

  archive.curation.delete([1]);
  await runner.extend(4, 1).ended;
  expect(seeds()).toEqual(['3:2 5:3', '2:1 6:3']);
  expect(atOnce(gather(archive, 1)).warnings).toEqual([
    expect.stringMatching(/leave out .* run 4\.$/),
    'The archive no longer has 1 run of this experiment.',
  ]);
  expect(await carryOut(service, longer)).toEqual([7, 8]);
  expect(seeds()).toEqual(['7:1 3:2 5:3', '2:1 8:2 6:3']);
  expect(archive.runs.get(4).experiment).toBeNull();

  expect(await carryOut(service, await planOf(TINY), true)).toHaveLength(4);
  expect(await carryOut(service, await planOf(TINY, { seed: 9 }))).toHaveLength(4);
  expect(archive.experiments.list().map(({ id }) => id)).toEqual([13, 9, 1]);
  archive.curation.delete(archive.runs.list().map(({ id }) => id));
  expect(await carryOut(service, longer)).toHaveLength(6);
});

test('a report can give way to other work after each run and each test', async () => {
  const { service } = openService();
  await carryOut(service, await planOf(TINY));
  const { archive } = service;
  expect([...gather(archive, 1)]).toHaveLength(4);
  const gathered = atOnce(gather(archive, 1));
  const { groups, tests } = await inSlices(reportOf(archive, gathered));
  expect([...reportOf(archive, gathered)]).toHaveLength(2 * groups.length + tests.length);
});

test('champions of one map and of the family varied meet on unseen maps alone', async () => {
  const { service } = openService();
  const factors = { scenario: ['basic', 'varied', 'kill'] };
  await carryOut(service, await planOf({ ...TINY, search: { episodes: 1 }, repeats: 1, factors }));
  const { scorings, tests } = atOnce(reportOf(service.archive, atOnce(gather(service.archive, 1))));
  expect(tests.map(({ scoring, a, b }) => [scorings[scoring].kind, a, b])).toEqual([
    ['unseen', 0, 1],
  ]);
});

test('groups with the same settings are pointed out, and a factor takes no single value', async () => {
  expect(outlineOf(await planOf({ ...TINY, factors: { team: [1, null] } })).warnings).toEqual([
    'The groups "team 1" and "team usual" have the same settings, so their runs are the same.',
  ]);
  await expect(planOf({ factors: { budget: [1, 2] } }, { budget: 5 })).rejects.toThrow(
    'budget is a factor of e.json',
  );
});

test.each([0o644, 0o444])(
  'the repeats in an archive of schema 2 are an experiment, with the mode %o',
  async (mode) => {
    const path = join(folderWith(), 'old.sqlite');
    copyFileSync('test/fixtures/archives/schema-2-repeats.sqlite', path);
    chmodSync(path, mode);
    const archive = openArchive(path);
    const gathered = atOnce(gather(archive, 1));
    const { name, groups } = atOnce(reportOf(archive, gathered));
    expect([name, groups[0].runs.map(({ seed }) => seed)]).toEqual(['Trio', [1, 2, 3]]);

    const { service } = openService();
    await carryOut(service, await planOf(JSON.parse(recordOf(gathered)) as object));
    const remade = atOnce(reportOf(service.archive, atOnce(gather(service.archive, 1))));
    // That release gave champions no unseen score.
    const [{ scores, ...group }] = remade.groups;
    expect([{ ...group, scores: scores.slice(0, 1) }]).toEqual(groups);
  },
);

test('the stored archive of schema 3 opens, with its experiment', () => {
  const path = join(folderWith(), 'old.sqlite');
  copyFileSync('test/fixtures/archives/schema-3.sqlite', path);
  const archive = openArchive(path);
  expect(atOnce(reportOf(archive, atOnce(gather(archive, 1))))).toMatchObject({
    name: 'Teams',
    groups: [{ name: 'team 1' }, { name: 'team 2' }],
    tests: [{ a: 0, b: 1 }],
  });
});

test('the example experiment can be run', async () => {
  const plan = await readPlan(
    sources,
    files.read('examples/experiments/node-limit.json', 'experiment'),
  );
  expect([plan.groups.length, outlineOf(plan).warnings]).toEqual([4, []]);
});
