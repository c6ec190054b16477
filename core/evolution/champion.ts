import { summarise } from '../analysis/summary';
import { required } from '../errors';
import { deriveSeed } from '../random';
import { presetNamed } from './problem';
import type { Champion, Generation, Problem } from './search';
import { STREAM } from './streams';
import { type PlayOn, trainingPlay } from './suite';
import { trialOf } from './teams';

/** The seed of the episodes that a champion is reported on. */
export function reportSeed(runSeed: number): number {
  return deriveSeed(runSeed, STREAM.report);
}

/** Has the preset choose its champion, and scores that on seeds that played no part in the run. */
export async function crown(problem: Problem, last: Generation, playOn: PlayOn): Promise<Champion> {
  const { scenario, settings, testOn } = problem;
  const play = trainingPlay(problem, playOn);
  const slot = await presetNamed(settings.preset).choose(problem, last, play);
  const { trees } = required(last.individuals[slot]);
  const trials = [trialOf(problem, trees, reportSeed(settings.seed), settings.championEpisodes)];
  const [table] = await play(trials);
  const tests = testOn.map(async (test) => {
    const [result] = await playOn(test, trials);
    return { scenario: test.name, summary: summarise(test, required(result)) };
  });
  return { slot, summary: summarise(scenario, required(table)), tests: await Promise.all(tests) };
}
