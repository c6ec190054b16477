import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test, vi } from 'vitest';

import { writeFiles } from '#test/support/folders';
import { edit, forageFiles, type SimulatorKind } from '#test/support/own-world';

import { espalier, folder, json, read, write } from '../support';

// Each of these runs a dozen commands.
vi.setConfig({ testTimeout: 180_000 });

const SMALL = '--population 30 --generations 4 --episodes 50 --search finalEpisodes=20 --workers 1';

function forage(kind?: SimulatorKind): string {
  const own = join(folder(), 'forage');
  writeFiles(own, forageFiles(kind));
  return own;
}

test("a stranger's folder and archive run nothing until they are trusted", () => {
  const [own, marker] = [forage(), join(folder(), 'ran')];
  edit(
    own,
    'forage.mjs',
    'export default',
    `import fs from 'node:fs'; fs.writeFileSync(${JSON.stringify(marker)}, '');\nexport default`,
  );
  json(`evolve --world forage/world.json ${SMALL} --trust --archive theirs.db`);
  rmSync(marker);
  write('forage/trusted.json', JSON.stringify({ folders: [own] }));

  for (const line of [
    'check forage/greedy.bt run:1',
    'fmt forage/greedy.bt',
    'simplify forage/greedy.bt',
    'tick forage/walker.bt',
    'export forage/greedy.bt --format json --out tree.json',
    'import tree.json',
    'runs',
    'export run:1 --format cs',
    'export run:1 --format run --out run.json',
    'import run.json',
    'resume 2',
  ])
    expect(espalier(`${line} --archive theirs.db`), line).toMatchObject({ status: 0 });
  for (const line of [
    'eval forage/greedy.bt',
    'eval run:2',
    'compare forage/greedy.bt forage/lazy.bt',
    'simplify forage/greedy.bt --prune',
    'tune forage/greedy.bt',
    'evolve --world forage/world.json',
    'resume 2 --extend 1',
    'worker --redis redis://127.0.0.1:1 --world forage/world.json',
  ]) {
    const stderr = expect.stringMatching(
      /would run \.\/forage\.mjs, .* not trusted.*espalier trust/,
    );
    expect(espalier(`${line} --archive theirs.db`), line).toMatchObject({ status: 1, stderr });
  }
  expect(existsSync(marker)).toBe(false);
  expect(read('run.json')).not.toContain('forage.mjs');

  const before = readdirSync(own);
  expect(espalier('trust forage').status).toBe(0);
  json('eval forage/greedy.bt --episodes 2');
  expect([existsSync(marker), readdirSync(own)]).toEqual([true, before]);
  espalier('trust forage --remove');
  expect(espalier('eval forage/greedy.bt').status).toBe(1);
});

test('the whole loop works in a program, and a champion is saved with a path to its world', () => {
  forage('program');
  espalier('trust .');
  const lazy = json<{ fitness: number }>('eval forage/lazy.bt --episodes 50');
  expect(lazy).toMatchObject({ better: 'higher', eaten: expect.any(Number) });
  const run = json<{ champion: { fitness: number } }>(
    `evolve --from forage/lazy.bt ${SMALL} --out forage/best.bt`,
  );
  expect(run.champion.fitness).toBeGreaterThan(lazy.fitness);
  expect(read('forage/best.bt')).toMatch(/^\(world "world.json"\)/);
  expect(espalier('compare run:1 forage/lazy.bt --episodes 50').stdout).toMatch(/higher is better/);
  write('big.json', '{ "settings": { "cells": 24 } }');
  expect(json('simplify forage/best.bt --prune --scenario big.json --episodes 30')).toMatchObject({
    scenario: 'big',
  });
  edit(folder(), 'forage/greedy.bt', 'hungry 0', 'hungry 45');
  json('tune forage/greedy.bt --runs 1 --generations 3 --episodes 50 --workers 1 --out tuned.bt');
  expect(json<{ eaten: number }>('eval tuned.bt').eaten).toBeGreaterThan(3);
  expect(espalier('evolve --world forage/world.json --out forage/forage.mjs').stderr).toContain(
    'is made from',
  );
});

test('a run that a fault stops goes on once that is mended, and the scores of an older version are stale', () => {
  const own = forage();
  const failing = `globalThis.count = (globalThis.count ?? 0) + 1; if (count > 700) throw new Error('worn out');`;
  const line = edit(own, 'forage.mjs', 'const bushes', `${failing} const bushes`);
  espalier('trust forage');
  expect(espalier(`evolve --world forage/world.json ${SMALL}`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(
      `Run 1 failed. forage.forage.mjs:${line}: Error: worn out .*\n.*espalier resume 1`,
    ),
  });
  const [failed] = json<{ generations: number }[]>('runs');
  expect(failed!.generations).toBeGreaterThan(0);

  edit(own, 'forage.mjs', failing, '');
  edit(own, 'forage.mjs', 'fitness: eaten', 'fitness: -1000 + eaten');
  renameSync(own, join(folder(), 'moved'));
  expect(json('runs')).toMatchObject([{ stale: true }]);
  expect(espalier('resume 1').stderr).toContain('--world');
  expect(espalier('resume 1 --world moved/world.json --trust')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('has changed'),
  });
  expect(json('runs')).toMatchObject([{ status: 'finished', stale: false }]);
  espalier('export run:1 --format run --out run.json');
  const { individuals } = JSON.parse(read('run.json')).generations[failed!.generations];
  expect(Math.max(...individuals.map(({ fitness }) => fitness))).toBeLessThan(-980);

  edit(folder(), 'moved/forage.mjs', '-1000', '-999');
  expect(json('runs')).toMatchObject([{ stale: true }]);
  expect(espalier('resume 1 --extend 1 --trust').stderr).toContain(
    'another version of its simulator',
  );
  rmSync(join(folder(), 'moved'), { recursive: true });
  expect(espalier('export run:1 --format json').status).toBe(0);
});

test('a command ends after a module has looped for ever', () => {
  const own = forage();
  edit(own, 'world.json', '"module"', '"timeout": 1, "module"');
  edit(own, 'forage.mjs', 'endTurn() {', 'endTurn() { while (turn > 7);');
  expect(espalier('eval forage/greedy.bt --trust')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('turn 9'),
  });
});

test('a copy of a world is another world, to a comparison and to a scenario that names one', () => {
  const [own, copy] = [forage(), join(folder(), 'v2', 'forage')];
  writeFiles(copy, forageFiles());
  expect(espalier('compare forage/lazy.bt v2/forage/lazy.bt --trust').stderr).toContain(
    `but for ${join(copy, 'world.json')}`,
  );
  write('v2/wide.json', '{ "world": "forage/world.json" }');
  expect(espalier('eval forage/lazy.bt --scenario v2/wide.json --trust').stderr).toContain(
    `with trees for ${join(own, 'world.json')}`,
  );
  expect(json('eval v2/forage/lazy.bt --scenario v2/wide.json --trust --episodes 2')).toMatchObject(
    { scenario: 'wide' },
  );
});

test('what a module prints goes to standard error with its place, and only so much of it', () => {
  const line = edit(forage(), 'forage.mjs', 'Move() {', "Move() { console.log('moving');");
  const { stdout, stderr } = espalier('eval forage/greedy.bt --trust --json --workers 1');
  expect(JSON.parse(stdout)).toMatchObject({ episodes: 1000 });
  expect(stderr).toMatch(
    new RegExp(`^forage.forage.mjs:${line}: moving \\(seed \\d+, turn \\d+\\)\\n`),
  );
  expect(stderr.split('\n').length).toBeLessThan(30);
});
