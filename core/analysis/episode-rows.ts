import { columnsOf, type EpisodeTable, type Scenario } from '../worlds/world';
import { listEpisodes, teamMean } from './episodes';

/** One tree's results on a test's episodes. */
export interface TreeResults {
  readonly tree: string;
  readonly table: EpisodeTable;
}

/** A row for each episode of each tree, with the team's mean of each amount. */
export function episodeRows(
  scenario: Scenario,
  seeds: Uint32Array,
  results: readonly TreeResults[],
): Record<string, string | number>[] {
  const { world } = scenario;
  const stride = columnsOf(world).length;
  return results.flatMap(({ tree, table }) => {
    const length = table.agents * stride;
    return listEpisodes(scenario, table, seeds).map(({ seed, fitness, turns, outcomes }, at) => {
      const row: Record<string, string | number> = {
        tree,
        episode: at + 1,
        seed,
        fitness,
        turns,
        outcome: outcomes.join(' '),
      };
      const values = [...table.values.subarray(at * length, (at + 1) * length)];
      for (const [column, { key, kind }] of world.measures.entries()) {
        // A user's measure may be called as one of the columns above.
        if (kind === 'amount')
          row[key in row ? `measure ${key}` : key] = teamMean(values, column, stride);
      }
      return row;
    });
  });
}
