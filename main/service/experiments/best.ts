import { episodeSeeds } from '#core/analysis/episodes';
import { summarise } from '#core/analysis/summary';
import { required } from '#core/errors';
import { scoredAgainst, testElsewhere } from '#core/evolution/champion';
import { STREAM } from '#core/evolution/search';
import { type PlayOn, trainingPlay } from '#core/evolution/suite';
import { deriveSeed } from '#core/random';
import { parseProgram } from '#core/worlds/registry';
import { costSign } from '#core/worlds/world';

import { keptSeed } from '../../archive/champion-text';
import type { RunRecord } from '../../archive/records';
import type { Simulator } from '../../evaluation/dispatcher';
import { requestOf, runProblemOf } from '../runs/request';

/**
 * The finished run with the best champion. The scores that pick it include its luck, so it comes
 * with new ones, from episodes that had no part in the choice.
 */
export async function bestOf(runs: readonly RunRecord[], pool: Simulator): Promise<RunRecord> {
  const costOf = ({ better, bestFitness }: RunRecord): number =>
    costSign(better) * required(bestFitness);
  const best = runs.reduce((a, b) => (costOf(b) < costOf(a) ? b : a));
  const champion = required(best.champion);
  const problem = runProblemOf(requestOf(best));
  const { world } = problem.scenario;
  const playOn: PlayOn = (scenario, trials) => pool.play(scenario, trials);
  const trial = {
    program: parseProgram(champion.text, world),
    seeds: episodeSeeds(deriveSeed(best.seed, STREAM.bestOfRepeats), champion.summary.episodes),
  };
  const rival = champion.seed?.isKept === false ? best.seeds[champion.seed.file] : undefined;
  const rivals = rival
    ? [{ ...trial, program: parseProgram(keptSeed(rival, best.team, world).text, world) }]
    : [];
  const tables = await trainingPlay(problem, playOn)([trial, ...rivals]);
  const [own, theirs] = [required(tables[0]), required(tables.at(-1))];
  const summary = summarise(problem.scenario, own);
  const seed = champion.seed && {
    ...champion.seed,
    ...scoredAgainst(problem.scenario, own, theirs),
  };
  const tests = await testElsewhere(problem, trial, playOn);
  return { ...best, bestFitness: summary.fitness, champion: { ...champion, summary, tests, seed } };
}
