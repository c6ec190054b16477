import type { EpisodeTable, Measure, World } from '../../world';
import { OUTCOMES, type Settings } from '../scenario/settings';

export const MEASURES: readonly Measure[] = [
  { key: 'escaped', label: 'Escaped', kind: 'outcome', better: 'higher' },
  { key: 'survived', label: 'Survived', kind: 'outcome', better: 'higher' },
  { key: 'died', label: 'Died', kind: 'outcome', better: 'lower' },
  { key: 'suicide', label: 'Suicide', kind: 'outcome', better: 'lower' },
  { key: 'kills', label: 'Kills', kind: 'amount', better: 'higher' },
  { key: 'distanceScore', label: 'Distance score', kind: 'amount', better: 'lower' },
  { key: 'lifeScore', label: 'Life score', kind: 'amount', better: 'lower' },
];

/** How near a team gets to the exit, finest where it is nearly there, and how much it fights. */
export const DESCRIPTORS: World['descriptors'] = [
  { measure: 'distanceScore', edges: [0.04, 0.08, 0.14, 0.22, 0.35, 0.5, 0.7, 0.9] },
  { measure: 'kills', edges: [0.5, 3, 6, 10, 15] },
];

/** Where the amounts stand in a survivor's row of a table. The outcomes come first, in order. */
export const COLUMN = { kills: 4, distanceScore: 5, lifeScore: 6 } as const;

type Objective = Settings['fitness'];

export function emptyTable(agents: number, episodes: number): EpisodeTable {
  const values = new Float64Array(episodes * agents * MEASURES.length);
  return { agents, turns: new Int32Array(episodes), values };
}

export function fitnessOf(table: EpisodeTable, objective: Objective): Float64Array {
  const { agents, turns, values } = table;
  const { distanceWeight, killWeight, lifeWeight, killTarget } = objective;
  const penalties = OUTCOMES.map((outcome) => objective.outcomes[outcome]);
  const scoreAt = (row: number): number => {
    const killShare = killTarget === 0 ? 0 : values[row + COLUMN.kills]! / killTarget;
    return (
      penalties[values.indexOf(1, row) - row]! +
      distanceWeight * values[row + COLUMN.distanceScore]! +
      killWeight * (1 - Math.min(1, killShare)) +
      lifeWeight * values[row + COLUMN.lifeScore]!
    );
  };
  return new Float64Array(turns.length).map((_, episode) => {
    let sum = 0;
    for (let agent = 0; agent < agents; agent++) {
      sum += scoreAt((episode * agents + agent) * MEASURES.length);
    }
    return sum / agents;
  });
}

export function fitnessRangeOf(objective: Objective): [least: number, greatest: number] {
  const penalties = Object.values(objective.outcomes);
  const weights = objective.distanceWeight + objective.killWeight + objective.lifeWeight;
  return [Math.min(...penalties), Math.max(...penalties) + weights];
}

/** The most kills by any survivor in any episode. */
export function mostKills(tables: readonly EpisodeTable[]): number {
  let most = 0;
  for (const { values } of tables) {
    for (let at = COLUMN.kills; at < values.length; at += MEASURES.length) {
      most = Math.max(most, values[at]!);
    }
  }
  return most;
}
