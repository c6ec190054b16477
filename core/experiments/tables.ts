import { CONFIDENCE, type MedianInterval } from '../analysis/medians';
import { required } from '../errors';
import { counted, decimalsFor } from '../wording';
import {
  fewestRepeatsFor,
  type GroupScore,
  type Replication,
  type Results,
  scoredBy,
  type ScoreTest,
} from './results';

/** A table as every medium shows it: the terminal, the window and LaTeX. */
export interface Table {
  readonly scoring: number;
  readonly title: string;
  readonly heading: readonly string[];
  /** How many of the first columns hold names. The rest hold figures. */
  readonly nameColumns: number;
  readonly rows: readonly TableRow[];
}

interface TableRow {
  /** The places of the groups that it names, and of any that proved the better. */
  readonly groups: readonly number[];
  readonly better?: number;
  readonly cells: readonly string[];
}

/** After an interval whose sample is too small for 95%, and after that of a lone champion. */
const [SHORT_MARK, OWN_MARK] = ['*', '†'];

type Estimate = MedianInterval & Pick<GroupScore, 'own'>;

const isShort = ({ confidence }: MedianInterval): boolean => confidence < CONFIDENCE;

/** The cells of medians and their intervals, which share their decimals down a column. */
function intervalCells(all: readonly Estimate[]): (one: Estimate) => string[] {
  const decimals = decimalsFor(...all.flatMap(({ low, high }) => [low, high]));
  const text = (value: number): string => value.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');
  return (one) => {
    const { low, high } = one.own ?? one;
    const mark = one.own ? OWN_MARK : isShort(one) ? SHORT_MARK : '';
    const isKnown = (one.own !== undefined || one.confidence > 0) && Number.isFinite(high - low);
    return [text(one.median), isKnown ? `[${text(low)}, ${text(high)}]${mark}` : ''];
  };
}

/** One for each scoring, with a row for each group that has it. */
export function scoreTables({ scorings, groups }: Results): Table[] {
  return scorings.map(({ title, better, measures }, scoring) => {
    const scored = scoredBy(groups, scoring);
    const cellsOf = intervalCells(scored.map(({ score }) => score));
    const rows = scored.map(({ place, group, score }) => {
      const rates = measures.map(({ key, kind }) => {
        const value = score.measures[key] ?? 0;
        return kind === 'outcome'
          ? `${(100 * value).toFixed(1)}%`
          : value.toFixed(decimalsFor(value));
      });
      const [runs, nodes] = [String(score.values.length), String(group.nodes)];
      return { groups: [place], cells: [group.name, runs, ...cellsOf(score), ...rates, nodes] };
    });
    const labels = measures.map(({ label }) => label);
    return {
      scoring,
      title: `${title} (${better} fitness is better)`,
      heading: ['Group', 'Runs', 'Fitness', '95% interval', ...labels, 'Nodes'],
      nameColumns: 1,
      rows,
    };
  });
}

export const pText = (p: number): string => (p < 0.001 ? '<0.001' : p.toFixed(3));

const VERDICTS: Readonly<Record<ScoreTest['verdict'], string>> = {
  better: 'first',
  worse: 'second',
  close: 'neither',
};

/** One for each scoring that two groups share. */
export function testTables({ scorings, groups, tests }: Results): Table[] {
  return scorings.flatMap(({ title }, scoring) => {
    const its = tests.filter((test) => test.scoring === scoring);
    if (its.length === 0) return [];
    const cellsOf = intervalCells(its.map(({ difference }) => difference));
    const rows = its.map(({ a, b, difference, wins, p, adjusted, verdict }) => ({
      groups: [a, b],
      better: { better: a, worse: b, close: undefined }[verdict],
      cells: [
        ...[a, b].map((place) => required(groups[place]).name),
        ...cellsOf(difference),
        wins.toFixed(2),
        pText(p),
        pText(adjusted),
        VERDICTS[verdict],
      ],
    }));
    const heading = ['First', 'Second', 'Shift', '95% interval', 'A', 'p', 'Holm p', 'Better'];
    return { scoring, title, heading, nameColumns: 2, rows };
  });
}

function shortNote(intervals: readonly MedianInterval[]): string[] {
  const levels = intervals.filter((each) => isShort(each) && each.confidence > 0);
  if (levels.length === 0) return [];
  const least = Math.floor(100 * Math.min(...levels.map(({ confidence }) => confidence)));
  return [
    `An interval marked ${SHORT_MARK} is the whole range, since too few runs give only ${least}% confidence.`,
  ];
}

/** Sentences on how to read the score tables. */
export function scoreNotes({ groups }: Results): string[] {
  const scores = groups.flatMap((group) => group.scores);
  const ownNote = `An interval marked ${OWN_MARK} is over a lone champion's episodes, and says nothing of other runs.`;
  return [
    "Each figure is the median over a group's champions, which were scored on fresh episodes.",
    ...shortNote(scores),
    ...(scores.some(({ own }) => own) ? [ownNote] : []),
  ];
}

/** The same for the test tables. */
export function testNotes({ tests }: Results): string[] {
  if (tests.length === 0) return [];
  return [
    "Shift is the Hodges–Lehmann estimate of the first's fitness minus the second's, with an uncorrected interval.",
    "A is Vargha and Delaney's chance that a champion of the first beats one of the second.",
    `The p-values are from two-sided Mann–Whitney tests, with Holm's correction for ${counted(tests.length, 'test')}, at the 5% level.`,
    ...shortNote(tests.map(({ difference }) => difference)),
  ];
}

/** Sentences on what the experiment cannot show as it is designed. */
export function designAdvice({ groups, tests }: Results): string[] {
  const scored = groups.filter(({ runs }) => runs.length > 0);
  const pairs = new Set(tests.map(({ a, b }) => `${a} ${b}`)).size;
  const fewest = fewestRepeatsFor(tests.length);
  return [
    tests.length > 0 &&
      scored.every(({ runs }) => runs.length < fewest) &&
      `No test can be significant with fewer than ${fewest} repeats.`,
    pairs < (scored.length * (scored.length - 1)) / 2 &&
      'Groups are compared only on scenarios that they share. To compare the others, give them the same testOn.',
  ].filter((advice) => advice !== false);
}

export function replicationText({ identical, different }: Replication): string {
  if (different === 0) return `${counted(identical, 'run')} came out exactly as recorded.`;
  return `${different} of ${counted(identical + different, 'run')} came out otherwise than recorded.`;
}
