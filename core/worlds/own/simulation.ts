import { InputError } from '../../errors';
import { listed } from '../../wording';
import { isNothing, shownGiven } from '../agents/values';
import { isMeasureName, type WorldDeclaration } from './declaration';
import type { OwnSettings } from './scenario-file';

/* The contract with a user's simulator, and the checks that it is kept. */

/** A module's default export. */
export type Start = (episode: {
  readonly seed: number;
  readonly random: () => number;
  readonly settings: OwnSettings['settings'];
  readonly team: number;
}) => unknown;

/** One episode, under way. */
export interface Simulation {
  readonly agents: readonly object[];
  endTurn(): unknown;
  result(): unknown;
  draw?(): unknown;
}

/** As much as is known of where something happened in a simulator. */
export interface Whereabouts {
  readonly file?: string;
  readonly line?: number;
  /** The function of theirs that gave a wrong answer. */
  readonly method?: string;
  readonly seed?: number;
  /** From 1. It is 0 while an episode starts. */
  readonly turn?: number;
  /** The simulator has crashed or hung, and can play no more. */
  readonly isFatal?: boolean;
}

/** A fault in the user's simulator, as opposed to one in a tree. */
export class SimulatorError extends InputError {
  constructor(
    message: string,
    readonly where: Whereabouts = {},
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** How an episode ended. */
export interface Ending {
  readonly fitness: number;
  readonly turns: number;
  /** It is absent in a world that declares none. */
  readonly outcome: string | undefined;
  readonly amounts: ReadonlyMap<string, number>;
  readonly isOutOfTurns: boolean;
  /** The answers to the `lastReadings`, as far as they could be had. */
  last: readonly unknown[];
}

function breach(method: string, problem: string): SimulatorError {
  return new SimulatorError(`${method} ${problem}.`, { method });
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !('then' in value);

export function simulationIn(started: unknown): Simulation {
  if (!isObject(started)) {
    const wanted = 'an object with agents, endTurn and result';
    throw breach('start', `returned ${shownGiven(started)}, but must return ${wanted}`);
  }
  for (const method of ['endTurn', 'result'])
    if (typeof started[method] !== 'function')
      throw breach('start', `gave no function called ${method}`);
  if (!Array.isArray(started['agents']) || !started['agents'].every(isObject))
    throw breach('start', 'must give agents, a list with an object for each member of the team');
  return started as unknown as Simulation;
}

/** Whether what `endTurn` returned ends the episode. */
export function isOver(answer: unknown): boolean {
  if (typeof answer === 'boolean' || isNothing(answer)) return answer === true;
  throw breach('endTurn', `returned ${shownGiven(answer)}, but must return true or false`);
}

/** Beyond this, squares of differences overflow. */
export const LARGEST = 1e100;

export function endingOf(
  { outcomes, fitnessRange, measures }: WorldDeclaration,
  result: unknown,
  turns: number,
  isOutOfTurns: boolean,
): Ending {
  if (!isObject(result) || Array.isArray(result))
    throw breach(
      'result',
      `returned ${shownGiven(result)}, but must return an object with a fitness`,
    );
  const wrong = (key: string, wanted: string): SimulatorError =>
    breach('result', `gave ${shownGiven(result[key])} as ${key}, which must be ${wanted}`);
  const { fitness } = result;
  if (typeof fitness !== 'number' || !(Math.abs(fitness) <= LARGEST))
    throw wrong('fitness', 'a finite number');
  if (fitnessRange && (fitness < fitnessRange[0] || fitness > fitnessRange[1]))
    throw wrong('fitness', `from ${fitnessRange[0]} to ${fitnessRange[1]}, as "fitnessRange" says`);
  const outcome = outcomes.find(({ name }) => name === result['outcome'])?.name;
  if (outcomes.length > 0 && outcome === undefined)
    throw wrong(
      'outcome',
      listed(
        outcomes.map(({ name }) => `'${name}'`),
        'or',
      ),
    );
  const amounts = new Map<string, number>();
  for (const key of Object.keys(result)) {
    const value = result[key];
    if (key === 'fitness' || isNothing(value)) continue;
    if (typeof value === 'number' || typeof value === 'boolean') {
      if (!(Math.abs(Number(value)) <= LARGEST)) throw wrong(key, 'a finite number');
      if (isMeasureName(key)) amounts.set(key, Number(value));
    } else if (measures.some(({ name }) => name === key)) throw wrong(key, 'a number');
  }
  return { fitness, turns, outcome, amounts, isOutOfTurns, last: [] };
}
