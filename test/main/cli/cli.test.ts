import { readdirSync } from 'node:fs';

import { beforeEach, describe, expect, test } from 'vitest';

import { scenarioNamed } from '#test/support/search';

import { version } from '../../../package.json';
import { espalier, folder, json, read, write } from './support';

beforeEach(() => write('walk.bt', '(GoTo NearestBoundary)\n'));

test('--version prints the version', () => {
  expect(espalier('--version').stdout).toBe(`${version}\n`);
});

test('listing an archive that does not exist creates nothing', () => {
  expect(json('runs --archive typo/a.sqlite')).toEqual([]);
  expect(readdirSync(folder())).toEqual(['walk.bt']);
});

test.each([
  ['evlove', 'Unknown command "evlove". Did you mean "evolve"?'],
  ['eval walk.bt --episode 5', "'--episode'. Did you mean --episodes?"],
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
  expect(readdirSync(folder())).toEqual(['walk.bt']);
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
  test('gives the same figures with and without threads, and makes no archive', () => {
    const line = 'eval walk.bt --episodes 250 --team 2 --seed 9';
    const one = json(`${line} --workers 1`);
    const keys = `fitness escaped survived died suicide kills distanceScore lifeScore turns
      turnsPerSecond fitnessStdDev fitnessLow fitnessHigh episodes`.split(/\s+/);
    expect(keys.filter((key) => typeof one[key] !== 'number')).toEqual([]);
    expect(one).toMatchObject({ scenario: 'basic', better: 'lower' });
    expect(one.agents).toHaveLength(2);
    // A scenario from a file is always played on threads.
    write('same.json', scenarioNamed('basic').json);
    const two = json(`${line} --workers 2 --scenario same.json`);
    expect(two).toEqual({ ...one, turnsPerSecond: expect.any(Number) });
    expect(readdirSync(folder())).toEqual(['same.json', 'walk.bt']);
  });

  test('tells a person the fitness and the outcome rates', () => {
    write('idle.bt', 'Wait');
    const { stdout } = espalier('eval idle.bt --scenario ESCAPE --episodes 5');
    expect(stdout).toMatch(/Fitness 4\.000 \(95% interval 2\.197 to 4\.000; lower is better\)/);
    expect(stdout).toContain('100.0%');
  });
});

test('a flag that merely shares letters with an unknown one is not suggested', () => {
  expect(espalier('evolve --report').stderr.trim()).toBe("error: unknown option '--report'");
});
