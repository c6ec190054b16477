import { groupBy } from '../collections';
import { required } from '../errors';
import { type Curve, type Quartiles, quartilesOf, type SpreadCurve, spreadOf } from './curves';
import { holm, mannWhitney, type RankTest } from './rank-test';

/** What comparing runs needs to know of one. */
export interface Repeat {
  readonly id: number;
  readonly seed: number;
  readonly better: 'lower' | 'higher';
  /** All that it was asked, but for its random seed, by names fit to show. */
  readonly settings: Readonly<Record<string, string>>;
  /** Runs that differ in this scored fitness differently, so no test between them has a meaning. */
  readonly objective: string;
  readonly curve: Curve;
  /** Its champion's fitness on fresh seeds. */
  readonly champion: number | null;
}

/** The runs that repeat one set of settings. */
export interface RepeatGroup {
  readonly runs: readonly number[];
  /** Runs that are left out, since one with the same seed is the same run. */
  readonly duplicates: readonly number[];
  /** Those of its settings that not every group shares. */
  readonly settings: Readonly<Record<string, string>>;
  readonly spread: SpreadCurve;
  readonly champions: readonly number[];
  readonly quartiles: Quartiles | null;
}

export interface GroupTest extends Omit<RankTest, 'greater'> {
  /** Places among the groups. */
  readonly a: number;
  readonly b: number;
  /** The chance that a champion of `a` beats one of `b`, with a tie as half. */
  readonly wins: number;
  /** `p`, corrected for the number of tests. */
  readonly adjusted: number;
}

export interface RepeatComparison {
  readonly groups: readonly RepeatGroup[];
  /** One for each two groups that have champions and the same objective. */
  readonly tests: readonly GroupTest[];
  readonly sameObjective: boolean;
}

export function compareRepeats(runs: readonly Repeat[]): RepeatComparison {
  const sets = gathered(runs);
  const leaders = sets.map((set) => required(set[0]));
  const varies = (name: string): boolean =>
    new Set(leaders.map(({ settings }) => settings[name])).size > 1;
  const groups = sets.map((set) => groupOf(set, varies));

  const tests = groups.flatMap((first, a) =>
    groups.flatMap((second, b) => {
      const { objective, better } = required(leaders[a]);
      if (b <= a || objective !== leaders[b]?.objective) return [];
      if (!first.quartiles || !second.quartiles) return [];
      const { greater, ...test } = mannWhitney(first.champions, second.champions);
      return { ...test, a, b, wins: better === 'higher' ? greater : 1 - greater };
    }),
  );
  const adjusted = holm(tests.map(({ p }) => p));
  return {
    groups,
    tests: tests.map((test, place) => ({ ...test, adjusted: required(adjusted[place]) })),
    sameObjective: new Set(leaders.map(({ objective }) => objective)).size <= 1,
  };
}

/** Runs belong together if their settings are equal. A repeat that was since changed does not. */
function gathered(runs: readonly Repeat[]): Repeat[][] {
  return [...groupBy(runs, (run) => JSON.stringify([run.objective, run.settings])).values()];
}

function groupOf(set: readonly Repeat[], varies: (setting: string) => boolean): RepeatGroup {
  const progressOf = ({ curve, champion }: Repeat): number =>
    curve.x.length + Number(champion !== null);
  const furthestFirst = set.toSorted((a, b) => progressOf(b) - progressOf(a));
  const counted = set.filter((run) => furthestFirst.find(({ seed }) => seed === run.seed) === run);
  const champions = counted.flatMap(({ champion }) => champion ?? []);
  const { settings } = required(set[0]);
  return {
    runs: counted.map(({ id }) => id),
    duplicates: set.filter((run) => !counted.includes(run)).map(({ id }) => id),
    settings: Object.fromEntries(Object.entries(settings).filter(([name]) => varies(name))),
    spread: spreadOf(counted.map(({ curve }) => curve)),
    champions,
    quartiles: champions.length > 0 ? quartilesOf(champions) : null,
  };
}
