import { beforeEach, expect, test } from 'vitest';

import { writeFiles } from '#test/support/folders';

import { espalier, folder } from '../support';

const FILES = {
  'walker.bt': '(Select (GoTo NearestExit) (GoTo NearestBoundary))',
  'twin.bt': '\uFEFF(ifelse exitknown\r\n (goto nearestexit) (goto nearestboundary))\r\n',
  'idle.bt': 'Wait',
  'pair.bt': 'LookLeft LookRight',
  'broken.bt': '(GoTo Nowhere)',
};

beforeEach(() => writeFiles(folder(), FILES));

test('--json gives each contender as eval does, and the difference of a less b', () => {
  const flags = '--episodes 60 --seed 7 --json';
  const [a, b] = ['walker.bt', 'pair.bt'].map((file) => ({
    ...JSON.parse(espalier(`eval ${file} ${flags}`).stdout),
    turnsPerSecond: expect.any(Number),
  }));
  const result = JSON.parse(
    espalier(`compare walker.bt pair.bt twin.bt ${flags} --workers 1`).stdout,
  );
  expect(result).toMatchObject({ a, b, c: { file: 'twin.bt' }, better: 'lower' });
  expect(result.difference.mean).toBeCloseTo(a.fitness - b.fitness, 12);
  expect(result.difference.low).toBeLessThan(result.difference.mean);
  expect(result.difference.high).toBeGreaterThan(result.difference.mean);
  expect(result.against).toMatchObject({
    b: { difference: result.difference, verdict: result.verdict },
    c: { difference: { mean: 0, low: 0, high: 0 }, verdict: 'identical', ties: 60 },
  });
});

test('the table has a column for each contender, and a verdict for each rival', () => {
  const { status, stdout } = espalier(
    'compare walker.bt idle.bt twin.bt pair.bt --scenario escape --episodes 30',
  );
  expect(status).toBe(0);
  expect(stdout).toContain('D  pair.bt (team of 2)');
  expect(stdout).toMatch(/^Suicide +0.0% +100.0% +0.0% +0.0%$/m);
  expect(stdout).toMatch(
    /A against B: better.\n {2}A - B is -\d.*\n {2}A wins 30 episodes, loses 0/,
  );
  expect(stdout).toContain('A against C: identical on every seed.');
});

test.each([
  ['idle.bt', 'from 2 to 4'],
  ['idle.bt idle.bt idle.bt idle.bt idle.bt', 'from 2 to 4'],
  ['idle.bt run:best', 'run:ID/GENERATION/SLOT'],
  ['idle.bt run:1 --archive absent.db', 'no archive at absent.db'],
  ['idle.bt absent.bt', 'absent.bt'],
  ['idle.bt broken.bt', 'broken.bt:1:7'],
  ['idle.bt pair.bt --team 3', 'pair.bt: The file holds 2 trees'],
  ['idle.bt idle.bt --episodes 0', 'number of episodes'],
])('"compare %s" fails in one line', (line, cause) => {
  const { status, stdout, stderr } = espalier(`compare ${line}`);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(cause)]);
});

test('champions and individuals come from the archive, with the scenario of their run', () => {
  const run = (line: string) => espalier(`${line} --archive runs.db`);
  const evolved = run(
    'evolve --scenario escape --from walker.bt --population 8 --generations 1 --episodes 10 --out best.bt',
  );
  expect(evolved.status).toBe(0);

  const result = JSON.parse(
    run('compare best.bt run:1 run:1/0/0 walker.bt --episodes 20 --json').stdout,
  );
  expect(result).toMatchObject({ scenario: 'escape', b: { file: 'run:1' }, verdict: 'identical' });
  expect(result.c.fitness).toBe(result.d.fitness);
  expect(run('compare run:1 idle.bt --episodes 2 --scenario kill').stdout).toContain('of kill');
  expect(run('compare run:2 idle.bt').stderr).toContain('no run 2');
  expect(run('compare run:1/0/8 idle.bt').stderr).toContain('no slot 8 in generation 0');
});
