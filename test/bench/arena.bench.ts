import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

import { test } from '@playwright/test';

import { report } from './figures';

const DUELS = 100;
const TURNS = 3000;

/** The mean time of a duel with Expert, from what `eval` reports, so with its start-up shared out. */
function duelMs(bot: string, scenario: string): number {
  const flags = `--scenario ${scenario} --episodes ${DUELS} --workers 1 --json`.split(' ');
  const command = ['bin/espalier.js', 'eval', `examples/arena/${bot}`, ...flags];
  const output = execFileSync(process.execPath, command, { encoding: 'utf8' });
  return (1000 * TURNS) / JSON.parse(output).turnsPerSecond;
}

test('a duel of each bot on one thread', () => {
  const bots = readdirSync('examples/arena').filter((name) => name.endsWith('.bt'));
  for (const scenario of ['arena', 'foundry', 'catacombs']) {
    report(
      `A duel on ${scenario}`,
      bots.map((bot) => duelMs(bot, scenario)),
      50,
    );
  }
});
