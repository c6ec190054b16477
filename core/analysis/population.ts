import { type Digest, figureIn, hasBit } from './digest';

/** Both ends are included, and either may be open. */
export interface Bounds {
  readonly least?: number;
  readonly greatest?: number;
}

export interface PopulationFilter {
  /** By the name of a figure of the digest. */
  readonly bounds: Readonly<Record<string, Bounds>>;
  /** Functions or named leaves, all of which must occur. */
  readonly uses: readonly string[];
  /** Keeps only the equivalents of this slot. */
  readonly equivalentTo?: number;
}

export interface PopulationView extends PopulationFilter {
  /** The name of a figure. Ties fall in order of rank. */
  readonly sort: string;
  readonly descending: boolean;
  /** The highest-ranked of each set of equivalents then stands for them all. */
  readonly grouped: boolean;
}

/** A digest, and for each slot the first one that is known to be equivalent to it. */
export interface Population {
  readonly digest: Digest;
  readonly firsts: ArrayLike<number>;
}

type Slots = Uint32Array<ArrayBuffer>;

export interface Arrangement {
  /** A slot for each row. */
  readonly slots: Slots;
  /** How many individuals pass the filter. */
  readonly matching: number;
  /** How many of them a row's slot stands for. */
  readonly copiesOf: (slot: number) => number;
}

export interface ScatterPoint {
  readonly slot: number;
  readonly rank: number;
  readonly nodes: number;
  readonly fitness: number;
  readonly episodes: number;
}

/** Up to this many points are all kept. More are thinned to one for each cell of a grid. */
const MOST_POINTS = 1200;
const GRID = { columns: 60, rows: 30 };

/** More than any population has. With the 32 bits of a figure, it still fits a double's 53. */
const PLACES = 2 ** 21;

/** The slots that pass, from the highest rank. */
function matchingSlots({ digest, firsts }: Population, filter: PopulationFilter): Slots {
  const ranks = figureIn(digest, 'rank');
  let slots = new Uint32Array(digest.size);
  for (let slot = 0; slot < digest.size; slot++) slots[at(ranks, slot) - 1] = slot;
  for (const [name, { least = -Infinity, greatest = Infinity }] of Object.entries(filter.bounds)) {
    const figure = figureIn(digest, name);
    // Rounded as the figures were, or a fitness of 0.1 would not be "at most 0.1".
    const [low, high] = [Math.fround(least), Math.fround(greatest)];
    slots = kept(slots, (slot) => at(figure, slot) >= low && at(figure, slot) <= high);
  }
  for (const name of filter.uses) {
    const users = digest.users.get(name);
    slots = kept(slots, (slot) => hasBit(users, slot));
  }
  const { equivalentTo } = filter;
  if (equivalentTo === undefined) return slots;
  return kept(slots, (slot) => firsts[slot] === firsts[equivalentTo]);
}

export function arrange(population: Population, view: PopulationView): Arrangement {
  const { digest, firsts } = population;
  const matching = matchingSlots(population, view);
  const copies = new Uint32Array(digest.size);
  const isFirstSeen = (slot: number): boolean => {
    const first = at(firsts, slot);
    return (copies[first] = at(copies, first) + 1) === 1;
  };
  const rows = view.grouped ? kept(matching, isFirstSeen) : matching;
  return {
    slots: sortedBy(figureIn(digest, view.sort), view.descending, rows),
    matching: matching.length,
    copiesOf: (slot) => (view.grouped ? at(copies, at(firsts, slot)) : 1),
  };
}

/** Fitness against size, from the highest rank. Of those that would overlap, the highest is kept. */
export function scatterOf(population: Population, filter: PopulationFilter): ScatterPoint[] {
  const column = (name: string): Float32Array => figureIn(population.digest, name);
  const [ranks, sizes] = [column('rank'), column('nodes')];
  const [fitnesses, episodes] = [column('fitness'), column('episodes')];
  let slots = matchingSlots(population, filter);
  if (slots.length > MOST_POINTS) {
    const across = bandOf(sizes, slots, GRID.columns);
    const down = bandOf(fitnesses, slots, GRID.rows);
    const taken = new Set<number>();
    slots = kept(slots, (slot) => {
      const cell = across(slot) * GRID.rows + down(slot);
      const isFree = !taken.has(cell);
      taken.add(cell);
      return isFree;
    });
  }
  return Array.from(slots, (slot) => ({
    slot,
    rank: at(ranks, slot),
    nodes: at(sizes, slot),
    fitness: at(fitnesses, slot),
    episodes: at(episodes, slot),
  }));
}

/** Cuts the range that some slots have in a figure into equal bands. */
function bandOf(figure: Float32Array, slots: Slots, bands: number): (slot: number) => number {
  const least = slots.reduce((low, slot) => Math.min(low, at(figure, slot)), Infinity);
  const span = slots.reduce((most, slot) => Math.max(most, at(figure, slot) - least), 0) || 1;
  return (slot) => Math.round(((at(figure, slot) - least) / span) * (bands - 1));
}

/** A typed array's own `filter` is several times slower. */
function kept(slots: Slots, passes: (slot: number) => boolean): Slots {
  const passing = new Uint32Array(slots.length);
  let count = 0;
  for (const slot of slots) if (passes(slot)) passing[count++] = slot;
  return passing.subarray(0, count);
}

/** A stable sort. Each value and its place make one number, which sorts without a comparator. */
function sortedBy(figure: Float32Array, descending: boolean, slots: Slots): Slots {
  // Apart from their signs, floats are in the same order as the integers that have their bits.
  const bits = new Int32Array(figure.buffer, figure.byteOffset, figure.length);
  const keys = new Float64Array(slots.length);
  for (let place = 0; place < slots.length; place++) {
    const value = bits[slots[place] ?? 0] ?? 0;
    const sign = value < 0 === descending ? 1 : -1;
    keys[place] = sign * (value & 0x7fff_ffff) * PLACES + place;
  }
  keys.sort();
  const sorted = new Uint32Array(slots.length);
  for (let row = 0; row < keys.length; row++) {
    const key = keys[row] ?? 0;
    sorted[row] = slots[key - Math.floor(key / PLACES) * PLACES] ?? 0;
  }
  return sorted;
}

function at(values: ArrayLike<number>, index: number): number {
  return values[index] ?? NaN;
}
