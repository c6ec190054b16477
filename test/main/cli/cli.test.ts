import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';

import { Archive } from '#main/archive/archive';
import { scratchFolder } from '#test/support/search';

import { version } from '../../../package.json';

const BIN = resolve('bin/espalier.js');
const EVOLVE = 'evolve --preset thesis --archive a.sqlite --population 12 --episodes 50';

let folder: string;
beforeEach(() => {
  folder = scratchFolder();
  write('walk.bt', '(GoTo NearestBoundary)\n');
});

const write = (name: string, text: string): void => writeFileSync(join(folder, name), text);
const read = (name: string): string => readFileSync(join(folder, name), 'utf8');

function espalier(line: string): { status: number | null; stdout: string; stderr: string } {
  // The data folder moves too, so that a stray default archive would show.
  const env = { ...process.env, HOME: folder, XDG_DATA_HOME: folder, LOCALAPPDATA: folder };
  const options = { cwd: folder, env, encoding: 'utf8', timeout: 50_000 } as const;
  return spawnSync(process.execPath, [BIN, ...line.split(' ')], options);
}

function json(line: string): Record<string, unknown> {
  const { status, stdout, stderr } = espalier(`${line} --json`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout) as Record<string, unknown>;
}

test('--version prints the version', () => {
  expect(espalier('--version').stdout).toBe(`${version}\n`);
});

test('listing an archive that does not exist creates nothing', () => {
  expect(json('runs --archive typo/a.sqlite')).toEqual([]);
  expect(readdirSync(folder)).toEqual(['walk.bt']);
});

test.each([
  ['evlove', 'Unknown command "evlove". Did you mean "evolve"?'],
  ['absent.bt', 'Cannot open absent.bt'],
  ['eval absent.bt', 'absent.bt'],
  ['eval walk.bt --episodes lots', 'whole number'],
  ['eval walk.bt --team 17', 'limit of 16'],
  ['eval walk.bt --scenario hard', 'Unknown scenario "hard". Choose basic'],
  ['evolve --preset best', 'It has default and thesis'],
  ['evolve --out absent/best.bt', 'its folder does not exist'],
  ['evolve --out walk.bt/best.bt', 'Cannot write walk.bt/best.bt'],
  ['evolve --archive walk.bt', 'not an Espalier archive'],
  ['evolve --archive a.sqlite --out a.sqlite', 'it is the archive'],
])('"%s" fails in one line, and writes nothing', (line, cause) => {
  const { status, stdout, stderr } = espalier(line);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(cause)]);
  expect(readdirSync(folder)).toEqual(['walk.bt']);
});

test('check reports every file by line and column, and only errors fail it', () => {
  write('draft.bt', '(GoTo ?)');
  write('bad.bt', '\n(GoTo Me)');
  const draft = espalier('check draft.bt walk.bt');
  expect(draft.status).toBe(0);
  expect(draft.stdout).toMatch(/^draft.bt:1:7: warning/);
  const bad = espalier('check absent.bt bad.bt');
  expect(bad.status).toBe(1);
  expect(bad.stdout).toMatch(/^bad.bt:2:7: .*position.*agent/);
});

test('fmt prints or saves the standard layout, and leaves a file with errors alone', () => {
  write('messy.bt', '; Idle\r\n( do  wait\twait )');
  write('bad.bt', '(GoTo   Me)');
  expect(espalier('fmt messy.bt').stdout).toBe('; Idle\n(Do Wait Wait)\n');
  expect(espalier('fmt --write bad.bt messy.bt')).toMatchObject({ status: 1, stdout: '' });
  expect([read('bad.bt'), read('messy.bt')]).toEqual(['(GoTo   Me)', '; Idle\n(Do Wait Wait)\n']);
});

describe('eval', () => {
  test('gives the same figures on 1 and 2 workers, and makes no archive', () => {
    const line = 'eval walk.bt --episodes 250 --team 2 --seed 9';
    const one = json(`${line} --workers 1`);
    const keys = `fitness escaped survived died suicide kills distanceScore lifeScore turns
      turnsPerSecond fitnessStdDev fitnessLow fitnessHigh episodes`.split(/\s+/);
    expect(keys.filter((key) => typeof one[key] !== 'number')).toEqual([]);
    expect(one.agents).toHaveLength(2);
    expect(json(`${line} --workers 2`)).toEqual({ ...one, turnsPerSecond: expect.any(Number) });
    expect(readdirSync(folder)).toEqual(['walk.bt']);
  });

  test('tells a person the fitness and the outcome rates', () => {
    write('idle.bt', 'Wait');
    const { stdout } = espalier('eval idle.bt --scenario ESCAPE --episodes 5');
    expect(stdout).toMatch(/Fitness 4\.000 \(95% interval 4\.000 to 4\.000; lower is better\)/);
    expect(stdout).toContain('100.0%');
  });
});

describe('evolve', () => {
  test('finds the same champion on 1 and 2 workers, saves it and archives the runs', () => {
    const line = `${EVOLVE} --generations 3 --from walk.bt --functions all`;
    const one = json(`${line} --workers 1 --out best.bt`);
    expect(one).toMatchObject({
      run: 1,
      generations: 3,
      episodes: 900,
      champion: { text: read('best.bt'), episodes: 50, escaped: expect.any(Number) },
    });
    expect(json(`${line} --workers 2`)).toEqual({ ...one, run: 2 });
    expect(json('runs --archive a.sqlite')).toMatchObject([
      { id: 2, status: 'finished', generations: 3 },
      { id: 1, status: 'finished', generations: 3 },
    ]);
  });

  test("keeps to a budget, and archives in the user's data folder by default", () => {
    expect(
      espalier('evolve --preset thesis --population 4 --episodes 5 --budget 299').stdout,
    ).toContain('2 generations, 200 episodes');
    expect(espalier('runs').stdout).toMatch(/basic, seed 1 +finished/);
  });

  test.skipIf(process.platform === 'win32').each([
    ['SIGINT', 130],
    ['SIGKILL', null],
  ] as const)('after %s leaves a sound archive with an interrupted run', async (signal, code) => {
    const archive = new Archive(join(folder, 'a.sqlite'));
    const line = `${EVOLVE} --generations 100000 --workers 1`;
    const child = spawn(process.execPath, [BIN, ...line.split(' ')], { cwd: folder });
    onTestFinished(() => {
      child.kill('SIGKILL');
      archive.close();
    });
    const archived = (): number => archive.runs.list()[0]?.generations ?? 0;
    await expect.poll(archived, { timeout: 50_000 }).toBeGreaterThan(0);
    expect(archive.runs.get(1).status).toBe('running');

    child.kill(signal);
    expect((await once(child, 'exit'))[0]).toBe(code);
    expect(archive.runs.get(1).status).toBe('interrupted');
    expect(archive.generations.latest(1)?.individuals).toHaveLength(12);
  });
});
