import { join, resolve } from 'node:path';

import { expect, onTestFinished, test } from 'vitest';

import { HAS_REDIS, TestCluster } from '#test/support/cluster';
import { project } from '#test/support/installation';

const BIN = join('node_modules', 'espalier', 'bin', 'espalier.js');
const SHORT = { 'short.json': '{ "turns": 20 }' };

/** Runs a script's body with the library as `lib`, and gives what it returns. */
function scripted(files: Record<string, string>) {
  const node = project({ ...SHORT, ...files });
  return {
    script: (body: string) =>
      JSON.parse(
        node(
          '--input-type=module',
          '--eval',
          `import * as lib from 'espalier';
           const here = { archive: 'a.db', workers: 1 };
           console.log(JSON.stringify(await (async () => { ${body} })()));`,
        ),
      ),
    espalier: (line: string) => JSON.parse(node(BIN, ...`${line} --workers 1 --json`.split(' '))),
  };
}

test('a run that a script stops is resumed, queried, exported and imported', () => {
  const { script } = scripted({});
  const found = script(`
    const settings = { scenario: 'short.json', preset: 'thesis', population: 6, generations: 4, episodes: 10, search: { episodes: 2 } };
    const stop = new AbortController();
    const stopped = await lib.evolve({ ...here, ...settings, signal: stop.signal, onGeneration: () => stop.abort() }).catch(({ name }) => name);
    const archive = lib.openArchive('a.db');
    const { status } = archive.run(1);
    const told = [];
    const resumed = await lib.resume(1, { ...here, onGeneration: ({ generation }) => told.push(generation) });
    const unbroken = await lib.evolve({ ...settings, workers: 1 });
    const [smallest] = archive.population(1, 3, { sort: 'nodes', limit: 1 });
    (await import('node:fs')).writeFileSync('run.json', archive.exportRun(1));
    const copy = await lib.importRun('run.json', { ...here, name: 'Copy' });
    return {
      stopped, status,
      told,
      results: [unbroken, resumed, archive.result(copy)].map(({ champion, score }) => [champion.text, score]),
      smallest: [smallest.nodes, lib.simplify(archive.tree(smallest.name)).nodes.before],
      sizes: archive.population(1, 3).map(({ nodes }) => nodes),
      names: archive.runs().map(({ name }) => name),
    };`);
  const [[unbroken], least] = [found.results, Math.min(...found.sizes)];
  expect(found).toMatchObject({
    stopped: 'AbortError',
    status: 'interrupted',
    told: [1, 2, 3],
    results: [unbroken, unbroken, unbroken],
    smallest: [least, least],
    names: ['Copy', 'short, seed 1'],
  });
});

test("an experiment gives the command line's results, from an object or by its id", () => {
  const file = JSON.stringify({
    scenario: 'short.json',
    preset: 'thesis',
    population: 4,
    generations: 1,
    championEpisodes: 4,
    repeats: 2,
    factors: { team: [1, 2] },
  });
  const { script, espalier } = scripted({ 'experiment.json': file });
  const { groups, tests } = espalier('experiment experiment.json --archive b.db');
  const [first, again, progress, saved] = script(`
    const progress = [];
    const first = await lib.experiment(${file}, { ...here, out: 'paper', onProgress: (done) => progress.push(done) });
    const saved = (await import('node:fs')).readFileSync('paper/tests.tex', 'utf8');
    return [first, await lib.experiment(first.id, here), progress, saved];`);
  expect([first, again]).toMatchObject([
    { groups, tests, files: { 'tests.tex': saved } },
    { groups, tests },
  ]);
  expect(progress.at(-1)).toBe(1);
});

test.skipIf(!HAS_REDIS)(
  "an experiment on a script's own cluster worker ends as it does here",
  async () => {
    const cluster = await TestCluster.start();
    onTestFinished(() => cluster.close());
    const [there, alone] = scripted({}).script(`
    const [redis, stop] = ['${cluster.url}', new AbortController()];
    const worker = lib.runWorker(redis, { workers: 1, signal: stop.signal });
    const file = { scenario: 'short.json', preset: 'thesis', population: 2, generations: 1, championEpisodes: 4, factors: { team: [1, 2] } };
    const there = await lib.experiment(file, { ...here, redis });
    stop.abort();
    await worker;
    return [there.groups, (await lib.experiment(file, { ...here, archive: 'b.db' })).groups];`);
    expect(there).toEqual(alone);
    expect(there).toHaveLength(2);
  },
);

test('tuning takes locks at its pauses', () => {
  const { script } = scripted({
    'a.bt':
      '(param near 3 0 9) (param far 4 0 9) (IfElse (Greater near far) Wait (GoTo NearestBoundary))',
  });
  const [pauses, { playOff }] = script(`
    const pauses = [];
    const onPause = ({ generations }) => (pauses.push(generations), { near: 7 });
    const settings = { scenario: 'short.json', method: 'interactive', population: 8, generations: 3, episodes: 4 };
    return [pauses, await lib.tune(lib.load('a.bt'), { ...here, ...settings, pauseAt: [1], onPause })];`);
  const nears = playOff.map((row: { params: { near: number } }) => row.params.near);
  // The untuned original is a finalist too.
  expect([pauses, new Set(nears)]).toEqual([[1], new Set([3, 7])]);
});

test('it compares, prunes, ticks and reads logs as the command line does', () => {
  const bots = ['expert', 'mirror'].map((name) => resolve(`examples/arena/${name}.bt`));
  const log = resolve('test/fixtures/ticks/kitchen.btlog');
  const { script, espalier } = scripted({
    'a.bt': '(IfElse AmIHurt LookLeft (GoTo NearestBoundary))',
    'b.bt': 'Wait',
    'door.bt': '(Sequence IsOpen Enter)',
    'duel.json': '{ "world": "arena", "turns": 40 }',
  });
  const [compared, pruned, ranked, ticked, summary] = script(`
    const [a, b] = ['a.bt', 'b.bt'].map((path) => lib.load(path));
    const options = { scenario: 'short.json', episodes: 30, workers: 1 };
    const bots = ${JSON.stringify(bots)}.map((path) => lib.load(path));
    return [
      await lib.compare([a, b], options),
      await lib.prune(a, options),
      await lib.roundRobin(bots, { scenario: 'duel.json', episodes: 2, workers: 1 }),
      lib.tick('door.bt', { ticks: 3, stub: { IsOpen: 'FS', Enter: 'RS' } }),
      lib.readLog(${JSON.stringify(log)}),
    ];`);
  const flags = '--scenario short.json --episodes 30';
  expect(espalier(`compare a.bt b.bt ${flags}`)).toMatchObject(compared.against[0]);
  expect(espalier(`simplify a.bt --prune ${flags}`).text).toBe(pruned.tree.text);
  const [{ name, fitness }] = ranked.standings;
  expect(
    espalier(`round-robin ${bots.join(' ')} --scenario duel.json --episodes 2`).standings[0],
  ).toMatchObject({ name, fitness: fitness.mean });
  expect(espalier('tick door.bt --ticks 3 --stub IsOpen=FS --stub Enter=RS').ticks).toEqual(
    ticked.ticks,
  );
  expect(espalier(`log ${log}`)).toEqual(summary);
});

test('what needs an archive says so', () => {
  const { script } = scripted({});
  expect(
    script(`
      const works = [() => lib.evolve({ repeats: 2 }), () => lib.resume('1', here), () => lib.resume(1, here), () => lib.openArchive('a.db'), () => lib.evolve({ testOn: 'kill' })];
      return Promise.all(works.map(async (work) => work()).map((each) => each.catch(({ message }) => message)));`),
  ).toEqual([
    'repeats is for an archived run. Give an archive too.',
    "Give the run's id, as a whole number.",
    expect.stringMatching(/^There is no archive at .*a\.db to hold run 1/),
    expect.stringMatching(/^There is no archive at /),
    'testOn must be a list, in square brackets.',
  ]);
});
