import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { genesOf } from '#core/evolution/tuning/genes';
import { parseProgram, WORLDS } from '#core/worlds/registry';
import { openService } from '#test/support/service';

const REQUEST = {
  scenario: WORLDS[0].parseScenario({ file: 'short', text: '{ "turns": 30 }' }),
  population: 5,
  generations: 6,
  seed: 1,
  championEpisodes: 10,
  from: [{ name: 'reckless.bt', program: readFileSync('examples/reckless.bt', 'utf8') }],
};

const open = (workers = 1) => openService({ workers }).service;

test('a run counts nodes as the editor does, with the defines of its tree written out', async () => {
  const program =
    '(param p 3 0 9) (define Early (When (Greater p Turn) LookLeft)) (Do Early Early)';
  const { runner, archive } = open();
  const from = [{ name: 'early.bt', program }];
  const [run] = runner.start({ ...REQUEST, generations: 1, from, tuning: {} });
  await run.ended;
  expect(archive.runs.get(run.id).champion?.nodes).toBe(11);
  expect(archive.generations.statistics(run.id)[0]).toMatchObject({ bestNodes: 11, meanNodes: 11 });
});

test('a tuning run that pauses and resumes on 1 worker ends as an unbroken one on 2', async () => {
  const [broken, whole] = [open(1), open(2)];
  for (const choices of [{ search: { runs: 2 } }, { preset: 'interactive' }]) {
    const [run] = broken.runner.start({ ...REQUEST, ...choices, tuning: { pauses: [1, 4] } });
    const [unbroken] = whole.runner.start({ ...REQUEST, ...choices, tuning: {} });
    await run.ended;
    for (const generations of [1, 4]) {
      expect(broken.archive.runs.get(run.id)).toMatchObject({ status: 'paused', generations });
      await broken.runner.resume(run.id).ended;
    }
    expect(await unbroken.ended).toEqual({ status: 'finished', error: null });
    const [a, b] = [broken, whole].map(({ archive }) => [
      archive.generations.statistics(run.id),
      archive.generations.latest(run.id),
      archive.runs.get(run.id).champion,
    ]);
    expect(a).toEqual(b);
  }
});

test("a lock is an event of its generation, and holds in every later individual's own text", async () => {
  const { runner, archive } = open();
  const [{ id, ended }] = runner.start({
    ...REQUEST,
    preset: 'interactive',
    tuning: { pauses: [2] },
  });
  expect(() => runner.lock(id, [{ gene: 'lowLife' }])).toThrow('Pause run 1');
  await ended;
  const paused = archive.runs.get(id);
  expect(() => runner.resume(id, [], undefined, [{ gene: 'lowLife' }, { gene: 'x' }])).toThrow(
    'no gene called "x"',
  );
  expect(() => runner.addSeed(id, { name: 'a', program: 'Wait' })).toThrow(
    'no other tree can join',
  );
  expect(archive.runs.get(id)).toEqual(paused);

  runner.lock(id, [{ gene: 'lowLife' }]);
  await runner.resume(id).ended;
  expect(() => runner.lock(id, [{ gene: 'lowAmmo' }])).toThrow('no generation left');
  await runner.extend(id, 1).ended;
  const { events, champion } = archive.runs.get(id);
  expect(events.filter(({ kind }) => kind === 'locked')).toMatchObject([{ generation: 2 }]);
  const lowLife = (text: string) =>
    genesOf(parseProgram(text)).find(({ name }) => name === 'lowLife')!.value;
  const valuesIn = (generation: number) =>
    [0, 1, 2, 3, 4].map((slot) => lowLife(archive.individuals.at(id, generation, slot).text));
  const best = valuesIn(1)[archive.generations.statistics(id)[1].bestSlot];
  expect(new Set(valuesIn(0)).size).toBeGreaterThan(1);
  expect(new Set([...[2, 3, 4, 5, 6].flatMap(valuesIn), lowLife(champion!.text)])).toEqual(
    new Set([best]),
  );
  expect(new Set(Array.from(archive.populations.get({ run: id, generation: 0 }).firsts)).size).toBe(
    5,
  );
});
