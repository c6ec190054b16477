import { capitalised } from '../../wording';
import { type Descriptor, type Manifest, type Measure, TRAIT_MARK } from '../world';
import type { WorldDeclaration } from './declaration';
import type { Ending } from './simulation';
import type { Survey } from './version';

/* The columns of an episode's row in a user's world: its outcomes, its amounts, and then our traits. */

export const FITNESS = `${TRAIT_MARK}fitness`;
const LENGTH = `${TRAIT_MARK}turns`;

/** Of a world that declares none. */
const ENDED = 'ended';
export const TIMED_OUT = 'outOfTurns';

const BANDS = 6;

/** `foodEaten` and `food_eaten` both read as "Food eaten". */
export function labelFor(name: string): string {
  const spaced = name.replaceAll(
    /(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu,
    (start) => ` ${start.toLowerCase()}`,
  );
  return capitalised(spaced.replaceAll('_', ' '));
}

type Columns = Required<Pick<Manifest, 'measures' | 'traits' | 'descriptors'>>;

export function columnsFor(declaration: WorldDeclaration, survey: Survey): Columns {
  const measureOf =
    (kind: Measure['kind']) =>
    ({ name, label = labelFor(name), tone }: WorldDeclaration['outcomes'][number]): Measure => ({
      key: name,
      label,
      kind,
      ...(tone && { tone }),
    });
  const { outcomes: declared, measures: amounts } = declaration;
  const outcomes = declared.length > 0 ? declared : [{ name: ENDED }, { name: TIMED_OUT }];
  const all = [
    ...outcomes.map(measureOf('outcome')),
    ...[...amounts, ...survey.measures.map((name) => ({ name }))].map(measureOf('amount')),
  ];
  const banded = (measure: string, least: number, greatest: number): Descriptor => ({
    measure,
    edges: Array.from(
      { length: BANDS - 1 },
      (_, at) => least + ((at + 1) * (greatest - least)) / BANDS,
    ),
  });
  const [first = banded(FITNESS, ...survey.fitness), second = banded(LENGTH, 0, survey.turns)] =
    declaration.descriptors;
  return {
    measures: all.filter(({ key }, at) => all.findIndex((each) => each.key === key) === at),
    traits: [
      { key: FITNESS, label: 'Fitness', kind: 'amount' },
      { key: LENGTH, label: 'Turns', kind: 'amount' },
    ],
    descriptors: [first, second],
  };
}

export function fitnessIn(row: readonly number[]): number {
  return row.at(-2)!;
}

/** A measure that a result leaves out counts as 0. */
export function rowOf({ measures }: Manifest, ending: Ending): number[] {
  const { outcome = ending.isOutOfTurns ? TIMED_OUT : ENDED, amounts, fitness, turns } = ending;
  const valueOf = ({ key, kind }: Measure): number =>
    kind === 'outcome' ? Number(key === outcome) : (amounts.get(key) ?? 0);
  return [...measures.map(valueOf), fitness, turns];
}
