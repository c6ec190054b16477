import { cpSync } from 'node:fs';
import { join } from 'node:path';

import { beforeEach, expect, test } from 'vitest';

import { espalier, folder, json, read, write } from './support';

beforeEach(() => write('a.bt', '(param low 5 0 9) (When (Greater low (Ammo Me)) Wait)'));

test.each([
  ['eval a.bt --scenario basic --scenario kill', '--scenario is given twice'],
  ['evolve --seed 1 --seed 2', '--seed is given twice'],
  ['--archive a.db runs --archive b.db', '--archive is given twice'],
  ['export a.bt --format json --format dot', '--format is given twice'],
  ['evolve --search nodeLimit=20 --search nodeLimit=30', 'nodeLimit is given two values'],
  ['tune a.bt --runs 2 --search runs=3', 'are given two values'],
  ['tune a.bt --lock low=1 --lock low=2', 'low is locked twice'],
  ['import a.xml --map Shoot=Attack,Shoot=GoTo', 'Shoot is given two meanings'],
  ['simplify a.bt --scenario kill', '--scenario is for --prune'],
  ['evolve --search nodeLimit=1.000', 'Write 1 or 1000.'],
  ['eval a.bt --episodes 1.000', 'It must be a whole number'],
  [`evolve --name ${'n'.repeat(250)}`, 'A name can have at most 200 characters'],
])('"%s" is refused, and not read in part', (line, cause) => {
  const { status, stderr } = espalier(line);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(cause) });
});

test('a flag may say the same thing twice, and a count may have an exponent', () => {
  expect(json('eval a.bt --seed 2 --seed 2 --episodes 1.2e1').episodes).toBe(12);
});

test('wildcards that the shell left are expanded, and nothing else in a path is special', () => {
  for (const name of ['b.bt', 'c.bt'])
    write(`old (v1) [x]/${name}`.replaceAll(' ', '_'), '(Do   Wait Wait)');
  expect(espalier('fmt --write old_(v1)_[x]/*.bt').status).toBe(0);
  expect(read('old_(v1)_[x]/c.bt')).toBe(espalier('fmt old_(v1)_[x]/b.b?').stdout);
  expect(espalier('check *.txt').stderr).toBe('No file matches *.txt.\n');
  expect(espalier('eval old*/*.bt').stderr).toBe(
    'old*/*.bt matches 2 files, and "eval" takes one.\n',
  );
});

test("every command takes an archived tree, and plays it on its run's scenario", () => {
  cpSync('examples/maps/river.json', join(folder(), 'river.json'));
  const run = '--scenario river.json --population 6 --generations 2 --episodes 10';
  const { champion } = json<{ champion: { text: string } }>(`evolve ${run} --archive a.db`);
  write('champion.bt', champion.text);
  const { turnsPerSecond: _, ...score } = json(
    'eval champion.bt --scenario river.json --episodes 9',
  );
  expect(json('eval run:1 --archive a.db --episodes 9')).toMatchObject(score);
  expect(json('eval run:1/1/5 --archive a.db --episodes 9 --scenario kill').scenario).toBe('kill');
  expect(json('simplify run:1 --archive a.db').text).toBe(json('simplify champion.bt').text);
  expect(espalier('fmt run:1 --archive a.db').stdout).toBe(champion.text);
  expect(espalier('check run:1/1/5 a.bt --archive a.db').status).toBe(0);
  expect(espalier('check run:1/1/6 --archive a.db').stderr).toMatch(/slot 6/);
  for (const command of ['fmt', 'simplify'])
    expect(espalier(`${command} run:1 --write --archive a.db`).stderr).toContain(
      'is in the archive',
    );
});
