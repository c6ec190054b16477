import { required } from '../../errors';
import { roundedAt } from '../../evolution/scales';
import type { Vocabulary } from '../../language/vocabulary/vocabulary';
import { capitalised } from '../../wording';
import { type Descriptor, type Manifest, type Measure, TRAIT_MARK } from '../world';
import type { WorldDeclaration } from './declaration';
import { scalesOf } from './hints';
import { type Ending, LARGEST } from './simulation';
import type { Survey } from './version';

/* The columns of an episode's row in a user's world: its outcomes, its amounts, and then our traits. */

export const FITNESS = `${TRAIT_MARK}fitness`;
const LENGTH = `${TRAIT_MARK}turns`;

const lastKey = (reading: string): string => `${TRAIT_MARK}last ${reading}`;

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

/** Even bands, whose edges have few digits. A range of one value has only an edge there. */
function banded(measure: string, least: number, greatest: number): Descriptor {
  const scale = { least, greatest, isWhole: false };
  const edges = Array.from({ length: BANDS - 1 }, (_, at) =>
    roundedAt(scale, least + ((at + 1) * (greatest - least)) / BANDS, 5 * BANDS),
  );
  return { measure, edges: [...new Set(edges)] };
}

export function columnsFor(vocabulary: Vocabulary, survey: Survey): Columns {
  const declaration = required(vocabulary.declaration);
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
  const scales = scalesOf(vocabulary, survey);
  const [least, greatest] = declaration.fitnessRange ?? survey.fitness;
  const [first, second] = [
    ...declaration.descriptors,
    ...survey.lastReadings.flatMap((name) => {
      const scale = scales.get(name);
      return scale ? [banded(lastKey(name), scale.least, scale.greatest)] : [];
    }),
    banded(FITNESS, least, greatest),
    banded(LENGTH, 0, survey.turns),
  ];
  return {
    measures: all.filter(({ key }, at) => all.findIndex((each) => each.key === key) === at),
    traits: [
      ...survey.lastReadings.map((name): Measure => ({
        key: lastKey(name),
        label: `${name} at the end`,
        kind: 'amount',
      })),
      { key: FITNESS, label: 'Fitness', kind: 'amount' },
      { key: LENGTH, label: 'Turns', kind: 'amount' },
    ],
    descriptors: [first, second],
  };
}

export function fitnessIn(row: readonly number[]): number {
  return row.at(-2)!;
}

function figureOf(reading: unknown): number {
  const isFigure = typeof reading === 'number' && Math.abs(reading) <= LARGEST;
  return isFigure ? reading : Number(reading === true);
}

/** A measure that a result leaves out counts as 0, as does a reading that is missing. */
export function rowOf({ measures, version }: Manifest, ending: Ending): number[] {
  const { outcome = ending.isOutOfTurns ? TIMED_OUT : ENDED, amounts, fitness, turns } = ending;
  const valueOf = ({ key, kind }: Measure): number =>
    kind === 'outcome' ? Number(key === outcome) : (amounts.get(key) ?? 0);
  const row = measures.map(valueOf);
  version?.survey.lastReadings.forEach((_, place) => row.push(figureOf(ending.last[place])));
  row.push(fitness, turns);
  return row;
}
