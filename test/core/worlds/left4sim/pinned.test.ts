import { createHash } from 'node:crypto';

import { expect, test } from 'vitest';

import { generateMaze } from '#core/grid/generators';
import { Random } from '#core/random';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';
import { builtIn, programAt, scenarioOf, seedsTo } from './support';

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

function scattered(width: number, height: number, share: number, symbols: string): string[] {
  const random = new Random(width * height);
  const cells = seedsTo(width * height).map(() =>
    random.chance(share) ? random.pick(Array.from(symbols)) : '.',
  );
  for (const door of 'XSS') cells[random.below(cells.length)] = door;
  return seedsTo(height).map((y) => cells.slice((y - 1) * width, y * width).join(''));
}

const mazeOf = (width: number, height: number): string[] =>
  generateMaze(
    { width, height, seed: 1, passage: 1 },
    { floor: '.', wall: '#', entrance: 'S', exit: 'X' },
  );

/** The plain rules of the reference are too slow for these, which the kernel treats in ways of their own. */
const LARGE_MAPS = {
  'open, as wide as a word': scattered(64, 40, 0, '.'),
  'open, of the greatest size': scattered(256, 256, 0, '.'),
  'rubble, a cell wider than a word': scattered(65, 70, 0.15, '#'),
  'rubble over three words': scattered(150, 30, 0.25, '#'),
  'split by glass': scattered(90, 50, 0.42, 'g'),
  'slow and harmful ground': scattered(130, 60, 0.2, '##%~f'),
  'a maze whose routes take hundreds of steps': mazeOf(71, 71),
};

const WALKERS = [
  'FarthestBoundary',
  'RandBoundary',
  'RandomMediKit',
  'NearestAmmoBox',
  '(Cell 60 20)',
];

test('so do large maps, with crowds and far sight', () => {
  const team = parseProgram(
    WALKERS.map(
      (place) => `(Select
        (When (Chance 10 1) (ShareMap NearestAlly))
        (Attack (AgentLocation RandEnemyInAttackRange))
        (When (Chance 4 2) (Do ${`(GoTo ${place})`.repeat(12)}))
        (When (Chance 15 3) (GoTo ${place}))
        (GoTo NearestFreeBoundary)
        (GoTo ${place}))`,
    ).join(''),
  );
  const digests = Object.entries(LARGE_MAPS).map(([name, map], index) => {
    const table = scenarioOf({
      map,
      turns: name.includes('maze') ? 6000 : 800,
      obstacles: {
        glass: { symbol: 'g', blocksMovement: true },
        fire: { symbol: 'f', survivorDamage: 7, zombieDamage: 35 },
      },
      survivor: { fullLife: 100_000, startLife: 100_000, sightRange: index % 2 === 0 ? 10 : 30 },
      spawning: { start: { zombies: 70, medikits: 30 }, interval: 200 },
    }).play(team, [1, 2]);
    return createHash('sha256').update(table.values).update(table.turns).digest('hex').slice(0, 12);
  });
  expect(digests).toMatchInlineSnapshot(`
    [
      "01da1a540c3e",
      "b24738a5f195",
      "5b5478c5f370",
      "d3a097061f35",
      "36a7bdd8d79b",
      "83ea15ce63df",
      "a4c8e99a3fa8",
    ]
  `);
});
