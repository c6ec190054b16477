import { z } from 'zod';

import { FITNESS } from '../../analysis/quantities';
import type { EpisodeTable } from '../../worlds/world';
import { Elites } from '../default/elites';
import { entrantsOf, type Parents } from '../default/preset';
import { leaningAt, mostPromising, race } from '../default/race';
import type { Individual } from '../individual';
import type { Generation, Play, Problem } from '../search';
import { costOrder, deviationsIn, Standings } from './standings';

/*
 * Selection by dominance alone soon fills a population with small trees that do little, and loses the
 * stepping stones to better ones. So the front shares parents and episodes with the default search's niches.
 */

/** The share of parents, and of places in a race, that go by the front in the first and the last generation. */
const FRONT_SHARE = { first: 0.3, last: 0.7 };
const LAYERS = 2;
/** The most of a generation's room that the layers of the front may take. */
const FRONT_ROOM = 0.2;

/** An individual keeps only the deviation of its fitness, so the search remembers those of its objectives. */
const State = z.object({ deviations: z.array(z.number().min(0)) }).catch({ deviations: [] });

export function standingsIn(problem: Problem, { individuals, state }: Generation): Standings {
  return new Standings(problem, individuals, State.parse(state, { jitless: true }).deviations);
}

/** Breeds and scores a generation as the default preset does, but selects for all of the run's objectives. */
export async function advanceFront(
  problem: Problem,
  previous: Generation | undefined,
  play: Play,
): Promise<Generation> {
  const index = previous ? previous.index + 1 : 0;
  const share =
    FRONT_SHARE.first + leaningAt(problem.settings, index) * (FRONT_SHARE.last - FRONT_SHARE.first);
  const entrants = entrantsOf(
    problem,
    index,
    previous?.individuals ?? [],
    previous && ((room) => parentsOf(problem, previous, room, share)),
  );

  let played: EpisodeTable[] = [];
  const recording: Play = async (trials) => {
    const tables = await play(trials);
    played = played.concat(tables);
    return tables;
  };
  const byPromise = (
    _problem: Problem,
    individuals: readonly Individual[],
    runners: readonly number[],
    nicheWeight: number,
  ): number[] =>
    interleaved(
      new Standings(problem, individuals, deviationsIn(problem, played)).byPromise(runners),
      mostPromising(problem, individuals, runners, seeksFitness(problem) ? nicheWeight : 1),
      share,
    );
  const scored = await race(problem, index, entrants, recording, byPromise);
  return { index, ...scored, state: { deviations: deviationsIn(problem, played) } };
}

/** If it does not, the fittest trees get no more than any other niche's. */
function seeksFitness(problem: Problem): boolean {
  return costOrder(problem).some(
    ({ key, better }) => key === FITNESS.key && better === problem.scenario.better,
  );
}

function parentsOf(problem: Problem, previous: Generation, room: number, share: number): Parents {
  const most = Math.min(room, Math.ceil(FRONT_ROOM * problem.settings.population));
  const layers = standingsIn(problem, previous).layers(LAYERS, most);
  const kept = layers.flat().slice(0, Math.min(most, Math.max(0, room - 1)));
  const front = kept.slice(0, layers[0]?.length);
  const leaning = seeksFitness(problem) ? leaningAt(problem.settings, previous.index + 1) : 0;
  // At least half of a generation is new, however small the population.
  const left = Math.min(room, Math.ceil(problem.settings.population / 2)) - kept.length;
  const elites = new Elites(problem, previous.individuals, left, leaning);
  return {
    slots: [...new Set([...kept, ...elites.slots])],
    pick(random) {
      const isFromFront = elites.slots.length === 0 || (kept.length > 0 && random.chance(share));
      // Half of these come from the front itself, and the rest from any layer.
      return isFromFront ? random.pick(random.chance(0.5) ? front : kept) : elites.pick(random);
    },
  };
}

/** The items of both lists, each once, with `share` of the places going to the first. */
function interleaved(first: readonly number[], second: readonly number[], share: number): number[] {
  const places = [
    ...first.map((item, at) => ({ item, place: at / share })),
    ...second.map((item, at) => ({ item, place: at / (1 - share) })),
  ];
  return [...new Set(places.toSorted((a, b) => a.place - b.place).map(({ item }) => item))];
}
