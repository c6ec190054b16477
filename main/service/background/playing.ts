import { assertProbeable, USUAL_FINDINGS } from '#core/analysis/probe';
import { assertSeed, type EpisodeResult } from '#core/analysis/episodes';
import type { Summary } from '#core/analysis/summary';
import type { Balance, BalanceProgress, BalanceRequest } from '#core/balance/balance';
import { InputError, required } from '#core/errors';
import { assertPrunable } from '#core/simplify/measured/prune';
import type { WorldVersion } from '#core/worlds/own/version';
import { ownWorldOf } from '#core/worlds/own/world';
import { parseAllies, parseProgram, worldOf } from '#core/worlds/registry';
import { isBuiltIn, type Person } from '#core/worlds/world';

import { balanceOnPool } from '../../evaluation/balance';
import { firstFault } from '../../evaluation/fault';
import type { Pool } from '../../evaluation/pool';
import { probeOnPool } from '../../evaluation/probe';
import { pruneOnPool } from '../../evaluation/prune';
import { recordOnPool } from '../../evaluation/recording';
import { assertTestable, playTest, profileTest, resultOf, type Test } from '../../evaluation/test';
import { resultsText } from '../results-file';
import { inPieces, type Progress, progressOf, reporting } from './streams';

export interface PlayingContext {
  readonly pool: Pool;
  readonly signal?: AbortSignal;
}

/** A `Test` as plain data. */
export interface WrittenTest {
  readonly program: string;
  readonly scenario: string;
  readonly episodes: number;
  readonly seed: number;
  /** Of a user's world, which the service has opened with their consent. */
  readonly version?: WorldVersion;
}

function testOf<Request extends WrittenTest>(
  request: Request,
  parse = parseProgram,
): Omit<Request, keyof Test> & Test {
  const own = request.version && ownWorldOf(request.version);
  const program = parse(request.program, own);
  const scenario = (own ?? worldOf(program)).parseScenario({
    file: 'scenario',
    text: request.scenario,
  });
  return { ...request, program, scenario };
}

const EPISODES_IN_PIECE = 2000;

/** Progress, then the episodes in order and in pieces, and last their summary. */
type ScoreEvent = Progress | { readonly episodes: EpisodeResult[] } | { readonly summary: Summary };

async function* scoring(
  test: Test,
  { pool, signal }: PlayingContext,
): AsyncGenerator<ScoreEvent, void> {
  const played = yield* progressOf((onProgress) => {
    let done = 0;
    const onPlayed = (count: number): void => onProgress((done += count) / test.episodes);
    return playTest(pool, test, { signal, onPlayed });
  });
  const { summary, episodes } = resultOf(test, played);
  for (let at = 0; at < episodes.length; at += EPISODES_IN_PIECE)
    yield { episodes: episodes.slice(at, at + EPISODES_IN_PIECE) };
  yield { summary };
}

interface ResultsRequest extends Omit<WrittenTest, 'program'> {
  readonly trees: readonly { readonly name: string; readonly program: string }[];
  readonly format: 'csv' | 'json';
}

/** The jobs that play episodes. They need no file, so a small one can run on any thread. */
export const PLAYING_JOBS = {
  async test(request: WrittenTest, { pool, signal }: PlayingContext) {
    const test = testOf(request);
    return resultOf(test, await playTest(pool, test, { signal }));
  },

  score(request: WrittenTest, context: PlayingContext) {
    const test = testOf(request);
    assertTestable(test);
    return scoring(test, context);
  },

  profile: (request: WrittenTest, { pool, signal }: PlayingContext) =>
    profileTest(pool, testOf(request), signal),

  async record(
    request: WrittenTest & { readonly person?: Person },
    { pool, signal }: PlayingContext,
  ) {
    const episode = testOf(request, request.person && parseAllies);
    assertSeed(episode.seed);
    if (episode.person && !isBuiltIn(episode.scenario))
      throw new InputError(`${episode.scenario.world.title} has no seat for a person.`);
    return recordOnPool(pool, episode, signal);
  },

  async table(request: WrittenTest, { pool, signal }: PlayingContext) {
    const { table } = await playTest(pool, testOf(request), { signal });
    return { agents: table.agents, turns: [...table.turns], values: [...table.values] };
  },

  faultyEpisode: async (request: WrittenTest, { pool, signal }: PlayingContext) =>
    (await firstFault(pool, testOf(request), signal))?.episode ?? null,

  async results({ trees, format, ...shared }: ResultsRequest, { pool, signal }: PlayingContext) {
    const tests = trees.map(({ program }) => testOf({ ...shared, program }));
    const played = await Promise.all(tests.map((test) => playTest(pool, test, { signal })));
    const results = played.map(({ table }, at) => ({ tree: required(trees[at]).name, table }));
    const [{ scenario }, { seeds }] = [required(tests[0]), required(played[0])];
    return inPieces([resultsText(format, scenario, seeds, results)]);
  },

  probe(written: WrittenTest, { pool, signal }: PlayingContext) {
    const request = { ...testOf(written), count: USUAL_FINDINGS };
    assertProbeable(request);
    return reporting(async (onProgress) => {
      const { worst, ...rest } = await probeOnPool(pool, request, { signal, onProgress });
      return {
        ...rest,
        worst: worst.map(({ scenario, summary }) => ({ scenario: scenario.json, summary })),
      };
    });
  },

  prune(
    written: WrittenTest & { readonly defines: readonly string[]; readonly tests?: string },
    { pool, signal }: PlayingContext,
  ) {
    const tests = written.tests === undefined ? undefined : { file: 'tests', text: written.tests };
    const request = { ...testOf(written), tests };
    const declared = request.program.declarations.filter(({ kind }) => kind === 'define');
    const unknown = written.defines.find((define) => !declared.some(({ name }) => name === define));
    if (unknown !== undefined) throw new InputError(`There is no define called "${unknown}".`);
    assertPrunable(request);
    return pruneOnPool(pool, request, signal);
  },

  balance(
    written: Omit<WrittenTest, 'episodes'> & Omit<BalanceRequest, 'scenario'>,
    { pool, signal }: PlayingContext,
  ) {
    const { program, scenario } = testOf({ ...written, episodes: 1 });
    const work = balanceOnPool(pool, program, { ...written, scenario }, signal);
    async function* events(): AsyncGenerator<BalanceProgress | { balance: Balance }, void> {
      yield { balance: yield* work };
    }
    return events();
  },
};
