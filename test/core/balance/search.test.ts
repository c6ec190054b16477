import { expect, test } from 'vitest';

import { meanWithin } from '#core/analysis/interval';
import { type CurvePoint, type Finding, TargetSearch } from '#core/balance/search';
import { deriveSeed, Random } from '#core/random';

type Rate = (value: number) => number;

/** Searches 0 to 100 for an even chance. Each value has luck of its own, which is the harder case. */
async function search(
  rate: Rate,
  { seed = 1, isWhole = false, present = 0 } = {},
): Promise<Finding> {
  const measure = (value: number, episodes: number): Promise<CurvePoint> => {
    const random = new Random(deriveSeed(seed, Math.round(value * 1e6)));
    const wins = Array.from({ length: episodes }, () => Number(random.chance(rate(value))));
    return Promise.resolve({ value, episodes, ...meanWithin(wins, [0, 1]) });
  };
  const between = (from: number, to: number, share: number): number | undefined => {
    const value = from + share * (to - from);
    if (!isWhole) return to - from > 1e-3 ? value : undefined;
    return to - from > 1 ? Math.min(to - 1, Math.max(from + 1, Math.round(value))) : undefined;
  };
  const sweep = await Promise.all(Array.from({ length: 11 }, (_, at) => measure(10 * at, 150)));
  const goal = { target: 0.5, tolerance: 0.03, present, firstEpisodes: 150 };
  const work = new TargetSearch({ measure, between }, goal, sweep).run();
  let step = await work.next();
  while (!step.done) step = await work.next();
  return step.value;
}

const bump =
  (middle: number, width: number, height: number): Rate =>
  (value) =>
    height * Math.exp(-(((value - middle) / width) ** 2));

test.each<[string, Rate]>([
  ['rises', (value) => value / 130],
  ['falls steeply near one end', (value) => Math.exp(-value / 0.7)],
  ['barely slopes', (value) => 0.45 + value / 1200],
  ['peaks between the values of the sweep', bump(45, 4, 0.8)],
  ['only touches the target', bump(63, 20, 0.5)],
])('a rate that %s is brought within three points', async (_name, rate) => {
  for (let seed = 1; seed <= 10; seed++) {
    const { isReached, nearest } = await search(rate, { seed });
    expect(isReached).toBe(true);
    expect(Math.abs(rate(nearest.value) - 0.5)).toBeLessThan(0.03);
  }
});

test('of two crossings, it takes the one nearer to the present value', async () => {
  const rate = bump(50, 30, 0.9);
  expect((await search(rate, { present: 10 })).nearest.value).toBeLessThan(50);
  expect((await search(rate, { present: 90 })).nearest.value).toBeGreaterThan(50);
});

test('a jump over the target is reported with its two sides', async () => {
  const rate: Rate = (value) => (value < 36.5 ? 0.7 : 0.35);
  const whole = await search(rate, { isWhole: true });
  expect([whole.isReached, whole.jump?.map(({ value }) => value)]).toEqual([false, [36, 37]]);
  expect((await search(rate)).jump?.[0].value).toBeCloseTo(36.5, 2);
});

test('a jump does not hide a crossing elsewhere', async () => {
  const { isReached, nearest } = await search((value) => (value < 15 ? 0.1 : 1 - value / 150));
  expect([isReached, Math.round(nearest.value / 25)]).toEqual([true, 3]);
});

test('a whole number that is off the target will do, if it is within the tolerance', async () => {
  const missingBy = (miss: number): Promise<Finding> =>
    search((value) => (value === 40 ? 0.5 + miss : value < 40 ? 0.7 : 0.3), { isWhole: true });
  expect(await missingBy(0.018)).toMatchObject({ isReached: true, nearest: { value: 40 } });
  expect(await missingBy(0.036)).toMatchObject({ isReached: false, nearest: { value: 40 } });
});

test('a whole number that will do gives way to a better one, whose first episodes were unlucky', async () => {
  const rateAt = (value: number, episodes: number): number =>
    value === 1 ? 0.515 : episodes <= 150 ? 0.41 : 0.498;
  const measure = (value: number, episodes: number): Promise<CurvePoint> => {
    const [mean, margin] = [rateAt(value, episodes), 1 / Math.sqrt(episodes)];
    return Promise.resolve({ value, episodes, mean, low: mean - margin, high: mean + margin });
  };
  const sweep = await Promise.all([measure(0, 150), measure(1, 150)]);
  const goal = { target: 0.5, tolerance: 0.03, present: 0, firstEpisodes: 150 };
  const work = new TargetSearch({ measure, between: () => undefined }, goal, sweep).run();
  let step = await work.next();
  while (!step.done) step = await work.next();
  expect(step.value).toMatchObject({ isReached: true, nearest: { value: 0 } });
});

test('a target out of reach is given up cheaply, with the nearest value', async () => {
  const { isReached, jump, nearest, curve } = await search(bump(70, 8, 0.3));
  expect([isReached, jump]).toEqual([false, undefined]);
  expect(Math.abs(nearest.value - 70)).toBeLessThan(6);
  expect(curve.reduce((total, { episodes }) => total + episodes, 0)).toBeLessThan(8000);
});
