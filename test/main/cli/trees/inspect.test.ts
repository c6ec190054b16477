import { expect, test } from 'vitest';

import { writeFiles } from '#test/support/folders';
import { forageFiles } from '#test/support/own-world';

import { espalier, folder, json, read, write } from '../support';

interface Found {
  scenario: { settings: { length: number } };
  fitness: number;
  file: string;
}

test("probe finds the settings in which a user's tree does worst, and their scores are those of a test", () => {
  const settings = { cells: 12, length: { default: 30, range: [1, 40], whole: true } };
  writeFiles(folder(), forageFiles('module', { settings }));
  const flags = '--trust --episodes 50 --workers 1';
  const { worst, usual } = json<{ worst: Found[]; usual: Found }>(
    `probe greedy.bt --count 2 --out weak ${flags}`,
  );
  const [first, second] = worst.map(({ scenario }) => scenario.settings.length);
  expect(first).toBeLessThan(4);
  expect(second).toBeGreaterThan(first!);
  for (const { file, fitness } of worst) {
    expect(fitness).toBeLessThan(usual.fitness);
    expect(json(`eval greedy.bt --scenario ${file} ${flags}`)).toMatchObject({ fitness });
  }
});

test('probe says so when a world has nothing to vary', () => {
  writeFiles(folder(), forageFiles('module', { settings: { cells: 12, length: 30 } }));
  expect(espalier('probe greedy.bt --trust').stderr).toContain('has no setting to vary');
});

test('explain lists priorities, with shares if there is a world to play in', () => {
  write('a.bt', '(Select (When (Greater 3 Turn) LookLeft) LookRight)');
  write('s.json', '{ "turns": 8, "map": ["S......X"], "spawning": { "start": { "zombies": 0 } } }');
  expect(espalier('explain a.bt --scenario s.json --episodes 2').stdout).toMatch(
    /25% +1\. If .* turn left\.\n +75% +2\. Turn right\./,
  );
  write(
    'a.xml',
    '<root BTCPP_format="4"><BehaviorTree ID="M"><Fallback><Dock/><Roam/></Fallback></BehaviorTree></root>',
  );
  expect(espalier('explain a.xml').stdout).toMatch(/\n1\. Run Dock\.\n2\. Run Roam\.\n$/);
});

test('compare groups lost episodes by where the trees part, and exports every episode', () => {
  const tree = '(Select (GoTo NearestExit) LookRight)';
  write('=a.bt', tree);
  write('b.bt', `(IfElse (Greater Turn 3) LookLeft ${tree})`);
  write(
    's.json',
    '{ "turns": 20, "map": ["S......X"], "spawning": { "start": { "zombies": 0 } } }',
  );
  const line = 'compare =a.bt b.bt --scenario s.json --episodes 6 --workers 1';
  const episodes = [1, 2, 3, 4, 5, 6].map((episode) => ({ episode, turn: 4 }));
  expect(json(`${line} --lost --results r.csv`)['lost']).toEqual([
    {
      tree: 'B',
      episodes: 6,
      gained: 0,
      groups: [{ before: '(GoTo NearestExit)', after: 'LookLeft', episodes }],
    },
  ]);
  const rows = read('r.csv').trim().split('\n');
  expect(rows).toHaveLength(13);
  expect(rows[1]).toMatch(/^"'=a\.bt",1,\d+,.*"escaped"/);
  json(`${line} --results r.json`);
  expect(JSON.parse(read('r.json'))[11]).toMatchObject({
    tree: 'b.bt',
    episode: 6,
    outcome: 'survived',
  });
});
