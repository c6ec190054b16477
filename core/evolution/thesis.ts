import { episodeSeeds } from '../analysis/episodes';
import { summarise } from '../analysis/summary';
import { required } from '../errors';
import type { Node } from '../language/node';
import { deriveSeed, Random } from '../random';
import { buildTree } from './builders';
import { censusOf } from './census';
import { bestOf, type Candidate, pooled, ranked, scoreOf } from './individual';
import { SubtreeOperators, tournament } from './operators';
import type { Champion, Generation, Play, Preset, Problem, Trial } from './search';

/** The settings of Álvaro Valera Vázquez's thesis (2012), which ran on ECJ. */
export const THESIS_SETTINGS = {
  population: 1024,
  elites: 100,
  episodes: 25,
  leastFirstDepth: 2,
  greatestFirstDepth: 6,
  duplicateRetries: 100,
  tournamentSize: 7,
  crossoverShare: 0.9,
  innerShare: 0.9,
  mutationDepth: 5,
  depthLimit: 17,
  finalistEpisodes: 100,
} as const;

/** Each use of randomness has a stream of its own, for each generation and slot. */
const STREAM = { breeding: 1, scoring: 2, finals: 3, report: 4 } as const;

export const THESIS: Preset = {
  name: 'thesis',
  defaults: {
    population: THESIS_SETTINGS.population,
    generations: 25,
    functions: 'thesis',
    championEpisodes: 1000,
  },
  depthLimit: THESIS_SETTINGS.depthLimit,
  episodesPerGeneration: (population) => population * THESIS_SETTINGS.episodes,
  advance,
  crown,
};

/** A smaller population than the thesis's keeps the same share of elites, and at least one. */
export function eliteCount(population: number): number {
  const { elites, population: full } = THESIS_SETTINGS;
  return Math.max(1, Math.min(elites, Math.round((population * elites) / full)));
}

async function advance(
  problem: Problem,
  previous: Generation | undefined,
  play: Play,
): Promise<Generation> {
  const index = previous ? previous.index + 1 : 0;
  const candidates: Candidate[] = [];
  function* trials(): Generator<Trial> {
    for (const candidate of previous ? offspring(problem, previous) : founders(problem)) {
      const seed = deriveSeed(problem.settings.seed, STREAM.scoring, index, candidates.length);
      candidates.push(candidate);
      yield trialOf(problem, candidate, seed, THESIS_SETTINGS.episodes);
    }
  }
  const tables = await play(trials());
  const scoring = problem.scenario.relativeTo(tables);
  const individuals = candidates.map((candidate, slot) => {
    const score = scoreOf(scoring, required(tables[slot]));
    if (candidate.operator !== 'elite') return { ...candidate, ...score };
    const earlier = required(previous?.individuals[required(candidate.parents[0])]);
    return { ...candidate, ...pooled(earlier, score) };
  });
  const episodes = THESIS.episodesPerGeneration(individuals.length);
  return { index, individuals, episodes, state: null };
}

function* founders({ palette, settings, seedTeams }: Problem): Generator<Candidate> {
  const { leastFirstDepth, greatestFirstDepth, duplicateRetries } = THESIS_SETTINGS;
  const drawTree = (random: Random): Node => {
    const depth = leastFirstDepth + random.below(greatestFirstDepth - leastFirstDepth + 1);
    return buildTree(palette, random, 'action', random.chance(0.5) ? 'full' : 'grow', depth);
  };
  const seen = new Set<string>();
  const keyOf = (trees: readonly Node[]): string => trees.map((tree) => censusOf(tree).text).join();

  for (const { file, trees } of seedTeams) {
    seen.add(keyOf(trees));
    yield { trees, operator: 'seed', parents: [], seed: file };
  }
  for (let slot = seedTeams.length; slot < settings.population; slot++) {
    const random = new Random(deriveSeed(settings.seed, STREAM.breeding, 0, slot));
    const drawTeam = (): Node[] => Array.from({ length: settings.team }, () => drawTree(random));
    let trees = drawTeam();
    for (let retry = 0; retry < duplicateRetries && seen.has(keyOf(trees)); retry++) {
      trees = drawTeam();
    }
    seen.add(keyOf(trees));
    yield { trees, operator: 'random', parents: [] };
  }
}

function* offspring(problem: Problem, { index, individuals }: Generation): Generator<Candidate> {
  const { scenario, settings } = problem;
  const operators = new SubtreeOperators(problem, THESIS_SETTINGS);
  const treesAt = (slot: number): readonly Node[] => required(individuals[slot]).trees;
  const childOf = (
    trees: readonly Node[] | undefined,
    operator: 'crossover' | 'mutation',
    parents: readonly [number, ...number[]],
  ): Candidate =>
    trees
      ? { trees, operator, parents }
      : { trees: treesAt(parents[0]), operator: 'copy', parents: [parents[0]] };

  function breed(random: Random): Candidate[] {
    const select = (): number =>
      tournament(individuals, scenario.better, THESIS_SETTINGS.tournamentSize, random);
    const a = select();
    if (!random.chance(THESIS_SETTINGS.crossoverShare)) {
      return [childOf(operators.mutate(treesAt(a), random), 'mutation', [a])];
    }
    const b = select();
    const [first, second] = operators.crossover(treesAt(a), treesAt(b), random);
    return [childOf(first, 'crossover', [a, b]), childOf(second, 'crossover', [b, a])];
  }

  const elites = ranked(individuals, scenario.better).slice(0, eliteCount(settings.population));
  for (const slot of elites) yield { trees: treesAt(slot), operator: 'elite', parents: [slot] };
  for (let slot = elites.length; slot < settings.population;) {
    const random = new Random(deriveSeed(settings.seed, STREAM.breeding, index + 1, slot));
    const children = breed(random).slice(0, settings.population - slot);
    slot += children.length;
    yield* children;
  }
}

async function crown(problem: Problem, last: Generation, play: Play): Promise<Champion> {
  const { scenario, settings } = problem;
  const { finalistEpisodes } = THESIS_SETTINGS;
  const finalists = ranked(last.individuals, scenario.better)
    .slice(0, eliteCount(settings.population))
    .map((slot) => ({ ...required(last.individuals[slot]), slot }));

  const unproven = finalists.filter(({ episodes }) => episodes < finalistEpisodes);
  const tables = await play(
    unproven.map((finalist) => {
      const seed = deriveSeed(settings.seed, STREAM.finals, last.index, finalist.slot);
      return trialOf(problem, finalist, seed, finalistEpisodes - finalist.episodes);
    }),
  );
  const scoring = scenario.relativeTo(tables);
  const scores = finalists.map((finalist) => {
    const table = tables[unproven.indexOf(finalist)];
    return table ? pooled(finalist, scoreOf(scoring, table)) : finalist;
  });

  const champion = required(finalists[bestOf(scores, scenario.better)]);
  const seed = deriveSeed(settings.seed, STREAM.report);
  const [table] = await play([trialOf(problem, champion, seed, settings.championEpisodes)]);
  return { slot: champion.slot, summary: summarise(scenario, required(table)) };
}

function trialOf(problem: Problem, { trees }: Candidate, seed: number, episodes: number): Trial {
  const { declarations, scenario } = problem;
  return {
    program: { vocabulary: scenario.world.vocabulary, declarations, trees },
    seeds: episodeSeeds(seed, episodes),
  };
}
