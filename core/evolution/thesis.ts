import { required } from '../errors';
import { LIMITS } from '../limits';
import { deriveSeed, Random } from '../random';
import { buildTask, buildTree } from './builders';
import { teamText } from './census';
import {
  bestOf,
  type Candidate,
  heritageOf,
  individualOf,
  pooled,
  ranked,
  scoreOf,
  type Team,
} from './individual';
import { SubtreeOperators, tournament } from './operators';
import {
  type Champion,
  type Generation,
  type Play,
  type Preset,
  type Problem,
  STREAM,
  type Trial,
} from './search';
import {
  realSetting,
  resolveSearchValues,
  type SearchValues,
  wholeSetting,
} from './search-settings';
import { seededCandidate, seedSlotsIn, type TreeBuilders } from './seeded-candidates';
import type { SeedTeam } from './seeding';
import { teamOf, trialOf } from './teams';

const POPULATION = 1024;
const DUPLICATE_RETRIES = 100;
/** The depth to which a hole is first filled. */
const FILLING_DEPTH = 3;

/** The settings of Álvaro Valera Vázquez's thesis (2012), which ran on ECJ. */
export const THESIS_SETTINGS = {
  episodes: wholeSetting(
    'Episodes',
    [25, 1, 10_000],
    'What each individual plays in a generation.',
  ),
  eliteShare: realSetting(
    'Share of elites',
    [100 / POPULATION, 0, 1],
    'How many of the best live on. At least one does.',
  ),
  tournamentSize: wholeSetting('Tournament', [7, 1, 1000], 'How many compete to be each parent.'),
  crossoverShare: realSetting(
    'Share of crossover',
    [0.9, 0, 1],
    'The rest of breeding is mutation.',
  ),
  innerShare: realSetting(
    'Share of inner nodes',
    [0.9, 0, 1],
    'How often an operator picks an inner node.',
  ),
  leastFirstDepth: wholeSetting(
    'Least first depth',
    [2, 1, 8],
    'The least depth drawn for a random tree.',
  ),
  greatestFirstDepth: wholeSetting(
    'Greatest first depth',
    [6, 1, 8],
    'The greatest depth drawn for one.',
  ),
  mutationDepth: wholeSetting('Mutation depth', [5, 1, 8], 'The greatest depth of a new subtree.'),
  depthLimit: wholeSetting(
    'Depth limit',
    [17, 8, LIMITS.depth],
    'A child past it is a copy of its parent.',
  ),
  finalistEpisodes: wholeSetting(
    'Finalist episodes',
    [100, 1, 10_000],
    'What the last elites are brought up to.',
  ),
};

const valuesOf = (search: SearchValues): SearchValues<keyof typeof THESIS_SETTINGS> =>
  resolveSearchValues(THESIS_SETTINGS, search);

export const THESIS: Preset = {
  name: 'thesis',
  summary: "The thesis's tournaments and subtree crossover, exactly as it had them.",
  searchSettings: THESIS_SETTINGS,
  defaults: {
    population: POPULATION,
    generations: 25,
    functions: 'thesis',
    championEpisodes: 1000,
  },
  fewestGenerations: 0,
  limits: (search) => ({ depth: valuesOf(search).depthLimit, nodes: LIMITS.nodes }),
  episodesPerGeneration: (population, search) => population * valuesOf(search).episodes,
  mostEpisodesIn: ({ population, search }) => population * valuesOf(search).episodes,
  rank: ({ scenario }, individuals) => ranked(individuals, scenario.better),
  advance,
  choose,
  mostEpisodesToChoose: (problem) => {
    const { finalistEpisodes, episodes } = valuesOf(problem.settings.search);
    return eliteCount(problem) * Math.max(0, finalistEpisodes - episodes);
  },
  placeOf,
};

export function eliteCount({ settings: { population, search } }: Problem): number {
  return Math.max(1, Math.round(population * valuesOf(search).eliteShare));
}

/** They take a generation's first slots, and the seeds that join it the next. */
function elitesIn(problem: Problem, generation: number): number {
  const { seedTeams, settings } = problem;
  const room = settings.population - seedSlotsIn(seedTeams, generation, settings.population).length;
  return generation === 0 ? 0 : Math.min(eliteCount(problem), room);
}

/** A seed may die out, but it is whole in the generation that it joined. */
function placeOf(
  problem: Problem,
  seed: SeedTeam,
): Pick<Champion, 'generation' | 'slot'> | undefined {
  if (seed.use === 'donor') return undefined;
  const { generation } = seed;
  const places = seedSlotsIn(problem.seedTeams, generation, problem.settings.population);
  return {
    generation,
    slot: elitesIn(problem, generation) + places.findIndex((place) => place.seed === seed),
  };
}

async function advance(
  problem: Problem,
  previous: Generation | undefined,
  play: Play,
): Promise<Generation> {
  const index = previous ? previous.index + 1 : 0;
  const { episodes } = valuesOf(problem.settings.search);
  const candidates: Candidate[] = [];
  function* trials(): Generator<Trial> {
    for (const candidate of previous ? offspring(problem, previous) : founders(problem)) {
      const seed = deriveSeed(problem.settings.seed, STREAM.scoring, index, candidates.length);
      candidates.push(candidate);
      yield trialOf(problem, candidate.trees, seed, episodes);
    }
  }
  const tables = await play(trials());
  const scoring = problem.scenario.relativeTo(tables);
  const individuals = candidates.map((candidate, slot) => {
    const score = scoreOf(scoring, required(tables[slot]));
    if (candidate.operator !== 'elite') return individualOf(candidate, score);
    const earlier = required(previous?.individuals[required(candidate.parents[0])]);
    return individualOf(candidate, pooled(earlier, score));
  });
  return { index, individuals, episodes: episodes * individuals.length, state: null };
}

function buildersOf(problem: Problem): TreeBuilders {
  const { primitives, settings } = problem;
  const values = valuesOf(settings.search);
  const least = Math.min(values.leastFirstDepth, values.greatestFirstDepth);
  const operators = new SubtreeOperators(problem, values);
  return {
    subtree: (type, random) => buildTree(primitives, random, type, 'grow', FILLING_DEPTH),
    mutated: (candidate, random) => operators.mutate(candidate, random),
    randomTeam: (random) =>
      teamOf(settings, () => {
        const depth = least + random.below(values.greatestFirstDepth - least + 1);
        const method = random.chance(0.5) ? 'full' : 'grow';
        return primitives.rootType === 'task'
          ? buildTask(primitives, random, method, depth)
          : buildTree(primitives, random, 'action', method, depth);
      }),
  };
}

function randomAt({ settings }: Problem, generation: number, slot: number): Random {
  return new Random(deriveSeed(settings.seed, STREAM.breeding, generation, slot));
}

function* founders(problem: Problem): Generator<Candidate> {
  const { settings, seedTeams } = problem;
  const builders = buildersOf(problem);
  const places = seedSlotsIn(seedTeams, 0, settings.population);
  const seen = new Set<string>();
  for (let slot = 0; slot < settings.population; slot++) {
    const [random, place] = [randomAt(problem, 0, slot), places[slot]];
    const draw = (): Candidate =>
      place
        ? seededCandidate(problem, place, builders, random)
        : { trees: builders.randomTeam(random), operator: 'random', parents: [], ancestry: [] };
    let founder = draw();
    for (let retry = 0; retry < DUPLICATE_RETRIES && seen.has(teamText(founder.trees)); retry++) {
      founder = draw();
    }
    seen.add(teamText(founder.trees));
    yield founder;
  }
}

function* offspring(problem: Problem, { index, individuals }: Generation): Generator<Candidate> {
  const { scenario, settings, seedTeams } = problem;
  const values = valuesOf(settings.search);
  const operators = new SubtreeOperators(problem, values);
  const at = (slot: number): Candidate => required(individuals[slot]);
  const copyOf = (slot: number, operator: 'copy' | 'elite'): Candidate => ({
    ...heritageOf(at(slot)),
    trees: at(slot).trees,
    operator,
    parents: [slot],
  });
  const childOf = (
    trees: Team | undefined,
    operator: 'crossover' | 'mutation',
    [first, ...others]: readonly [number, ...number[]],
  ): Candidate =>
    trees
      ? {
          ...heritageOf(at(first), ...others.map(at)),
          trees,
          operator,
          parents: [first, ...others],
        }
      : copyOf(first, 'copy');

  function breed(random: Random): Candidate[] {
    const select = (): number =>
      tournament(individuals, scenario.better, values.tournamentSize, random);
    const a = select();
    if (!random.chance(values.crossoverShare)) {
      return [childOf(operators.mutate(at(a), random), 'mutation', [a])];
    }
    const b = select();
    const [first, second] = operators.crossover(at(a), at(b), random);
    return [childOf(first, 'crossover', [a, b]), childOf(second, 'crossover', [b, a])];
  }

  const places = seedSlotsIn(seedTeams, index + 1, settings.population);
  const elites = ranked(individuals, scenario.better).slice(0, elitesIn(problem, index + 1));
  let slot = elites.length;
  for (const elite of elites) yield copyOf(elite, 'elite');
  for (const place of places) {
    yield seededCandidate(
      problem,
      place,
      buildersOf(problem),
      randomAt(problem, index + 1, slot++),
    );
  }
  while (slot < settings.population) {
    const children = breed(randomAt(problem, index + 1, slot)).slice(0, settings.population - slot);
    slot += children.length;
    yield* children;
  }
}

async function choose(problem: Problem, last: Generation, play: Play): Promise<number> {
  const { scenario, settings } = problem;
  const { finalistEpisodes } = valuesOf(settings.search);
  const finalists = ranked(last.individuals, scenario.better)
    .slice(0, eliteCount(problem))
    .map((slot) => ({ ...required(last.individuals[slot]), slot }));

  const unproven = finalists.filter(({ episodes }) => episodes < finalistEpisodes);
  const tables = await play(
    unproven.map(({ trees, slot, episodes }) => {
      const seed = deriveSeed(settings.seed, STREAM.finals, last.index, slot);
      return trialOf(problem, trees, seed, finalistEpisodes - episodes);
    }),
  );
  const scoring = scenario.relativeTo(tables);
  const scores = finalists.map((finalist) => {
    const table = tables[unproven.indexOf(finalist)];
    return table ? pooled(finalist, scoreOf(scoring, table)) : finalist;
  });
  return required(finalists[bestOf(scores, scenario.better)]).slot;
}
