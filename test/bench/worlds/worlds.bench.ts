import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';

import { test } from '@playwright/test';

import { row } from '../speed/table';

const ROUNDS = 3;
const PYTHON = process.env.PEER_PYTHON ?? 'python3';
const CHASE = '(Chase NearestThief)';
const FORAGER =
  '(world "world.json") (Select (When FoodAhead Move) (When FoodOnLeft TurnLeft) (When FoodOnRight TurnRight) Move)';

const folder = mkdtempSync(join(tmpdir(), 'espalier-worlds-'));
test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

const espalier = (...words: string[]) =>
  execFileSync(process.execPath, ['bin/espalier.js', ...words], { encoding: 'utf8' });

function started(name: string, tree: string, ...words: string[]): string {
  espalier('new', ...words, join(folder, name));
  writeFileSync(join(folder, name, 'tree.bt'), tree);
  return join(folder, name);
}

/** Ours includes starting a thread and loading the simulator, and the plain loop's does not. */
function compare(what: string, must: string, tree: string, episodes: number, plain: () => string) {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const ours = espalier(
      'eval',
      tree,
      '--episodes',
      String(episodes),
      '--workers',
      '1',
      '--trust',
      '--json',
    );
    const [own, theirs] = [ours, plain()].map((text) => JSON.parse(text).turnsPerSecond as number);
    return { own: own!, ratio: own! / theirs! };
  });
  const { own, ratio } = rounds.toSorted((a, b) => a.ratio - b.ratio)[ROUNDS >> 1]!;
  row(
    `${what}, at ${(own / 1e6).toPrecision(2)} million turns a second, ÷ a plain loop`,
    ratio.toFixed(2),
    must,
    '1',
  );
}

function compareModule(what: string, tree: string, vocabulary: string, episodes: number) {
  const { simulator, turns, settings = {} } = JSON.parse(readFileSync(vocabulary, 'utf8'));
  const values = Object.entries<{ default: unknown }>(settings).map(([name, each]) => [
    name,
    each.default,
  ]);
  const words = [
    resolve(vocabulary, '..', simulator.module),
    what,
    episodes,
    turns,
    JSON.stringify(Object.fromEntries(values)),
  ];
  compare(what, '0.5', tree, episodes, () =>
    execFileSync(process.execPath, ['test/bench/worlds/plain-loop.mjs', ...words.map(String)], {
      encoding: 'utf8',
    }),
  );
}

function comparePython(what: string, world: string, episodes: number) {
  const options = { encoding: 'utf8', env: { ...process.env, PYTHONPATH: world } } as const;
  compare(`${what} in Python`, '0.33', join(world, 'tree.bt'), episodes, () =>
    execFileSync(PYTHON, ['test/bench/worlds/plain_loop.py', what, String(episodes)], options),
  );
}

test('modules', () => {
  const forager = started('module', FORAGER, 'module');
  compareModule('forager', join(forager, 'tree.bt'), join(forager, 'world.json'), 50_000);
  compareModule('ant', 'examples/ant/ant.bt', 'examples/ant/ant.json', 500_000);
  compareModule(
    'sentinel',
    'examples/sentinel/sentinel.bt',
    'examples/sentinel/sentinel.json',
    40_000,
  );
});

/** The sentinel's vocabulary over its port to Python, with its tree or one that chases otherwise. */
function pythonSentinel(name: string, chase = CHASE): string {
  const world = join(folder, name);
  const example = (file: string) => readFileSync(join('examples/sentinel', file), 'utf8');
  const simulator = { command: [PYTHON, 'sentinel.py'] };
  mkdirSync(world);
  for (const file of ['test/bench/worlds/sentinel.py', 'python/espalier.py'])
    cpSync(file, join(world, basename(file)));
  writeFileSync(
    join(world, 'sentinel.json'),
    JSON.stringify({ ...JSON.parse(example('sentinel.json')), simulator }),
  );
  writeFileSync(join(world, 'tree.bt'), example('sentinel.bt').replace(CHASE, chase));
  return world;
}

test('Python', () => {
  test.skip(spawnSync(PYTHON, ['--version']).status !== 0, 'Set PEER_PYTHON to a Python.');
  comparePython('forager', started('python', FORAGER, 'python', '--python', PYTHON), 10_000);
  comparePython('sentinel', pythonSentinel('sentinel'), 4000);
  const wary = `(ReactiveSequence (Greater 10 (DistanceTo NearestThief)) ${CHASE})`;
  comparePython('wary', pythonSentinel('wary', wary), 4000);
});

test('Gymnasium', () => {
  const hasGym = spawnSync(PYTHON, ['-c', 'import gymnasium']).status === 0;
  test.skip(!hasGym, 'Set PEER_PYTHON to a Python that has Gymnasium.');
  const rule = readFileSync('examples/gym/cartpole.bt', 'utf8').replace(
    'cartpole.json',
    'world.json',
  );
  comparePython('cartpole', started('gym', rule, 'gym', 'CartPole-v1', '--python', PYTHON), 1000);
});
