import { beforeEach, expect, test } from 'vitest';

import { espalier, read, write } from '../support';

const TREE =
  '; Mine.\r\n(IfElse AmIHurt Wait (IfElse AmIHurt LookLeft (GoTo NearestBoundary)))\r\n';
const SIMPLER = '; Mine.\r\n(IfElse AmIHurt Wait (GoTo NearestBoundary))\r\n';

beforeEach(() => write('a.bt', TREE));

test('simplify prints the tree and explains itself apart, and saves only with --write', () => {
  const { status, stdout, stderr } = espalier('simplify a.bt');
  expect({ status, stdout, file: read('a.bt') }).toEqual({
    status: 0,
    stdout: SIMPLER,
    file: TREE,
  });
  expect(stderr).toMatch(/^a.bt:2:22: settled-test: .*\n8 nodes became 5, in 1 step.\n$/);
  expect(espalier('simplify a.bt --write').stdout).toBe('');
  expect(read('a.bt')).toBe(SIMPLER);
});

test('--select rewrites the chain', () => {
  expect(JSON.parse(espalier('simplify a.bt --select --json').stdout)).toMatchObject({
    mode: 'select',
    text: expect.stringContaining('(When AmIHurt Wait)') as string,
    steps: [{ rule: 'priority-list', line: 2, column: 1 }],
  });
});

test('--prune reports the fitness that eval gives, whatever the number of workers', () => {
  const flags = 'a.bt --scenario escape --episodes 40 --seed 7 --team 2 --json';
  const { fitness } = JSON.parse(espalier(`eval ${flags}`).stdout) as { fitness: number };
  const { stdout } = espalier(`simplify --prune ${flags} --workers 1`);
  expect(JSON.parse(stdout)).toMatchObject({
    text: '; Mine.\r\n(GoTo NearestBoundary)\r\n',
    nodes: { before: 8, after: 2 },
    before: { fitness },
    after: { fitness },
    difference: { mean: 0 },
  });
  expect(espalier(`simplify --prune ${flags} --workers 2`).stdout).toBe(stdout);
});

test.each([
  ['simplify absent.bt', 'absent.bt'],
  ['simplify a.bt --write --prune --select', 'cannot be used with'],
  ['simplify a.bt --write --prune --episodes 2', 'from 30'],
])('"%s" fails in one line, and writes nothing', (line, cause) => {
  const { status, stdout, stderr } = espalier(line);
  expect({ status, stdout, file: read('a.bt') }).toEqual({ status: 1, stdout: '', file: TREE });
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(cause)]);
});

test('check prints the lints without failing', () => {
  const { status, stdout } = espalier('check a.bt');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^a.bt:2:38: warning: .*\na.bt:2:48: hint: .*NearestBoundary.*\n$/);
});
