import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';
import { z } from 'zod';

import { OUTCOMES } from '#core/worlds/left4sim/scenario/settings';
import { LEFT4SIM } from '#core/worlds/left4sim/world';

import { builtIn, mean, meanOf, programAt, seedsTo } from './support';

const FIGURES = z
  .array(z.object({ file: z.string(), scenario: z.string() }).catchall(z.number()))
  .parse(JSON.parse(readFileSync('test/fixtures/agreement/figures.json', 'utf8')));

/** Set it to 20000 for the full comparison. */
const EPISODES = Number(process.env.AGREEMENT_EPISODES ?? 150);

/** The tolerances for 20,000 episodes, widened as sampling error grows with fewer. */
const SLACK = Math.max(1, Math.sqrt(10_000 / EPISODES));

test.each(FIGURES)(
  '$file on $scenario agrees with the C implementation',
  { timeout: 0 },
  (figures) => {
    const scenario = builtIn(figures.scenario);
    const table = scenario.play(programAt(figures.file), seedsTo(EPISODES));
    for (const outcome of OUTCOMES) {
      expect(Math.abs(meanOf(table, outcome) - figures[outcome]!), outcome).toBeLessThan(
        0.02 * SLACK,
      );
    }
    expect(Math.abs(mean(scenario.fitness(table)) - figures.fitness!)).toBeLessThan(0.03 * SLACK);
  },
);

test('the compared trees use every thesis function', () => {
  const words = FIGURES.flatMap(({ file }) => readFileSync(file, 'utf8').split(/\W+/));
  const unused = LEFT4SIM.vocabulary.functions.filter(
    ({ name, origin }) => origin === 'thesis' && !words.includes(name),
  );
  expect(unused).toEqual([]);
});
