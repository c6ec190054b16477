import { z } from 'zod';

import { assertSeed } from '#core/analysis/episodes';
import { InputError } from '#core/errors';
import { Game } from '#core/play/game';
import { assertPrunable } from '#core/simplify/measured/prune';
import type { Profile } from '#core/tracing/profile';
import type { Recording } from '#core/worlds/recording';
import { parseAllies, parseProgram, worldOf } from '#core/worlds/registry';
import { isBuiltIn } from '#core/worlds/world';

import { firstFault } from '../../evaluation/fault';
import type { Pool } from '../../evaluation/pool';
import { pruneOnPool } from '../../evaluation/prune';
import { recordOnPool } from '../../evaluation/recording';
import {
  assertTestable,
  playTest,
  profileTest,
  resultOf,
  type Test,
  type TestResult,
} from '../../evaluation/test';
import { explaining, procedure, reporting } from '../procedure';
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

export async function testOf(
  worlds: Worlds,
  request: z.infer<typeof TestRequest>,
  parse = parseProgram,
): Promise<Test> {
  const own = await worlds.behind(request.scenario);
  const program = parse(request.program, own);
  const scenario = (own ?? worldOf(program)).parseScenario({
    file: 'scenario',
    text: request.scenario,
  });
  return { ...request, program, scenario };
}

export function evaluationRouter(pool: Pool, worlds: Worlds) {
  return {
    profile: procedure
      .input(TestRequest)
      .handler(async ({ input, signal }): Promise<Profile> =>
        profileTest(pool, await testOf(worlds, input), signal),
      ),
    /** One episode of any world, on its own seed. */
    record: procedure
      .input(RecordRequest)
      .handler(async ({ input, signal }): Promise<Recording> => {
        const { person } = input;
        const episode = await testOf(worlds, { ...input, episodes: 1 }, person && parseAllies);
        assertSeed(episode.seed);
        if (person && !isBuiltIn(episode.scenario))
          throw new InputError(`${episode.scenario.world.title} has no seat for a person.`);
        return recordOnPool(pool, { ...episode, person }, signal);
      }),
    test: procedure.input(TestRequest).handler(async ({ input, signal }): Promise<TestResult> => {
      const test = await testOf(worlds, input);
      return resultOf(test, await playTest(pool, test, { signal }));
    }),
    /** Of a test that failed: the first episode that an error in a tick stops, if any does. */
    faultyEpisode: procedure
      .input(TestRequest)
      .handler(async ({ input, signal }): Promise<number | null> => {
        return (await firstFault(pool, await testOf(worlds, input), signal))?.episode ?? null;
      }),
  };
}

type ScoreEvent = { readonly done: number } | { readonly result: TestResult };

/** Contenders are scored one by one and paired in the window, so an edit to one replays no other. */
export function comparisonRouter(pool: Pool, worlds: Worlds) {
  return {
    /** A test that reports its progress, and last its result. */
    score: procedure
      .input(TestRequest)
      .handler(async ({ input, signal }): Promise<AsyncGenerator<ScoreEvent, void>> => {
        const test = await testOf(worlds, input);
        assertTestable(test);
        return reporting(async (onProgress) => {
          let played = 0;
          const onPlayed = (count: number): void => onProgress((played += count) / test.episodes);
          return { result: resultOf(test, await playTest(pool, test, { signal, onPlayed })) };
        });
      }),
  };
}

/** `defines` names those that may change. */
const PruneRequest = TestRequest.extend({ defines: z.array(z.string()) });

/** Exact simplification needs no episodes, so the window does that by itself. */
export function simplifyRouter(pool: Pool, worlds: Worlds) {
  return {
    prune: procedure.input(PruneRequest).handler(async ({ input, signal }) => {
      const request = { ...input, ...(await testOf(worlds, input)) };
      const declared = request.program.declarations.filter(({ kind }) => kind === 'define');
      const unknown = input.defines.find((define) => !declared.some(({ name }) => name === define));
      if (unknown !== undefined) throw new InputError(`There is no define called "${unknown}".`);
      assertPrunable(request);
      return explaining(pruneOnPool(pool, request, signal));
    }),
  };
}
