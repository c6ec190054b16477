import { describe, expect, test } from 'vitest';

import { episodeSeed } from '#core/analysis/episodes';
import { compareScores } from '#core/analysis/paired';
import { replayOf } from '#core/worlds/own/replay';
import { declaredWorld } from '#core/worlds/own/world';
import { writeFiles } from '#test/support/folders';
import { serveWorld } from '#test/support/own-service';
import { edit, FORAGE, FORAGE_MODULE, forageFolder } from '#test/support/own-world';

const TREES = ['greedy.bt', 'lazy.bt', 'walker.bt', '(Select Eat Move) (Do Move Move Eat)'];

test('a tree scores what a plain loop over the module gives it', async () => {
  const { default: start } = await import(
    /* @vite-ignore */ `data:text/javascript,${encodeURIComponent(FORAGE_MODULE)}`
  );
  const { episodes, summary } = await serveWorld(forageFolder()).test('(Select Eat Move)');
  const results = episodes.map(({ seed }) => {
    const { agents, endTurn, result } = start({
      seed,
      settings: { cells: 12, length: 30 },
      team: 1,
    });
    do agents[0][agents[0].canEat() ? 'Eat' : 'Move']();
    while (!endTurn());
    return result();
  });
  expect(episodes.map(({ fitness }) => fitness)).toEqual(results.map(({ fitness }) => fitness));
  const eaten = results.reduce((sum, each) => sum + each.eaten, 0) / results.length;
  expect(summary.measures).toEqual({ ended: 1, outOfTurns: 0, eaten, halts: 0 });
});

test('a program gives every tree and team the episodes that the same module does, on any number of threads', async () => {
  const [module, program] = [serveWorld(forageFolder()), serveWorld(forageFolder('program'), 2)];
  for (const tree of TREES) {
    const choices = { episodes: 150, settings: { cells: 20 }, turns: 28 };
    const expected = await module.test(tree, choices);
    expect(await program.test(tree, choices), tree).toEqual(expected);
    expect(new Set(expected.episodes.map(({ fitness }) => fitness)).size, tree).toBeGreaterThan(1);
  }
});

describe.each(['module', 'program'] as const)('a %s', (kind) => {
  test('is given other settings in each episode of a family, as in that member alone', async () => {
    const world = serveWorld(forageFolder(kind));
    // No forager can end an episode as early as these do.
    const ranges = { length: [1, 5] };
    const { episodes } = await world.test('greedy.bt', { episodes: 8, ranges });
    const family = declaredWorld({ file: '/w.json', text: JSON.stringify(FORAGE) }).parseScenario({
      file: 'a',
      text: JSON.stringify({ ranges }),
    }).family!;
    const lengths = episodes.map(
      ({ seed }) => JSON.parse(family.member(seed).json).settings.length,
    );
    expect(episodes.map(({ turns }) => turns)).toEqual(lengths);
    expect(new Set(lengths).size).toBeGreaterThan(2);
  });

  test('is recorded, and its replay makes the same decisions with none of its code', async () => {
    const world = serveWorld(forageFolder(kind));
    for (const tree of TREES) {
      const [scored] = (await world.test(tree, { episodes: 1 })).episodes;
      const { recording, program } = await world.record(tree, { seed: episodeSeed(1, 0) });
      expect(recording).toMatchObject({ lastTurn: scored!.turns, failure: null, warnings: [] });
      expect(recording.row).toContain(scored!.fitness);
      expect(recording.frames).toHaveLength(recording.lastTurn + 1);
      const replay = replayOf(program, JSON.parse(JSON.stringify(recording)));
      expect(replay.traces()).toHaveLength(program.trees.length);
      expect(replay.decisionsAt(replay.lastTurn).every(Boolean)).toBe(true);
    }
    const { recording, program } = await world.record('(IfElse FoodHere Eat Move)', {
      seed: 0b101101,
    });
    const replay = replayOf(program, recording);
    const seen = recording.readings[0]!.find(({ name }) => name === 'FoodHere')!.values;
    for (const turn of [5, 1, 2, 3]) {
      const [condition] = replay.decisionsAt(turn)[0]!.root.children;
      expect(condition!.value.kind).toBe(seen[turn - 1] ? 'true' : 'false');
    }
  });

  test('that shares state between episodes, or ignores its seed, is found out', async () => {
    const folder = forageFolder(kind);
    const world = serveWorld(folder);
    expect((await world.open()).version!.survey).toMatchObject({ warnings: [], isSerial: false });
    edit(folder, 'forage.mjs', 'eaten - turn / 100', 'eaten + Math.random()');
    expect((await world.open()).version!.survey.warnings).toEqual([
      expect.stringMatching(/two results for seed \d+\. So a replay/),
    ]);
    expect((await world.record('Move')).recording.warnings).toEqual([
      expect.stringContaining('another result'),
    ]);
  });

  test('has its nodes counted, and a script that fails is found by its episode', async () => {
    const world = serveWorld(forageFolder(kind));
    const { runs } = await world.api.evaluation.profile(
      await world.request('(Select Wait Move)', { episodes: 3, turns: 4 }),
    );
    expect(runs).toEqual([12, 12, 0]);
    const faulty = await world.request(
      '(var x number) (Sequence (Inverter FoodHere) (Script "x := x + 1"))',
    );
    await expect(world.api.evaluation.test(faulty)).rejects.toThrow(/^On turn 1: /);
    const first = [0, 1, 2, 3, 4, 5, 6].find((place) => episodeSeed(1, place) % 2 === 0);
    expect(await world.api.evaluation.faultyEpisode(faulty)).toBe(first);
  });
});

test('a program whose episodes share a variable plays them one at a time, and so scores as it should', async () => {
  const folder = forageFolder('program');
  edit(folder, 'forage.mjs', 'let [turn, eaten, halts]', '[turn, eaten, halts]');
  edit(folder, 'forage.mjs', 'export default', 'let turn, eaten, halts;\nexport default');
  expect(await serveWorld(folder).test('greedy.bt')).toEqual(
    await serveWorld(forageFolder()).test('greedy.bt'),
  );
});

test('a TypeScript module plays, and saving a file that it imports reloads it', async () => {
  const folder = forageFolder('module', { simulator: { module: 'sim.ts' } });
  writeFiles(folder, {
    'sim.ts': `import { BONUS } from '@/bonus.js';
      enum Mood { Calm }
      export default ({ random }: { random: () => number }) => ({
        agents: [{}], endTurn: () => true, result: () => ({ fitness: BONUS + Mood.Calm, luck: random() }) });`,
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./rules/*"] } } }',
    'rules/bonus.ts': 'export const BONUS: number = 3;',
  });
  const world = serveWorld(folder);
  const { summary } = await world.test('Wait', { episodes: 500 });
  expect(summary).toMatchObject({ fitness: 3, measures: { luck: expect.closeTo(0.5, 1) } });
  const { revision } = await world.api.worlds.status({ file: 'world.json' });
  writeFiles(folder, { 'notes.txt': 'more', 'other.bt': 'Wait', 'exported.ts': '' });
  expect(await world.api.worlds.status({ file: 'world.json' })).toMatchObject({ revision });
  edit(folder, 'rules/bonus.ts', '3', '4');
  expect((await world.test('Wait')).summary.fitness).toBe(4);
});

test('how badly random trees do widens no interval of good ones', async () => {
  const folder = forageFolder();
  edit(
    folder,
    'forage.mjs',
    'eaten - turn / 100',
    '(turn === 30 && eaten === 0 && seed % 16 ? -1e6 : eaten)',
  );
  const world = serveWorld(folder);
  const scenario = (await world.open()).scenario('default')!;
  expect(scenario.fitnessScale).toBeGreaterThan(1e5);
  const [good, worse] = [
    await world.test('(Select Eat Move)'),
    await world.test('(Select Eat Move)', { turns: 6 }),
  ];
  expect(good.summary.fitnessHigh - good.summary.fitnessLow).toBeLessThan(2);
  const scoresOf = ({ episodes }) => episodes.map(({ fitness }) => fitness);
  expect(compareScores(scenario, scoresOf(good), scoresOf(worse)).verdict).toBe('better');
});

test('a lone tree drives all the agents of a simulator that has a fixed number', async () => {
  const folder = forageFolder();
  const pair = await serveWorld(folder).test('(Select Eat Move) (Select Eat Move)');
  edit(folder, 'forage.mjs', 'length: team', 'length: 2');
  const world = serveWorld(folder);
  expect((await world.test('(Select Eat Move)')).summary.fitness).toBe(pair.summary.fitness);
  await expect(world.test('Move Move Move')).rejects.toThrow(
    'start gave 2 agents, but the team has 3',
  );
});

test('what draw takes from random does not change the episode, and a fault in it leaves the replay', async () => {
  const folder = forageFolder();
  edit(folder, 'forage.mjs', 'seed, settings', 'seed, random, settings');
  edit(folder, 'forage.mjs', 'eaten - turn / 100', 'random()');
  const line = edit(
    folder,
    'forage.mjs',
    'draw() {',
    "draw() { random(); if (turn === 3) return [{ shape: 'circle', x: 1, y: 2 }];",
  );
  const { recording } = await serveWorld(folder).record('Move');
  expect(recording.warnings).toEqual([
    expect.stringMatching(`forage.mjs:${line}: draw .*radius.*shape 1.*turn 3`),
  ]);
  expect([recording.frames.length, recording.lastTurn]).toEqual([3, 30]);
});
