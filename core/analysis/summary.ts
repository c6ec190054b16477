import { required } from '../errors';
import { columnsOf, type EpisodeTable, type Scenario, TRAIT_MARK } from '../worlds/world';
import { meanValues, scoresOf } from './episodes';
import { meanWithin } from './interval';
import { mean, standardDeviation, sum } from './moments';
import { unseenReachOf } from './paired';

/** Means, by the keys of a world's measures. */
export type Measures = Record<string, number>;

export interface TeamMeasures {
  /** Over the whole team. */
  readonly measures: Measures;
  /** For each agent, in team order. */
  readonly agents: Measures[];
}

/** How a team did over some episodes. It is plain JSON. */
export interface Summary extends TeamMeasures {
  readonly episodes: number;
  readonly fitness: number;
  /** Between episodes. */
  readonly fitnessStdDev: number;
  /** The 95% interval of `fitness`, within what the scenario can score. */
  readonly fitnessLow: number;
  readonly fitnessHigh: number;
  /** In all the episodes together. */
  readonly turns: number;
  /** In a run: the error that stopped the team, and so gave it the worst fitness. */
  readonly fault?: string;
}

export function summarise(scenario: Scenario, table: EpisodeTable): Summary {
  const scores = scoresOf(scenario, table);
  const {
    mean: fitness,
    low,
    high,
  } = meanWithin(scores, scenario.fitnessRange, unseenReachOf(scenario, scores.length, scores));
  const keys = columnsOf(scenario.world);
  return {
    episodes: scores.length,
    fitness,
    fitnessStdDev: standardDeviation(scores),
    fitnessLow: low,
    fitnessHigh: high,
    turns: sum(table.turns),
    ...nameMeasures(keys, meanValues(table)),
    ...(table.fault !== undefined && { fault: table.fault }),
  };
}

/** Names `values`, which go agent by agent and then in the order of `keys`. Traits are left out. */
export function nameMeasures(keys: readonly string[], values: readonly number[]): TeamMeasures {
  const named = (valueOf: (key: string, column: number) => number): Measures =>
    Object.fromEntries(
      keys.flatMap((key, column) =>
        key.startsWith(TRAIT_MARK) ? [] : [[key, valueOf(key, column)]],
      ),
    );
  const agents = Array.from({ length: values.length / keys.length }, (_, agent) =>
    named((_key, column) => required(values[agent * keys.length + column])),
  );
  return { measures: named((key) => mean(agents.map((agent) => required(agent[key])))), agents };
}
