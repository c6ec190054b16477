import { expect, onTestFinished, test } from 'vitest';

import type { Trial } from '#core/evolution/search';
import { Pool } from '#main/evaluation/pool';
import { BUILT_WORKER, playHere, scenarioNamed, trialOf } from '#test/support/search';

const basic = scenarioNamed('basic');

function poolOf(workers: number): Pool {
  const pool = new Pool(workers, BUILT_WORKER);
  onTestFinished(() => pool.close());
  return pool;
}

function* endlessTrials(): Generator<Trial> {
  for (;;) yield trialOf('Wait', 100);
}

test.each([1, 2])('%i workers give the tables that one thread does', async (workers) => {
  const trials = [
    trialOf('(GoTo RandBoundary)', 7),
    trialOf('(define Turning LookLeft) Turning Wait', 230),
    trialOf('(Avoid NearestBoundary)', 1),
  ];
  expect(await poolOf(workers).play(basic, trials)).toEqual(await playHere(basic)(trials));
});

test('urgent work goes ahead of other work, which an abort then ends', async () => {
  const pool = poolOf(1);
  const stop = new AbortController();
  let background = 0;
  const onPlayed = (episodes: number): void => void (background += episodes);
  const endless = pool.play(basic, endlessTrials(), { signal: stop.signal, onPlayed });
  await pool.play(basic, [trialOf('Wait', 2000)], { urgent: true });
  // Only the batches on either side of it: those that had begun, and those let in as it ends.
  expect(background).toBeLessThan(1000);
  stop.abort(new Error('Enough'));
  await expect(endless).rejects.toThrow('Enough');
});

test('a failed job fails its caller with the cause, and the pool goes on', async () => {
  const pool = poolOf(1);
  const broken = Object.create(basic, { json: { value: '{' } }) as typeof basic;
  await expect(pool.play(broken, endlessTrials())).rejects.toThrow('scenario');
  expect(await pool.play(basic, [trialOf('Wait', 1)])).toHaveLength(1);
});

test('a profile from workers counts like leaves apart', async () => {
  const trial = trialOf('(IfElse EnemiesInSight LookLeft (Do LookLeft (Do Wait Wait)))', 5);
  expect(await poolOf(1).profile(basic, trial)).toEqual(basic.profile(trial.program, trial.seeds));
});
