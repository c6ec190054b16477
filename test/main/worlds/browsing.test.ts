import { rmSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import { serveWorld } from '../../support/own-service';
import { edit, forageFolder } from '../../support/own-world';

test("a run in a user's world sorts by its measures, and its stars are stale while the simulator differs", async () => {
  const folder = forageFolder();
  const { api, request } = serveWorld(folder);
  const { program, scenario } = await request('greedy.bt');
  const { id } = await api.runs.start({
    world: 'world.json',
    scenario,
    from: [{ name: 'greedy.bt', program }],
    seed: 1,
    population: 24,
    generations: 1,
    championEpisodes: 10,
  });
  await expect
    .poll(async () => (await api.runs.get({ id })).status, { timeout: 60_000 })
    .toBe('finished');

  const view = { run: id, generation: 0, sort: 'eaten', descending: true, offset: 0, limit: 24 };
  const { rows } = await api.browsing.page(view);
  const eaten = rows.map(({ measures }) => Math.fround(measures['eaten']!));
  expect(eaten).toEqual(eaten.toSorted((a, b) => b - a));
  expect(eaten[0]).toBeGreaterThan(eaten.at(-1)!);

  const { library } = api.browsing;
  await library.star({ id: rows[0]!.id });
  expect(await library.list()).toMatchObject([{ stale: false }]);
  edit(folder, 'forage.mjs', 'energy: 20', 'energy: 21');
  expect(await library.list()).toMatchObject([{ stale: true }]);
  edit(folder, 'forage.mjs', 'energy: 21', 'energy: 20');
  expect(await library.list()).toMatchObject([{ stale: false }]);
  rmSync(join(folder, 'world.json'));
  expect(await library.get({ id: rows[0]!.id })).toMatchObject({ stale: true });
});
