import { getOrInsert } from '../collections';
import { InputError } from '../errors';
import { censusOf, linesOf, teamSize } from '../evolution/census';
import type { Individual } from '../evolution/individual';
import { listed } from '../wording';
import { columnsOf, type Measure, type World } from '../worlds/world';
import { teamMean } from './episodes';
import type { Standing } from './standings';

/** A generation column by column, which is all that sorting and filtering it needs. */
export interface Digest {
  readonly size: number;
  /**
   * By slot: `rank`, `fitness`, `episodes`, `nodes`, the team's mean of each of the
   * `digestedMeasuresOf` its world, and `twin`, the first slot that has the very same trees.
   */
  readonly figures: ReadonlyMap<string, Float32Array>;
  /** For each function or named leaf that occurs, a bit for each slot. */
  readonly users: ReadonlyMap<string, Uint8Array>;
}

/** A built-in world has too many amounts to keep them all, and its outcomes say more. */
export function digestedMeasuresOf({ measures, version }: World): Measure[] {
  return measures.filter(({ kind }) => kind === 'outcome' || version !== undefined);
}

export function digestOf(
  world: World,
  individuals: readonly Individual[],
  standings: readonly Standing[],
  nodesIn = teamSize,
): Digest {
  const stride = columnsOf(world).length;
  const means = digestedMeasuresOf(world).map((measure) => {
    const column = world.measures.indexOf(measure);
    const values = individuals.map((each) => teamMean(each.measures, column, stride));
    return [measure.key, values] as const;
  });
  const columns = {
    rank: standings.map(({ rank }) => rank),
    fitness: individuals.map(({ fitness }) => fitness),
    episodes: individuals.map(({ episodes }) => episodes),
    nodes: individuals.map(({ trees }) => nodesIn(trees)),
    twin: firstsOf(individuals.map((each) => linesOf(each).join('\n'))),
    ...Object.fromEntries(means),
  };
  const figures = new Map(
    Object.entries(columns).map(([name, values]) => [name, new Float32Array(values)]),
  );
  return { size: individuals.length, figures, users: usersOf(individuals) };
}

/** For each key, the place of the first that equals it. */
export function firstsOf(keys: readonly string[]): number[] {
  const firsts = new Map<string, number>();
  return keys.map((key, place) => getOrInsert(firsts, key, () => place));
}

export function figureIn({ figures }: Digest, name: string): Float32Array {
  const figure = figures.get(name);
  if (figure) return figure;
  throw new InputError(
    `Individuals have no "${name}". Choose ${listed([...figures.keys()], 'or')}.`,
  );
}

export function hasBit(bits: Uint8Array | undefined, slot: number): boolean {
  return ((bits?.[slot >> 3] ?? 0) & (1 << (slot & 7))) !== 0;
}

export function bytesForBits(count: number): number {
  return Math.ceil(count / 8);
}

function usersOf(individuals: readonly Individual[]): Map<string, Uint8Array> {
  const users = new Map<string, Uint8Array>();
  for (const [slot, { trees }] of individuals.entries()) {
    for (const tree of trees) {
      for (const name of censusOf(tree).functions.keys()) {
        const bits = getOrInsert(
          users,
          name,
          () => new Uint8Array(bytesForBits(individuals.length)),
        );
        bits[slot >> 3] = (bits[slot >> 3] ?? 0) | (1 << (slot & 7));
      }
    }
  }
  return users;
}
