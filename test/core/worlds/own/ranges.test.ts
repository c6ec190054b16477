import { expect, test } from 'vitest';

import { declaredWorld, type OwnScenario } from '#core/worlds/own/world';
import { FORAGE } from '#test/support/own-world';

const settings = {
  cells: { default: 12, range: [2, 100], whole: true },
  wind: 0,
  hasRain: false,
  season: { default: 'spring', choices: ['spring', 'autumn', 'winter'] },
};
const world = declaredWorld({ file: '/w/w.json', text: JSON.stringify({ ...FORAGE, settings }) });
const read = (file: object) => world.parseScenario({ file: 'a.json', text: JSON.stringify(file) });

function drawsOf(ranges: object, name: string): unknown[] {
  const { family } = read({ ranges });
  return Array.from(
    { length: 60 },
    (_, seed) => (family!.member(seed) as OwnScenario).settings.settings[name],
  );
}

test('each kind of setting is drawn from all of its range, and from nothing else', () => {
  expect(new Set(drawsOf({ cells: [3, 5] }, 'cells'))).toEqual(new Set([3, 4, 5]));
  expect(new Set(drawsOf({ hasRain: [true, false] }, 'hasRain'))).toEqual(new Set([true, false]));
  const seasons = ['autumn', 'winter'];
  expect(new Set(drawsOf({ season: seasons }, 'season'))).toEqual(new Set(seasons));
  const winds = drawsOf({ wind: [-1, 1] }, 'wind') as number[];
  expect(new Set(winds).size).toBe(60);
  expect([Math.min(...winds), Math.max(...winds)].map(Math.round)).toEqual([-1, 1]);
  expect(new Set(drawsOf({ wind: [-1, 1] }, 'cells'))).toEqual(new Set([12]));
});

test('a number that is not declared whole is drawn so only if all that is said of it is whole', () => {
  expect(new Set(drawsOf({ wind: [2, 4] }, 'wind'))).toEqual(new Set([2, 3, 4]));
  expect(new Set(drawsOf({ wind: [2, 4.5] }, 'wind')).size).toBe(60);
});

test("giving another setting a range leaves a setting's draws as they were", () => {
  expect(drawsOf({ wind: [0, 1], cells: [2, 99] }, 'cells')).toEqual(
    drawsOf({ cells: [2, 99] }, 'cells'),
  );
});

test('ranges outlast the archive, a member has none, and empty ones make no family', () => {
  const again = (json: string) => world.parseScenario({ file: 'b.json', text: json });
  const { family, hints } = again(read({ ranges: { wind: [0, 1] } }).json);
  expect(hints.ignoresSeed).toBe(false);
  expect(again(family!.member(3).json).family).toBeUndefined();
  expect(read({ ranges: {} }).json).toBe(read({}).json);
});

test.each([
  [{ cells: [1, 5] }, 'ranges.cells[0] must be a whole number from 2 to 100, not 1'],
  [{ cells: [9, 5] }, 'ranges.cells must give its least number first'],
  [{ wind: [1, 2, 3] }, 'ranges.wind must be a least and a greatest number'],
  [{ season: ['summer'] }, 'ranges.season[0] must be "spring", "autumn" or "winter"'],
  [{ season: [] }, 'ranges.season must be a list of 1 to 100 values'],
  [{ cels: [3, 5] }, 'Did you mean cells?'],
])('the ranges %j are refused with their cause', (ranges, message) => {
  expect(() => read({ ranges })).toThrow(message);
});
