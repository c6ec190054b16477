import { expect, test } from 'vitest';

import { openReplay } from '#test/support/left4sim-replay';
import { parseProgram } from '#core/worlds/registry';

import { AGILE, builtIn, meanOf, programAt, scenarioOf, seedsTo } from '../support';

const WAITER = parseProgram('Wait');
const PAIR = programAt('test/fixtures/agreement/pair.bt');
const SEEKER = parseProgram('(Select (GoTo NearestExit) (GoTo NearestFreeBoundary))');

function drawing(map: readonly string[], leastDistance: number) {
  const doors = { random: true, leastDistance };
  return scenarioOf({ extends: 'escape', ...AGILE, map, turns: 200, doors });
}

test('every pair that is joined and far enough apart is drawn, and no other', () => {
  const scenario = drawing(['S.%.#..X#....'], 3);
  const drawn = seedsTo(100).map((seed) => {
    const { entrances, exits } = openReplay(scenario, WAITER, seed).map;
    return [...entrances, ...exits].map(({ x }) => x).join(' to ');
  });
  expect(new Set(drawn)).toEqual(new Set(['0 to 3', '3 to 0', '9 to 12', '12 to 9']));
});

test('a replay shows the doors that were played, whatever the team and whatever is played since', () => {
  const scenario = drawing(['S..#......', '...#..~~..', '......~~.X'], 6);
  for (const seed of seedsTo(20)) {
    const replay = openReplay(scenario, SEEKER, seed);
    expect(meanOf(scenario.play(SEEKER, [seed + 1]), 'escaped')).toBe(1);
    const { entrances, exits } = replay.map;
    expect(replay.frameAt(0).survivors).toMatchObject(entrances);
    expect(replay.frameAt(replay.lastTurn).survivors).toMatchObject(exits);
    expect(openReplay(scenario, PAIR, seed).map).toMatchObject({ entrances, exits });
  }
});

test('the distance score is measured to the drawn exit', () => {
  const doors = { random: true, leastDistance: 10 };
  const scenario = scenarioOf({
    extends: 'escape',
    ...AGILE,
    map: ['.'.repeat(11)],
    turns: 5,
    doors,
  });
  expect(meanOf(scenario.play(SEEKER, seedsTo(10)), 'distanceScore')).toBe(0.5);
});

test('team-mates start on the same side of a wall as the entrance', () => {
  const scenario = drawing(['...#...', '.###.##', '.#...#.'], 4);
  for (const seed of seedsTo(20)) {
    const [first, second] = openReplay(scenario, PAIR, seed).frameAt(0).survivors;
    expect(Math.abs(first!.x - second!.x) + Math.abs(first!.y - second!.y)).toBe(1);
  }
});

test('the least distance changes nothing while the doors are painted', () => {
  const scenario = scenarioOf({ doors: { leastDistance: 500 } });
  expect(scenario.play(SEEKER, seedsTo(5))).toEqual(builtIn('basic').play(SEEKER, seedsTo(5)));
});

test('a map without room for the doors or the team is refused, and painted doors are not needed', () => {
  expect(() => drawing(['....#...'], 4)).toThrow(
    'doors.leastDistance is 4, but floor cells that a route joins are at most 3 apart on this map.',
  );
  expect(() => drawing(['.#.%'], 1)).toThrow('map needs two floor cells that a route joins');
  expect(() => drawing(['..'], 1).play(PAIR, [1])).toThrow('has room for 1 survivor,');
  expect(drawing(['S.#X'], 1).warnings).toEqual([]);
});
