import type { Node } from '#core/language/program/node';
import type { ObstacleSettings, Outcome, Settings } from '#core/worlds/left4sim/scenario/settings';

/** The reference engine is the rules written plainly. It shares only its dice with the real one. */

export type Item = 'medikit' | 'ammoBox';

/** There is one object for each cell of a map, so cells compare by identity. */
export interface Cell {
  readonly x: number;
  readonly y: number;
  symbol: string;
  readonly obstacle: ObstacleSettings | undefined;
  item?: Item;
}

export interface Zombie {
  readonly kind: 'zombie';
  readonly key: number;
  cell: Cell;
  life: number;
}

export interface Step {
  readonly name: string;
  readonly cell?: Cell;
  readonly ally?: Survivor;
}

export interface Survivor {
  readonly kind: 'survivor';
  readonly key: number;
  readonly tree: Node;
  readonly start: Cell;
  readonly memory: Map<Cell, Item | undefined>;
  /** Who has been bitten or hit since this survivor last acted. */
  readonly attacked: Set<Agent>;
  readonly sampled: Cell[];
  vars: Map<string, number>;
  cell: Cell;
  facing: number;
  life: number;
  ammo: number;
  kills: number;
  waits: number;
  plan: Step[];
  outcome?: Outcome;
  attacker?: Cell;
  lastEnemy?: Cell;
}

export type Agent = Survivor | Zombie;

export interface State {
  readonly settings: Settings;
  readonly seed: number;
  readonly rows: readonly (readonly Cell[])[];
  readonly cells: readonly Cell[];
  readonly team: Survivor[];
  zombies: Zombie[];
  zombiesBorn: number;
  readonly emissions: { turn: number; cell: Cell; strength: number }[];
  turn: number;
}

export function activeSurvivors(state: State): Survivor[] {
  return state.team.filter(({ outcome }) => !outcome);
}

export function agentOn(state: State, cell: Cell): Agent | undefined {
  return [...activeSurvivors(state), ...state.zombies].find((agent) => agent.cell === cell);
}
