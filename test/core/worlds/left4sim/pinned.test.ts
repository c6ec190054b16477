import { expect, test } from 'vitest';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';
import { builtIn, programAt, scenarioOf } from './support';

const MARSH = scenarioOf({
  map: ['S....#........', '..%%.#..~~~...', '..%%....~~~.#.', '.....#......#.', '.###.#..%%..#X'],
  spawning: { start: { zombies: 3, medikits: 2, ammoBoxes: 2 }, interval: 10 },
});

const GAMBLER = parseProgram(`
  (Select
    (Attack (AgentLocation RandEnemyInAttackRange))
    (When (Chance 30 1) (Avoid LastEnemyLocation))
    (GoTo NearestExit)
    (GoTo NearestFreeBoundary))`);

// Archives trust that equal versions play equal episodes. If these change, raise rulesVersion.
test('the same seeds give the same episodes for as long as the rules version stands', () => {
  const games = [
    [builtIn('basic'), programAt('test/fixtures/agreement/scavenger.bt')],
    [builtIn('kill'), programAt('test/fixtures/agreement/four.bt')],
    [MARSH, GAMBLER],
  ] as const;
  const results = games.map(([scenario, program]) => {
    const table = scenario.play(program, [0, 1, 2 ** 32 - 1]);
    const fitness = Array.from(scenario.fitness(table), (each) => each.toFixed(6));
    return `${table.turns.join(' ')}: ${fitness.join(' ')}`;
  });
  expect({ rulesVersion: LEFT4SIM.rulesVersion, results }).toMatchInlineSnapshot(`
    {
      "results": [
        "264 400 400: 2.513293 1.110488 1.171707",
        "400 400 321: 2.200000 1.925000 2.900000",
        "56 51 40: 3.000000 3.000000 2.803571",
      ],
      "rulesVersion": 1,
    }
  `);
});
