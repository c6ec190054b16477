import { summarise } from '../analysis/summary';
import { required } from '../errors';
import { deriveSeed } from '../random';
import { presetNamed } from './problem';
import type { Champion, Generation, Problem, Trial } from './search';
import { STREAM } from './streams';
import { type PlayOn, trainingPlay } from './suite';
import { trialOf } from './teams';

/** The seed of the episodes that a champion is reported on. */
export function reportSeed(runSeed: number): number {
  return deriveSeed(runSeed, STREAM.report);
}

/** Has the preset choose its champion, and scores that on seeds that played no part in the run. */
export async function crown(problem: Problem, last: Generation, playOn: PlayOn): Promise<Champion> {
  const { scenario, settings } = problem;
  const play = trainingPlay(problem, playOn);
  const slot = await presetNamed(settings.preset).choose(problem, last, play);
  const { trees } = required(last.individuals[slot]);
  const trial = trialOf(problem, trees, reportSeed(settings.seed), settings.championEpisodes);
  const [table] = await play([trial]);
  const tests = await testElsewhere(problem, trial, playOn);
  return { slot, summary: summarise(scenario, required(table)), tests };
}

/** Scores a champion's trial on each of the scenarios that were kept out of its training. */
export function testElsewhere(
  { testOn }: Pick<Problem, 'testOn'>,
  trial: Trial,
  playOn: PlayOn,
): Promise<Champion['tests']> {
  return Promise.all(
    testOn.map(async (test) => {
      const [table] = await playOn(test, [trial]);
      return { scenario: test.name, summary: summarise(test, required(table)) };
    }),
  );
}
