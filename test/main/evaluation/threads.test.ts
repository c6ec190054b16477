import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { expect, onTestFinished, test } from 'vitest';

import { episodeSeeds } from '#core/analysis/episodes';
import type { Trial } from '#core/evolution/search';
import { parseProgram } from '#core/worlds/registry';
import { Pool } from '#main/evaluation/pool';
import { folderWith } from '#test/support/folders';
import { BUILT_WORKER, playHere, scenarioNamed } from '#test/support/search';

const basic = scenarioNamed('basic');

function trialOf(text: string, episodes: number): Trial {
  return { program: parseProgram(text), seeds: episodeSeeds(1, episodes) };
}

/** A pool whose thread runs `mishap` for each job with LookLeft in it, counting them in `times`. */
function unluckyPool(mishap: string): { pool: Pool; times: () => number } {
  const folder = folderWith({
    tally: '',
    'worker.mjs': `
      import { appendFileSync, statSync } from 'node:fs';
      import play from '${BUILT_WORKER.href}';
      const tally = new URL('tally', import.meta.url);
      export default (job) => {
        if (job.parts.some(({ program }) => program.includes('LookLeft'))) {
          appendFileSync(tally, '.');
          const times = statSync(tally).size;
          ${mishap};
        }
        return play(job);
      };`,
  });
  const pool = new Pool(1, pathToFileURL(join(folder, 'worker.mjs')));
  onTestFinished(() => pool.close());
  return { pool, times: () => readFileSync(join(folder, 'tally')).length };
}

const TRIALS = [trialOf('LookLeft', 100), trialOf('Wait', 5)];

test('the batches of a thread that dies are played again, to the same tables', async () => {
  const { pool, times } = unluckyPool('if (times === 1) process.exit(3)');
  expect(await pool.play(basic, TRIALS)).toEqual(await playHere(basic)(TRIALS));
  expect(times()).toBe(2);
});

test('a batch that kills every thread fails with the cause, and takes no other with it', async () => {
  const { pool, times } = unluckyPool('process.exit(3)');
  const doomed = pool.play(basic, [trialOf('LookLeft', 1)]);
  const bystander = pool.play(basic, [trialOf('Wait', 1)]);
  await expect(doomed).rejects.toThrow(/crashed its thread 3 times in a row .*code: 3/);
  expect(times()).toBe(3);
  expect(await bystander).toHaveLength(1);
  expect(await pool.play(basic, [trialOf('Wait', 1)])).toHaveLength(1);
});

test('an error that a batch throws is not tried again', async () => {
  const { pool, times } = unluckyPool('throw new Error("Not so")');
  await expect(pool.play(basic, TRIALS)).rejects.toThrow(/^Not so$/);
  expect(times()).toBe(1);
});

test('threads that cannot start fail their caller with the cause', async () => {
  const pool = new Pool(1, pathToFileURL(join(folderWith(), 'absent.js')));
  onTestFinished(() => pool.close());
  await expect(pool.play(basic, [trialOf('Wait', 1000)])).rejects.toThrow('absent.js');
});
