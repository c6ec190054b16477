import { sum } from '../../analysis/moments';
import { required } from '../../errors';
import { deriveSeed } from '../../random';
import { type Individual, pooled, scoreOf } from '../individual';
import type { Generation, Play, Problem } from '../search';
import { STREAM } from '../streams';
import { trialOf } from '../teams';
import { seedSlots } from './elites';
import { Ranker } from './ranker';
import { valuesOf } from './settings';

/** How many take part in each round besides the seeds, and its length as a share of the last. */
const ROUNDS = [
  { runners: 12, share: 0.25 },
  { runners: 4, share: 1 },
] as const;

export function mostEpisodesInPlayOff({ settings, seedTeams }: Problem): number {
  const { finalEpisodes } = valuesOf(settings.search);
  return sum(
    ROUNDS.map(
      ({ runners, share }) =>
        Math.min(settings.population, runners + seedTeams.length) *
        Math.ceil(share * finalEpisodes),
    ),
  );
}

/** A play-off on fresh seeds, judged on those alone, which the seeds stay in to the end. */
export async function playOff(problem: Problem, last: Generation, play: Play): Promise<number> {
  const { scenario, settings } = problem;
  const ranker = new Ranker(problem, last.individuals);
  const seeds = seedSlots(problem, last.individuals);
  const scored = new Map<number, Individual>();
  let order = ranker.ranking();
  for (const [round, { runners, share }] of ROUNDS.entries()) {
    const episodes = Math.ceil(share * valuesOf(settings.search).finalEpisodes);
    const slots = [...new Set([...order.slice(0, runners), ...seeds])];
    const seed = deriveSeed(settings.seed, STREAM.finals, last.index, round);
    const finalists = slots.map((slot) => required(last.individuals[slot]));
    const tables = await play(
      finalists.map(({ trees }) => trialOf(problem, trees, seed, episodes)),
    );
    for (const [place, slot] of slots.entries()) {
      const [before, score] = [scored.get(slot), scoreOf(scenario, required(tables[place]))];
      scored.set(slot, {
        ...required(finalists[place]),
        ...(before ? pooled(before, score) : score),
      });
    }
    order = slots.toSorted(
      (a, b) => ranker.cost(required(scored.get(a))) - ranker.cost(required(scored.get(b))),
    );
  }
  return required(order[0]);
}
