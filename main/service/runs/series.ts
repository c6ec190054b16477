import { isDeepStrictEqual } from 'node:util';

import { episodeSeeds } from '#core/analysis/episodes';
import { summarise } from '#core/analysis/summary';
import { required } from '#core/errors';
import { scoredAgainst, testElsewhere } from '#core/evolution/champion';
import { STREAM } from '#core/evolution/search';
import { type PlayOn, trainingPlay } from '#core/evolution/suite';
import { deriveSeed } from '#core/random';
import { parseProgram } from '#core/worlds/registry';
import { costSign } from '#core/worlds/world';

import type { Archive } from '../../archive/archive';
import { keptSeed } from '../../archive/champion-text';
import type { RunListing, RunRecord } from '../../archive/records';
import type { Simulator } from '../../evaluation/dispatcher';
import { requestOf, runProblemOf } from './request';

/** All that decides a run's course, but for its seeds and its length. */
function conditionsOf({ settings, rulesVersion, scenario, alsoTrainOn }: RunRecord): unknown {
  return [{ ...settings, generations: 0, budget: null }, rulesVersion, scenario, alsoTrainOn];
}

/**
 * The newest unseeded run under the same conditions as a seeded one, and of its planned length if
 * there is one, since that shapes a search. It is found and not recorded, so it counts however it
 * was started, and whatever it is later named.
 */
export function controlOf({ runs }: Archive, id: number): number | null {
  const seeded = runs.get(id);
  if (seeded.seeds.length === 0) return null;
  const controls = runs.list().filter((listing) => {
    const isAlike =
      listing.scenarioName === seeded.scenarioName && listing.population === seeded.population;
    if (!isAlike) return false;
    const run = runs.get(listing.id);
    return run.seeds.length === 0 && isDeepStrictEqual(conditionsOf(run), conditionsOf(seeded));
  });
  const asLong = controls.find((run) => run.plannedGenerations === seeded.plannedGenerations);
  return (asLong ?? controls[0])?.id ?? null;
}

/** The runs that were started as repeats together with this one, itself included, oldest first. */
export function seriesOf({ runs }: Archive, id: number): RunListing[] {
  const run = runs.get(id);
  if (run.series === null) return [run];
  return runs
    .list()
    .filter(({ series }) => series === run.series)
    .toReversed();
}

/** A run that the user paused or cancelled was not cut short, and stays so. */
export function wasCutShort({ status }: RunListing): boolean {
  return status === 'interrupted' || status === 'failed';
}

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
    seeds: episodeSeeds(deriveSeed(best.seed, STREAM.bestOfSeries), champion.summary.episodes),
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
