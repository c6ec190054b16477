import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

import { beforeEach, expect, onTestFinished, test } from 'vitest';

import { hasFaulted } from '#core/evolution/individual';
import { Archive } from '#main/archive/archive';
import { openArchive } from '#test/support/service';

import { BIN, espalier, folder, json, read, write } from '../support';

const EVOLVE = 'evolve --archive a.sqlite --scenario short.json --population 16 --episodes 20';
const DEFAULT = `${EVOLVE} --search finalEpisodes=8 --search rounds=4`;

beforeEach(() => {
  write('walk.bt', '(var n 0) (Select (When (Chance 9 1) (Set n Turn)) (GoTo NearestBoundary))\n');
  write('short.json', '{ "turns": 40 }');
});

function openArchive() {
  const archive = new Archive(join(folder(), 'a.sqlite'));
  onTestFinished(() => archive.close());
  return archive;
}

test('the same champion comes from 1 and 2 workers, is saved, and its runs are archived', () => {
  const line = `${DEFAULT} --generations 3 --from walk.bt`;
  const one = json(`${line} --workers 1 --out best.bt`);
  expect(one).toMatchObject({
    run: 1,
    generations: 3,
    champion: { text: read('best.bt'), episodes: 20, escaped: expect.any(Number) },
  });
  expect(json(`${line} --workers 2`)).toEqual({ ...one, run: 2 });
  expect(json('runs --archive a.sqlite')).toMatchObject([
    { id: 2, status: 'finished', generations: 3 },
    { id: 1, status: 'finished', generations: 3 },
  ]);
});

test("a run keeps to a budget, and is archived in the user's data folder by default", () => {
  const { stdout } = espalier('evolve --preset thesis --population 4 --episodes 5 --budget 299');
  expect(stdout).toContain('2 generations, 200 episodes');
  expect(espalier('runs').stdout).toMatch(/basic, seed 1 +finished.* lower /);
});

test('with no seed to say, a run is in the world of its scenario', () => {
  write('duel.json', '{ "world": "arena", "turns": 20 }');
  const line = 'evolve --preset thesis --population 2 --generations 1 --episodes 2 --workers 1';
  expect(json(`${line} --scenario duel.json`)).toMatchObject({
    champion: { frags: expect.any(Number) },
  });
});

test("a champion gets back the names of its seed's defines", () => {
  write('named.bt', '(define Walk (GoTo NearestBoundary)) (Select (lock Walk) ?)');
  expect(json(`${DEFAULT} --generations 1 --from named.bt --workers 1`).champion.text).toMatch(
    /^\(define Walk \(GoTo NearestBoundary\)\)\n.*\(lock Walk\)/s,
  );
});

test.skipIf(process.platform === 'win32').each([
  ['default', 'SIGKILL', null, `${DEFAULT} --from walk.bt --team 2`],
  ['thesis', 'SIGINT', 130, `${EVOLVE} --preset thesis`],
] as const)(
  'a %s run ended by %s resumes to the result of an unbroken one',
  async (_, signal, code, start) => {
    const archive = openArchive();
    const line = `${start} --generations 25 --workers 1`;
    const child = spawn(process.execPath, [BIN, ...line.split(' ')], { cwd: folder() });
    onTestFinished(() => void child.kill('SIGKILL'));
    const archived = (): number => archive.runs.list()[0]?.generations ?? 0;
    await expect.poll(archived, { timeout: 50_000, interval: 10 }).toBeGreaterThan(1);

    child.kill(signal);
    expect((await once(child, 'exit'))[0]).toBe(code);
    expect(archive.runs.get(1).status).toBe('interrupted');
    expect(archived()).toBeLessThan(25);

    const resumed = json('resume 1 --archive a.sqlite');
    expect(json(line)).toEqual({ ...resumed, run: 2 });
    expect(archive.generations.statistics(1)).toEqual(archive.generations.statistics(2));
  },
);

test('a finished run reports again, and goes on when extended or given a tree', () => {
  const first = json(`${DEFAULT} --generations 2`);
  write('parts.bt', '(define Roam (GoTo RandBoundary))');
  expect(espalier('resume 1 --archive a.sqlite --from walk.bt --from parts.bt').stderr).toBe(
    'parts.bt cannot seed this run. It holds no tree, and a run that has begun takes no new leaves.\n',
  );
  expect(json('resume 1 --archive a.sqlite')).toEqual(first);
  expect(json('resume run:1 --archive a.sqlite --extend 2 --from walk.bt')).toMatchObject({
    generations: 4,
  });
  const descent = openArchive()
    .generations.statistics(1)
    .map((each) => each.descent);
  expect(descent.slice(0, 3)).toEqual([[], [], [1 / 16]]);
  expect(json('resume 1 --archive a.sqlite --from walk.bt')).toMatchObject({ generations: 5 });
  expect(espalier('resume 7 --archive a.sqlite')).toMatchObject({
    status: 1,
    stderr: 'The archive has no run 7.\n',
  });
});

test('a run file gives every setting, with paths beside it, and flags win over it', () => {
  write('runs/parts.bt', '(define Roam (GoTo RandBoundary))');
  write('runs/small.json', '{ "turns": 10, "map": ["S..", "..X"] }');
  write(
    'runs/run.json',
    JSON.stringify({
      scenario: { name: 'brief', turns: 20 },
      alsoTrainOn: ['../short.json'],
      testOn: ['small.json'],
      team: 2,
      sharedTree: true,
      population: 500,
      budget: 1e9,
      repeats: 2,
      seed: 5,
      championEpisodes: 10,
      functions: ['Do', 'LookLeft'],
      search: { finalEpisodes: 4, rounds: 2 },
      from: [{ file: 'parts.bt', offerDefines: true }],
    }),
  );
  const result = json(
    'evolve --archive a.sqlite --run runs/run.json --population 8 --generations 2',
  );
  expect(result).toMatchObject({
    tests: [{ scenario: 'small', episodes: 10 }],
    unseen: { scenario: 'varied', episodes: 10 },
    generalisation: { verdict: expect.any(String) },
    repeats: [
      { run: 1, seed: 5, generations: 2 },
      { run: 2, seed: 6, generations: 2 },
    ],
  });
  const archive = openArchive();
  expect(archive.runs.get(2)).toMatchObject({
    experiment: 1,
    scenarioName: 'brief',
    population: 8,
    team: 2,
  });
  expect(Object.keys(archive.generations.statistics(2)[0].functions).toSorted()).toEqual([
    'Do',
    'LookLeft',
    'Roam',
  ]);
});

test("reproduce runs the 11 experiments, and gives combined the specialists' champions", () => {
  type Row = {
    scenario: string;
    team: number;
    runs: { run: number; champion: { text: string } }[];
  };
  const rows = json<Row[]>(
    'reproduce --archive a.sqlite --preset thesis --population 2 --generations 1 --episodes 2',
  );
  expect(rows.map(({ scenario, team }) => `${scenario} ${team}`).join()).toBe(
    'basic 1,escape 1,kill 1,survive 1,combined 1,basic 2,escape 2,kill 2,survive 2,combined 2,basic 4',
  );
  const [{ program }] = openArchive().runs.get(rows[9].runs[0].run).seeds;
  expect(program).toContain(`(define Kill ${rows[2].runs[0].champion.text})`);
});

test('a run of task trees outlives their errors, on any threads, and can be exported and extended', () => {
  write(
    'count.bt',
    `(var seen position) (var n number)
     (Parallel :success_count 3 (Set n 1) (Script "n += 1") (Reach seen))`,
  );
  write('run.json', '{ "from": [{ "file": "count.bt", "use": "mutated", "share": 1 }] }');
  const line = `${DEFAULT.replace('16', '60')} --run run.json --generations 2`;
  const one = json(`${line} --workers 1`);
  expect(json(`${line} --workers 2`)).toEqual({ ...one, run: 2 });
  const archive = openArchive();
  expect(archive.runs.get(1).settings.functions).toBe('tasks');
  const { individuals } = archive.generations.latest(1)!;
  expect(individuals.filter(hasFaulted).length).toBeGreaterThan(0);

  expect(espalier('export run:1 --format run --archive a.sqlite --out whole.json').stderr).toBe('');
  expect(espalier('import whole.json --archive a.sqlite').status).toBe(0);
  const [own, imported] = [1, 3].map((run) =>
    json(`resume ${run} --archive a.sqlite --extend 1 --workers 1`),
  );
  expect(imported).toEqual({ ...own, run: 3 });
});

test('a seed that stops with an error is named, with the error', () => {
  write('bad.bt', '(var n number) (Script "n += 1")');
  expect(espalier(`${DEFAULT} --generations 2 --from bad.bt --workers 1`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/bad\.bt cannot seed this run.* On turn 1: In the script/),
  });
});
