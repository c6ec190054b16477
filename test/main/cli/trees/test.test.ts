import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test, vi } from 'vitest';

import { writeFiles } from '#test/support/folders';
import { forageFiles } from '#test/support/own-world';

import { espalier, folder, json, read, write } from '../support';

vi.setConfig({ testTimeout: 120_000 });

const SHOOT = '(Attack (AgentLocation NearestEnemyInAttackRange))';

interface Report {
  passed: number;
  failed: number;
  files: { tree: string; tests: { passed: boolean; message: string }[]; unreached: string[] }[];
}

const reportOf = (line: string) => JSON.parse(espalier(`${line} --json`).stdout) as Report;

const THESES = ['arena', 'thesis'];

test.each([
  ['of the theses', true],
  ['of our own', false],
])('the examples %s pass their tests', (_, isThesis) => {
  cpSync('examples', folder(), { recursive: true });
  for (const name of isThesis ? [] : THESES) rmSync(join(folder(), name), { recursive: true });
  const { files, passed } = reportOf(`test ${isThesis ? THESES.join(' ') : '--trust'}`);
  expect(files.flatMap(({ tests }) => tests.filter((each) => !each.passed))).toEqual([]);
  expect(passed).toBeGreaterThan(20);
});

test("a failure exits 1, and users' text stays text in the JUnit report", () => {
  write('trees/a.bt', `(Select (When AlliesInSight LookLeft) ${SHOOT} Wait)`);
  write(
    'trees/a.bt.tests',
    `(rule "<ammo> & ]]>" (when (Not HaveIAmmo)) (never Attack))
(rate "fine" (at-most escaped 5%) (episodes 100))
(rule "gone" (never Shoot))`,
  );
  write('trees/deep/moved.bt.tests', '(rule "r" (never Wait))');
  const { status, stdout } = espalier('test --junit out.xml --workers 1');
  expect(status).toBe(1);
  expect(stdout).toContain('FAIL  <ammo> & ]]> (trees/a.bt.tests:1)');
  expect(stdout).toContain('no action, task or define called "Shoot"');
  expect(stdout).toMatch(/moved\.bt.*\n1 passed, 3 failed\n$/s);
  expect(read('out.xml')).toMatch(/<testsuites name="espalier" tests="4" failures="3"/);
  expect(read('out.xml')).toContain('name="&lt;ammo&gt; &amp; ]]&gt;"');
});

test('a folder with no tests is a failure', () => {
  write('a.bt', 'Wait');
  expect(espalier('test')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no .*test/i),
  });
});

test.each(['module', 'program'] as const)("rates and rules work in a user's %s", (kind) => {
  writeFiles(folder(), forageFiles(kind));
  write(
    'greedy.bt.tests',
    `(rate "eats" (at-least eaten 2) (episodes 100))
(rule "eats what is here" (when FoodHere) (does Eat) (scenario default) (episodes 3))`,
  );
  write('walker.bt.tests', '(rule "stays" (never Walk) (scenario default) (episodes 2))');
  const verdicts = (line: string) =>
    reportOf(line).files.map(({ tests }) => tests.map(({ passed }) => passed));
  expect(verdicts('test --trust --workers 1')).toEqual([[true, true], [false]]);
  expect(verdicts('test greedy.bt --workers 1')).toEqual([[false, false]]);
});

const DAWDLER = `(param turns 3 0 9)
(Select (When (Greater turns Turn) LookLeft) (GoTo NearestExit) (GoTo NearestBoundary))`;
const DAWDLES =
  '(rule "looks first" (when (Equal Turn 2)) (does LookLeft) (scenario "s.json") (episodes 1))';

function dawdler(): void {
  write('s.json', '{ "turns": 8, "map": ["S......X"], "spawning": { "start": { "zombies": 0 } } }');
  write('a.bt', DAWDLER);
  write('a.bt.tests', DAWDLES);
  write('out.bt.tests', DAWDLES);
}

test.each([
  ['evolve --from a.bt --population 40 --generations 6 --search finalEpisodes=4'],
  ['tune a.bt --population 12 --generations 5'],
  ['simplify a.bt --prune'],
])('%s keeps a test that stands in the way of a better score, unless told not to', (line) => {
  dawdler();
  const common = `${line} --scenario s.json --episodes 100 --workers 1`;
  const passes = (flags: string) => {
    const { stdout, stderr, status } = espalier(`${common}${flags}`);
    expect(status, stderr).toBe(0);
    if (line.startsWith('simplify')) write('out.bt', stdout);
    return espalier('test out.bt').status === 0;
  };
  const out = line.startsWith('simplify') ? '' : ' --out out.bt --archive a.db';
  expect([passes(out), passes(`${out} --no-tests`)]).toEqual([true, false]);
});

test('a test that names a param follows it through a tuning', () => {
  dawdler();
  write('a.bt.tests', DAWDLES.replace('(Equal Turn 2)', '(Greater turns Turn)'));
  json(
    'tune a.bt --population 12 --generations 5 --scenario s.json --episodes 100 --workers 1 --archive a.db --out a.bt',
  );
  expect(read('a.bt')).not.toBe(DAWDLER);
  expect(espalier('test a.bt').status).toBe(0);
});

test('a run keeps its own copy of the tests, and refuses a seed that fails them', () => {
  dawdler();
  const line = 'evolve --from a.bt --scenario s.json --population 40 --generations 1 --episodes 10';
  json(`${line} --search finalEpisodes=4 --archive a.db --workers 1`);
  write('a.bt.tests', DAWDLES.replace('does', 'never'));
  json('resume 1 --extend 5 --archive a.db --out out.bt --workers 1');
  expect(espalier('test out.bt').status).toBe(0);
  expect(espalier(`${line} --archive a.db`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a.bt fails its own test "looks first"'),
  });
});
