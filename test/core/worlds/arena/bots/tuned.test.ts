import { expect, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import { pairedDifference } from '#core/analysis/paired';

import { arenaOf, bot } from '../support';

// These seeds played no part in tuning. Mirror-Evo's lead is half of one duel's spread, so it needs many.
test.each([
  ['Mirror-Evo', 'Mirror', 'damage', 100],
  ['Nizor', 'Expert', 'frags', 10],
])(
  '%s does better against Expert than %s does',
  (tuned, original, objective, matches) => {
    const scenario = arenaOf({ objective });
    const [a, b] = [tuned, original].map((name) =>
      scenario.fitness(scenario.play(bot(name), episodeSeeds(77, matches))),
    );
    expect(pairedDifference(scenario, a, b).low).toBeGreaterThan(0);
  },
  240_000,
);
