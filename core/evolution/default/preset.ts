import { sum } from '../../analysis/moments';
import { required } from '../../errors';
import { deriveSeed, Random } from '../../random';
import { teamText } from '../census';
import { type Candidate, heritageOf, type Individual, pooled, scoreOf } from '../individual';
import { groupByNiche } from '../niches';
import type { Generation, Play, Preset, Problem } from '../search';
import { type Place, placesIn, seedling } from '../seedlings';
import { STREAM } from '../streams';
import { trialOf } from '../teams';
import { Breeder, type Donor } from './breeder';
import { DEFAULT_DIALS, valuesOf } from './dials';
import { Judge } from './judge';
import { Nursery } from './nursery';
import { type Entrant, focusAt, race, roundsOf } from './race';

/** Far beyond what the node limit allows in practice, and far within what the language does. */
const DEPTH_LIMIT = 200;
/** After this many children that cannot enter, a place stays empty. Few functions make few trees. */
const BIRTH_TRIES = 20;
const SEED_DONOR_SHARE = 0.3;
/** The play-off: how many take part in each round besides the seeds, and how long it is. */
const FINALS = [
  { runners: 12, episodes: 250 },
  { runners: 4, episodes: 1000 },
] as const;

/** Keeps the best of each kind of behaviour, and spends episodes where they can change its mind. */
export const DEFAULT: Preset = {
  name: 'default',
  summary:
    'Keeps the best tree of each kind of behaviour, and races their children on shared seeds.',
  dials: DEFAULT_DIALS,
  defaults: { population: 400, generations: 50, functions: 'all', championEpisodes: 2000 },
  fewestGenerations: 40,
  limits: (search) => ({ depth: DEPTH_LIMIT, nodes: valuesOf(search).nodeLimit }),
  episodesPerGeneration: (population, search) =>
    sum(roundsOf(population, search, 0.5).map(({ runners, episodes }) => runners * episodes)),
  rank: (problem, individuals) => new Judge(problem, individuals).ranking(),
  async advance(problem, previous, play) {
    const index = previous ? previous.index + 1 : 0;
    const entrants = entrantsOf(problem, index, previous?.individuals ?? []);
    return { index, ...(await race(problem, index, entrants, play)), state: null };
  },
  choose,
};

/** The slots of the seeds themselves, which live on so that no champion can be worse. */
function seedSlots({ seedTeams }: Problem, individuals: readonly Individual[]): number[] {
  const texts = individuals.map(({ trees }) => teamText(trees));
  const slots = seedTeams.map(({ trees }) => texts.indexOf(teamText(trees)));
  return [...new Set(slots)].filter((slot) => slot >= 0);
}

/** Those of a generation that live on, and how a parent is drawn from among them. */
class Residents {
  readonly slots: readonly number[];
  private readonly leaders: readonly number[];
  private readonly niches: readonly (readonly number[])[];
  private readonly leaderShare: number;

  constructor(problem: Problem, individuals: readonly Individual[], room: number, focus: number) {
    const { nicheSize, leaders, leaderShare } = valuesOf(problem.settings.search);
    const ranking = new Judge(problem, individuals).ranking();
    const niches = groupByNiche(problem.scenario.world, individuals, ranking);
    const byRank = Array.from({ length: nicheSize }, (_, rank) =>
      niches.flatMap((niche) => niche[rank] ?? []),
    );
    // At least half of a generation is new, however small the population.
    const most = Math.min(room, Math.ceil(problem.settings.population / 2));
    const leading = ranking.slice(0, Math.min(leaders, Math.ceil(most / 4)));
    const seeds = seedSlots(problem, individuals);
    const kept = new Set(
      [...new Set([...leading.slice(0, 1), ...seeds, ...leading, ...byRank.flat()])].slice(
        0,
        Math.min(room, most + seeds.length),
      ),
    );
    this.slots = [...kept];
    this.leaders = leading.filter((slot) => kept.has(slot));
    this.niches = niches
      .map((niche) => niche.filter((slot) => kept.has(slot)))
      .filter(({ length }) => length > 0);
    this.leaderShare = leaderShare * focus;
  }

  /** Both lists are in order of standing, and the better of two draws is taken. */
  pick(random: Random): number {
    const favoured = <T>(items: readonly T[]): T =>
      required(items[Math.min(random.below(items.length), random.below(items.length))]);
    return random.chance(this.leaderShare)
      ? favoured(this.leaders)
      : random.pick(favoured(this.niches));
  }
}

function* entrantsOf(
  problem: Problem,
  index: number,
  elders: readonly Individual[],
): Generator<Entrant> {
  const { settings, seedTeams } = problem;
  const places = placesIn(seedTeams, index, settings.population);
  const residents = new Residents(
    problem,
    elders,
    settings.population - places.length,
    focusAt(settings, index),
  );
  const nursery = new Nursery(problem);
  const heirOf = (slot: number): Candidate => {
    const elder = required(elders[slot]);
    return { ...heritageOf(elder), trees: elder.trees, operator: 'elite', parents: [slot] };
  };
  const seedDonors = seedTeams
    .filter(({ use, generation }) => use === 'donor' && generation <= index)
    .map(({ trees, file }): Donor => ({ trees, ancestry: [file] }));
  const breeder = new Breeder(problem, (random) => {
    if (seedDonors.length > 0 && random.chance(SEED_DONOR_SHARE)) return random.pick(seedDonors);
    if (residents.slots.length === 0) return undefined;
    const slot = residents.pick(random);
    return { ...heirOf(slot), slot };
  });

  const fromSeed = (place: Place, random: Random, isRetry: boolean): Candidate | undefined => {
    const sprout = seedling(problem, place, breeder, random);
    if (sprout.trees !== place.seed.trees) return nursery.admit(sprout, place.seed.trees);
    if (!isRetry) return nursery.enrol(sprout.trees) ? sprout : undefined;
    // A copy would only repeat its episodes.
    const trees = breeder.mutated(sprout, random);
    return trees && nursery.admit({ ...sprout, trees }, sprout.trees);
  };
  const bred = (random: Random): Candidate | undefined => {
    if (residents.slots.length === 0) {
      return nursery.admit({
        trees: breeder.randomTeam(random),
        operator: 'random',
        parents: [],
        ancestry: [],
      });
    }
    const parent = heirOf(residents.pick(random));
    const child = breeder.childOf(parent, random);
    return child && nursery.admit(child, parent.trees);
  };

  for (const slot of residents.slots) {
    nursery.enrol(required(elders[slot]).trees);
    yield { ...heirOf(slot), earlier: elders[slot] };
  }
  // Every seed enters as it is before any mutant could take its form.
  const queue = places.toSorted((a, b) => a.index - b.index);
  for (let birth = 0; birth < settings.population - residents.slots.length; birth++) {
    const random = new Random(deriveSeed(settings.seed, STREAM.breeding, index, birth));
    const place = queue[birth];
    let child: Candidate | undefined;
    for (let tries = 0; !child && tries < BIRTH_TRIES; tries++) {
      child = place ? fromSeed(place, random, tries > 0) : bred(random);
    }
    if (child) yield child;
  }
}

/** A play-off on fresh seeds, judged on those alone, which the seeds stay in to the end. */
async function choose(problem: Problem, last: Generation, play: Play): Promise<number> {
  const { scenario, settings } = problem;
  const judge = new Judge(problem, last.individuals);
  const seeds = seedSlots(problem, last.individuals);
  const scored = new Map<number, Individual>();
  let order = judge.ranking();
  for (const [round, { runners, episodes }] of FINALS.entries()) {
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
      (a, b) => judge.cost(required(scored.get(a))) - judge.cost(required(scored.get(b))),
    );
  }
  return required(order[0]);
}
