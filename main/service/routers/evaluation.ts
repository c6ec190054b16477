import { z } from 'zod';

import { LIMITS } from '#core/limits';
import { Game } from '#core/play/game';

import type { Background } from '../background/background';
import { explaining, procedure } from '../procedure';
import type { Worlds } from '../worlds';

export const TestRequest = z.object({
  /** Resolved text, as `printProgram` gives. */
  program: z.string(),
  /** The text of a scenario file. */
  scenario: z.string(),
  episodes: z.number(),
  seed: z.number(),
});

/** With a `person`, the program is that of the allies, and may hold no tree. */
const RecordRequest = TestRequest.omit({ episodes: true }).extend({
  person: Game.shape.person.optional(),
});

export function evaluationRouter(background: Background, worlds: Worlds) {
  const testing = procedure.input(TestRequest);
  return {
    profile: testing.handler(async ({ input, signal }) =>
      background.test('profile', await worlds.withVersion(input), signal),
    ),
    /** One episode of any world, on its own seed. */
    record: procedure
      .input(RecordRequest)
      .handler(async ({ input, signal }) =>
        background.test('record', { ...(await worlds.withVersion(input)), episodes: 1 }, signal),
      ),
    /** For few episodes. `comparison.score` sends any number of them in pieces. */
    test: testing.handler(async ({ input, signal }) =>
      background.test('test', await worlds.withVersion(input), signal),
    ),
    /** Every measure of every episode, with the arrays as plain lists. */
    table: testing.handler(async ({ input, signal }) =>
      background.test('table', await worlds.withVersion(input), signal),
    ),
    /** It reports its progress, and last what it found, with each scenario as its `json`. */
    probe: testing.handler(async ({ input, signal }) =>
      explaining(await background.run('probe', await worlds.withVersion(input), signal)),
    ),
    /** Of a test that failed: the first episode that an error in a tick stops, if any does. */
    faultyEpisode: testing.handler(async ({ input, signal }) =>
      background.test('faultyEpisode', await worlds.withVersion(input), signal),
    ),
  };
}

const ResultsRequest = TestRequest.omit({ program: true }).extend({
  trees: z
    .array(z.object({ name: z.string(), program: z.string() }))
    .min(1)
    .max(LIMITS.contenders),
  format: z.enum(['csv', 'json']),
});

/** Contenders are scored one by one and paired in the window, so an edit to one replays no other. */
export function comparisonRouter(background: Background, worlds: Worlds) {
  return {
    /** The text of a file of every episode's results, in pieces. */
    results: procedure
      .input(ResultsRequest)
      .handler(async ({ input, signal }) =>
        explaining(await background.run('results', await worlds.withVersion(input), signal)),
      ),
    /** A test that reports its progress, then its episodes in pieces, and last their summary. */
    score: procedure
      .input(TestRequest)
      .handler(async ({ input, signal }) =>
        explaining(await background.test('score', await worlds.withVersion(input), signal)),
      ),
  };
}

/** `defines` names those that may change. */
const PruneRequest = TestRequest.extend({
  defines: z.array(z.string()),
  tests: z.string().optional(),
});

/** Exact simplification needs no episodes, so the window does that by itself. */
export function simplifyRouter(background: Background, worlds: Worlds) {
  return {
    prune: procedure
      .input(PruneRequest)
      .handler(async ({ input, signal }) =>
        explaining(await background.run('prune', await worlds.withVersion(input), signal)),
      ),
  };
}
