import { expect, onTestFinished, test } from 'vitest';

import { WORLDS } from '#core/worlds/registry';
import { controlOf } from '#main/service/controls';
import { createService } from '#main/service/service';
import { BUILT_WORKER, scratchFolder } from '#test/support/search';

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

function open(folder = scratchFolder()) {
  const service = createService(
    { folder, archivePath: 'a.sqlite', workers: 1, confined: true },
    BUILT_WORKER,
  );
  onTestFinished(() => service.close());
  const statusOf = (id: number) => service.runner.live(service.archive.runs.get(id)).status;
  const reaches = (id: number, count: number) =>
    expect
      .poll(() => service.archive.runs.get(id).generations, PATIENCE)
      .toBeGreaterThanOrEqual(count);
  return { ...service, folder, statusOf, reaches };
}

test('a run paused again and again ends as an unbroken one does', async () => {
  const { runner, archive, reaches, statusOf } = open();
  let [run] = runner.start(REQUEST);
  for (const count of [0, 2, 9]) {
    await reaches(run.id, count);
    runner.stop(run.id, 'paused');
    expect(statusOf(run.id)).toBe('paused');
    run = runner.resume(run.id);
  }
  const [unbroken] = runner.start(REQUEST);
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
  const [{ id }] = runner.start(REQUEST);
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
