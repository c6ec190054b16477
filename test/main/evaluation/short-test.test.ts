import { expect, test, vi } from 'vitest';

import { episodeSeeds, joinTables } from '#core/analysis/episodes';
import { parseProgram } from '#core/worlds/registry';
import { playWhileShort } from '#main/evaluation/short-test';
import { scenarioNamed } from '#test/support/search';

const scenario = scenarioNamed('basic');
const short = { program: parseProgram('(GoTo RandBoundary)'), scenario, episodes: 20, seed: 4 };
const seeds = episodeSeeds(short.seed, short.episodes);

test('a short test is played to its end', async () => {
  const { tables, rest } = await playWhileShort(short, {});
  expect(joinTables(tables)).toEqual(scenario.play(short.program, seeds));
  expect(rest).toHaveLength(0);
});

test('a long test, or one on a scenario from a file, is left to the threads', async () => {
  const fromFile = scenario.world.parseScenario({ file: 'basic.json', text: scenario.json });
  expect((await playWhileShort({ ...short, episodes: 2001 }, {})).rest).toHaveLength(2001);
  expect((await playWhileShort({ ...short, scenario: fromFile }, {})).rest).toEqual(seeds);
});

test('a long test that may have only one worker is played here', async () => {
  const long = { ...short, program: parseProgram('(GoTo NearestBoundary)'), episodes: 2001 };
  const { tables, rest } = await playWhileShort(long, { workers: 1 });
  expect(joinTables(tables).turns).toHaveLength(2001);
  expect(rest).toHaveLength(0);
});

test('a test that proves slow leaves the rest of its seeds', async ({ onTestFinished }) => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const onPlayed = (episodes: number): void => void (now += 200 * episodes);
  const { tables, rest } = await playWhileShort(short, { onPlayed });
  expect(joinTables(tables)).toEqual(scenario.play(short.program, seeds.slice(0, 3)));
  expect(rest).toEqual(seeds.slice(3));
});

test('an abort ends it', async () => {
  const signal = AbortSignal.abort(new Error('Enough'));
  await expect(playWhileShort(short, { signal })).rejects.toThrow('Enough');
});
