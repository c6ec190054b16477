import { expect, test } from 'vitest';

import { episodeSeed } from '#core/analysis/episodes';
import { messageOf } from '#core/errors';
import { failedEpisodeIn, failedTurnIn } from '#core/worlds/own/failures';
import { serveWorld } from '#test/support/own-service';
import { edit, forageFolder } from '#test/support/own-world';

const SEED = episodeSeed(1, 17);

test.each([
  ['module', 'throw new Error("no (seed 1) here")'],
  ['module', 'for (;;);'],
  ['program', 'throw new Error("no")'],
  ['program', 'process.exit(3)'],
] as const)(
  'a %s that meets `%s` has its episode found, and recorded up to there',
  async (kind, fault) => {
    const folder = forageFolder(kind, {
      simulator: fault.startsWith('for') ? { timeout: 0.5 } : {},
    });
    edit(
      folder,
      'forage.mjs',
      'endTurn() {',
      `endTurn() { if (seed === ${SEED} && turn === 3) { ${fault} }`,
    );
    const world = serveWorld(folder);
    const message = await world.test('Move').then(() => '', messageOf);
    expect(failedEpisodeIn(message, { seed: 1, episodes: 40 })).toBe(17);
    expect(failedEpisodeIn(message, { seed: 1, episodes: 17 })).toBeUndefined();
    const { recording } = await world.record('Move', { seed: SEED });
    expect(recording).toMatchObject({ lastTurn: 3, row: null });
    expect(recording.frames).toHaveLength(4);
    expect(failedTurnIn(recording.failure!)).toBe(4);
  },
);

test('a turn is read with its separators, and the start is no turn', () => {
  expect(failedTurnIn('a.py:3: Oops (seed 7, turn 12,000)\n  in step')).toBe(12_000);
  expect(failedTurnIn('a.py:3: Oops (seed 7, before the first turn)')).toBeUndefined();
});
