import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { expect, test } from 'vitest';

import { openService } from '#test/support/service';

import { espalier, folder, json, read, write } from '../support';

test.each([
  ['new modul w', 'Did you mean module?'],
  ['new gym w', 'espalier new gym ID FOLDER'],
  ['new module w --python python3', '--python is for'],
  ['new gym CartPole-v1 w --python no-such-python', 'There is no program called no-such-python'],
])('"%s" is refused, and writes nothing', (line, cause) => {
  expect(espalier(line)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  expect(existsSync(join(folder(), 'w'))).toBe(false);
});

test('a new world replaces no file, and is not trusted by being made', async () => {
  write('taken/tree.bt', 'mine');
  expect(espalier('new python taken').stderr).toContain('already holds tree.bt');
  expect([read('taken/tree.bt'), existsSync(join(folder(), 'taken/world.json'))]).toEqual([
    'mine',
    false,
  ]);

  const { api } = openService({ folder: folder() });
  expect(await api.worlds.create({ kind: 'python', folder: 'a/b' })).toBe(
    join(folder(), 'a/b/tree.bt'),
  );
  expect(await api.worlds.status({ file: 'a/b/world.json' })).toMatchObject({
    isTrusted: false,
    runs: expect.stringMatching(/^python3? simulator\.py$/),
  });
  await expect(api.worlds.create({ kind: 'module', folder: '../outside' })).rejects.toThrow(
    'outside',
  );
  await expect(api.worlds.copyExample({ name: '..', folder: 'c' })).rejects.toThrow(
    'no folder of examples',
  );
});

test('the ant eats all 89 with the known solution, and the sentinel catches most thieves', () => {
  const looks = ['', 'TurnLeft', 'TurnLeft TurnLeft']
    .map((turns) => `(Sequence ${turns} FoodAhead Move)`)
    .join(' ');
  write(
    'koza.bt',
    `(world "${resolve('examples/ant/ant.json')}") (Fallback ${looks} (Sequence TurnLeft Move))`,
  );
  expect(json('eval koza.bt --episodes 2 --trust')).toMatchObject({ fitness: 89, ateAll: 1 });
  expect(
    json<{ caught: number }>(
      `eval ${resolve('examples/sentinel/sentinel.bt')} --episodes 50 --trust`,
    ).caught,
  ).toBeGreaterThan(8);
});
