import { InputError, required } from '../errors';
import { LIMITS } from '../limits';
import { deriveSeed } from '../random';
import { grouped } from '../wording';
import { columnsOf, type EpisodeTable, type Scenario, type World } from '../worlds/world';

export const GREATEST_SEED = 2 ** 32 - 1;

/** Every episode's measures are held in memory at once. */
export const MOST_EPISODES = 1_000_000;

export interface EpisodeResult {
  readonly seed: number;
  readonly fitness: number;
  readonly turns: number;
  /** The key of each agent's outcome, in team order. */
  readonly outcomes: string[];
}

export function assertWhole(what: string, value: number, least: number, greatest: number): void {
  if (Number.isInteger(value) && value >= least && value <= greatest) return;
  throw new InputError(
    `${what} must be a whole number from ${grouped(least)} to the limit of ${grouped(greatest)}, ` +
      `not ${grouped(value)}.`,
  );
}

export function assertTeamSize(team: number): void {
  assertWhole('The team size', team, 1, LIMITS.team);
}

export function assertSeed(seed: number): void {
  assertWhole('The seed', seed, 0, GREATEST_SEED);
}

export function assertEpisodes(episodes: number): void {
  assertWhole('The number of episodes', episodes, 1, MOST_EPISODES);
}

export function episodeSeed(seed: number, index: number): number {
  return deriveSeed(seed, index);
}

/** Each depends only on `seed` and its index, so a longer test begins with a shorter one. */
export function episodeSeeds(seed: number, count: number): Uint32Array {
  return new Uint32Array(count).map((_, index) => episodeSeed(seed, index));
}

/** The episodes of one team's tables, in order. */
export function joinTables(tables: readonly EpisodeTable[]): EpisodeTable {
  const first = required(tables[0], 'a table');
  if (tables.length === 1) return first;
  const stride = first.values.length / first.turns.length;
  const episodes = tables.reduce((sum, table) => sum + table.turns.length, 0);
  const turns = new Int32Array(episodes);
  const values = new Float64Array(episodes * stride);
  // One error voids them all, so the result does not depend on how the episodes were shared out.
  const fault = tables.find((table) => table.fault !== undefined)?.fault;
  if (fault !== undefined) return { agents: first.agents, turns, values, fault };
  let filled = 0;
  for (const table of tables) {
    turns.set(table.turns, filled);
    values.set(table.values, filled * stride);
    filled += table.turns.length;
  }
  return { agents: first.agents, turns, values };
}

/** The fitness of each episode, which is the worst there is if the table has a `fault`. */
export function scoresOf(scenario: Scenario, table: EpisodeTable): Float64Array {
  if (table.fault === undefined) return scenario.fitness(table);
  const worst = scenario.fitnessRange[scenario.better === 'lower' ? 1 : 0];
  return new Float64Array(table.turns.length).fill(
    Number.isFinite(worst) ? worst : required(scenario.faultFitness),
  );
}

/** A table's `fault`, as an error. */
export class TreeFault extends InputError {}

/** The table, unless it has a `fault`, which is then thrown. */
export function faultless(table: EpisodeTable): EpisodeTable {
  if (table.fault !== undefined) throw new TreeFault(table.fault);
  return table;
}

/** Means over the episodes: agent by agent, then in the order of the world's measures. */
export function meanValues({ turns, values }: EpisodeTable): number[] {
  const stride = values.length / turns.length;
  return Array.from({ length: stride }, (_, column) => {
    let sum = 0;
    for (let at = column; at < values.length; at += stride) sum += values[at] ?? 0;
    return sum / turns.length;
  });
}

/** The mean over a team of one measure, from values that go agent by agent, `stride` to each. */
export function teamMean(values: readonly number[], column: number, stride: number): number {
  let sum = 0;
  for (let at = column; at < values.length; at += stride) sum += values[at] ?? 0;
  return sum / (values.length / stride);
}

export function listEpisodes(
  scenario: Scenario,
  table: EpisodeTable,
  seeds: Uint32Array,
): EpisodeResult[] {
  const [fitness, stride] = [scenario.fitness(table), columnsOf(scenario.world).length];
  return Array.from(seeds, (seed, episode) => ({
    seed,
    fitness: required(fitness[episode]),
    turns: required(table.turns[episode]),
    outcomes: Array.from({ length: table.agents }, (_, agent) =>
      outcomeIn(scenario.world, table.values, (episode * table.agents + agent) * stride),
    ),
  }));
}

function outcomeIn({ measures }: World, values: Float64Array, start: number): string {
  const outcome = measures.find(
    ({ kind }, column) => kind === 'outcome' && values[start + column] === 1,
  );
  return required(outcome, 'an outcome').key;
}
