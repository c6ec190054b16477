import { groupBy } from '../../collections';
import { required } from '../../errors';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { LIMITS } from '../../limits';
import { deriveSeed } from '../../random';
import { grouped } from '../../wording';
import { agentMethodsOf, AnswerRecorder, type Answers, plainReadingsOf } from './answers';
import type { Episode, EpisodePlayer } from './episode';
import { type Sample, samplesFor } from './samples';
import { usualSettingsOf } from './scenario-file';
import { type Ending, SimulatorError } from './simulation';
import type { Survey } from './version';

/** How many of the samples are played again. */
const REPEATED = 4;
/** Every episode pays for these, and every archived individual. Numbers tell more than conditions. */
const MOST_LAST_READINGS = 8;
/** Every job carries the survey, so a reading's values are cut into few parts, with few digits. */
const [PARTS, DIGITS] = [8, 6];

interface Played extends Sample {
  readonly ending: Ending;
  /** By member. */
  readonly answers: readonly Answers[];
}

const textOf = (played: Played | undefined): string =>
  JSON.stringify([{ ...played?.ending, last: undefined }, [...(played?.ending.amounts ?? [])]]);

/** Learns what a vocabulary file may leave unsaid, and whether a seed decides an episode. */
export function surveyOf(player: EpisodePlayer, vocabulary: Vocabulary): Survey {
  const declaration = required(vocabulary.declaration);
  const usual = usualSettingsOf(declaration);
  const methods = agentMethodsOf(vocabulary);
  const lastReadings = plainReadingsOf(vocabulary)
    .toSorted((a, b) => Number(b.fn.type === 'number') - Number(a.fn.type === 'number'))
    .slice(0, MOST_LAST_READINGS)
    .map(({ name }) => name);
  const errors: SimulatorError[] = [];
  /** The user's own tree may well keep clear of a fault that a random one meets. */
  const play = (samples: readonly Sample[], isSerial: boolean): (Played | undefined)[] => {
    const results = samples.map((): Played | undefined => undefined);
    const episodes = samples.map((sample, place): Episode => {
      const recorders: AnswerRecorder[] = [];
      return {
        team: sample.team,
        seed: sample.seed,
        observer: {
          standIn: (agent, member) =>
            (recorders[member] = new AnswerRecorder()).standInFor(agent, methods),
          afterTurn() {},
        },
        ended(ending) {
          results[place] = { ...sample, ending, answers: recorders.map(({ answers }) => answers) };
        },
        faulted() {},
      };
    });
    try {
      player.play(episodes, { ...usual, declaration, isSerial, lastReadings });
    } catch (error) {
      if (!(error instanceof SimulatorError) || error.where.isFatal) throw error;
      errors.push(error);
    }
    return results;
  };
  const played = samplesFor(vocabulary).flatMap((sample) => play([sample], true)[0] ?? []);
  if (played.length === 0) throw required(errors[0]);

  const repeated = played.slice(-REPEATED).toReversed();
  const firstToDiffer = (isSerial: boolean): Sample | undefined => {
    const again = play(repeated, isSerial);
    return repeated.find((each, place) => textOf(each) !== textOf(again[place]));
  };
  const differs = firstToDiffer(false);
  const unrepeatable = differs && firstToDiffer(true);

  const isSameOnAnotherSeed = (first: Played): boolean => {
    const [second] = play([{ team: first.team, seed: deriveSeed(first.seed) }], true);
    return (
      textOf(first) === textOf(second) &&
      JSON.stringify([first.answers, first.ending.last]) ===
        JSON.stringify([second?.answers, second?.ending.last])
    );
  };
  const endings = played.map(({ ending }) => ending);
  const scores = endings.map(({ fitness }) => fitness);
  const measures = new Set(endings.flatMap(({ amounts }) => [...amounts.keys()]));
  const isCutShort = declaration.turns === undefined && endings.some((each) => each.isOutOfTurns);
  // Trees that all score alike may have met nothing that a seed decides.
  const isTelling = new Set(scores).size > 1 && !unrepeatable;
  return {
    measures: [...measures].slice(0, LIMITS.ownMeasures),
    fitness: [Math.min(...scores), Math.max(...scores)],
    turns: Math.max(...endings.map(({ turns }) => turns)),
    readings: spreadsIn(played.flatMap(({ answers }) => answers.flat())),
    lastReadings,
    ignoresSeed: isTelling && played.toReversed().every(isSameOnAnotherSeed),
    isSerial: differs !== undefined,
    warnings: [
      ...(unrepeatable ? [twoResults(unrepeatable.seed)] : []),
      ...(isCutShort ? [cutShort(usual.turns)] : []),
    ],
  };
}

function spreadsIn(answers: Answers): Survey['readings'] {
  return [...groupBy(answers, ([name]) => name)].flatMap(([name, lists]) => {
    const numbers = lists.flatMap(([, given]) => given.filter((each) => typeof each === 'number'));
    if (numbers.length === 0) return [];
    const sorted = Float64Array.from(numbers).toSorted();
    const quantiles = Array.from({ length: PARTS + 1 }, (_, part) => {
      const value = required(sorted[Math.round((part / PARTS) * (sorted.length - 1))]);
      return Number(value.toPrecision(DIGITS));
    });
    return [{ name, quantiles, isWhole: numbers.every(Number.isInteger) }];
  });
}

function twoResults(seed: number): string {
  return (
    `The simulator gave two results for seed ${seed}. So a replay may not show the episode that was scored, ` +
    'Compare and pruning lose the precision of shared seeds, and a run will not repeat or resume to the same result. ' +
    'Draw all randomness from the seed or the random function that start is given, and keep nothing between episodes.'
  );
}

function cutShort(turns: number): string {
  return `Some episodes do not end by themselves, and are cut short after ${grouped(turns)} turns. Set "turns" in the vocabulary to choose the limit.`;
}
