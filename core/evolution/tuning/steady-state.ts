import { standardErrorOf, usualVarianceOf } from '../../analysis/moments';
import { required } from '../../errors';
import { costSign, type Scenario } from '../../worlds/world';
import { bestOf, type Candidate, type Individual, ranked } from '../individual';
import { tournament } from '../operators';
import type { Generation, Play } from '../search';
import { resolveSearchValues, type SearchValues, wholeSetting } from '../search-settings';
import { GenerationBuilder } from './generation-builder';
import { drawn } from './genes';
import { type Finalist, PLAY_OFF_SETTINGS, type Tuner, type TuningProblem } from './tuner';

const TOURNAMENT_SIZE = 2;
/** In standard errors: about the half-width of a 95% interval. */
const DOUBT = 2;
/** The generations that an individual must have played in before it is shown as the best. */
const LEAST_AGE = 5;

const SEARCH_SETTINGS = {
  runs: wholeSetting(
    'Runs',
    [10, 1, 1000],
    'How many populations evolve apart. Each gives a finalist.',
  ),
  episodes: wholeSetting('Episodes', [1, 1, 10_000], 'What each individual plays in a generation.'),
  ...PLAY_OFF_SETTINGS,
};

const valuesOf = (search: SearchValues): SearchValues<keyof typeof SEARCH_SETTINGS> =>
  resolveSearchValues(SEARCH_SETTINGS, search);

/**
 * The method that tuned Mirror-Evo in Álvaro Gutiérrez Rodríguez's thesis (2017). Its runs never
 * meet, but they advance together, each in its own stretch of a generation's slots.
 */
export const STEADY_STATE: Tuner = {
  name: 'steady-state',
  title: 'Steady state',
  summary:
    'In each generation everyone plays again, and one child may replace the worst. Separate runs end in a play-off.',
  searchSettings: SEARCH_SETTINGS,
  populations: (search) => valuesOf(search).runs,
  episodesPerGeneration(population, search) {
    const { runs, episodes } = valuesOf(search);
    return runs * (population + 1) * episodes;
  },
  rank,
  advance,
  mostFinalists: ({ search }) => valuesOf(search).runs,
  finalists,
};

/** The slots of each run. */
function runsOf({ settings: { population, search } }: TuningProblem): number[][] {
  return Array.from({ length: valuesOf(search).runs }, (_, run) =>
    Array.from({ length: population }, (_slot, place) => run * population + place),
  );
}

async function advance(
  problem: TuningProblem,
  previous: Generation | undefined,
  play: Play,
): Promise<Generation> {
  const { scenario, settings } = problem;
  const { episodes } = valuesOf(settings.search);
  const [index, lastGeneration] = previous ? [previous.index + 1, previous.individuals] : [0, []];
  const builder = new GenerationBuilder(problem, index, lastGeneration);

  const childOf = (slots: readonly number[]): Candidate => {
    const random = builder.randomAt(required(slots[0]));
    const members = slots.map((slot) => required(lastGeneration[slot]));
    const parent = (): number =>
      required(slots[tournament(members, scenario.better, TOURNAMENT_SIZE, random)]);
    return builder.child([parent(), parent()], random, (gene, value) =>
      random.chance(1 / builder.freeGenes) ? drawn(gene, random) : value,
    );
  };
  const entrants = runsOf(problem).map((slots) =>
    previous
      ? [...slots.map((slot) => builder.survivor(slot)), childOf(slots)]
      : slots.map((slot) => builder.founder(slot)),
  );
  const scored = await builder.score(entrants, episodes, play);
  const individuals = scored.flatMap((run) => (previous ? withoutWorst(scenario, run) : run));
  return { index, individuals, episodes: episodes * entrants.flat().length, state: null };
}

/** The child comes last, so it loses a tie. If it stays, it takes the slot of the one that goes. */
function withoutWorst({ better }: Scenario, run: readonly Individual[]): Individual[] {
  const worst = required(ranked(run, better).at(-1));
  return run.with(worst, required(run.at(-1))).slice(0, -1);
}

/** Each with the worse end of its interval for a fitness, since a new individual may only have been lucky. */
function proven({ better }: Scenario, individuals: readonly Individual[]): Individual[] {
  const variance = usualVarianceOf(individuals);
  const doubt = costSign(better) * DOUBT;
  return individuals.map((each) => ({
    ...each,
    fitness: each.fitness + doubt * standardErrorOf(each, variance),
  }));
}

/** Selection never asks this. Among many runs some new individual is always lucky, so the new come last. */
function rank({ scenario, settings }: TuningProblem, individuals: readonly Individual[]): number[] {
  const longest = individuals.reduce((most, { episodes }) => Math.max(most, episodes), 0);
  const enough = Math.min(longest, LEAST_AGE * valuesOf(settings.search).episodes);
  const isNew = (slot: number): number => Number(required(individuals[slot]).episodes < enough);
  return ranked(proven(scenario, individuals), scenario.better).toSorted(
    (a, b) => isNew(a) - isNew(b),
  );
}

/** Each run's longest-lived good individual. A good one's mean reaches the best that any has proven. */
function finalists(problem: TuningProblem, { individuals }: Generation): Finalist[] {
  const { scenario } = problem;
  const sign = -costSign(scenario.better);
  return runsOf(problem).map((slots, run) => {
    const members = slots.map((slot) => ({ ...required(individuals[slot]), slot }));
    const sure = proven(scenario, members);
    const bar = required(sure[bestOf(sure, scenario.better)]).fitness;
    const [oldest] = members
      .filter(({ fitness }) => sign * fitness >= sign * bar)
      .toSorted((a, b) => b.episodes - a.episodes || sign * (b.fitness - a.fitness));
    return { name: `Run ${run + 1}`, slot: required(oldest).slot };
  });
}
