import { expect, test } from 'vitest';

import { episodeSeeds, listEpisodes } from '#core/analysis/episodes';
import { entrantNames, recordOf, pairingsOf, rankingsOf } from '#core/analysis/round-robin';
import { summarise } from '#core/analysis/summary';
import { decimalsFor } from '#core/wording';
import { ARENA } from '#core/worlds/arena/world';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';

const scenario = ARENA.parseScenario({
  file: 'cell.json',
  text: JSON.stringify({ turns: 150, player: { sightAngle: 360 }, map: ['S...S'] }),
});
const entrants = Object.entries({
  idle: 'Wait',
  gunner: '(Do (Aim (AgentLocation NearestEnemy)) Fire)',
  twin: 'Wait',
}).map(([name, tree]) => ({ name, program: parseProgram(`(world arena) ${tree}`) }));

test('every tree meets every other, and equals share a rank', () => {
  const seeds = episodeSeeds(1, 4);
  const results = pairingsOf(scenario, entrants).map((pairing) => {
    const table = pairing.scenario.play(entrants[pairing.entrant]!.program, seeds);
    return {
      ...pairing,
      summary: summarise(scenario, table),
      episodes: listEpisodes(scenario, table, seeds),
    };
  });
  expect(results).toHaveLength(6);
  const own = entrants.map((_, place) => results.filter(({ entrant }) => entrant === place));
  const placings = rankingsOf(scenario, own);
  expect(placings.map(({ rank, entrant, wins }) => [rank, entrant, wins.mean])).toEqual([
    [1, 1, 1],
    [2, 0, 0],
    [2, 2, 0],
  ]);
  expect(placings[1]!.measures).toMatchObject({ drew: 0.5, lost: 0.5, frags: 0 });
  // Four wins in four are no proof of winning always.
  expect(placings[0]!.wins.low).toBeCloseTo(0.05 ** (1 / 4));
  // A second rival who gives the same results on the same seeds is no new evidence.
  expect(placings[0]!.fitness).toEqual(recordOf(scenario, own[1]!.slice(0, 1)).fitness);
});

test('a round robin needs two trees, and a world in which they meet', () => {
  expect(() => pairingsOf(scenario, entrants.slice(0, 1))).toThrow('from 2 to 16 trees, not 1');
  expect(() => pairingsOf(LEFT4SIM.scenario('basic')!, entrants)).toThrow(
    'Trees for Left4Sim do not play against each other',
  );
});

test('entrants go by their files, and are numbered where those are alike', () => {
  expect(entrantNames(['a/x.bt', 'b\\x.bt', 'y.BT', 'run:3/1/2'])).toEqual([
    'x 1',
    'x 2',
    'y',
    'run:3/1/2',
  ]);
});

test('large figures lose their decimals', () => {
  expect([0, 3.9, -45, 950, 28_750].map((value) => decimalsFor(value))).toEqual([3, 3, 2, 1, 0]);
  expect(decimalsFor(2, 1200, Infinity)).toBe(0);
});
