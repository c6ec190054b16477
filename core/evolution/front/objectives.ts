import { FITNESS, quantitiesOf, quantityNamed } from '../../analysis/quantities';
import { InputError } from '../../errors';
import { shortened } from '../../wording';
import type { Manifest, Measure, Scenario } from '../../worlds/world';

export const NODES: Measure = { key: 'nodes', label: 'Nodes', kind: 'amount', better: 'lower' };

/** With more, hardly any tree dominates another, and selection has nothing to go by. */
export const MOST_OBJECTIVES = 6;

type Better = Scenario['better'];

/** One of the things that a run trades against each other. */
export interface Objective extends Measure {
  readonly better: Better;
}

/** All that objectives need to know of where a run trains. */
export interface Scoring {
  readonly world: Manifest;
  readonly better: Better;
}

const DIRECTIONS: ReadonlyMap<string, Better> = new Map([
  ['min', 'lower'],
  ['max', 'higher'],
  ['lower', 'lower'],
  ['higher', 'higher'],
]);

export function objectivesOffered({ world }: Scoring): Measure[] {
  return [FITNESS, NODES, ...quantitiesOf(world).filter((each) => each !== FITNESS)];
}

/** The way in which it is better, if its world says. */
function knownDirection(scoring: Scoring, { key, better, tone }: Measure): Better | undefined {
  if (key === FITNESS.key) return scoring.better;
  return better ?? (tone === 'bad' ? 'lower' : tone === 'good' ? 'higher' : undefined);
}

/** Reads `kills`, `kills:max` or `kills:min`. */
export function objectiveNamed(scoring: Scoring, written: string): Objective {
  const [name = '', ...rest] = written.split(':');
  const measure = quantityNamed(objectivesOffered(scoring), name, 'make an objective');
  if (rest.length === 0)
    return { ...measure, better: knownDirection(scoring, measure) ?? 'higher' };
  const better = DIRECTIONS.get(rest.join(':').trim().toLowerCase());
  if (better) return { ...measure, better };
  throw new InputError(
    `The objective "${shortened(written)}" has no such direction. Write ${measure.key}:max or ${measure.key}:min.`,
  );
}

/** As a run's settings keep it, which is with its direction. */
export function objectiveText({ key, better }: Pick<Objective, 'key' | 'better'>): string {
  return `${key}:${better === 'lower' ? 'min' : 'max'}`;
}

export function objectivesOf(scoring: Scoring, written: readonly string[] = []): Objective[] {
  return written.map((each) => objectiveNamed(scoring, each));
}

/** A run's objectives as its settings keep them. It has none if it seeks only fitness, as any run does. */
export function settleObjectives(
  scoring: Scoring,
  written: readonly string[] = [],
): string[] | undefined {
  const names = written.flatMap((each) => each.split(','));
  if (names.length > MOST_OBJECTIVES)
    throw new InputError(`A run can have ${MOST_OBJECTIVES} objectives at most.`);
  const objectives = objectivesOf(scoring, names);
  const twice = objectives.find(
    ({ key }, at) => objectives.findIndex((each) => each.key === key) < at,
  );
  if (twice) throw new InputError(`The objective ${twice.key} is given twice.`);
  if (objectives.every(({ key, better }) => key === FITNESS.key && better === scoring.better))
    return undefined;
  if (objectives.every(({ key }) => key === NODES.key))
    throw new InputError(
      'The objective nodes needs another to be traded against, such as fitness.',
    );
  return objectives.map(objectiveText);
}

/** A sentence for each objective whose direction is only a guess. */
export function directionWarnings(scoring: Scoring, written: readonly string[] = []): string[] {
  return written
    .flatMap((each) => each.split(','))
    .filter((each) => !each.includes(':'))
    .map((each) => quantityNamed(objectivesOffered(scoring), each, 'make an objective'))
    .filter((measure) => !knownDirection(scoring, measure))
    .map(({ key }) => `The run seeks more of ${key}. For less, give the objective as ${key}:min.`);
}
