import { expect, test } from 'vitest';

import { episodeSeed } from '#core/analysis/episodes';
import { failedEpisodeIn, failurePointOf } from '#core/worlds/own/failures';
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
    const point = failurePointOf(await world.test('Move').catch((error: unknown) => error));
    expect(point).toEqual({ seed: SEED, turn: 4 });
    if (kind === 'module' && fault.startsWith('throw')) {
      const { program, ...rest } = await world.request('Move');
      // So long a tree is tested from another thread.
      const long = { ...rest, program: `${program}\n;${'-'.repeat(40_000)}` };
      expect(
        failurePointOf(await world.api.evaluation.test(long).catch((error: unknown) => error)),
      ).toEqual(point);
    }
    expect(failedEpisodeIn({ seed: 1, episodes: 40 }, point)).toBe(17);
    expect(failedEpisodeIn({ seed: 1, episodes: 17 }, point)).toBeUndefined();
    const { recording } = await world.record('Move', { seed: SEED });
    expect(recording).toMatchObject({ lastTurn: 3, row: null });
    expect(recording.frames).toHaveLength(4);
    expect(recording.failure).toContain('turn 4');
  },
);
