import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { beforeEach, expect, test } from 'vitest';

import { espalier, folder, json, read, write } from '../support';

const POPULATION = resolve('test/fixtures/ecj/population.in');
const SMALL =
  '--scenario brief.json --population 12 --generations 2 --episodes 20 --workers 1 --archive a.db';

beforeEach(() => write('brief.json', '{ "turns": 10 }'));

test('a tree goes out and comes back, and neither overwrites its input', () => {
  write('a.bt', '(Select (GoTo NearestExit) LookLeft)\n');
  expect(espalier('export a.bt --format XML --out a.xml').status).toBe(0);
  expect(espalier('import a.xml').stdout).toBe(read('a.bt'));
  expect(espalier('export a.bt --format json --out a.bt').stderr).toContain(
    'this result is made from',
  );
  expect(espalier('import a.xml --episodes 5').stderr).toContain('with --as-run');
});

test('unknown names are listed, with the flag that mends them', () => {
  write('out.stat', 'Evaluated: true\nFitness: 1.0\nTree 0:\n (progn2 Left Left)\n');
  const { status, stderr } = espalier('import out.stat');
  expect(status).toBe(1);
  expect(stderr).toMatch(/^out.stat:4: Unknown name .*--map THEIRS=OURS.*--world/s);
  espalier('import out.stat --map progn2=Do,Left=LookLeft --out b.bt');
  expect(read('b.bt')).toContain('(Do LookLeft LookLeft)');
});

test("ECJ's population becomes a run that seeds another, and cannot itself go on", () => {
  const run = json<{ champion: { text: string } }>(`import ${POPULATION} --as-run --archive a.db`);
  expect(run).toMatchObject({ run: 1, status: 'finished', generations: 1, episodes: 50 });
  expect(run.champion.text).toMatch(/^; ECJ gave it a fitness of 0.25.*EnemiesInSight/s);
  expect(json(`evolve --from run:1/0/0 ${SMALL}`).run).toBe(2);
  expect(espalier('resume 1 --extend 1 --archive a.db').stderr).toContain('was made by ECJ');
  espalier('export run:1 --format run --out run.json --archive a.db');
  expect(json('import run.json --archive b.db')).toEqual(run);
});

test.each(['evolve --from a.bt --team 2 --test-on escape', 'tune a.bt --runs 2'])(
  'another archive takes the whole of "%s", and goes on with it alike',
  (line) => {
    write('a.bt', '(param few 3 0 20)\n(IfElse (Greater Turn few) (GoTo NearestBoundary) Wait)');
    json(`${line} ${SMALL}`);
    espalier('export run:1 --format run --out run.json --archive a.db');
    json('import run.json --archive b.db');
    const again = espalier('export run:1 --format run --archive b.db').stdout;
    expect(JSON.parse(again)).toEqual(JSON.parse(read('run.json')));
    const extend = 'resume 1 --extend 1 --workers 1 --archive';
    expect(json(`${extend} b.db`)).toEqual(json(`${extend} a.db`));
  },
);

test('a damaged run is refused with its field, and none of it is archived', () => {
  json(`evolve ${SMALL}`);
  const { stdout } = espalier('export run:1 --format run --archive a.db');
  write('cut.json', stdout.slice(0, -50));
  expect(espalier('import cut.json --archive b.db').stderr).toContain('may be cut short');
  expect(existsSync(join(folder(), 'b.db'))).toBe(false);
  write('odd.json', stdout.replace(/"parents":\[\d+/, '"parents":[99'));
  expect(espalier('import odd.json --archive b.db').stderr).toContain(
    'at generations[1].individuals[',
  );
  expect(json('runs --archive b.db')).toEqual([]);
  expect(espalier('import a.db').stderr).toContain('export the run first');
});

test("a tree of the user's own game is exported and comes back, but cannot be scored", () => {
  write('game/world.json', '{ "functions": [{ "name": "Jump", "type": "action" }] }');
  write('game/a.bt', '(world "world.json")\nJump');
  espalier('export game/a.bt --format btcpp --out game/a.xml');
  espalier('import game/a.xml --out b.bt');
  expect(read('b.bt')).toMatch(/^\(world "game\/world.json"\)\s+Jump\n$/);
  for (const format of ['json', 'btcpp']) {
    espalier(`export game/a.bt --format ${format} --out elsewhere.${format}`);
    expect(espalier(`import elsewhere.${format}`).stdout).toBe(read('b.bt'));
  }
  for (const command of ['eval', 'evolve --from'])
    expect(espalier(`${command} b.bt`).stderr).toContain('world.json has no simulator');
});

test('XML with nodes of its own is imported with no other file, and is exported as the same bytes', () => {
  write('air.xml', '<root BTCPP_format="4"><BehaviorTree ID="Air"><Open/></BehaviorTree></root>');
  const xml = `<root BTCPP_format='4'><include path="air.xml"/>\r\n<BehaviorTree ID="Cook"><ReactiveFallback><SubTree ID="Air"/><Stir/></ReactiveFallback></BehaviorTree></root>`;
  write('cook.xml', xml);
  expect(espalier('import cook.xml --out cook.bt').status).toBe(0);
  const ticked = (file: string) =>
    espalier(`tick ${file} --ticks 2 --stub Open=FS --stub Stir=R`).stdout;
  expect(ticked('cook.bt')).toContain('Open:S Stir:halt');
  expect(espalier('export cook.xml --format btcpp').stdout).toBe(xml);
  expect(espalier('import cook.xml --out other.xml').stderr).toContain('this is not XML');
});

test('the XML of a task tree scores as that tree does, and is pruned as its import', () => {
  write(
    'a.bt',
    '(ReactiveFallback (Cooldown 2s (Attack (AgentLocation NearestEnemy))) (Reach RandBoundary))',
  );
  espalier('export a.bt --format btcpp --out a.xml');
  expect(json('compare a.xml a.bt --episodes 20 --workers 1')).toMatchObject({
    verdict: 'identical',
  });
  espalier('import a.xml --out b.bt');
  const pruned = (file: string) =>
    json(`simplify ${file} --prune --scenario brief.json --episodes 30 --workers 1`);
  expect(pruned('a.xml')).toEqual(pruned('b.bt'));
  expect(espalier('simplify a.xml --prune --write').stderr).toContain('Leave --write out');
  expect(espalier('tune a.xml').stderr).toContain('has no param to tune');
});

test('XML is tuned as its import, and never written over', () => {
  write('a.bt', '(param near 3 0 9)\n(IfElse (Greater near (Ammo Me)) LookLeft Wait)');
  espalier('export a.bt --format btcpp --out a.xml');
  const xml = read('a.xml');
  const tune = `tune a.xml --runs 1 ${SMALL}`;
  expect(espalier(`${tune} --out a.xml`).status).toBe(1);
  expect(espalier(`${tune} --out b.bt`).status).toBe(0);
  expect(read('b.bt')).toMatch(/^\(param near [\d.]+ 0 9\)/m);
  expect(read('a.xml')).toBe(xml);
});

test("XML that names no world asks for one, and joins a run in that run's", () => {
  write(
    'look.xml',
    '<root><BehaviorTree><Repeat num_cycles="2"><LookLeft/></Repeat></BehaviorTree></root>',
  );
  expect(espalier('eval look.xml').stderr).toMatch(/^look.xml needs a world.*--world/);
  expect(espalier('tune look.xml').stderr).toContain('--world');
  expect(espalier('tune look.xml --world left4sim').stderr).toContain('has no param to tune');
  const flags = '--archive look.sqlite --workers 1';
  espalier(
    `evolve --from look.xml --world left4sim --population 4 --generations 1 --episodes 1 ${flags}`,
  );
  expect(json(`resume 1 --extend 1 --from look.xml ${flags}`)).toMatchObject({ generations: 2 });
});
