import { type Curve, quartilesOf, type SpreadCurve, spreadOf } from '../analysis/curves';
import { type MedianInterval, medianOf, shiftOf } from '../analysis/medians';
import { mean, standardDeviation } from '../analysis/moments';
import { holm, mannWhitney } from '../analysis/rank-test';
import type { Measures, Summary } from '../analysis/summary';
import { groupBy } from '../collections';
import { required } from '../errors';
import type { Steps } from '../steps';
import { numberedApart } from '../wording';
import type { Measure } from '../worlds/world';
import type { Levels } from './file';

/** Where a champion was scored: where it trained, on one of its `testOn`, or on what its world holds out. */
export type ScoreKind = 'training' | 'test' | 'unseen';

/** A way of scoring champions. Only scores of one and the same can be compared. */
export interface Scoring {
  readonly kind: ScoreKind;
  readonly scenario: string;
  readonly better: 'lower' | 'higher';
  /** Those that its tables show. */
  readonly measures: readonly Pick<Measure, 'key' | 'label' | 'kind'>[];
}

/** A finished run. */
export interface Observation {
  readonly run: number;
  readonly seed: number;
  readonly episodes: number;
  readonly nodes: number;
  readonly curve: Curve;
  /** Its champion's, where it trained first. An equal `key` is the same scoring. */
  readonly scores: readonly { key: string; scoring: Scoring; summary: Summary }[];
}

export interface ObservedGroup {
  readonly name: string;
  readonly levels: Levels;
  readonly observations: readonly Observation[];
}

/** How the champions of a group did by one scoring. */
export interface GroupScore extends MedianInterval {
  /** A place among the experiment's `scorings`. */
  readonly scoring: number;
  readonly lowerQuartile: number;
  readonly upperQuartile: number;
  readonly mean: number;
  readonly stdDev: number;
  /** The medians of the world's measures. */
  readonly measures: Measures;
  /** One for each of the group's `runs`. */
  readonly values: readonly number[];
  /** For a group of one run, the 95% interval of that champion's fitness over its episodes. */
  readonly own?: { readonly low: number; readonly high: number };
}

export interface GroupResult {
  readonly name: string;
  readonly levels: Levels;
  readonly runs: readonly Pick<Observation, 'run' | 'seed' | 'episodes' | 'nodes'>[];
  /** The median of its champions' sizes. */
  readonly nodes: number | null;
  /** The first is where it trained. There are none until a run has finished. */
  readonly scores: readonly GroupScore[];
  /** The best fitness in training, against the episodes used. */
  readonly curve: SpreadCurve;
}

/** A two-sided Mann–Whitney test of two groups' champions. */
export interface ScoreTest {
  readonly scoring: number;
  /** Places among the groups. */
  readonly a: number;
  readonly b: number;
  readonly u: number;
  readonly p: number;
  readonly exact: boolean;
  /** `p`, by Holm's correction over all of the experiment's tests. */
  readonly adjusted: number;
  /** Vargha and Delaney's A: the chance that a champion of `a` beats one of `b`, with a tie as half. */
  readonly wins: number;
  /** Hodges and Lehmann's shift, of `a` minus `b`. */
  readonly difference: MedianInterval;
  /** On `a`. It is `close` unless `adjusted` is at most 5%. */
  readonly verdict: 'better' | 'worse' | 'close';
}

export interface Results {
  /** Those where some group trained come first. No two have the same `title`. */
  readonly scorings: readonly (Scoring & { readonly title: string })[];
  readonly groups: readonly GroupResult[];
  readonly tests: readonly ScoreTest[];
}

/** How the runs that a record gave stand to those that it tells of. */
export interface Replication {
  /** How many played as many episodes as before, to a champion of the very same fitness. */
  readonly identical: number;
  readonly different: number;
}

export const SIGNIFICANCE = 0.05;

const KIND_WORDS: Readonly<Record<ScoreKind, string>> = {
  training: 'Trained on',
  test: 'Tested on',
  unseen: 'Unseen:',
};

export function* resultsOf(observed: readonly ObservedGroup[]): Steps<Results> {
  const all = observed.flatMap(({ observations }) => observations.flatMap(({ scores }) => scores));
  const trainingFirst = all.toSorted(
    (a, b) => Number(b.scoring.kind === 'training') - Number(a.scoring.kind === 'training'),
  );
  const alike = groupBy(trainingFirst, ({ key }) => key);
  const scorings = [...alike.values()].map(([first]) => required(first).scoring);
  const titles = numberedApart(scorings.map((each) => `${KIND_WORDS[each.kind]} ${each.scenario}`));
  const groups: GroupResult[] = [];
  for (const group of observed) {
    groups.push(groupResultOf(group, [...alike.keys()]));
    yield;
  }
  return {
    scorings: scorings.map((scoring, place) => ({ ...scoring, title: required(titles[place]) })),
    groups,
    tests: yield* testsOf(scorings, groups),
  };
}

/** The groups that were scored in one way, with their places. */
export function scoredBy(
  groups: readonly GroupResult[],
  scoring: number,
): { place: number; group: GroupResult; score: GroupScore }[] {
  return groups.flatMap((group, place) => {
    const score = group.scores.find((each) => each.scoring === scoring);
    return score ? { place, group, score } : [];
  });
}

const median = (values: readonly number[]): number => quartilesOf(values).median;

function groupResultOf(
  { name, levels, observations }: ObservedGroup,
  keys: readonly string[],
): GroupResult {
  const scores = keys.flatMap((key, scoring): GroupScore[] => {
    const summaries = observations.flatMap(
      (run) => run.scores.find((score) => score.key === key)?.summary ?? [],
    );
    const [first] = summaries;
    if (!first || summaries.length < observations.length) return [];
    const values = summaries.map(({ fitness }) => fitness);
    const quartiles = quartilesOf(values);
    const measures = Object.keys(first.measures).map(
      (measure) => [measure, median(summaries.map((each) => each.measures[measure] ?? 0))] as const,
    );
    return [
      {
        scoring,
        ...medianOf(values),
        lowerQuartile: quartiles.low,
        upperQuartile: quartiles.high,
        mean: mean(values),
        stdDev: standardDeviation(values),
        measures: Object.fromEntries(measures),
        values,
        ...(summaries.length === 1 && { own: { low: first.fitnessLow, high: first.fitnessHigh } }),
      },
    ];
  });
  return {
    name,
    levels,
    runs: observations.map(({ run, seed, episodes, nodes }) => ({ run, seed, episodes, nodes })),
    nodes: observations.length > 0 ? median(observations.map(({ nodes }) => nodes)) : null,
    scores,
    curve: spreadOf(observations.map(({ curve }) => curve)),
  };
}

function* testsOf(
  scorings: readonly Scoring[],
  groups: readonly GroupResult[],
): Steps<ScoreTest[]> {
  const tests: Omit<ScoreTest, 'adjusted' | 'verdict'>[] = [];
  for (const [scoring, { better }] of scorings.entries()) {
    const scored = scoredBy(groups, scoring);
    for (const [at, first] of scored.entries()) {
      for (const second of scored.slice(at + 1)) {
        const [ours, theirs] = [first.score.values, second.score.values];
        const { greater, ...test } = mannWhitney(ours, theirs);
        const wins = better === 'higher' ? greater : 1 - greater;
        const difference = shiftOf(ours, theirs);
        tests.push({ scoring, a: first.place, b: second.place, ...test, wins, difference });
        yield;
      }
    }
  }
  return holm(tests.map(({ p }) => p)).map((adjusted, place) => {
    const test = required(tests[place]);
    const verdict = adjusted > SIGNIFICANCE ? 'close' : test.wins > 0.5 ? 'better' : 'worse';
    return { ...test, adjusted, verdict };
  });
}

/** The fewest repeats with which one of so many tests can be significant: two groups wholly apart. */
export function fewestRepeatsFor(tests: number): number {
  let [repeats, orders] = [1, 2];
  while ((2 * tests) / orders > SIGNIFICANCE) orders *= (4 * ++repeats - 2) / repeats;
  return repeats;
}
