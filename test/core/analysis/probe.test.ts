import { expect, test } from 'vitest';

import { probe } from '#core/analysis/probe';
import { required } from '#core/errors';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';
import type { BuiltInScenario } from '#core/worlds/world';

test('findings are maps of different kinds, on which the tree does worse than usual, worst first', async () => {
  const program = parseProgram('(Select (GoTo NearestExit) (GoTo NearestBoundary))');
  const scenario = LEFT4SIM.parseScenario({
    file: 'open.json',
    text: '{ "turns": 120, "map": ["S.......", ".......X"], "spawning": { "start": { "zombies": 0 } } }',
  });
  const { worst, usual } = await probe(
    { scenario, count: 3, episodes: 40, seed: 1 },
    async (on, seeds) => (on as BuiltInScenario).play(program, seeds),
  );
  const kinds = worst.map((spot) => spot.scenario.description.split(',')[0]);
  expect(new Set(kinds).size).toBe(3);
  const scores = worst.map(({ summary }) => summary.fitness);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  expect(required(scores.at(-1))).toBeGreaterThan(usual.fitnessHigh);
});
