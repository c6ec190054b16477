import { episodeSeeds } from '../../analysis/episodes';
import { sum } from '../../analysis/moments';
import { FITNESS, intervalOf, valuesIn } from '../../analysis/quantities';
import { summarise } from '../../analysis/summary';
import { required } from '../../errors';
import { deriveSeed } from '../../random';
import type { EpisodeTable } from '../../worlds/world';
import { chooseChampion, mostChampionEpisodes, reportSeed } from '../champion';
import { seedSlots } from '../default/elites';
import { valuesOf } from '../default/settings';
import { individualOf, scoreOf } from '../individual';
import { presetNamed } from '../problem';
import {
  type Champion,
  type FrontMember,
  type Generation,
  type Play,
  type Problem,
  STREAM,
} from '../search';
import { type PlayOn, trainingPlay } from '../suite';
import { programOf } from '../teams';
import { NODES, objectivesOf } from './objectives';
import { type Costs, nonDominated, spreadOut } from './pareto';
import { standingsIn } from './selection';
import { costOrder, deviationsIn, Standings } from './standings';

const LAYERS = 4;
/** How many take part in each round besides the seeds, and its length as a share of the last. */
const ROUNDS = [
  { runners: 48, share: 0.25 },
  { runners: 28, share: 1 },
] as const;
export const MOST_MEMBERS = 20;

export function mostFrontEpisodes(problem: Problem): number {
  const { settings, seedTeams } = problem;
  const { finalEpisodes } = valuesOf(settings.search);
  const atMost = (count: number): number => Math.min(settings.population, count);
  const finals = ROUNDS.map(
    ({ runners, share }) => atMost(runners + seedTeams.length) * Math.ceil(share * finalEpisodes),
  );
  const champion =
    mostChampionEpisodes(problem) - presetNamed(settings.preset).mostEpisodesToChoose(problem);
  return sum(finals) + atMost(MOST_MEMBERS) * settings.championEpisodes + champion;
}

/** Some of the last generation, on the same fresh episodes. `standings` knows them by their places in `slots`. */
interface Heat {
  readonly slots: readonly number[];
  readonly tables: readonly EpisodeTable[];
  readonly standings: Standings;
}

async function heatOf(
  problem: Problem,
  last: Generation,
  slots: readonly number[],
  seeds: Uint32Array,
  play: Play,
): Promise<Heat> {
  const runners = slots.map((slot) => required(last.individuals[slot]));
  const tables = await play(
    runners.map(({ trees }) => ({ program: programOf(problem, trees), seeds })),
  );
  const scored = runners.map((runner, place) =>
    individualOf(runner, scoreOf(problem.scenario, required(tables[place]))),
  );
  return {
    slots,
    tables,
    standings: new Standings(problem, scored, deviationsIn(problem, tables)),
  };
}

function slotsAt({ slots }: Heat, places: readonly number[]): number[] {
  return places.map((place) => required(slots[place]));
}

/** Narrows the last generation's best layers to a front on fresh episodes, and lists it from the would-be champion. */
async function finalistsOf(problem: Problem, last: Generation, play: Play): Promise<number[]> {
  const { settings } = problem;
  const seeds = seedSlots(problem, last.individuals);
  let order = standingsIn(problem, last).layers(LAYERS, ROUNDS[0].runners).flat();
  let heat: Heat | undefined;
  for (const [round, { runners, share }] of ROUNDS.entries()) {
    const episodes = episodeSeeds(
      deriveSeed(settings.seed, STREAM.finals, last.index, round),
      Math.ceil(share * valuesOf(settings.search).finalEpisodes),
    );
    heat = await heatOf(
      problem,
      last,
      [...new Set([...order.slice(0, runners), ...seeds])],
      episodes,
      play,
    );
    order = slotsAt(heat, heat.standings.layers(LAYERS, runners).flat());
  }
  const { standings } = required(heat);
  const costsOf = (place: number): Costs => standings.costs(place);
  // Among near equals, the one that survives the report would be the one that was lucky in it.
  const members = spreadOut(standings.distinctFront(), costsOf, MOST_MEMBERS);
  const lead = costOrder(problem).findIndex(({ key }) => key !== NODES.key);
  return slotsAt(
    required(heat),
    members.toSorted((a, b) => required(costsOf(a)[lead]) - required(costsOf(b)[lead])),
  );
}

/**
 * Chooses a front, scores it on episodes that played no part in that, and drops those that are then
 * dominated. The champion is the member that was best in the first objective besides size.
 */
export async function chooseFront(
  problem: Problem,
  last: Generation,
  playOn: PlayOn,
): Promise<Champion> {
  const { scenario, settings } = problem;
  const play = trainingPlay(problem, playOn);
  const finalists = await finalistsOf(problem, last, play);
  const seeds = episodeSeeds(reportSeed(settings.seed), settings.championEpisodes);
  const report = await heatOf(problem, last, finalists, seeds, play);
  const { standings } = report;
  const kept = nonDominated(standings.sound, (place) => standings.costs(place));

  const measured = objectivesOf(scenario, settings.objectives).filter(
    ({ key }) => key !== NODES.key,
  );
  const front = kept.map((place): FrontMember => {
    const table = required(report.tables[place]);
    const intervals = measured.map(
      (each) =>
        [each.key, intervalOf(scenario, each, valuesIn(scenario, table, each.key))] as const,
    );
    return {
      generation: last.index,
      slot: required(finalists[place]),
      summary: summarise(scenario, table),
      intervals: Object.fromEntries(intervals),
    };
  });

  // A seed is defended by its fitness, which says nothing of a champion that is the best at something else.
  const { key, better } = required(measured[0]);
  const isByFitness = key === FITNESS.key && better === scenario.better;
  const contested = isByFitness ? problem : { ...problem, seedTeams: [] };
  const slot = finalists[Math.min(...kept)];
  return { ...(await chooseChampion(contested, last, playOn, slot)), front };
}
