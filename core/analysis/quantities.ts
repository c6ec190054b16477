import { InputError } from '../errors';
import { decimalsFor, didYouMean, listed, shortened } from '../wording';
import {
  columnsOf,
  type EpisodeTable,
  type Manifest,
  type Measure,
  type Scenario,
} from '../worlds/world';
import { scoresOf } from './episodes';
import { type Interval, meanWithin } from './interval';
import type { Sample } from './moments';
import { unseenReachOf } from './paired';

/* A quantity is a number that each episode gives: its fitness, or a measure's mean over the team. */

export const FITNESS: Measure = { key: 'fitness', label: 'Fitness', kind: 'amount' };

export function quantitiesOf({ measures }: Manifest): Measure[] {
  return [...measures, FITNESS];
}

/** The one with this key or label, in any letter case. `use` ends "There is no … to". */
export function quantityNamed(offered: readonly Measure[], written: string, use: string): Measure {
  const name = written.trim();
  const spells = (text: string): boolean => text.toLowerCase() === name.toLowerCase();
  const found =
    offered.find(({ key }) => key === name) ??
    offered.find(({ key }) => spells(key)) ??
    offered.find(({ label }) => spells(label));
  if (found) return found;
  const keys = offered.map(({ key }) => key);
  const advice = didYouMean(name, keys) ?? `Choose ${listed(keys, 'or')}.`;
  throw new InputError(`There is no measure "${shortened(name)}" to ${use}. ${advice}`);
}

/** Its value in each episode. */
export function valuesIn(scenario: Scenario, table: EpisodeTable, key: string): Float64Array {
  if (key === FITNESS.key) return scoresOf(scenario, table);
  const columns = columnsOf(scenario.world);
  const column = columns.indexOf(key);
  return Float64Array.from(table.turns, (_, episode) => {
    let total = 0;
    for (let agent = 0; agent < table.agents; agent++)
      total += table.values[(episode * table.agents + agent) * columns.length + column] ?? 0;
    return total / table.agents;
  });
}

/** An amount has no known bounds, so an episode that was missed is taken to lie within the spread of those seen. */
export function intervalOf(scenario: Scenario, { key, kind }: Measure, values: Sample): Interval {
  const reach = unseenReachOf(scenario, values.length, values);
  if (key === FITNESS.key) return meanWithin(values, scenario.fitnessRange, reach);
  if (kind === 'outcome')
    return meanWithin(values, [0, 1], scenario.hints?.ignoresSeed && values.length > 1 ? 0 : 1);
  let [least, greatest] = [Infinity, -Infinity];
  for (const value of values)
    [least, greatest] = [Math.min(least, value), Math.max(greatest, value)];
  return meanWithin(values, [least < 0 ? -Infinity : 0, Infinity], greatest - least);
}

export function quantityText({ kind }: Measure, value: number): string {
  return kind === 'outcome' ? `${(value * 100).toFixed(1)}%` : value.toFixed(decimalsFor(value));
}

export function spanText(measure: Measure, { low, high }: Interval): string {
  return `${quantityText(measure, low)} to ${quantityText(measure, high)}`;
}
