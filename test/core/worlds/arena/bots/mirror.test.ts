import { expect, test } from 'vitest';

import type { Replay } from '#core/worlds/arena/replay/frame';
import { openReplay } from '#core/worlds/arena/replay/replay';

import { arenaOf, bot, framesOf, staged, varIn } from '../support';

const STOPPED = ['', 'time up', 'attacked', 'target lost', 'target still', 'target violent'];

const floor = (rows: number) => Array.from({ length: rows }, () => '.'.repeat(30));
const FIELD = [...floor(9), '........S..........S..........', ...floor(9)];
const HARMLESS = {
  player: { life: 1000, sightAngle: 360 },
  weapons: { pistol: { damage: 1, precision: 1, spread: 1, ammo: 0, range: 26 } },
};

const WATCH = '(Aim (AgentLocation (Player 1)))';

/** Faces Mirror, and steps up or down on every turn, in no order that could be foreseen. */
const DANCE = `(Do (IfElse (Chance 50 1) (GoTo (Cell 19 4)) (GoTo (Cell 19 14))) ${WATCH})`;
const danceUntil = (turn: number, then: string) =>
  `(IfElse (Greater Turn ${turn}) ${then} ${DANCE})`;

function play(opponents: string[], values = {}, map = FIELD, changes = {}, name = 'Mirror') {
  const replay = staged(map, bot(name, values), opponents, { ...HARMLESS, turns: 140, ...changes });
  const frames = framesOf(replay);
  const isMirroring = frames.map(({ turn }) => varIn(replay, 'targetNumber', turn) > 0);
  const start = isMirroring.indexOf(true);
  const end = isMirroring.indexOf(false, start);
  return {
    replay,
    frames,
    start,
    end,
    why: end < 0 ? undefined : STOPPED[varIn(replay, 'stopped', frames[end].turn)],
    isMirroring,
  };
}

function stepOf(replay: Replay, seat: number, turn: number): string {
  const [from, to] = [replay.cellAt(seat, turn - 1)!, replay.cellAt(seat, turn)!];
  return `${to.x - from.x} ${to.y - from.y}`;
}

test.each([
  [0, 1],
  [115, 1],
  [300, 3],
  [500, 5],
])(
  'with a delay of %i ms it takes the steps of a peaceful player %i turns later',
  (mirrorDelay, lag) => {
    const { replay, start, end } = play([DANCE], { mirrorDelay });
    const turns = Array.from({ length: end - start - 1 }, (_, at) => start + 1 + at);
    const agreement = (by: number) =>
      turns.filter((turn) => stepOf(replay, 0, turn) === stepOf(replay, 1, turn - by)).length /
      turns.length;
    expect(turns.length).toBeGreaterThan(70);
    expect(agreement(lag)).toBeGreaterThan(0.85);
    expect(Math.max(agreement(lag - 1), agreement(lag + 1))).toBeLessThan(0.7);
  },
);

test('it holds the distance as its target comes on, and reflects turns and shots', () => {
  const advance = `(Do (GoTo (Cell 14 9)) (Aim (Cell 12 3)) (When (Equal Turn 64) Fire))`;
  const { frames, replay } = play([danceUntil(60, advance)]);
  const gapAt = (turn: number) => frames[turn].players[1].x - frames[turn].players[0].x;
  expect(frames[72].players[1].x).toBe(14);
  expect(Math.abs(gapAt(72) - gapAt(60))).toBeLessThanOrEqual(1);
  const [me, target] = frames[72].players;
  const bearingOf = ({ x, y }) => (Math.atan2(y, x) * 180) / Math.PI;
  const gap = bearingOf({ x: target.x - me.x, y: target.y - me.y });
  const reflected = bearingOf(me.aim) + bearingOf(target.aim) - 2 * gap;
  expect(Math.abs(Math.abs(reflected) - 180)).toBeLessThan(12);
  expect(replay.shots.map(({ player, turn }) => [player, turn])).toEqual([
    [1, 64],
    [0, 65],
  ]);
});

test('it starts at the votes that it needs, one a second', () => {
  expect(play([DANCE], { votesNeeded: 5 }).start - play([DANCE], { votesNeeded: 2 }).start).toBe(
    30,
  );
});

test('it stops when the time is up', () => {
  const { start, end, why } = play([DANCE], { mirrorTime: 2500 });
  expect([end - start, why]).toEqual([25, 'time up']);
});

test('it stops when another attacks it', () => {
  const map = FIELD.with(18, '........S.....................');
  const { replay, end, why } = play(
    [DANCE, `(IfElse (Greater Turn 59) (Do ${WATCH} Fire) (Aim (Cell 29 18)))`],
    {},
    map,
    {},
  );
  expect([end, why]).toEqual([
    replay.shots.find(({ victim }) => victim === 0)!.turn + 1,
    'attacked',
  ]);
});

test('it stops when its target has been out of sight for long enough', () => {
  const hideout = FIELD.map((row, y) =>
    y === 0 || y === 9 ? row : `${row.slice(0, 20)}#${row.slice(21)}`,
  );
  const { frames, end, why } = play(
    [danceUntil(55, '(GoTo (Cell 21 17))')],
    { targetLostTime: 1500 },
    hideout,
  );
  const lastSeen = frames.findLastIndex(
    ({ players: [me, other] }, turn) => turn < end && me.visible[other.y * 30 + other.x] === 1,
  );
  expect([end - lastSeen, why]).toEqual([17, 'target lost']);
});

test('it stops when its target stands still', () => {
  const { end, why } = play([danceUntil(60, WATCH)], { stillTime: 500 });
  expect([end, why]).toEqual([67, 'target still']);
});

test('it stops at once when its target hurts it, and in time when that one only keeps firing', () => {
  const turning = [danceUntil(60, `(Do ${DANCE} Fire)`)];
  const hit = play(turning);
  const firstHit = hit.replay.shots.find(({ victim }) => victim === 0)!.turn;
  expect([hit.end, hit.why]).toEqual([firstHit + 1, 'target violent']);
  const blanks = { weapons: { pistol: { precision: 0, ammo: 0 } } };
  const { end, why } = play(turning, { violentSightings: 2 }, FIELD, blanks);
  expect([end, why]).toEqual([72, 'target violent']);
});

test('it never mirrors a violent player, however often that one faces it between shots', () => {
  const sniping = `(var last 0) (Do ${DANCE} (When (Greater Turn last) (Do Fire (Set last (Add Turn 80)))))`;
  const blanks = { turns: 400, weapons: { pistol: { damage: 0, precision: 0, ammo: 0 } } };
  expect(
    play([sniping], { votesNeeded: 1, violentSightings: 10 }, FIELD, blanks)
      .isMirroring.slice(2)
      .includes(true),
  ).toBe(false);

  const mirror = bot('Mirror');
  const mirroring = mirror.declarations.find(({ name }) => name === 'Reflect');
  const nodes = new Set(mirroring?.kind === 'define' ? [mirroring.body] : []);
  expect(
    openReplay(
      arenaOf({
        ...HARMLESS,
        map: FIELD,
        opponents: [{ name: 'Dancer', tree: `(world arena) ${DANCE}` }],
        turns: 100,
      }),
      mirror,
      1,
    ).turnsRunning(nodes),
  ).not.toEqual([]);
  for (const name of ['arena', 'foundry', 'catacombs']) {
    expect(openReplay(arenaOf({ extends: name }), mirror, 1).turnsRunning(nodes)).toEqual([]);
  }
});

test('it holds its fire until it is attacked, and then for as long as its grudge lasts', () => {
  const once = `(IfElse (Equal Turn 10) (Do ${WATCH} Fire) (Aim (Cell 29 9)))`;
  const shots = play([once], { grudgeTime: 3000 }).replay.shots.filter(
    ({ player }) => player === 0,
  );
  expect(shots[0].turn).toBe(12);
  expect(shots.at(-1)!.turn).toBeGreaterThan(37);
  expect(shots.at(-1)!.turn).toBeLessThan(42);
});

test('Mirzor mirrors too, and Mizor does not', () => {
  expect(play([DANCE], {}, FIELD, {}, 'Mirzor').start).toBeGreaterThan(0);
  expect(play([DANCE], {}, FIELD, {}, 'Mizor').start).toBe(-1);
});
