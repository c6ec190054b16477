import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { beforeEach, expect, onTestFinished, test } from 'vitest';

import type { ExperimentReport } from '#main/service/experiments/report';
import { openArchive } from '#test/support/service';

import { BIN, espalier, folder, json, read, write } from '../support';

const SMALL = { population: 6, generations: 2, championEpisodes: 10, preset: 'thesis' };

beforeEach(() => {
  write('lab/walk.bt', '(GoTo NearestBoundary)');
  write('lab/short.json', '{ "turns": 30 }');
  write(
    'lab/e.json',
    JSON.stringify({
      ...SMALL,
      scenario: 'short.json',
      testOn: [{ name: 'brief', turns: 10 }],
      repeats: 2,
      factors: { from: [[], 'walk.bt'] },
    }),
  );
});

const run = (line: string) => json<ExperimentReport>(`experiment ${line} --workers 1`);
const resultsIn = ({ groups, tests }: ExperimentReport) => ({ groups, tests });

test.skipIf(process.platform === 'win32').each([
  ['SIGKILL', null],
  ['SIGINT', 130],
] as const)('after %s, the same command gives the unbroken result', async (signal, code) => {
  const archive = openArchive(join(folder(), 'a.db'));
  const line = 'lab/e.json --generations 8';
  const words = `experiment ${line} --archive a.db --workers 1`.split(' ');
  const child = spawn(process.execPath, [BIN, ...words], { cwd: folder() });
  onTestFinished(() => void child.kill('SIGKILL'));
  const second = (): number => archive.runs.list().at(-2)?.generations ?? 0;
  await expect.poll(second, { timeout: 50_000, interval: 5 }).toBeGreaterThan(0);
  child.kill(signal);
  expect((await once(child, 'exit'))[0]).toBe(code);
  expect(archive.runs.get(4).status).toBe('interrupted');

  expect(resultsIn(run(`${line} --archive a.db`))).toEqual(
    resultsIn(run(`${line} --archive b.db`)),
  );
  expect(archive.runs.list()).toHaveLength(4);
});

test('a record runs again with no other file, and tells of what has changed', () => {
  const first = run('lab/e.json --archive a.db --out paper');
  expect(first.tests).toMatchObject([{ scoring: 0 }, { scoring: 1 }, { scoring: 2 }]);
  expect(first.scorings.map(({ title }) => title)).toEqual([
    'Trained on short',
    'Tested on brief',
    'Unseen: varied',
  ]);
  expect(readdirSync(join(folder(), 'paper')).join(' ')).toBe(
    'curves-1.svg curves.csv record.json runs.csv scores-1.svg scores-2.svg scores-3.svg scores.csv scores.tex tests.csv tests.tex',
  );
  rmSync(join(folder(), 'lab'), { recursive: true });
  expect(run('paper/record.json --archive b.db --out again')).toMatchObject({
    ...resultsIn(first),
    replication: { identical: 4, different: 0 },
  });
  const record = read('paper/record.json');
  expect(read('again/record.json')).toBe(record);

  write(
    'old.json',
    record
      .replace(/"espalier": ".*"/, '"espalier": "0.0.1"')
      .replace(/"rulesVersion": \d+/, '"rulesVersion": 0')
      .replace(/"fitness": [\d.]+/, '"fitness": 9'),
  );
  const { stdout, stderr } = espalier('experiment old.json --archive b.db');
  expect(stderr).toMatch(/made by Espalier 0\.0\.1.*\n.*another version of Left4Sim.*\n.*--again/);
  expect(stdout).toContain('1 of 4 runs came out otherwise than recorded.');
});

test("the record of a user's world moves with that world", () => {
  cpSync('examples/ant', join(folder(), 'ant'), { recursive: true });
  const settings = { ...SMALL, preset: 'default', generations: 1, from: ['ant.bt'] };
  write('ant/e.json', JSON.stringify({ ...settings, factors: { nodeLimit: [30, 40] } }));
  expect(espalier('experiment ant/e.json --archive a.db').stderr).toContain('trust');
  const first = run('ant/e.json --archive a.db --trust --out ant/paper');
  expect(first.scorings).toMatchObject([{ better: 'higher' }]);
  renameSync(join(folder(), 'ant'), join(folder(), 'moved'));
  expect(run('moved/paper/record.json --archive b.db --trust')).toMatchObject({
    replication: { identical: 2, different: 0 },
  });
});

test('a group that cannot run stops the experiment before anything is archived', () => {
  write('bad.json', '{ "factors": { "preset": ["default", "thesis"], "nodeLimit": [20] } }');
  expect(espalier('experiment bad.json --archive a.db')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^In the group "thesis, nodeLimit 20": The preset has no/),
  });
  expect(readdirSync(folder())).not.toContain('a.db');
});
