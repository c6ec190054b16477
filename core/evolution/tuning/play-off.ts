import { episodeSeeds } from '../../analysis/episodes';
import { compareScores } from '../../analysis/paired';
import { summarise } from '../../analysis/summary';
import { required } from '../../errors';
import { deriveSeed } from '../../random';
import { costSign } from '../../worlds/world';
import { reportSeed, testElsewhere } from '../champion';
import type { Champion, Generation, Play, PlayOff, PlayOffRow } from '../search';
import { STREAM } from '../streams';
import { type PlayOn, trainingPlay } from '../suite';
import { paramsOf, trialWith } from './brood';
import { lockedIn, obeys } from './locks';
import { tunerNamed } from './problem';
import type { TuningProblem } from './tuner';

/** The original and the finalists on the same new seeds, best first. The original wins a tie. */
async function playOff(
  problem: TuningProblem,
  last: Generation,
  play: Play,
): Promise<PlayOffRow[]> {
  const { scenario, settings } = problem;
  const finalists = tunerNamed(settings.preset).finalists(problem, last);
  const entrants = [
    { name: 'Original', slot: null, params: settings.tuning.genes },
    ...finalists.map((each) => ({
      ...each,
      params: paramsOf(required(last.individuals[each.slot])),
    })),
  ];
  const seed = deriveSeed(settings.seed, STREAM.finals, last.index);
  const seeds = episodeSeeds(seed, required(settings.search.playOffEpisodes));
  const tables = await play(entrants.map(({ params }) => trialWith(problem, params, seeds)));
  const sign = costSign(scenario.better);
  return entrants
    .map((entrant, place) => ({
      ...entrant,
      summary: summarise(scenario, required(tables[place])),
    }))
    .toSorted((a, b) => sign * (a.summary.fitness - b.summary.fitness));
}

/** Why the champion is not the first of its table, if it is not. Only the original is ever passed over. */
export function whyPassedOver({ rows, winner }: PlayOff): string | undefined {
  if (winner === 0) return undefined;
  return (
    'The original came first, but a lock rules its values out, ' +
    `so the champion is ${required(rows[winner]).name}.`
  );
}

/**
 * Holds the play-off. Winning it is a selection too, so the winner is then scored on other seeds
 * again, beside the original.
 */
export async function crownTuned(
  problem: TuningProblem,
  last: Generation,
  playOn: PlayOn,
): Promise<Champion> {
  const { scenario, settings } = problem;
  const { tuning } = settings;
  const play = trainingPlay(problem, playOn);
  const rows = await playOff(problem, last, play);
  // The original is the very first individual, and can win, unless a lock rules its values out.
  const mayStay = [0, last.index].every((index) => obeys(tuning.genes, lockedIn(tuning, index)));
  const winner = rows.findIndex(({ slot }) => slot !== null || mayStay);
  const { slot, params } = required(rows[winner]);

  const seeds = episodeSeeds(reportSeed(settings.seed), settings.championEpisodes);
  const trial = trialWith(problem, params, seeds);
  const tables = await play([trial, trialWith(problem, tuning.genes, seeds)]);
  const [tuned, original] = [required(tables[0]), required(tables[1])];
  return {
    ...(slot === null ? { generation: 0, slot: 0 } : { slot }),
    summary: summarise(scenario, tuned),
    tests: await testElsewhere(problem, trial, playOn),
    playOff: {
      rows,
      winner,
      original: summarise(scenario, original),
      comparison: compareScores(scenario, scenario.fitness(tuned), scenario.fitness(original)),
    },
  };
}
