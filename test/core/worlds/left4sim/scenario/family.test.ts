import { expect, test } from 'vitest';

import { cellAt } from '#core/grid/cells';
import { cellsWith, extentOf, reachedFrom } from '#core/grid/drawing';
import { PLAIN_COST } from '#core/grid/grid-map';
import { TERRAINS } from '#core/grid/terrains';
import { deriveSeed, Random } from '#core/random';
import { tidied, withFamily } from '#core/worlds/left4sim/scenario/editing';
import { LEFT4SIM, type Left4SimScenario } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';
import { openReplay } from '#test/support/left4sim-replay';

import { builtIn, meanOf, programAt, scenarioOf, seedsTo } from '../support';

const VARIED = builtIn('varied') as Left4SimScenario;
const FORAGER = programAt('examples/forager.bt');

const familyOf = (family: object, rest = {}) => scenarioOf({ family, ...rest }) as Left4SimScenario;
const memberOf = ({ family }: Scenario, seed: number) => family!.member(seed) as Left4SimScenario;
const mapsOf = (scenario: Scenario, count: number) =>
  seedsTo(count).map((seed) => memberOf(scenario, seed).settings.map);
const only = (terrain: string) =>
  Object.fromEntries(TERRAINS.map((name) => [name, Number(name === terrain)]));

// Runs on a family store its settings alone. If this changes, raise rulesVersion.
test('the same seeds give the same members for as long as the rules version stands', () => {
  const hashes = mapsOf(VARIED, 100).map((map) => deriveSeed(...Buffer.from(map.join('\n'))));
  expect([LEFT4SIM.rulesVersion, deriveSeed(...hashes)]).toMatchInlineSnapshot(`
    [
      1,
      2904795608,
    ]
  `);
});

test("a member's file is a plain scenario, which plays and replays as the family does on that seed", () => {
  const seeds = [0, 7, 8, 9, 10, 2 ** 32 - 1];
  const team = { ...FORAGER, trees: [FORAGER.trees[0]!, FORAGER.trees[0]!] };
  const fitness = VARIED.fitness(VARIED.play(team, seeds));
  for (const [place, seed] of seeds.entries()) {
    const file = JSON.parse(memberOf(VARIED, seed).json);
    const plain = scenarioOf(file);
    expect([plain.family, plain.warnings]).toEqual([undefined, []]);
    expect(plain.fitness(plain.play(team, [seed]))[0]).toBe(fitness[place]);
    const replay = openReplay(VARIED, team, seed);
    expect(replay.map).toMatchObject(extentOf(file.map));
    expect(VARIED.fitness(replay.table)[0]).toBe(fitness[place]);
  }
});

test('an episode is the same whether its member is new, kept or built again', () => {
  // A level's size goes by its height, so 80 of these fill the memory for members.
  const family = familyOf({ width: [20, 20], height: [256, 256] }, { turns: 40 });
  const team = { ...FORAGER, trees: Array.from({ length: 16 }, () => FORAGER.trees[0]!) };
  const first = family.play(team, [1]);
  const kept = family.levelAt(1);
  family.play(parseProgram('LookLeft'), [1]);
  expect(family.play(team, [1])).toEqual(first);
  expect(family.levelAt(1)).toBe(kept);
  for (let seed = 2; seed <= 80; seed++) family.levelAt(seed);
  expect(family.levelAt(1) === kept).toBe(false);
  expect(family.play(team, [1])).toEqual(first);
});

test('in any family, every entrance has a harmless route to the exit that takes at most half the turns', () => {
  const random = new Random(1);
  const within = (least: number, greatest: number) =>
    [random.between(least, greatest), random.between(least, greatest)].toSorted((a, b) => a - b);
  for (let round = 0; round < 300; round++) {
    const family = {
      terrains: only(TERRAINS[round % TERRAINS.length]!),
      width: within(12, random.pick([14, 50])),
      height: within(12, random.pick([14, 50])),
      passage: within(1, 8),
      start: within(0, 100),
      exit: within(0, 100),
    };
    const [turns, isHarsh] = [random.pick([20, 60, 400]), random.chance(0.3)];
    const harsh = { water: { blocksMovement: true }, mud: { survivorDamage: 100 } };
    const member = memberOf(familyOf(family, { turns, obstacles: isHarsh ? harsh : {} }), round);
    const { map } = member.settings;
    const [entrances, exits] = [cellsWith(map, 'S'), cellsWith(map, 'X')];
    const why = JSON.stringify({ round, family });
    expect([entrances.length, exits.length], why).toEqual([4, 1]);
    const reached = reachedFrom(map, exits, (cell) => !(isHarsh ? '#~%' : '#').includes(cell));
    expect(reached, why).toEqual(expect.arrayContaining(entrances));
    const { routeToExit } = member.levelAt(0);
    for (const { x, y } of entrances)
      expect(routeToExit[cellAt(x, y)]! / PLAIN_COST, why).toBeLessThanOrEqual(turns / 2);
    const { width, height } = extentOf(map);
    expect(width >= family.width[0]! && width <= family.width[1]!, why).toBe(true);
    expect(height >= family.height[0]! && height <= family.height[1]!, why).toBe(true);
  }
});

test.each(TERRAINS)('a good tree mostly escapes from the %s of varied', (terrain) => {
  const table = familyOf({ terrains: only(terrain) }).play(FORAGER, seedsTo(40));
  expect(meanOf(table, 'escaped')).toBeGreaterThan(0.4);
});

test('a tree that stays put scores alike on every member, so scores can be averaged over them', () => {
  const calm = familyOf({}, { extends: 'escape', turns: 40 });
  const scores = calm.fitness(calm.play(parseProgram('LookLeft'), seedsTo(20)));
  expect(new Set(scores)).toEqual(new Set([2]));
});

test('the ranges place the doors and scale the spawning', () => {
  const open = { terrains: only('open'), width: [21, 21], height: [21, 21] };
  const ranges = { start: [100, 100], exit: [50, 50], zombies: [200, 200], items: [0, 0] };
  const members = seedsTo(9).map(
    (seed) => memberOf(familyOf({ ...open, ...ranges }), seed).settings,
  );
  const { map, spawning } = members.find((each) => !/[%~]/.test(each.map.join()))!;
  const [exit] = cellsWith(map, 'X');
  expect(map[10]![10]).toBe('S');
  expect(Math.abs(exit!.x - 10) + Math.abs(exit!.y - 10)).toBe(10);
  expect(spawning.start).toEqual({ zombies: 20, medikits: 0, ammoBoxes: 0 });
  expect(spawning.wave).toEqual({ zombies: 8, medikits: 0, ammoBoxes: 0 });
});

test('a family of few members repeats them, and holds out others', () => {
  const few = familyOf({ members: 3 });
  const [own, others] = [few, few.heldOut()!].map((each) => mapsOf(each, 12).map(String));
  expect(new Set(own).size).toBe(3);
  expect(new Set([...own!, ...others!]).size).toBe(15);
});

test('a fixed map holds out varied maps under its own rules and objective', () => {
  const survive = builtIn('survive') as Left4SimScenario;
  const heldOut = scenarioOf(JSON.parse(survive.heldOut()!.json));
  expect([heldOut.name, heldOut.objective]).toEqual(['varied', survive.objective]);
  expect(memberOf(heldOut, 1).settings).toMatchObject({
    survivor: survive.settings.survivor,
    spawning: { start: { ammoBoxes: 0 } },
    map: memberOf(VARIED, 1).settings.map,
  });
  const crowded = scenarioOf({ spawning: { start: { zombies: 9000 } } });
  expect(() => scenarioOf(JSON.parse(crowded.heldOut!([])!.json))).not.toThrow();
  expect(scenarioOf({ turns: 19 }).heldOut!([])).toBeUndefined();
});

test("a profile counts every member's turns", () => {
  const seeds = seedsTo(10);
  const { visits } = familyOf({}, { extends: 'escape', turns: 20 }).profile(
    parseProgram('LookLeft'),
    seeds,
  );
  expect(visits.reduce((a, b) => a + b)).toBe(200);
});

test.each([
  [{ family: { width: [40, 30] } }, 'family.width must give its least number first, not [40, 30]'],
  [{ family: { width: 40 } }, 'family.width must be a least and a greatest number'],
  [{ family: { height: [5, 30] } }, 'family.height[0] must be a whole number from 12 to 256'],
  [{ family: { terrains: { maze: 1 } } }, 'Did you mean mazes?'],
  [{ family: { terrains: only('none') } }, 'needs a terrain whose weight is above 0'],
  [{ famly: {} }, 'Did you mean family?'],
  [{ extends: 'varied', turns: 10 }, 'a family needs 20'],
  [{ extends: 'varied', spawning: { start: { zombies: 9000 } } }, 'past the limit of 10,000'],
])('%j is refused with its cause', (file, message) => {
  expect(() => scenarioOf(file)).toThrow(message);
});

test('a family warns of a painted map, which it does not play', () => {
  expect(scenarioOf({ extends: 'varied', map: ['S.X'] }).warnings).toEqual([
    expect.stringContaining('painted map is not played'),
  ]);
});

test.each(['escape', 'varied'])('a draft of %s becomes a family, and one map again', (base) => {
  const family = tidied(withFamily({ extends: base, turns: 99 }, true));
  expect(scenarioOf(family).family).toBeDefined();
  const plain = scenarioOf(tidied(withFamily(family, false))) as Left4SimScenario;
  expect([plain.family, plain.settings.turns]).toEqual([undefined, 99]);
});
