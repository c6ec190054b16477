import { expect, test } from 'vitest';

import { mean } from '#core/analysis/moments';
import type { Replay, SurvivorFrame } from '#core/worlds/left4sim/replay/frame';
import { parseProgram } from '#core/worlds/registry';

import { AGILE, caged, framesOf, meanOf, NOTHING, scenarioOf, seedsTo, watch } from '../support';

const FIELD = ['.......', '.......', '.......', '...S...', '.......', '.......', '.......'];

/** Faces east on turn 1, so that the action starts from a known facing on turn 2. */
function facingEast(action: string): string {
  return `(IfElse (Equal Turn 1) (Face (Cell 6 3)) ${action})`;
}

function after(replay: Replay, turn: number): SurvivorFrame {
  return replay.frameAt(turn).survivors[0]!;
}

function pathOf(replay: Replay): string[] {
  return [...new Set(framesOf(replay).map(({ survivors: [me] }) => `${me!.x},${me!.y}`))];
}

test.each([
  ['GoTo steps at once within 60° of the facing', '(GoTo (Cell 6 3))', { x: 4, y: 3, facing: 0 }],
  ['GoTo prefers a step ahead to the longer axis', '(GoTo (Cell 4 6))', { x: 4, y: 3 }],
  ['GoTo only turns for a step behind it', '(GoTo (Cell 2 0))', { x: 3, y: 3, facing: 6 }],
  ['GoTo prefers x when the axes tie', '(GoTo (Cell 0 0))', { x: 3, y: 3, facing: 4 }],
  ['GoTo does nothing on its target', '(GoTo (Cell 3 3))', { x: 3, y: 3, facing: 0 }],
  ['Avoid backs off along the farther axis', '(Avoid (Cell 4 6))', { x: 3, y: 2, facing: 0 }],
  ['Avoid does nothing about its own cell', '(Avoid (Cell 3 3))', { x: 3, y: 3 }],
  ['Face takes the nearest of eight directions', '(Face (Cell 1 6))', { facing: 3 }],
  ['Face rounds to an axis within 22.5°', '(Face (Cell 4 0))', { facing: 6 }],
  ['LookLeft turns anticlockwise', 'LookLeft', { facing: 6 }],
  ['LookRight turns clockwise', 'LookRight', { facing: 2 }],
  ['Attack faces a cell in range that it cannot see', '(Attack (Cell 1 3))', { x: 3, facing: 4 }],
  ['Attack closes on a cell out of range', '(Attack (Cell 6 6))', { x: 4, y: 3 }],
  ['a shot at an empty cell spends no ammo', '(Attack (Cell 5 3))', { x: 3, ammo: 10 }],
])('%s', (_, action, expected) => {
  expect(after(watch(FIELD, facingEast(action)), 2)).toMatchObject(expected);
});

test('Avoid tosses a coin when the axes tie', () => {
  const ends = seedsTo(20).map((seed) => pathOf(watch(FIELD, '(Avoid (Cell 4 4))', {}, seed))[1]);
  expect(new Set(ends)).toEqual(new Set(['2,3', '3,2']));
});

test('neither a wall, an ally nor the edge of the map can be stepped on', () => {
  for (const row of ['#S.', 'S..']) {
    expect(pathOf(watch([row], '(Avoid (Cell 2 0))'))).toHaveLength(1);
  }
  const blocked = watch(['SS.'], '(GoTo (Cell 2 0)) Wait', AGILE);
  expect(after(blocked, 5)).toMatchObject({ x: 0, facing: 0 });
});

test('a route goes round a known wall, and with no route GoTo faces its target', () => {
  const detour = watch(['S#.', '...'], '(GoTo (Cell 2 0))', AGILE);
  expect(pathOf(detour)).toEqual(['0,0', '0,1', '1,1', '2,1', '2,0']);
  expect(after(watch(['.#S.'], '(GoTo (Cell 0 0))', AGILE), 3)).toMatchObject({ x: 2, facing: 4 });
});

test('a route crosses mud, which costs 2, but goes round water, which costs 4', () => {
  const via = (symbol: string): string | undefined =>
    pathOf(watch([`S${symbol}.`, '...'], '(GoTo (Cell 2 0))', AGILE))[1];
  expect([via('%'), via('~')]).toEqual(['1,0', '0,1']);
});

test('a route treats cells that are still unknown as open', () => {
  const shortSighted = { survivor: { ...AGILE.survivor, sightRange: 1 } };
  const path = pathOf(watch(['S..#.', '.....'], '(GoTo (Cell 4 0))', shortSighted));
  expect(path.slice(0, 4)).toEqual(['0,0', '1,0', '2,0', '2,1']);
});

test.each([
  ['mud', '%', 2],
  ['water', '~', 4],
])('leaving %s takes several tries on average', (_, symbol, tries) => {
  const scenario = scenarioOf({ extends: 'escape', map: [`S${symbol}X`], ...AGILE });
  const { turns } = scenario.play(parseProgram('(GoTo NearestExit)'), seedsTo(5000));
  expect((mean(turns) - 1) / tries).toBeCloseTo(1, 1);
});

test('harmful ground hurts after every action that ends on it, and is not an attack', () => {
  const changes = { ...AGILE, obstacles: { fire: { symbol: 'f', survivorDamage: 30 } } };
  const replay = watch(['Sf'], '(IfElse AmIBeingAttacked LookLeft (GoTo (Cell 1 0)))', changes);
  const frames = framesOf(replay).map(({ survivors }) => survivors[0]!);
  expect(frames.map(({ life }) => life)).toEqual([100, 70, 40, 10, 0]);
  expect(frames.at(-1)).toMatchObject({ status: 'died', action: { name: 'GoTo' } });
});

test('a shot at a zombie spends a round and kills about 65% of the time', () => {
  const shoot = '(Attack (Cell 2 0))';
  expect(after(watch(['Sg.'], shoot, caged()), 1).ammo).toBe(9);
  const scenario = scenarioOf({ extends: 'escape', map: ['Sg.'], turns: 1, ...caged() });
  const kills = meanOf(scenario.play(parseProgram(shoot), seedsTo(5000)), 'kills');
  expect(Math.abs(kills - 0.65)).toBeLessThan(0.025);
});

test('Attack does nothing without ammo, and never hits an ally', () => {
  const unarmed = watch(['S......'], '(Attack (Cell 6 0))', caged({ startAmmo: 0 }));
  expect(after(unarmed, 1).x).toBe(0);
  const friendly = watch(['SS'], '(Attack (Cell 1 0)) Wait', AGILE).frameAt(5);
  expect(friendly.shots).toMatchObject([{ hit: false }]);
  expect(friendly.survivors).toMatchObject([{ ammo: 10 }, { life: 100 }]);
});

test.each([
  ['medikits', 30, { life: 80, ammo: 10 }],
  ['medikits', 70, { life: 100, ammo: 10 }],
  ['ammoBoxes', 70, { life: 70, ammo: 20 }],
])('stepping on one of the %s at %i life uses it up', (item, startLife, expected) => {
  const changes = {
    survivor: { ...AGILE.survivor, startLife },
    spawning: { start: { ...NOTHING, [item]: 1 }, clearance: 1 },
  };
  const { survivors, items } = watch(['S.'], '(GoTo (Cell 1 0))', changes).frameAt(3);
  expect(survivors).toMatchObject([expected]);
  expect(items).toEqual([]);
});

test('ShareMap teaches an ally within 4 cells, and walks to one farther off', () => {
  const trees = '(ShareMap NearestAlly) Wait';
  const near = watch(['X......S...S'], trees, AGILE).frameAt(1);
  expect(near.survivors[1]?.known[0]).toBe(1);
  const far = watch(['X.....S....S'], trees, AGILE).frameAt(1);
  expect([far.survivors[0]?.x, far.survivors[1]?.known[0]]).toEqual([7, 0]);
});

test('only 200 Waits in a row are a suicide', () => {
  const idle = watch(['S.'], 'Wait', { turns: 400 });
  expect([idle.lastTurn, after(idle, 200).status]).toEqual([200, 'suicide']);
  const fidget = watch(['S.'], '(IfElse (Equal Turn 150) LookLeft Wait)', { turns: 300 });
  expect([fidget.lastTurn, after(fidget, 300).status]).toEqual([300, 'survived']);
});

test('a survivor that steps on an exit leaves the grid at once', () => {
  const replay = watch(['SSX'], '(GoTo (Cell 2 0)) (GoTo (Cell 2 0))', AGILE);
  const escapes = replay.events.filter(({ kind }) => kind === 'escaped');
  expect(escapes).toMatchObject([
    { turn: 1, survivor: 1 },
    { turn: 3, survivor: 0 },
  ]);
});
