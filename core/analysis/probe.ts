import { InputError, required } from '../errors';
import { LIMITS } from '../limits';
import { deriveSeed } from '../random';
import { counted } from '../wording';
import {
  costSign,
  type EpisodeTable,
  type Scenario,
  usualEpisodesOf,
  type Variant,
  winsOf,
} from '../worlds/world';
import { assertEpisodes, assertSeed, assertWhole, episodeSeeds } from './episodes';
import { mean, sum } from './moments';
import { valuesIn } from './quantities';
import { summarise, type Summary } from './summary';

export interface ProbeRequest {
  /** Whose maps or settings are varied. */
  readonly scenario: Scenario;
  /** The most to find. */
  readonly count: number;
  /** How many give each finding its score. They are those of a test with the same seed. */
  readonly episodes: number;
  readonly seed: number;
}

export interface WeakSpot {
  readonly scenario: Scenario;
  readonly summary: Summary;
}

export interface Probing {
  /** The scenario that was varied, on the same episodes. */
  readonly usual: Summary;
  /** The worst first. Any others are worse than the usual. */
  readonly worst: readonly WeakSpot[];
  readonly tried: number;
  /** How many did badly, and were left out because nothing showed that they can be won. */
  readonly unwon: number;
}

export const USUAL_FINDINGS = 5;

/** Successive halving, in a world whose usual test has 1,000 episodes. A slower one gets less of both. */
const ROUNDS = [
  { variants: 240, episodes: 6 },
  { variants: 60, episodes: 24 },
  { variants: 24, episodes: 96 },
] as const;
const USUAL_EPISODES = 1000;
const STREAM = { variants: 1, rounds: 2 } as const;

interface Candidate extends Variant {
  readonly costs: number[];
  hasWon: boolean;
}

type Play = (scenario: Scenario, seeds: Uint32Array) => Promise<EpisodeTable>;

export function assertProbeable({ scenario, count, episodes, seed }: ProbeRequest): void {
  assertWhole('The number of findings', count, 1, LIMITS.findings);
  assertEpisodes(episodes);
  assertSeed(seed);
  if (scenario.variant(0)) return;
  throw new InputError(
    scenario.world.version
      ? `${scenario.world.title} has no setting to vary. Give one a "range" or "choices" in its vocabulary, or give the scenario "ranges".`
      : `${scenario.name} has too few turns for generated maps.`,
  );
}

/** The worst of each kind, then the second worst of each, and so on, so that no one weakness fills the list. */
function byKindInTurn(worstFirst: readonly Candidate[]): { candidate: Candidate; lap: number }[] {
  const laps = new Map<string, number>();
  return worstFirst
    .map((candidate) => {
      const lap = laps.get(candidate.kind) ?? 0;
      laps.set(candidate.kind, lap + 1);
      return { candidate, lap };
    })
    .toSorted((a, b) => a.lap - b.lap);
}

/** Searches a scenario's variants for those in which a tree does worst. `onProgress` is told the share done. */
export async function probe(
  request: ProbeRequest,
  play: Play,
  onProgress?: (done: number) => void,
): Promise<Probing> {
  assertProbeable(request);
  const { scenario, count, episodes, seed } = request;
  const scale = Math.sqrt(Math.min(1, usualEpisodesOf(scenario.world) / USUAL_EPISODES));
  const rounds = ROUNDS.map((round) => ({
    variants: Math.max(count, Math.ceil(scale * round.variants)),
    episodes: Math.ceil(scale * round.episodes),
  }));
  const total =
    sum(rounds.map((round) => round.variants * round.episodes)) + (count + 1) * episodes;
  let done = 0;
  const played: Play = async (on, seeds) => {
    const table = await play(on, seeds);
    onProgress?.((done += seeds.length) / total);
    return table;
  };

  const wins = winsOf(scenario.world);
  const tried = required(rounds[0]).variants;
  let field: Candidate[] = [];
  let unwon = 0;
  for (const [index, round] of rounds.entries()) {
    const seeds = episodeSeeds(deriveSeed(seed, STREAM.rounds, index), round.episodes);
    const score = async (candidate: Candidate): Promise<Candidate> => {
      const table = await played(candidate.scenario, seeds);
      for (const fitness of candidate.scenario.fitness(table))
        candidate.costs.push(costSign(scenario.better) * fitness);
      candidate.hasWon ||= wins.some(({ key }) => valuesIn(scenario, table, key).some(Boolean));
      return candidate;
    };
    // Each is made only as its turn comes, since making hundreds of maps at once would hold up the thread.
    const candidateAt = (place: number): Candidate =>
      field[place] ?? {
        ...required(scenario.variant(deriveSeed(seed, STREAM.variants, place))),
        costs: [],
        hasWon: false,
      };
    const scored = await inLanes(
      index === 0 ? tried : Math.min(field.length, round.variants),
      (place) => score(candidateAt(place)),
    );
    const worstFirst = scored.toSorted((a, b) => mean(b.costs) - mean(a.costs));
    const [proven, unproven] = [true, false].map((wanted) =>
      byKindInTurn(
        worstFirst.filter(
          ({ isWinnable, hasWon }) => (isWinnable || hasWon || wins.length === 0) === wanted,
        ),
      ),
    );
    const next = rounds[index + 1];
    // One that has not been won yet may be in a longer round, but such ones must not crowd out the rest.
    const hopeful = next
      ? required(unproven).slice(
          0,
          Math.max(next.variants / 2, next.variants - required(proven).length),
        )
      : [];
    unwon += required(unproven).length - hopeful.length;
    field = [...hopeful, ...required(proven).filter(({ lap }) => next || lap === 0)].map(
      ({ candidate }) => candidate,
    );
  }
  if (field.length === 0) {
    throw new InputError(
      `The tree won no episode in ${counted(tried, 'variant')} of ${scenario.name}, so none of them is known to be winnable.`,
    );
  }

  const fresh = episodeSeeds(seed, episodes);
  const spotOf = async (on: Scenario): Promise<WeakSpot> => ({
    scenario: on,
    summary: summarise(on, await played(on, fresh)),
  });
  const [usual, ...found] = await Promise.all(
    [scenario, ...field.slice(0, count).map((each) => each.scenario)].map(spotOf),
  );
  const costOf = ({ summary }: WeakSpot): number => costSign(scenario.better) * summary.fitness;
  const worst = found
    .toSorted((a, b) => costOf(b) - costOf(a))
    .filter((spot, place) => place === 0 || costOf(spot) > costOf(required(usual)));
  return { usual: required(usual).summary, worst, tried, unwon };
}

const LANES = 16;

/** Does some numbered work, a few pieces at a time, and gives the results in order. */
async function inLanes<Result>(
  count: number,
  work: (place: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let next = 0;
  const lane = async (): Promise<void> => {
    for (let place = next++; place < count; place = next++) results[place] = await work(place);
  };
  await Promise.all(Array.from({ length: LANES }, lane));
  return results;
}
