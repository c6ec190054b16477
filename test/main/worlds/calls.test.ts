import { expect, test } from 'vitest';

import { episodeSeed } from '#core/analysis/episodes';
import { expectSameLedgers, ledgerFolder } from '#test/support/ledger-world';
import { serveWorld } from '#test/support/own-service';
import { edit, forageFolder, logRequests, TAKING_CALLS } from '#test/support/own-world';

const takingCalls = () => forageFolder('program', { simulator: TAKING_CALLS });

test('a program that takes calls in groups gets just those that a module does, in their order', async () => {
  await expectSameLedgers(
    serveWorld(ledgerFolder(TAKING_CALLS)),
    serveWorld(ledgerFolder()),
    24,
    80,
  );
});

test('so does a program that takes them one at a time', async () => {
  await expectSameLedgers(serveWorld(ledgerFolder({})), serveWorld(ledgerFolder()), 8, 3);
});

test.each(['walker.bt', 'lazy.bt'])('the calls of %s share their requests', async (tree) => {
  const folder = takingCalls();
  const requests = logRequests(folder);
  const world = serveWorld(folder);
  await world.open();
  const before = requests().length;
  const { episodes } = await world.test(tree, { episodes: 400 });
  const turns = episodes.reduce((sum, each) => sum + each.turns, 0);
  expect(requests().length - before).toBeLessThan(turns / 10);
});

test('a crash among many calls is traced to its seed and turn', async () => {
  const seed = episodeSeed(1, 20);
  const folder = takingCalls();
  edit(
    folder,
    'forage.mjs',
    'Walk(bush, task) {',
    `Walk(bush, task) { if (seed === ${seed}) throw new Error('lost');`,
  );
  await expect(
    serveWorld(folder).test('(var n 0) (Walk NextBush n)', { episodes: 80 }),
  ).rejects.toThrow(new RegExp(`seed ${seed}, turn 1\\)[^]*lost`));
});

test.each([
  ['no list', 'undefined', 'lists, one for each group'],
  ['a miss of no episode', 'groups.map(() => [{ value: 1 }])', '(?:of its group|in a group)'],
])('calls that are answered with %s are refused', async (_what, answer, wanted) => {
  const folder = takingCalls();
  edit(
    folder,
    'program.mjs',
    'calls: (groups) =>',
    `calls: (groups) => ${answer}, unused: (groups) =>`,
  );
  await expect(serveWorld(folder).test('walker.bt')).rejects.toThrow(
    new RegExp(`answered "calls" with .*${wanted}`),
  );
});
