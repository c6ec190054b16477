import { expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { chooseChampion } from '#core/evolution/champion';
import { type PlayOn, trainingPlay } from '#core/evolution/suite';
import { parseProgram, WORLDS } from '#core/worlds/registry';
import { evolveHere, lottery, playHere, problemOf, scenarioNamed } from '#test/support/search';

/** A tree that only looks round lasts exactly as long as the scenario does. */
const lasting = (turns: number) =>
  WORLDS[0].parseScenario({
    file: `${turns}.json`,
    text: JSON.stringify({ extends: 'escape', turns }),
  });
const playOn: PlayOn = (scenario, trials) => playHere(scenario)(trials);

test("a suite deals each trial's episodes evenly, and alike for the same seeds", async () => {
  const play = trainingPlay(
    { scenario: lasting(1), alsoTrainOn: [lasting(2), lasting(3)], testOn: [] },
    playOn,
  );
  const trial = (text: string, count: number) => ({
    program: parseProgram(text),
    seeds: episodeSeeds(5, count),
  });
  const [left, one, right] = await play([
    trial('LookLeft', 6),
    trial('LookLeft', 1),
    trial('LookRight', 6),
  ]);
  expect([...left.turns]).toEqual([1, 1, 2, 2, 3, 3]);
  expect(right.turns).toEqual(left.turns);
  expect(one.turns).toHaveLength(1);
});

test('a champion is scored on each held-out scenario, which the search never plays', async () => {
  const choices = { population: 4, generations: 1, functions: ['LookLeft'], championEpisodes: 10 };
  const problem = problemOf(
    { ...choices, alsoTrainOn: [lasting(2)], testOn: [lasting(7)] },
    [],
    'escape',
  );
  const [last] = await evolveHere(problem, lottery());
  const heldOut: number[] = [];
  const { summary, tests } = await chooseChampion(problem, last, (scenario, trials) => {
    if (scenario.name === '7') heldOut.push(...[...trials].map(({ seeds }) => seeds.length));
    return playOn(scenario, trials);
  });
  expect(summary.turns).toBe(5 * 400 + 5 * 2);
  expect(tests).toMatchObject([{ scenario: '7', summary: { turns: 70 } }]);
  expect(heldOut).toEqual([10]);
});

test('scenarios with different objectives cannot be trained on together', () => {
  expect(() => problemOf({ alsoTrainOn: [scenarioNamed('kill')] })).toThrow(
    'kill and basic weigh fitness differently',
  );
});

test('a scenario that is trained on cannot also be held out', () => {
  expect(() => problemOf({ testOn: [scenarioNamed('basic')] })).toThrow('trains on basic');
});
