import { expect, test } from 'vitest';

import { InputError } from '#core/errors';
import type { Point } from '#core/grid/drawing';
import { forTeamOf } from '#core/language/program/program';
import { openReplay } from '#test/support/left4sim-replay';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';

import { AGILE, builtIn, framesOf, meanOf, scenarioOf, seedsTo, watch } from './support';

const SPIN = parseProgram('LookLeft');

function apart(a: Point, b: Point): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

/** The view of a survivor that has turned to face east, as rows with "o" for each visible cell. */
function viewOn(map: string[], allies = ''): string[] {
  const y = map.findIndex((row) => row.includes('S'));
  const { visible } = watch(map, `(Face (Cell 3 ${y})) ${allies}`).frameAt(1).survivors[0]!;
  return map.map((row, down) =>
    row.replace(/./g, (_, x: number) => '.o'[visible[down * row.length + x]!]!),
  );
}

test('a survivor sees its own cell and 10 cells ahead, within 60° of its facing', () => {
  expect(viewOn(['.............', '.............', '.S...........'])).toEqual([
    '...ooooooo...',
    '..ooooooooo..',
    '.ooooooooooo.',
  ]);
});

test('a wall or an agent hides what is behind it, unless the sight line only grazes it', () => {
  const shadowed = ['oo..', '.o..', '..o.'];
  expect(viewOn(['S#..', '....', '....'])).toEqual(shadowed);
  expect(viewOn(['SS..', '....', '....'], 'Wait')).toEqual(shadowed);
});

test('a survivor remembers an item until it sees the cell again', () => {
  const changes = {
    survivor: { stepAngle: 180 },
    spawning: { start: { medikits: 1 }, clearance: 1 },
  };
  const watcher = `(Select (When (Equal Turn 1) (Face (Cell 3 0))) (When (Equal Turn 2) (Face (Cell 0 0)))
    (When (Equal Turn 6) (Face (Cell 3 0))) (When MediKitKnown (Avoid (AgentLocation Me))))`;
  const thief =
    '(Select (When (Equal Turn 3) (GoTo (Cell 2 0))) (When (Equal Turn 4) (GoTo (Cell 3 0))))';
  const replay = watch(['#S.S'], `${watcher} ${thief}`, changes);
  expect(replay.frameAt(5)).toMatchObject({
    items: [],
    survivors: [{ action: { name: 'Avoid' } }, {}],
  });
  expect(replay.frameAt(7).survivors[0]?.action?.name).toBe('Wait');
});

test('a team fills the entrances in order, and then the free cells nearest the first', () => {
  const { survivors } = openReplay(builtIn('basic'), forTeamOf(SPIN, 7), 1).frameAt(0);
  expect(survivors.map(({ x, y }) => `${x},${y}`).join(' ')).toBe('7,7 8,7 7,8 8,8 7,6 6,7 7,5');
});

test('a team that does not fit on the map is refused', () => {
  expect(() => scenarioOf({ map: ['S.X'] }).play(forTeamOf(SPIN, 3), [1])).toThrow(
    new InputError('The map of test has room for 2 survivors, so a team of 3 cannot play on it.'),
  );
});

test('zombies and items appear at the start and every 50 turns, at least 8 cells off', () => {
  const replay = openReplay(scenarioOf({ zombie: { weapon: { damage: 0 } } }), SPIN, 5);
  const counts = [0, 49, 50, 400].map((turn) => replay.frameAt(turn));
  expect(counts.map(({ zombies, items }) => [zombies.length, items.length])).toEqual([
    [10, 20],
    [10, 20],
    [14, 22],
    [42, 36],
  ]);
  const arrivals = [...counts[0]!.zombies, ...counts[2]!.zombies.slice(10), ...counts[3]!.items];
  expect(Math.min(...arrivals.map((each) => apart(each, { x: 7, y: 7 })))).toBeGreaterThan(7);
});

test('items keep off obstacles and exits, zombies off walls, and what has no room is skipped', () => {
  const spawning = { start: { zombies: 9, medikits: 9, ammoBoxes: 9 }, clearance: 2 };
  const { zombies, items } = watch(['S.#%X.'], 'Wait', { spawning }).frameAt(0);
  expect(zombies.map(({ x }) => x).toSorted((a, b) => a - b)).toEqual([3, 4, 5]);
  expect(items).toEqual([{ x: 5, y: 0, kind: 'medikit' }]);
});

test('two trees on one seed meet the same zombies until they affect them', () => {
  const [a, b] = ['LookLeft', '(Face RandBoundary)'].map(
    (tree) => openReplay(builtIn('basic'), parseProgram(tree), 9).frameAt(60).zombies,
  );
  expect(a).toEqual(b);
});

test('a zombie in earshot never moves down the field, and bites for 10 once adjacent', () => {
  const spawning = { start: { zombies: 1 }, clearance: 3 };
  const frames = framesOf(watch(['S...'], 'LookLeft', { spawning, turns: 99 })).slice(1);
  const places = frames.map(({ zombies }) => zombies[0]!.x);
  expect(places).toEqual(places.toSorted((a, b) => b - a));
  const bitten = frames.filter(({ bites }) => bites.length > 0);
  expect(bitten).toEqual(frames.filter(({ zombies }) => zombies[0]?.x === 1));
  expect(bitten.map(({ survivors }) => survivors[0]?.life)).toEqual(
    seedsTo(10).map((n) => 100 - 10 * n),
  );
});

test('ground that kills a zombie earns nobody a kill', () => {
  const obstacles = { fire: { symbol: 'f', zombieDamage: 50 } };
  const replay = watch(['S#f'], 'LookLeft', {
    obstacles,
    spawning: { start: { zombies: 1 }, clearance: 1 },
  });
  expect([1, 2].map((turn) => replay.frameAt(turn).zombies.map(({ life }) => life))).toEqual([
    [50],
    [],
  ]);
  expect(meanOf(replay.table, 'kills')).toBe(0);
});

test('distanceScore samples the true route on every fifth turn', () => {
  const scoreOn = (map: string[]): number =>
    meanOf(watch(map, '(GoTo (Cell 7 0))', { ...AGILE, turns: 9 }).table, 'distanceScore');
  expect(scoreOn(['S.......%X'])).toBe(5 / 10);
  expect(scoreOn(['S.......#X'])).toBe(1);
  expect(scoreOn(['SX.......#'])).toBe(0);
});

const TWO_SURVIVORS = {
  agents: 2,
  turns: Int32Array.of(400),
  values: Float64Array.of(1, 0, 0, 0, 5, 0, 0.5, 0, 0, 1, 0, 30, 0.5, 1),
};

test('fitness is the mean of outcome plus weighted scores, with kills counted up to 20', () => {
  const expected = (0.1 * 0.75 + 0.3 * 0.5 + (2 + 0.6 * 0.5 + 0.3)) / 2;
  expect(builtIn('basic').fitness(TWO_SURVIVORS)[0]).toBeCloseTo(expected, 12);
  expect(builtIn('basic').fitnessRange).toEqual([0, 4]);
});

test('relative fitness counts kills against the most that anyone made', () => {
  const kill = builtIn('kill');
  expect(kill.relativeTo([TWO_SURVIVORS]).fitness(TWO_SURVIVORS)[0]).toBeCloseTo(
    (25 / 30 + 2) / 2,
    12,
  );
  const peaceful = builtIn('escape').play(SPIN, [1]);
  expect([...kill.relativeTo([peaceful]).fitness(peaceful)]).toEqual([2]);
});

test('the built-in scenarios leave out what the thesis leaves out', () => {
  const starts = LEFT4SIM.scenarioNames.slice(0, 5).map((name) => {
    const { zombies, items, survivors } = openReplay(builtIn(name.toUpperCase()), SPIN, 1).frameAt(
      0,
    );
    const medikits = items.filter(({ kind }) => kind === 'medikit').length;
    return [
      name,
      zombies.length,
      medikits,
      items.length - medikits,
      survivors[0]?.life,
      survivors[0]?.ammo,
    ];
  });
  expect(starts).toEqual([
    ['basic', 10, 10, 10, 100, 10],
    ['escape', 0, 0, 0, 100, 10],
    ['kill', 10, 0, 10, 100, 10],
    ['survive', 10, 10, 0, 50, 0],
    ['combined', 10, 10, 10, 100, 10],
  ]);
});
