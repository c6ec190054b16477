import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import { writeFiles } from '#test/support/folders';
import { forageFiles } from '#test/support/own-world';

import { espalier, folder, json, read, write } from './support';

const TREE = '(Select (GoTo NearestExit) (GoTo NearestBoundary))';
const SMALL = `{
  // A yard with zombies in it.
  "name": "yard", "turns": 60, "spawning": { "clearance": 2, "start": { "zombies": 3 } },
  "map": ["S.......", "........", "........", ".......X"]
}`;

test('the saved scenario meets the target on other seeds, and keeps its comments', () => {
  write('a.bt', TREE);
  write('small.json', SMALL);
  const { balance, turnsPerSecond, ...score } = json<Record<string, number>>(
    'balance a.bt --scenario small.json --target Escaped=12% --vary turns=1:30 --out even.json --workers 1',
  );
  expect(balance).toMatchObject({ reached: true, field: 'turns', target: 0.12 });
  expect(turnsPerSecond).toBeGreaterThan(0);
  expect(read('even.json')).toContain('// A yard');
  const scored = `eval a.bt --scenario even.json --workers 1 --episodes ${score['episodes']}`;
  expect(json(scored)).toMatchObject(score);
  expect(Math.abs(json<{ escaped: number }>(`${scored} --seed 77`).escaped - 0.12)).toBeLessThan(
    0.03,
  );
});

test('a target out of reach fails the command, and leaves the file as it was', () => {
  write('a.bt', TREE);
  write('small.json', SMALL);
  write('old.json', 'kept');
  const line =
    'balance a.bt --scenario small.json --target escaped=0.5 --vary turns=1:5 --workers 1';
  const { status, stdout, stderr } = espalier(`${line} --out old.json --json`);
  expect([status, read('old.json')]).toEqual([1, 'kept']);
  expect(stderr).toContain('out of reach: no value of turns from 1 to 5 comes within 3 points');
  expect(JSON.parse(stdout)).toEqual({ balance: expect.objectContaining({ reached: false }) });
});

test('a copy in another folder still finds its opponents', () => {
  write('a.bt', '(world arena) Wait');
  write('duel.json', '{ "world": "arena", "turns": 5, "opponents": ["a.bt", "Nizor"] }');
  mkdirSync(join(folder(), 'out'));
  json(
    'balance a.bt --scenario duel.json --target hammerTurns=0 --tolerance 50 --vary turns=2:3 --out out/b.json --workers 1',
  );
  expect(JSON.parse(read('out/b.json')).opponents).toEqual(['../a.bt', 'Nizor']);
});

test("a user's world is balanced on its own settings, with consent", () => {
  writeFiles(join(folder(), 'forage'), forageFiles());
  write('a.bt', '(world "forage/world.json") (IfElse FoodHere Eat Move)');
  const line =
    'balance a.bt --target fitness=4 --tolerance 0.4 --vary cells=2:24 --out b.json --workers 1';
  expect(espalier(line).stderr).toContain('trust');
  expect(existsSync(join(folder(), 'b.json'))).toBe(false);
  json(`${line} --trust`);
  expect(JSON.parse(read('b.json')).world).toBe('forage/world.json');
  const { fitness } = json<{ fitness: number }>(
    'eval a.bt --scenario b.json --seed 9 --trust --workers 1',
  );
  expect(Math.abs(fitness - 4)).toBeLessThan(0.4);
});

test.each([
  ['--target escaped=50 --vary turns=1:5', 'must be from 0 to 1'],
  ['--target escapd=0.5 --vary turns=1:5', 'Did you mean escaped?'],
  ['--target escaped=0.5 --vary turns=1-5', 'such as spawning.wave.zombies=0:20'],
  ['--target escaped=0.5 --vary turns=1:5 --out a.bt', 'this result is made from'],
])('%s is refused', (flags, message) => {
  write('a.bt', TREE);
  const { status, stderr } = espalier(`balance a.bt ${flags}`);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});
