import { episodeRows, type TreeResults } from '#core/analysis/episode-rows';
import type { Scenario } from '#core/worlds/world';

import { csvOf } from '../archive/tables';

/** Every episode of some trees that played the same seeds. JSON has a row to a line. */
export function resultsText(
  format: 'csv' | 'json',
  scenario: Scenario,
  seeds: Uint32Array,
  results: readonly TreeResults[],
): string {
  const rows = episodeRows(scenario, seeds, results);
  return format === 'csv'
    ? csvOf(rows)
    : `[\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]\n`;
}
