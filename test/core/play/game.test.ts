import { expect, test } from 'vitest';

import { required } from '#core/errors';
import { printProgram } from '#core/language/program/print';
import { type Game, inPlaceOfPerson, replayed, settingOf, teamOf } from '#core/play/game';
import { Random } from '#core/random';
import { openReplay as openMatch } from '#core/worlds/arena/replay/replay';
import { ArenaSeat } from '#core/worlds/arena/replay/seat';
import { UNSEEN } from '#core/worlds/arena/replay/sight';
import { ARENA } from '#core/worlds/arena/world';
import { openReplay as openEpisode } from '#test/support/left4sim-replay';
import { Left4SimSeat } from '#core/worlds/left4sim/replay/seat';
import { LEFT4SIM, type Left4SimScenario } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';
import type { Seat } from '#core/worlds/world';
import { arenaWith, bot, shortGame } from '#test/support/studies';

const SEEDS = [3, 40, 500];
const BASIC = required(LEFT4SIM.scenario('basic')) as Left4SimScenario;
const ALONE = teamOf(LEFT4SIM.vocabulary, []);
const NOBODY = teamOf(ARENA.vocabulary, []);
/** Shared, since a scenario works out the sight from each of its cells once. */
const DUEL = arenaWith(150, bot('Expert'));
const MELEE = arenaWith(3000, bot('Expert'), bot('Mirror'), bot('Nizor'));
const EXPLORER =
  '(Select (Attack (AgentLocation NearestEnemy)) (GoTo NearestExit) (GoTo NearestBoundary))';
const HUNTER =
  '(Select (Do (Aim (AgentLocation NearestEnemy)) Fire) (GoTo NearestBoundary) (GoTo StalestSpot))';

function playOut<Sight>(
  seat: Seat<Sight>,
  input: (sight: Sight) => string,
  turns = Infinity,
): Sight[] {
  const sights: Sight[] = [];
  while (!seat.isOver && sights.length < turns) {
    sights.push(seat.sight());
    seat.play(input(required(sights.at(-1))));
  }
  return sights;
}

test("a game on a family is on its seed's map, even if it is ended early", () => {
  const varied = required(LEFT4SIM.scenario('varied')) as Left4SimScenario;
  const seat = new Left4SimSeat(varied, ALONE, 5);
  playOut(seat, () => EXPLORER, 10);
  const { scenario, table } = seat.finish();
  expect(JSON.parse(scenario.json)).toMatchObject({
    turns: 10,
    map: varied.levelAt(5).settings.map,
  });
  expect([...table.turns]).toEqual([10]);
});

const cellBy = (random: Random): string => `(Cell ${random.below(35)} ${random.below(25)})`;

test.each(SEEDS)(
  'a person who inputs what a tree would do plays its episode, on seed %i',
  (seed) => {
    const allies = parseProgram(EXPLORER);
    const survivor = new Left4SimSeat(BASIC, allies, seed);
    while (!survivor.isOver) survivor.play(EXPLORER);
    expect(survivor.finish().table).toEqual(BASIC.play(inPlaceOfPerson(allies, allies), [seed]));

    const player = new ArenaSeat(DUEL, seed);
    while (!player.isOver) player.play(HUNTER);
    expect(player.finish().table).toEqual(
      DUEL.play(parseProgram(`(world arena) ${HUNTER}`), [seed]),
    );
  },
);

test.each([3, 500])(
  'an arena match replays as it was played, and showed no more than was seen, on seed %i',
  (seed) => {
    const random = new Random(seed);
    const seat = new ArenaSeat(MELEE, seed);
    const input = (): string =>
      random.chance(0.8)
        ? HUNTER
        : `(Do (StrafeLeft ${cellBy(random)}) (Aim ${cellBy(random)}) Fire)`;
    const sights = playOut(seat, input, 120);
    const { scenario, table } = seat.finish();
    const replay = openMatch(scenario, NOBODY, seed, { name: 'Ana', inputs: seat.inputs });
    expect(replay).toMatchObject({
      table,
      lastTurn: 120,
      names: ['Ana', 'Expert', 'Mirror', 'Nizor'],
    });

    for (const { turn, me, seen, spots, shots, map } of sights) {
      const [own, ...others] = replay.frameAt(turn).players;
      const { visible, known, x, y, life } = required(own);
      const indexOf = (at: { x: number; y: number }): number =>
        Math.round(at.y) * required(map[0]).length + Math.round(at.x);
      expect([me.x, me.y, me.life]).toEqual([x, y, life]);
      expect(seen.map(indexOf)).toEqual(
        others.filter((other) => other.isAlive && visible[indexOf(other)]).map(indexOf),
      );
      const isKnown = (cell: number): boolean => known[cell] === 1 || visible[cell] === 1;
      expect(
        Array.from(map.join('')).every((symbol, cell) => (symbol !== UNSEEN) === isKnown(cell)),
      ).toBe(true);
      expect(spots.map(indexOf).every(isKnown)).toBe(true);
      const ends = shots.flatMap(({ from, to }) => [from, to]).map(indexOf);
      expect(ends.every((cell) => visible[cell] === 1 || cell === indexOf(me))).toBe(true);
    }
    expect(sights.some(({ me }) => !me.isAlive)).toBe(true);
    expect(sights.some(({ shots }) => shots.length > 0)).toBe(true);
    expect(sights.some(({ seen }) => seen.length > 0)).toBe(true);
    expect(sights.some(({ noticed }) => noticed.some(({ wasHeard }) => wasHeard))).toBe(true);
  },
);

test.each(SEEDS)(
  'a survivor sees the zombies that a tree would, and replays when stopped early, on seed %i',
  (seed) => {
    const seat = new Left4SimSeat(BASIC, ALONE, seed);
    // The tree turns left exactly when the engine shows it a zombie.
    const sights = playOut(
      seat,
      () => '(IfElse EnemiesInSight LookLeft (GoTo NearestBoundary))',
      40,
    );
    const { scenario, table } = seat.finish();
    const replay = openEpisode(scenario, ALONE, seed, { name: 'Ana', inputs: seat.inputs });
    expect(replay).toMatchObject({ table, lastTurn: sights.length });
    for (const { turn, zombies, map, known } of sights) {
      const { action } = required(replay.frameAt(turn).survivors[0]);
      expect(action?.name === 'LookLeft').toBe(zombies.length > 0);
      expect(map.exits).toEqual(replay.map.exits.filter(({ x, y }) => known[y * map.width + x]));
    }
    expect(required(sights[0]).known).toContain(0);
  },
);

test('allies from files with the same var keep their own, and play on once the person is out', () => {
  const counter = (start: number) =>
    parseProgram(`(var n ${start}) (IfElse (Greater n 0) ${EXPLORER} LookLeft)`);
  const allies = parseProgram(printProgram(teamOf(LEFT4SIM.vocabulary, [counter(0), counter(1)])));
  const seat = new Left4SimSeat(BASIC, allies, 1);
  const { length } = playOut(seat, () => '');
  const replay = openEpisode(BASIC, allies, 1, { name: 'Ana', inputs: seat.inputs });
  expect(replay.frameAt(1).survivors.map(({ action }) => action?.name)).toEqual([
    'Wait',
    'LookLeft',
    expect.stringMatching(/GoTo|Attack/),
  ]);
  expect(replay.lastTurn).toBeGreaterThan(length);
  expect(replay.table).toEqual(seat.finish().table);
});

test.each<[string, Partial<Game>, string]>([
  ['too few inputs', { person: { name: 'Ana', inputs: [''] } }, 'stop before its end'],
  ['too many', { person: { name: 'Ana', inputs: ['', '', '', ''] } }, 'after its end'],
  ['an unknown action', { person: { name: 'Ana', inputs: ['', 'Teleport', ''] } }, 'turn 2'],
  ['other rules', { rulesVersion: 0 }, 'version 0'],
])('a game with %s is refused', (_, change, cause) => {
  expect(settingOf(shortGame()).allies.trees).toEqual([]);
  expect(() => replayed({ ...shortGame(), ...change })).toThrow(cause);
});
