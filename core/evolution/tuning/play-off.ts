import { episodeSeeds } from '../../analysis/episodes';
import { summarise, type Summary } from '../../analysis/summary';
import { required } from '../../errors';
import type { Param } from '../../language/program/program';
import { deriveSeed } from '../../random';
import { isBrokenTest } from '../../testing/constraints';
import { costSign, type Scenario } from '../../worlds/world';
import { reportSeed, scoredAgainst, testElsewhere } from '../champion';
import { challenge, mostEpisodesInChallenge, mostEpisodesInRace, race } from '../contest';
import {
  type AgainstSeed,
  type Champion,
  type Generation,
  type Play,
  type PlayOffRow,
  STREAM,
} from '../search';
import { type PlayOn, trainingPlay } from '../suite';
import { testUnseen, unseenEpisodes } from '../unseen';
import { paramsOf, programWith } from './generation-builder';
import { areSame } from './genes';
import { lockedIn, obeys } from './locks';
import { tunerNamed } from './problem';
import type { TuningProblem } from './tuner';

type Entrant = Omit<PlayOffRow, 'summary'>;

export function mostEpisodesInPlayOff(problem: TuningProblem): number {
  const { scenario, settings, testOn } = problem;
  const finalists = tunerNamed(settings.preset).mostFinalists(settings);
  return (
    mostEpisodesInRace(scenario, finalists, settings.search.playOffEpisodes) +
    mostEpisodesInChallenge(scenario) +
    (finalists + 1 + testOn.length) * settings.championEpisodes +
    unseenEpisodes(problem)
  );
}

/** The finalists, from the best. */
async function raceFinalists(
  problem: TuningProblem,
  last: Generation,
  play: Play,
): Promise<Entrant[]> {
  const { scenario, settings } = problem;
  const finalists = tunerNamed(settings.preset)
    .finalists(problem, last)
    .map((each) => ({ ...each, params: paramsOf(required(last.individuals[each.slot])) }));
  const order = await race(
    { scenario, play, seed: deriveSeed(settings.seed, STREAM.finals, last.index) },
    finalists.map(({ params }) => programWith(problem, params)),
    settings.search.playOffEpisodes,
  );
  return order.map((place) => required(finalists[place]));
}

async function beatsOriginal(
  problem: TuningProblem,
  params: readonly Param[],
  play: Play,
  seed: number,
): Promise<boolean> {
  const { scenario, settings } = problem;
  const { genes } = settings.tuning;
  if (areSame(params, genes)) return false;
  return challenge(
    { scenario, play, seed },
    programWith(problem, params),
    programWith(problem, genes),
  );
}

/** The original ran in no race, so unless it is kept, its score places it among the losers. */
function withOriginal(
  { better }: Scenario,
  finalists: readonly PlayOffRow[],
  original: PlayOffRow,
  isKept: boolean,
): PlayOffRow[] {
  const ahead = finalists.filter(
    ({ summary }, place) =>
      place === 0 || costSign(better) * (summary.fitness - original.summary.fitness) < 0,
  );
  return finalists.toSpliced(isKept ? 0 : ahead.length, 0, original);
}

/**
 * Holds the play-off, whose winner must then prove better than the original, whatever is locked.
 * Both are selections, so every score of the table comes from other seeds again.
 */
export async function chooseTunedChampion(
  problem: TuningProblem,
  last: Generation,
  playOn: PlayOn,
): Promise<Champion> {
  const { scenario, settings } = problem;
  const { tuning } = settings;
  const play = trainingPlay(problem, playOn);
  const finalists = await raceFinalists(problem, last, play);
  const seed = deriveSeed(settings.seed, STREAM.challenge, last.index);
  const isKept = !(await beatsOriginal(problem, required(finalists[0]).params, play, seed));
  const entrants = [{ name: 'Original', slot: null, params: tuning.genes }, ...finalists];

  const seeds = episodeSeeds(reportSeed(settings.seed), settings.championEpisodes);
  const trials = entrants.map(({ params }) => ({ program: programWith(problem, params), seeds }));
  const tables = await play(trials);
  const [original, ...others] = entrants.map((entrant, place) => ({
    ...entrant,
    summary: summarise(scenario, required(tables[place])),
  }));
  // One that fails a test has no score to show.
  const sound = others.filter(({ summary }) => !isBrokenTest(summary.fault ?? ''));
  const rows = withOriginal(scenario, sound, required(original), isKept);
  const { slot, summary } = required(rows[0]);
  const winner = isKept ? 0 : 1;
  const against = scoredAgainst(scenario, required(tables[winner]), required(tables[0]));
  // The original is the very first individual, unless a lock changed that.
  const isIndividual = !isKept || obeys(tuning.genes, lockedIn(tuning, 0));
  return {
    ...(slot === null ? { generation: 0, slot: 0 } : { slot }),
    summary,
    tests: await testElsewhere(problem, required(trials[winner]), playOn),
    unseen: await testUnseen(problem, required(trials[winner]), playOn),
    seed: { file: 0, isKept, isIndividual, ...against },
    playOff: { rows, winner: 0, original: against.summary, comparison: against.comparison },
  };
}

/** How values that a user picked did against the original. It is plain JSON. */
export interface CheckedPick extends Pick<AgainstSeed, 'comparison'> {
  readonly isBetter: boolean;
  /** On seeds that neither the user's choice nor `isBetter` rests on. */
  readonly summary: Summary;
}

/** Values that are picked by their scores must beat the original too, and are scored again. */
export async function checkPick(
  problem: TuningProblem,
  params: readonly Param[],
  playOn: PlayOn,
): Promise<CheckedPick> {
  const { scenario, settings } = problem;
  const play = trainingPlay(problem, playOn);
  const isBetter = await beatsOriginal(
    problem,
    params,
    play,
    deriveSeed(settings.seed, STREAM.pickChallenge),
  );
  const seeds = episodeSeeds(
    deriveSeed(settings.seed, STREAM.pickReport),
    settings.championEpisodes,
  );
  const tables = await play(
    [params, settings.tuning.genes].map((each) => ({ program: programWith(problem, each), seeds })),
  );
  const [picked, original] = [required(tables[0]), required(tables[1])];
  const { comparison } = scoredAgainst(scenario, picked, original);
  return { isBetter, summary: summarise(scenario, picked), comparison };
}
