import { expect, test } from 'vitest';

import { Random } from '#core/random';
import { openReplay } from '#core/worlds/arena/replay/replay';
import { ARENA } from '#core/worlds/arena/world';
import { parseProgram } from '#core/worlds/registry';
import { randomProgram } from '#test/support/random-program';
import { propertyRandom } from '#test/support/seeds';

import { arenaOf, bot, framesOf, staged, SURE, totalOf, tree } from '../support';

const LANE = ['S.......S'];
const AT_FOE = '(Aim (Cell 8 0))';
const SNIPE = tree(`(Do ${AT_FOE} Fire)`);

test('a whole plan happens in one turn, and the last step on each channel wins', () => {
  const program = tree(
    `(Do (GoTo (Cell 0 0)) (GoTo (Cell 2 2)) LookLeft (Aim (Cell 8 1)) Fire (Wield Hammer) (Wield Pistol))`,
  );
  const { players, shots } = staged(['.........', '..S.....S', '.........'], program, [
    'Wait',
  ]).frameAt(1);
  expect(players[0]).toMatchObject({ x: 2, y: 2, aim: { x: 6, y: -1 }, weapon: 'pistol' });
  expect(players[0].plan.map((step) => step.isOverridden)).toEqual([
    true,
    false,
    true,
    false,
    false,
    true,
    false,
  ]);
  expect(shots).toHaveLength(1);
});

test('a player that does not aim looks where it steps, and one that does can strafe', () => {
  const after = (text: string) =>
    staged(['.....', '..S.S', '.....'], tree(text), ['Wait']).frameAt(1).players[0];
  expect(after('(GoTo (Cell 0 1))')).toMatchObject({ x: 1, y: 1, facing: 4 });
  expect(after('(Avoid (Cell 4 1))')).toMatchObject({ x: 1, y: 1 });
  expect(after('(Do (StrafeLeft (Cell 4 1)) (Aim (Cell 4 0)))')).toMatchObject({
    x: 2,
    y: 0,
    facing: 0,
  });
  expect(after('(StrafeRight (Cell 4 1))')).toMatchObject({ x: 2, y: 2 });
});

test('a weapon fires as its cooldown and its ammo allow, and not just after a change', () => {
  const turnsOf = (program, pistol) =>
    staged(LANE, program, ['Wait'], { turns: 20, weapons: { pistol } }).shots.map(
      ({ turn }) => turn,
    );
  expect(turnsOf(SNIPE, { cooldown: 4, ammo: 3 })).toEqual([1, 5, 9]);
  expect(turnsOf(tree('(Do (Wield Hammer) Fire)'), {})).toEqual([4, 10, 16]);
});

test('walls stop shots and sight, while pits stop only steps', () => {
  const across = (symbol: string) =>
    staged([`S...${symbol}...S`, '.........'], SNIPE, ['Wait'], SURE).frameAt(3).players;
  expect(across('#')[1].life).toBe(100);
  expect(across('#')[0].noticed[1]).toBeUndefined();
  expect(across('~')[1].life).toBe(70);
  expect(across('~')[0].noticed[1]).toEqual({ x: 8, y: 0 });
});

test('the chance to hit follows the range band, and the distance from the line of fire', () => {
  const hitRate = (pistol: object, aim = AT_FOE) => {
    const weapons = {
      pistol: { damage: 1, precision: 0.8, spread: 0.25, cooldown: 1, ammo: 0, ...pistol },
    };
    const map = [...LANE, '.........', '.........', '.........'];
    const changes = { turns: 1500, weapons, player: { life: 5000 } };
    return (
      totalOf(staged(map, tree(`(Do ${aim} Fire)`), ['Wait'], changes).table, 'damageGiven') / 1500
    );
  };
  expect(hitRate({})).toBeCloseTo(0.8, 1);
  expect(hitRate({ leastRange: 9 })).toBeCloseTo(0.4, 1);
  expect(hitRate({ range: 7 })).toBe(0);
  expect(hitRate({}, '(Aim (Cell 8 1))')).toBeCloseTo(0.2, 1);
  expect(hitRate({}, '(Aim (Cell 8 2))')).toBe(0);
});

test('two players can frag each other on one turn, and both come back', () => {
  const replay = staged(LANE, SNIPE, ['(Do (Aim (Cell 0 0)) Fire)'], { ...SURE, turns: 20 });
  const both = (turn: number) =>
    replay
      .frameAt(turn)
      .players.map(({ isAlive, life, frags, deaths }) => [isAlive, life, frags, deaths]);
  expect(both(10)).toEqual([
    [false, 0, 1, 1],
    [false, 0, 1, 1],
  ]);
  expect(both(19).map(([isAlive]) => isAlive)).toEqual([false, false]);
  expect(both(20).map(([isAlive]) => isAlive)).toEqual([true, true]);
  expect(totalOf(replay.table, 'drew')).toBe(1);
});

test('pickups are taken only if of use, are counted, and come back on their spots', () => {
  const changes = { items: { largeShield: { respawn: 20 } }, turns: 30 };
  const replay = staged(
    ['ShvD9ad..S'],
    tree('(Do (GoTo (Cell 7 0)) (Wield Sniper))'),
    ['Wait'],
    changes,
  );
  expect(replay.events.map((event) => event.kind === 'pickup' && event.pickup)).toEqual([
    'smallHealth',
    'largeShield',
    'sniper',
    'ammo',
  ]);
  expect(replay.frameAt(7).players[0]).toMatchObject({
    life: 105,
    shield: 100,
    weapon: 'sniper',
    ammo: { pistol: 90, sniper: 18 },
  });
  expect([22, 23].map((turn) => replay.frameAt(turn).spots[2].dueIn)).toEqual([1, 0]);
  const totals = ['largeShields', 'smallShields', 'pistolTurns', 'sniperTurns'].map((key) =>
    totalOf(replay.table, key),
  );
  expect(totals).toEqual([1, 0, 4, 26]);
});

test('a shield takes half of each hit', () => {
  const { players } = staged(
    ['S......dS'],
    tree(`(When (Greater Turn 1) (Do ${AT_FOE} Fire))`),
    ['(GoTo (Cell 7 0))'],
    SURE,
  ).frameAt(3);
  expect(players[1]).toMatchObject({ life: 90, shield: 40, damageTaken: 20 });
});

test('a player knows of another only by sight and sound', () => {
  const map = ['S...#...S', '....#....', '.........'];
  const noticed = (other: string, changes = {}) =>
    staged(map, tree('Wait'), [other], changes).frameAt(5).players[0].noticed[1];
  expect(noticed('Wait')).toBeUndefined();
  expect(noticed('Fire')).toEqual({ x: 8, y: 0 });
  expect(noticed('Fire', { player: { hearsShots: 7 } })).toBeUndefined();
});

test('a player expects only what it has seen, and goes by the steps to it', () => {
  const goalOf = (map: string[], text: string) => {
    const program = tree(`(IfElse (Greater Turn 9) (Aim ${text}) LookLeft)`);
    return staged(map, program, ['Wait']).frameAt(10).players[0].plan[0].target;
  };
  expect(goalOf(['S.#d.', '..##.', '....S'], '(ShieldWithin 99)')).toBeUndefined();
  const pit = ['.~d......', 'S~~~~~~~.', '....D...S'];
  expect(goalOf(pit, '(ShieldWithin 99)')).toEqual({ x: 4, y: 2 });
  expect(goalOf(pit, '(ShieldWithin 4)')).toBeUndefined();
  expect(goalOf(pit, '(WorthwhileItem 0 0 0 30 10 0)')).toEqual({ x: 2, y: 0 });
});

test('both objectives are the published formulas', () => {
  const table = arenaOf({ turns: 1500 }).play(bot('Mirror'), [1, 2, 3]);
  const rows = [0, 1, 2].map((match) => {
    const values = table.values.subarray(match * ARENA.measures.length);
    return Object.fromEntries(ARENA.measures.map(({ key }, column) => [key, values[column]]));
  });
  const expectScores = (objective: string, formula: (row: Record<string, number>) => number) =>
    expect([...arenaOf({ objective }).fitness(table)]).toEqual(
      rows.map((row) => expect.closeTo(formula(row), 5)),
    );
  expectScores(
    'damage',
    (row) => row.damageGiven - row.damageTaken / 10 + 50 * row.frags - 5 * row.deaths,
  );
  expectScores('frags', ({ frags, deaths, damageGiven: given, damageTaken: taken, ...row }) => {
    const score = frags - deaths >= 0 ? frags - deaths : frags / deaths;
    return (
      score +
      row.largeShields +
      row.smallShields / 2 +
      (given > taken ? Math.log(1 + given - taken) : 0)
    );
  });
});

test('a replay, in any order, is the match that was scored, and matches leave nothing behind', () => {
  const random = propertyRandom();
  const scenario = arenaOf({ extends: 'brawl', turns: 150 });
  for (let round = 0; round < 12; round++) {
    const team = 1 + random.below(4);
    const program = round < 2 ? bot('Mirzor') : randomProgram(ARENA.vocabulary, random, { team });
    const replay = openReplay(scenario, program, round);
    expect(replay.table).toEqual(scenario.play(program, [round]));
    const [early, last] = [replay.frameAt(40), replay.frameAt(150)];
    expect(replay.frameAt(40)).toEqual(early);
    const own = last.players.slice(0, replay.team);
    expect(own.reduce((sum, me) => sum + me.damageGiven, 0)).toBe(
      totalOf(replay.table, 'damageGiven'),
    );
    const sumOf = (key: 'frags' | 'deaths' | 'damageGiven' | 'damageTaken') =>
      last.players.reduce((sum, me) => sum + me[key], 0);
    expect([sumOf('frags'), sumOf('damageGiven')]).toEqual([sumOf('deaths'), sumOf('damageTaken')]);
  }
});

test('no two players ever share a cell, or stand in a wall', () => {
  const scenario = arenaOf({
    extends: 'catacombs',
    turns: 200,
    opponents: Array.from({ length: 7 }, () => 'Expert'),
  });
  const replay = openReplay(scenario, bot('Mizor'), 5);
  for (const { players } of framesOf(replay)) {
    const living = players.filter(({ isAlive }) => isAlive);
    expect(new Set(living.map(({ x, y }) => `${x} ${y}`)).size).toBe(living.length);
    expect(living.map(({ x, y }) => replay.settings.map[y][x]).join('')).not.toMatch(/[#~]/);
  }
});

test('a match refuses too few or too many players, and trees of another world', () => {
  expect(() => arenaOf({ opponents: [] }).play(tree('Wait'), [1])).toThrow(
    'from 2 to 8 players, but 1 tree and 0 opponents make 1',
  );
  expect(() => arenaOf({}).play(tree('Wait '.repeat(8)), [1])).toThrow('make 9');
  expect(() => arenaOf({ map: LANE }).play(tree('Wait Wait'), [1])).toThrow(
    'has 2 starts, too few',
  );
  expect(() => arenaOf({}).play(parseProgram('Wait'), [1])).toThrow(
    'world left4sim cannot play in the arena',
  );
});

// Archives trust that equal versions play equal matches. If these change, raise rulesVersion.
test('the same seeds give the same matches for as long as the rules version stands', () => {
  const random = new Random(7);
  const table = arenaOf({ turns: 600 }).play(randomProgram(ARENA.vocabulary, random, { team: 3 }), [
    0,
    2 ** 32 - 1,
  ]);
  const duel = arenaOf({ extends: 'foundry' }).play(bot('Mirror'), [1]);
  const totals = [table, duel].flatMap((each) =>
    ['damageGiven', 'damageTaken'].map((key) => totalOf(each, key)),
  );
  expect([ARENA.rulesVersion, ...totals].join(' ')).toMatchInlineSnapshot(`"1 40 2282 2242 2773"`);
});
