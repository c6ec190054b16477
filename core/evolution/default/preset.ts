import { sum } from '../../analysis/moments';
import { required } from '../../errors';
import { deriveSeed, Random } from '../../random';
import { teamText } from '../census';
import { type Candidate, type Individual, pooled, scoreOf } from '../individual';
import { type Generation, type Play, type Preset, type Problem, STREAM } from '../search';
import { seededCandidate, type SeedSlot, seedSlotsIn } from '../seeded-candidates';
import { trialOf } from '../teams';
import { Breeder, type Donor, OffspringFilter } from './breeder';
import { Elites, seedSlots } from './elites';
import { costOf, type Entrant, focusAt, leaningAt, race, roundsOf } from './race';
import { Ranker } from './ranker';
import { DEFAULT_SETTINGS, suitedTo, valuesOf } from './settings';

/** Far beyond what the node limit allows in practice, and far within what the language does. */
const DEPTH_LIMIT = 200;
/** A place stays empty after this many rejected children, as when the functions allow few trees. */
const BREEDING_TRIES = 20;
const SEED_DONOR_SHARE = 0.3;
/** Leaders are mostly alike, so what one of them lacks is more often found in another niche. */
const ANY_DONOR_SHARE = 0.6;
/** Breeding from a lucky tree costs little, but calling it the best would mislead. */
const REPORTING_STRICTNESS = 2.5;

/** Keeps the best of each kind of behaviour, and spends episodes where they can change the ranking. */
export const DEFAULT: Preset = {
  name: 'default',
  summary:
    'Keeps the best tree of each kind of behaviour, and races their children on shared seeds.',
  searchSettings: DEFAULT_SETTINGS,
  defaults: { population: 250, generations: 110, functions: 'all', championEpisodes: 2000 },
  suitedTo,
  fewestGenerations: 40,
  limits: (search) => ({ depth: DEPTH_LIMIT, nodes: valuesOf(search).nodeLimit }),
  episodesPerGeneration: (population, search) => costOf(roundsOf(population, search, 0.5)),
  mostEpisodesIn: (settings, generation) =>
    costOf(roundsOf(settings.population, settings.search, focusAt(settings, generation))),
  rank: (problem, individuals) => new Ranker(problem, individuals).ranking(REPORTING_STRICTNESS),
  async advance(problem, previous, play) {
    const index = previous ? previous.index + 1 : 0;
    const entrants = entrantsOf(problem, index, previous?.individuals ?? []);
    return { index, ...(await race(problem, index, entrants, play)), state: null };
  },
  choose: playOff,
  mostEpisodesToChoose: mostEpisodesInPlayOff,
  placeOf(_problem, seed, { individuals }) {
    const slot = individuals.findIndex(({ trees }) => teamText(trees) === teamText(seed.trees));
    return slot < 0 ? undefined : { slot };
  },
};

/** Those of a generation that live on, and how a parent is drawn from among them. */
export type Parents = Pick<Elites, 'slots' | 'pick'>;

/** `parentsIn` is told how many places the generation has besides its new seeds'. */
export function* entrantsOf(
  problem: Problem,
  index: number,
  previous: readonly Individual[],
  parentsIn = (room: number): Parents =>
    new Elites(problem, previous, room, leaningAt(problem.settings, index)),
): Generator<Entrant> {
  const { settings, seedTeams } = problem;
  const places = seedSlotsIn(seedTeams, index, settings.population);
  const elites = parentsIn(settings.population - places.length);
  const offspringFilter = new OffspringFilter(problem);
  const survivorOf = (slot: number): Candidate => {
    const { trees, seed, ancestry } = required(previous[slot]);
    return { seed, ancestry, trees, operator: 'elite', parents: [slot] };
  };
  const seedDonors = seedTeams
    .filter(({ use, generation }) => use === 'donor' && generation <= index)
    .map(({ trees, file }): Donor => ({ trees, ancestry: [file] }));
  const breeder = new Breeder(problem, (random) => {
    if (seedDonors.length > 0 && random.chance(SEED_DONOR_SHARE)) return random.pick(seedDonors);
    if (elites.slots.length === 0) return undefined;
    const slot = random.chance(ANY_DONOR_SHARE) ? random.pick(elites.slots) : elites.pick(random);
    const { trees, ancestry } = required(previous[slot]);
    return { trees, ancestry, slot };
  });

  const fromSeed = (place: SeedSlot, random: Random, isRetry: boolean): Candidate | undefined => {
    const seeded = seededCandidate(problem, place, breeder, random);
    if (seeded.trees !== place.seed.trees) return offspringFilter.admit(seeded, place.seed.trees);
    if (!isRetry) return offspringFilter.register(seeded.trees) ? seeded : undefined;
    // A copy would only repeat its episodes.
    const trees = breeder.mutated(seeded, random);
    return trees && offspringFilter.admit({ ...seeded, trees }, seeded.trees);
  };
  const bred = (random: Random): Candidate | undefined => {
    if (elites.slots.length === 0) {
      return offspringFilter.admit({
        trees: breeder.randomTeam(random),
        operator: 'random',
        parents: [],
        ancestry: [],
      });
    }
    const parent = survivorOf(elites.pick(random));
    const child = breeder.childOf(parent, random);
    return child && offspringFilter.admit(child, parent.trees);
  };

  for (const slot of elites.slots) {
    offspringFilter.register(required(previous[slot]).trees);
    yield { ...survivorOf(slot), earlier: previous[slot] };
  }
  // Every seed enters as it is before any mutant could take its form.
  const queue = places.toSorted((a, b) => a.index - b.index);
  for (let birth = 0; birth < settings.population - elites.slots.length; birth++) {
    const random = new Random(deriveSeed(settings.seed, STREAM.breeding, index, birth));
    const place = queue[birth];
    let child: Candidate | undefined;
    for (let tries = 0; !child && tries < BREEDING_TRIES; tries++) {
      child = place ? fromSeed(place, random, tries > 0) : bred(random);
    }
    if (child) yield child;
  }
}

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
