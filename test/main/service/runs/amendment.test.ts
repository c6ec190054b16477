import { expect, test } from 'vitest';

import { scenarioNamed } from '#test/support/search';
import { openService } from '#test/support/service';

const TINY = {
  scenario: scenarioNamed('escape'),
  preset: 'thesis',
  population: 4,
  generations: 1,
  championEpisodes: 10,
  search: { episodes: 1, finalistEpisodes: 1 },
  seed: 1,
  from: [],
};

function open() {
  const { service, api } = openService();
  return { ...service, browsing: api.browsing };
}

test.each([
  {
    seed: '(Do (lock LookLeft) LookRight)',
    refused: [
      'LookRight',
      '(Do LookLeft LookRight)',
      '(lock LookRight)',
      '(Do (off (lock LookLeft)) Wait)',
    ],
    cause: 'It lacks (lock LookLeft), which every tree must keep from first.bt',
    taken: '(When AmIHurt (lock LookLeft))',
  },
  {
    seed: '(IfElse ? LookLeft ?)',
    refused: ['(IfElse ? LookRight ?)', '(IfElse AmIHurt LookLeft Wait)', '(Do LookLeft ?)'],
    cause: 'Only the holes of first.bt may change',
    taken: '(IfElse AmIHurt LookLeft (Do Wait ?))',
  },
])(
  'a run from $seed takes only trees that keep what it keeps',
  async ({ seed, refused, cause, taken }) => {
    const { runner, archive } = open();
    const [{ id }] = runner.start({
      ...TINY,
      generations: 2,
      from: [{ name: 'first.bt', program: seed }],
    });
    runner.stop(id, 'paused');
    const before = archive.runs.get(id);
    for (const program of refused)
      expect(() => runner.addSeed(id, { name: 'b.bt', program })).toThrow(cause);
    expect(() => runner.addSeed(id, { name: 'b.bt', program: taken, use: 'donor' })).toThrow(
      'random trees',
    );
    expect(archive.runs.get(id)).toEqual(before);
    runner.addSeed(id, { name: 'b.bt', program: taken });
    expect(await runner.resume(id).ended).toEqual({ status: 'finished', error: null });
  },
);

test('a repeat that was given a tree is no longer one of its group in an overlay', async () => {
  const { runner, browsing } = open();
  await Promise.all(runner.start({ ...TINY, repeats: 3 }).map(({ ended }) => ended));
  runner.addSeed(2, { name: 'late.bt', program: 'LookLeft' });
  const { groups } = await browsing.overlay({ ids: [1, 2, 3] });
  expect(groups).toMatchObject([
    { runs: [1, 3], settings: { seeds: 'none' } },
    { runs: [2], settings: { seeds: 'late.bt (from generation 1)' } },
  ]);
});

test('tuning runs are repeats only if they have the same locks', async () => {
  const { runner, browsing } = open();
  const from = [
    { name: 'a.bt', program: '(param a 1 0 9) (param b 1 0 9) (When (Greater a b) LookLeft)' },
  ];
  for (const [seed, value] of [3, undefined, 4, 3].entries()) {
    const locks = value === undefined ? [] : [{ generation: 0, gene: 'a', value }];
    const [{ id }] = runner.start({ scenario: TINY.scenario, seed, from, tuning: { locks } });
    runner.stop(id, 'paused');
  }
  const { groups } = await browsing.overlay({ ids: [1, 2, 3, 4] });
  expect(groups.map(({ runs, settings }) => [runs, settings])).toEqual([
    [[1, 4], { locks: 'a=3' }],
    [[2], { locks: 'none' }],
    [[3], { locks: 'a=4' }],
  ]);
});

test('a starred champion keeps its defines', async () => {
  const { runner, archive, browsing } = open();
  const program = '(define Glance (When (Not AmIHurt) LookLeft)) (IfElse ? Glance Glance)';
  const [{ id, ended }] = runner.start({ ...TINY, from: [{ name: 'a.bt', program }] });
  await ended;
  const { individual, text } = archive.runs.get(id).champion!;
  await browsing.library.star({ id: individual! });
  expect(text).toContain('(define Glance');
  expect((await browsing.library.get({ id: individual! })).text).toBe(text);
});
