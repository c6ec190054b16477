import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';

import { WORLDS } from '#core/worlds/registry';
import { Archive } from '#main/archive/archive';
import { readExportedRun } from '#main/archive/transfer/exported-run';
import { archiveRun, invented } from '#test/support/archives';
import { fuzzAsync } from '#test/support/fuzzing';
import { problemOf } from '#test/support/search';
import { propertySeed } from '#test/support/seeds';
import { openArchive, openService } from '#test/support/service';

const exported = (archive: Archive, id: number): string =>
  [...archive.exporter.pieces(id)].join('');

const runIn = (text: string) => readExportedRun({ file: 'run.json', text });

function sample(archive: Archive, name?: string): string {
  const generations = [
    [invented('Wait', 2), invented('LookLeft', 3)],
    [invented('Wait', 2, 'elite', [0]), invented('(Do Wait LookLeft)', 1, 'crossover', [0, 1])],
  ];
  const problem = problemOf({ population: 2, generations: 3 });
  return exported(archive, archiveRun(archive, problem, generations, { name }));
}

const rowsIn = ({ connection }: Archive, table: string): unknown =>
  connection.read(() => connection.sql(`SELECT count(*) FROM ${table}`).pluck().get());

test('a damaged run is refused, or else can be read back from the archive', async () => {
  const archive = openArchive();
  await fuzzAsync([sample(archive)], 150, async (text) =>
    exported(archive, await archive.importer.add(runIn(text))),
  );
  expect(rowsIn(archive, 'runs')).toBe(archive.runs.list().length);
});

test('an archived name that is past the limit comes along whole, and the run still takes a tag', async () => {
  const [name, archive] = ['n'.repeat(250), openArchive()];
  const id = await archive.importer.add(runIn(sample(openArchive(), name)));
  archive.curation.describe(id, { name, tags: ['old'], note: '' });
  expect(archive.runs.get(id)).toMatchObject({ name, tags: ['old'] });
});

test('an import is hidden until it is whole, lets others write, and leaves nothing if stopped', async () => {
  const [text, archive] = [sample(openArchive()), openArchive()];
  const other = new Archive(archive.path);
  onTestFinished(() => other.close());
  const stop = new AbortController();
  const onProgress = (): void => {
    if (rowsIn(other, 'generations') === 0) return;
    other.workspace.save('draft', 'Wait');
    expect([rowsIn(other, 'generations'), other.runs.list()]).toEqual([1, []]);
    stop.abort(new Error('Stopped'));
  };
  const importing = archive.importer.add(runIn(text), { signal: stop.signal, onProgress });
  await expect(importing).rejects.toThrow('Stopped');
  expect(['runs', 'individuals', 'trees'].map((table) => rowsIn(archive, table))).toEqual([
    0, 0, 0,
  ]);
});

test('an import that is stopped while its last generation is written leaves nothing either', async () => {
  const [text, archive] = [sample(openArchive()), openArchive()];
  const stop = new AbortController();
  const onProgress = (): void => {
    // The request comes from another thread, so it is heard only once the write is over.
    if (rowsIn(archive, 'generations') === 2) setImmediate(() => stop.abort(new Error('Stopped')));
  };
  const importing = archive.importer.add(runIn(text), { signal: stop.signal, onProgress });
  await expect(importing).rejects.toThrow('Stopped');
  expect([rowsIn(archive, 'runs'), rowsIn(archive, 'trees')]).toEqual([0, 0]);
});

test('a slow generation tells of its progress and can be stopped before it is written', async () => {
  const [text, archive] = [sample(openArchive()), openArchive()];
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  onTestFinished(() => clock.mockRestore());
  const reports: number[] = [];
  await archive.importer.add(runIn(text), { onProgress: (done) => reports.push(done) });
  expect(reports.filter((done) => done > 0 && done < 0.5)).not.toEqual([]);
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toBe(1);

  const [stop, add] = [new AbortController(), vi.spyOn(archive.generations, 'add')];
  const onProgress = () => stop.abort(new Error('Stopped'));
  const importing = archive.importer.add(runIn(text), { signal: stop.signal, onProgress });
  await expect(importing).rejects.toThrow('Stopped');
  expect(add).not.toHaveBeenCalled();
});

test('what a killed import left is cleared away by the next', async () => {
  const archive = openArchive();
  const text = sample(archive);
  const { connection } = archive;
  connection.write(() =>
    connection.sql("UPDATE runs SET status = 'importing', owner_seen_at = 0").run(),
  );
  await archive.importer.add(runIn(text));
  expect([rowsIn(archive, 'runs'), archive.runs.list().length]).toEqual([1, 1]);
});

test('whatever run is exported is imported, and exports the same again', async () => {
  const { runner, archive } = openService().service;
  const elsewhere = openArchive();
  const label = (maxLength: number) => fc.string({ unit: 'binary', maxLength: maxLength / 2 });
  const plan = fc.record({
    preset: fc.constantFrom('default', 'thesis', 'steady-state', 'interactive'),
    name: fc.oneof(label(200), fc.constant('n'.repeat(200))),
    scenarioName: fc.constantFrom('short', '"\u2028\\ 🌳'),
    tags: fc.array(label(40), { maxLength: 3 }),
    note: label(200),
    team: fc.integer({ min: 1, max: 2 }),
    seed: fc.integer({ min: 0, max: 2 ** 32 - 3 }),
    championEpisodes: fc.integer({ min: 1, max: 3 }),
    ending: fc.constantFrom('finished', 'never begun', 'extended', 'given a tree'),
  });
  const heldOut = WORLDS[0].parseScenario({ file: 'held out', text: '{ "turns": 2 }' });
  const program = '(param few 3 0 20) (IfElse (Greater Turn few) (GoTo NearestBoundary) Wait)';
  const from = [{ name: `${'deep/'.repeat(20)}${'a'.repeat(220)}.bt`, program }];
  await fc.assert(
    fc.asyncProperty(plan, async ({ ending, scenarioName, tags, note, ...choices }) => {
      const text = JSON.stringify({ name: scenarioName, turns: 3 });
      const scenario = WORLDS[0].parseScenario({ file: 'scenario', text });
      const tuning = ['default', 'thesis'].includes(choices.preset) ? undefined : {};
      const request = { ...choices, scenario, testOn: [heldOut], from, tuning };
      const [{ id, ended }] = runner.start({ ...request, population: 6, generations: 2 });
      if (ending === 'never begun') runner.stop(id, 'cancelled');
      await ended;
      if (ending === 'extended') runner.stop(runner.extend(id, 1).id, 'cancelled');
      if (ending === 'given a tree' && !tuning) runner.addSeed(id, { name: 'b', program: 'Wait' });
      archive.curation.describe(id, { ...archive.runs.get(id), tags, note });

      const file = exported(archive, id);
      const copy = await elsewhere.importer.add(runIn(file));
      expect(JSON.parse(exported(elsewhere, copy))).toEqual(JSON.parse(file));
      expect(elsewhere.runs.get(copy).championAfter).toBe(archive.runs.get(id).championAfter);
    }),
    { seed: propertySeed(), numRuns: 24 },
  );
});
