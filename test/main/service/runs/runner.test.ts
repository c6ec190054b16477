import { expect, test, vi } from 'vitest';

import { statisticsOf } from '#core/evolution/statistics';
import { WORLDS } from '#core/worlds/registry';
import { bestOf } from '#main/service/experiments/best';
import { controlOf } from '#main/service/runs/control';
import { storeIn } from '#main/service/runs/evolution';
import { requestOf, runProblemOf } from '#main/service/runs/request';
import { invented } from '#test/support/archives';
import { folderWith } from '#test/support/folders';
import { playHere } from '#test/support/search';
import { openService } from '#test/support/service';

const REQUEST = {
  scenario: WORLDS[0].parseScenario({ file: 'short', text: '{ "turns": 30 }' }),
  population: 12,
  generations: 30,
  seed: 1,
  championEpisodes: 10,
  search: { finalEpisodes: 4, rounds: 3 },
  from: [{ name: 'sketch.bt', program: '(IfElse EnemiesInSight ? (GoTo ?))' }],
};
const PATIENCE = { timeout: 50_000, interval: 5 };

function open(folder = folderWith()) {
  const { service } = openService({ folder, archivePath: 'a.sqlite' });
  const statusOf = (id: number) => service.runner.live(service.archive.runs.get(id)).status;
  const reaches = (id: number, count: number) =>
    expect
      .poll(() => service.archive.runs.get(id).generations, PATIENCE)
      .toBeGreaterThanOrEqual(count);
  return { ...service, folder, statusOf, reaches };
}

test.each([
  ['a run', REQUEST],
  ['the search for a front', { ...REQUEST, generations: 16, objectives: ['kills', 'nodes'] }],
])('%s paused again and again ends as an unbroken one does', async (_name, request) => {
  const { runner, archive, reaches, statusOf } = open();
  let [run] = runner.start(request);
  for (const count of [0, 2, 9]) {
    await reaches(run.id, count);
    runner.stop(run.id, 'paused');
    expect(statusOf(run.id)).toBe('paused');
    run = runner.resume(run.id);
  }
  const [unbroken] = runner.start(request);
  expect(await Promise.all([run.ended, unbroken.ended])).toMatchObject([
    { status: 'finished' },
    { status: 'finished' },
  ]);
  expect(archive.generations.statistics(run.id)).toEqual(
    archive.generations.statistics(unbroken.id),
  );
  expect(archive.runs.get(run.id).champion?.text).toBe(
    archive.runs.get(unbroken.id).champion?.text,
  );
  expect(archive.runs.get(run.id).champion?.front).toEqual(
    archive.runs.get(unbroken.id).champion?.front,
  );
});

test('a run under way reports its time left, keeps its place when extended, and is nobody else’s to resume', async () => {
  const { runner, archive, reaches, statusOf, folder } = open();
  const [first, second] = runner.start({ ...REQUEST, generations: 50_000, repeats: 2 });
  await reaches(first.id, 1);
  expect(first.progress().secondsLeft).toBeGreaterThan(0);
  expect(() => runner.addSeed(first.id, { name: 'a', program: 'Wait' })).toThrow('Pause run 1');
  expect(() => open(folder).runner.resume(first.id)).toThrow('running in another Espalier process');

  runner.extend(first.id, 5);
  await expect
    .poll(() => [first.id, second.id].map(statusOf), PATIENCE)
    .toEqual(['running', 'queued']);
  expect(archive.runs.get(first.id).plannedGenerations).toBe(50_005);
});

test('a tree added to a paused run is an event, and one that is refused changes nothing', async () => {
  const { runner, archive, reaches } = open();
  // With a share, the sketch does not bind the rest of the population to its shape.
  const [{ id }] = runner.start({ ...REQUEST, from: [{ ...REQUEST.from[0], share: 1 }] });
  await reaches(id, 1);
  runner.stop(id, 'paused');
  const paused = archive.runs.get(id);
  expect(() => runner.addSeed(id, { name: 'pair.bt', program: 'Wait LookLeft' })).toThrow(
    'pair.bt cannot seed',
  );
  expect(archive.runs.get(id)).toEqual(paused);

  runner.addSeed(id, { name: 'late.bt', program: '(var n 1) (When (Greater Turn n) LookLeft)' });
  await runner.resume(id).ended;
  expect(archive.runs.get(id).events).toContainEqual(
    expect.objectContaining({ kind: 'seeded', generation: paused.generations }),
  );
  expect(archive.generations.statistics(id)[paused.generations].descent).toEqual([11 / 12, 1 / 12]);
});

test('a control has the settings of its run and no seeds, and a shorter run does not oust it', () => {
  const { runner, archive } = open();
  const [seeded] = runner.start(REQUEST);
  const control = archive.runs.get(runner.startControl(seeded.id).id);
  expect(control).toMatchObject({ seeds: [], settings: archive.runs.get(seeded.id).settings });
  runner.start({ ...REQUEST, generations: 2, from: [] });
  expect(controlOf(archive, seeded.id)).toBe(control.id);
});

test('a finished run keeps its champion while an extension is unfinished', async () => {
  const { runner, archive, reaches } = open();
  const [run] = runner.start({ ...REQUEST, generations: 2 });
  await run.ended;
  const { champion, bestFitness } = archive.runs.get(run.id);
  expect(champion).not.toBeNull();
  runner.extend(run.id, 50_000);
  await reaches(run.id, 4);
  runner.stop(run.id, 'cancelled');
  const kept = { status: 'cancelled', championAfter: 2, champion, bestFitness };
  expect(archive.runs.get(run.id)).toMatchObject(kept);
});

test('interrupted repeats resume as a whole, but for a run that was cancelled', async () => {
  const first = open();
  const runs = first.runner.start({ ...REQUEST, generations: 3, repeats: 4 });
  first.runner.stop(runs[2].id, 'cancelled');
  await runs[0].ended;
  await first.close();

  const { runner, statusOf } = open(first.folder);
  await Promise.all(runner.resumeWithRest(runs[3].id).map(({ ended }) => ended));
  expect(runs.map(({ id }) => statusOf(id)).join(' ')).toBe('finished finished cancelled finished');
});

test('the best of some repeats is reported on episodes that did not pick it', async () => {
  const { runner, archive, pool } = open();
  // Twins differ only in their luck, all of which the winner's archived score includes.
  const twins = { generations: 1, population: 2, repeats: 30, championEpisodes: 2 };
  const from = [{ name: 'a.bt', program: '(lock (GoTo NearestFreeBoundary))' }];
  const scenario = WORLDS[0].parseScenario({ file: 'short', text: '{ "turns": 80 }' });
  let flattery = 0;
  for (const seed of [1, 101, 201]) {
    const started = runner.start({ ...REQUEST, ...twins, scenario, from, seed });
    await Promise.all(started.map(({ ended }) => ended));
    const runs = started.map(({ id }) => archive.runs.get(id));
    const best = await bestOf(runs, pool);
    const picked = archive.runs.get(best.id);
    expect(picked.bestFitness).toBe(Math.min(...runs.map((run) => run.bestFitness!)));
    expect(best.champion!.text).toBe(picked.champion!.text);
    flattery += best.champion!.summary.fitness - picked.bestFitness!;
  }
  expect(flattery).toBeGreaterThan(0);
});

test('a name that Espalier makes up for a run fits the limit', () => {
  const { runner, archive } = open();
  const [run] = runner.start({
    ...REQUEST,
    name: 'n'.repeat(200),
    repeats: 2,
    seed: 4_000_000_000,
  });
  const [name, control] = [run, runner.startControl(run.id)].map(
    ({ id }) => archive.runs.get(id).name,
  );
  expect(name).toMatch(/^n{182}…, seed 4000000000$/);
  expect(control).toHaveLength(200);
});

test('an extension that finds only worse leaves the champion as it was', async () => {
  const { runner, archive } = open();
  const scenario = WORLDS[0].parseScenario({ file: 'short', text: '{ "turns": 60 }' });
  const [run] = runner.start({
    ...REQUEST,
    scenario,
    preset: 'thesis',
    search: {},
    from: [],
    generations: 1,
  });
  await run.ended;
  const { champion } = archive.runs.get(run.id);
  const problem = runProblemOf(requestOf(archive.runs.get(run.id)));
  const last = {
    index: 1,
    individuals: [invented('(Attack (AgentLocation Me))', 0)],
    episodes: 1,
    state: null,
  };
  const [store, { signal }] = [storeIn(archive, run.id), new AbortController()];
  await store.add(last, statisticsOf(problem, last), signal);
  const rival = { slot: 0, summary: champion!.summary, tests: [] };
  await store.finish(last, rival, signal, playHere(scenario));
  expect(archive.runs.get(run.id)).toMatchObject({ status: 'finished', generations: 2, champion });
});

test("a window's run is made on another thread, and however it is paused ends as the command line's does", async () => {
  const { service } = openService({ hasWindow: true });
  const { runner, archive, pool } = service;
  const playedHere = vi.spyOn(pool, 'play');
  let [run] = runner.start(REQUEST);
  for (const count of [0, 2, 9]) {
    await expect
      .poll(() => archive.runs.get(run.id).generations, PATIENCE)
      .toBeGreaterThanOrEqual(count);
    runner.stop(run.id, 'paused');
    expect(archive.runs.get(run.id).status).toBe('paused');
    run = runner.resume(run.id);
  }
  const plain = open();
  const [unbroken] = plain.runner.start(REQUEST);
  expect(await Promise.all([run.ended, unbroken.ended])).toMatchObject([
    { status: 'finished' },
    { status: 'finished' },
  ]);
  expect(playedHere).not.toHaveBeenCalled();
  expect(archive.generations.statistics(run.id)).toEqual(
    plain.archive.generations.statistics(unbroken.id),
  );
  expect(archive.runs.get(run.id).champion).toEqual(plain.archive.runs.get(unbroken.id).champion);
});
