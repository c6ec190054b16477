import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';
import { z } from 'zod';

import { mean, type Sample, standardDeviation } from '#core/analysis/moments';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { SCALE } from '#test/support/seeds';

import { builtIn, measureOf, programAt, seedsTo } from './support';

const FIGURES = z
  .array(
    z.object({ file: z.string(), scenario: z.string(), episodes: z.number() }).catchall(z.number()),
  )
  .parse(JSON.parse(readFileSync('test/fixtures/agreement/figures.json', 'utf8')));

/** TEST_SCALE=20 plays as many as the C implementation did. */
const EPISODES = 1000 * SCALE;

/** An engine with the same rules passes all 120 comparisons 19 times in 20, by Bonferroni's bound. */
const STANDARD_ERRORS = 3.53;

/**
 * How far the means of two samples from the same rules may differ. The standard error of their
 * difference is the deviation times the root of 1/ours + 1/theirs. For 1,000 episodes against 20,000
 * that allows 5.8 points in a rate of 50%, and 2.6 in one of 5%.
 */
function allowance(deviation: number, range: number, theirEpisodes: number): number {
  const error = deviation * Math.sqrt(1 / EPISODES + 1 / theirEpisodes);
  // A rare event moves a mean by whole episodes, which the normal curve does not allow for.
  return STANDARD_ERRORS * error + range / EPISODES;
}

test.each(FIGURES)(
  '$file on $scenario agrees with the C implementation',
  { timeout: 60_000 * SCALE },
  (figures) => {
    const scenario = builtIn(figures.scenario);
    const table = scenario.play(programAt(figures.file), seedsTo(EPISODES));
    const expectAgreement = (key: string, ours: Sample, least = 0): void => {
      const range = Math.max(...ours) - Math.min(...ours);
      const deviation = Math.max(standardDeviation(ours), least);
      expect
        .soft(Math.abs(mean(ours) - figures[key]!), `${key}: ${mean(ours)} against ${figures[key]}`)
        .toBeLessThanOrEqual(allowance(deviation, range, figures.episodes));
    };
    expectAgreement('fitness', scenario.fitness(table));
    for (const { key, kind } of LEFT4SIM.measures) {
      // Our sample may miss a rare outcome altogether, but their rate tells its deviation.
      const rate = kind === 'outcome' && table.agents === 1 ? figures[key]! : 0;
      expectAgreement(key, measureOf(table, key), Math.sqrt(rate * (1 - rate)));
    }
  },
);

test('the compared trees use every thesis function', () => {
  const words = FIGURES.flatMap(({ file }) => readFileSync(file, 'utf8').split(/\W+/));
  const unused = LEFT4SIM.vocabulary.functions.filter(
    ({ name, origin }) => origin === 'thesis' && !words.includes(name),
  );
  expect(unused).toEqual([]);
});
