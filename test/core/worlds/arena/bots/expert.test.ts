import { expect, test } from 'vitest';

import type { PlayerFrame, Replay } from '#core/worlds/arena/replay/frame';

import { bot, framesOf, staged, SURE, varIn } from '../support';

const PRIMARY = ['', 'attack', 'hunt', 'retreat', 'greedy', 'camp'];
const SECONDARY = [
  'none',
  'defensive',
  'offensive',
  'weapon',
  'ammo',
  'health',
  'critical health',
  'critical weaponry',
];

/** Everyone sees all round, so that the first facing does not matter, and Expert's shots are harmless. */
const CALM = {
  player: { sightAngle: 360 },
  weapons: { pistol: { damage: 0, ammo: 0 }, hammer: { damage: 1 } },
  turns: 40,
};

/** Fires at Expert, with a weapon that it finds beside its start, on some turns. */
const shootsUntil = (turn: number, then = 'Wait') =>
  `(IfElse (Greater Turn ${turn}) ${then} (Do (GoTo (WeaponWithin 1)) (Wield Beam) (Aim (Ahead NearestEnemy 0)) Fire))`;

const beam = (damage: number) => ({
  ...SURE.weapons.pistol,
  damage,
  range: 26,
  spread: 1,
  respawn: 999,
});

function statesIn(
  replay: Replay,
): (PlayerFrame & { primary: string; secondary: string; gap: number })[] {
  return framesOf(replay).map(({ turn, players: [me, other] }) => ({
    ...me,
    primary: PRIMARY[varIn(replay, 'primary', turn)],
    secondary: SECONDARY[varIn(replay, 'secondary', turn)],
    gap: Math.abs(me.x - other.x) + Math.abs(me.y - other.y),
  }));
}

const play = (map: string[], opponent: string, changes = {}, values = {}) =>
  statesIn(staged(map, bot('Expert', values), [opponent], { ...CALM, ...changes }));

/** Each state in the order in which it was entered. */
const story = (states: { primary: string; secondary: string }[], level: 'primary' | 'secondary') =>
  states
    .slice(1)
    .map((each) => each[level])
    .filter((state, at, all) => state !== all[at - 1]);

const HALL = [
  '..........................',
  '..........S.........5S....',
  '..........................',
];
const ARMED = {
  weapons: { ...CALM.weapons, pistol: { damage: 1, precision: 0.01, range: 26, ammo: 0 } },
};
const armedWith = (damage: number) => ({ weapons: { ...ARMED.weapons, beam: beam(damage) } });

/** The other start is out of sight and hearing. */
const apart = (room: string) => [
  `${room}#S`,
  `${'#'.repeat(room.length - 1)}.#.`,
  `${'#'.repeat(room.length - 1)}...`,
];

test('it attacks an enemy in sight, hunts one that has just gone, and gives up in time', () => {
  const map = ['S..........S.', '############.', '.............'];
  const states = play(
    map,
    '(When (Greater Turn 3) (GoTo (Cell 12 2)))',
    { ...ARMED, turns: 25 },
    { lostTime: 600, safeRange: 26 },
  );
  const hunt = states.filter(({ primary }) => primary === 'hunt');
  expect(story(states, 'primary')).toEqual(['attack', 'hunt', 'camp']);
  expect(hunt.map(({ x }) => x)).toEqual([1, 2, 3, 4, 5]);
});

test('it hunts a shot that it only hears, unless it is too weak to', () => {
  const primary = (values: object) =>
    play(apart('S......'), '(When (Equal Turn 2) Fire)', {}, values)[3].primary;
  expect(primary({})).toBe('hunt');
  expect(primary({ huntingLife: 100 })).not.toBe('hunt');
});

test('it retreats once its life is low, but not from an enemy who is nearly dead', () => {
  const states = play(HALL, shootsUntil(12), armedWith(10));
  const first = states.findIndex(({ primary }) => primary === 'retreat');
  expect([states[first - 2].life, states[first - 1].life]).toEqual([40, 30]);
  const frail = { ...armedWith(1), player: { sightAngle: 360, life: 20 } };
  expect(play(HALL, 'Wait', frail)[1]).toMatchObject({ primary: 'attack', secondary: 'offensive' });
  expect(play(HALL, 'Wait', frail, { nearlyDead: 10 })[1].primary).toBe('retreat');
});

test('it is greedy while something is worth the walk, and camps when nothing is', () => {
  const states = play(apart('S.......D'), 'Wait', { turns: 30 });
  expect(story(states, 'primary')).toEqual(['greedy', 'camp']);
  expect(states.find(({ primary }) => primary === 'camp')).toMatchObject({ shield: 100, x: 8 });
  expect(states.at(-1)!.x).toBe(8);
  expect(play(apart('S.......D'), 'Wait', {}, { largeShieldPriority: 7 })[1].primary).toBe('camp');
});

test('it is defensive with less life than the enemy, and keeps its distance', () => {
  const changes = { weapons: { ...ARMED.weapons, beam: { ...beam(10), cooldown: 99 } } };
  const states = play(HALL, shootsUntil(6), changes);
  const hurt = states.findIndex(({ life }) => life < 100);
  expect([states[hurt].secondary, states[hurt + 1].secondary]).toEqual(['none', 'defensive']);
  expect(states.at(-1)!.gap).toBe(14);
  expect(story(play(HALL, shootsUntil(6), changes, { lifeDeficit: 10 }), 'secondary')).toEqual([
    'none',
  ]);
});

test('with equal life it compares arsenals', () => {
  const outgunned = play(HALL, '(Do (GoTo (WeaponWithin 1)) (Wield Beam))', armedWith(10));
  expect(story(outgunned, 'secondary')).toEqual(['none', 'defensive']);
  const changes = {
    weapons: { pistol: { damage: 4, precision: 0.9, cooldown: 2, ammo: 0 } },
    turns: 15,
  };
  const outgunning = play(HALL, '(Wield Hammer)', changes, { beamPriority: 0, detour: 0 });
  expect(story(outgunning, 'secondary')).toEqual(['none', 'offensive']);
  expect(outgunning.at(-1)!.gap).toBe(5);
});

test.each([
  ['weapon', '9', ARMED],
  ['ammo', 'a', { weapons: {} }],
  ['health', 'v', {}],
])('it goes out of its way for %s that is near', (state, symbol, changes) => {
  const secondaryWith = (room: string) => play(apart(room), 'Wait', changes)[1].secondary;
  expect([secondaryWith(`S...${symbol}..`), secondaryWith(`S....${symbol}.`)]).toEqual([
    state,
    'none',
  ]);
});

test('with critical life it goes for health at any distance', () => {
  const withLife = (life: number) =>
    play(apart(`S${'.'.repeat(20)}h`), 'Wait', { player: { sightAngle: 360, life } });
  expect(withLife(24)[1].secondary).toBe('critical health');
  expect(withLife(24)[21]).toMatchObject({ x: 21, life: 49 });
  expect(withLife(25)[1].secondary).toBe('none');
});

test('with nothing left to fire it goes for a weapon at any distance', () => {
  const changes = { weapons: { pistol: { damage: 1, precision: 1, ammo: 2, cooldown: 1 } } };
  const states = play([`6${'.'.repeat(15)}S....S`], 'Wait', changes, { minigunPriority: 0 });
  const first = states.findIndex(({ secondary }) => secondary === 'critical weaponry');
  expect([states[first - 2].ammo.pistol, states[first - 1].ammo.pistol]).toEqual([1, 0]);
  expect(states.at(-1)!.ammo).toHaveProperty('minigun');
});
