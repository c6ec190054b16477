import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { openReplay } from '#core/worlds/arena/replay/replay';

import { arenaOf, bot, varIn } from '../support';

const PEACEFUL = arenaOf(JSON.parse(readFileSync('examples/arena/peaceful.json', 'utf8')));

test.each(['Mirror', 'Mirror-Evo', 'Mirzor'])('%s soon mirrors the example pacifist', (name) => {
  const replay = openReplay(PEACEFUL, bot(name), 1);
  const targets = [10, 60].map((turn) => varIn(replay, 'targetNumber', turn));
  expect(targets).toEqual([0, 2]);
});
