import { required } from '../../errors';
import type { Random } from '../../random';
import type { Scenario } from '../../worlds/world';
import { type Candidate, type Individual, ranked } from '../individual';
import type { Generation, Play, RunSettings } from '../search';
import {
  realSetting,
  resolveSearchValues,
  type SearchValues,
  wholeSetting,
} from '../search-settings';
import { GenerationBuilder, paramsOf } from './generation-builder';
import { areSame, nudged } from './genes';
import { type Finalist, PLAY_OFF_SETTINGS, type Tuner, type TuningProblem } from './tuner';

const SEARCH_SETTINGS = {
  episodes: wholeSetting('Episodes', [5, 1, 10_000], 'What each individual plays in a generation.'),
  elites: wholeSetting(
    'Elites',
    [5, 1, 1000],
    'How many of the best live on, up to half of the population. The last ones are the finalists.',
  ),
  mutationChance: realSetting('Chance of mutation', [0.33, 0, 1], 'For each gene of a child.'),
  mutationSize: realSetting(
    'Size of mutation',
    [0.1, 0.001, 1],
    'The most that a gene moves, as a share of its range.',
  ),
  ...PLAY_OFF_SETTINGS,
};

const valuesOf = (search: SearchValues): SearchValues<keyof typeof SEARCH_SETTINGS> =>
  resolveSearchValues(SEARCH_SETTINGS, search);

/** The method that tuned NizorBot, as Álvaro Gutiérrez Rodríguez's thesis (2017) describes it. */
export const INTERACTIVE: Tuner = {
  name: 'interactive',
  title: 'Interactive',
  summary:
    'Breeds whole generations by roulette, and pauses so that you can watch the best and lock genes.',
  searchSettings: SEARCH_SETTINGS,
  populations: () => 1,
  episodesPerGeneration: (population, search) => population * valuesOf(search).episodes,
  rank: ({ scenario }, individuals) => ranked(individuals, scenario.better),
  advance,
  mostFinalists: eliteCount,
  finalists,
};

function eliteCount({ population, search }: RunSettings): number {
  return Math.min(valuesOf(search).elites, Math.floor(population / 2));
}

/** Picks a slot, as likely as its fitness is far from the worst. If all are equal, any. */
function roulette(
  { better }: Scenario,
  individuals: readonly Individual[],
): (random: Random) => number {
  const worst = required(individuals[required(ranked(individuals, better).at(-1))]).fitness;
  const weights = individuals.map(({ fitness }) => Math.abs(fitness - worst));
  const areEqual = weights.every((weight) => weight === 0);
  return (random) => (areEqual ? random.below(weights.length) : random.weighted(weights));
}

function offspring(
  { scenario, settings }: TuningProblem,
  builder: GenerationBuilder,
  lastGeneration: readonly Individual[],
): Candidate[] {
  const { mutationChance, mutationSize } = valuesOf(settings.search);
  const elites = ranked(lastGeneration, scenario.better).slice(0, eliteCount(settings));
  const spin = roulette(scenario, lastGeneration);
  return lastGeneration.map((_, slot) => {
    if (slot < elites.length) return builder.survivor(required(elites[slot]));
    const random = builder.randomAt(slot);
    return builder.child([spin(random), spin(random)], random, (gene, value) =>
      random.chance(mutationChance) ? nudged(gene, value, mutationSize, random) : value,
    );
  });
}

async function advance(
  problem: TuningProblem,
  previous: Generation | undefined,
  play: Play,
): Promise<Generation> {
  const { population, search } = problem.settings;
  const { episodes } = valuesOf(search);
  const index = previous ? previous.index + 1 : 0;
  const builder = new GenerationBuilder(problem, index, previous?.individuals ?? []);
  const candidates = previous
    ? offspring(problem, builder, previous.individuals)
    : Array.from({ length: population }, (_, slot) => builder.founder(slot));
  const individuals = (await builder.score([candidates], episodes, play)).flat();
  return { index, individuals, episodes: episodes * population, state: null };
}

/** The elites, once each. */
function finalists({ scenario, settings }: TuningProblem, { individuals }: Generation): Finalist[] {
  const elites = ranked(individuals, scenario.better)
    .slice(0, eliteCount(settings))
    .map((slot) => ({ slot, params: paramsOf(required(individuals[slot])) }));
  return elites
    .filter(({ params }, place) => elites.findIndex((e) => areSame(e.params, params)) === place)
    .map(({ slot }, place) => ({ name: `Elite ${place + 1}`, slot }));
}
