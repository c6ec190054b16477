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

/** The slots that pass, from the highest rank. */
function matchingSlots({ digest, firsts }: Population, filter: PopulationFilter): Slots {
  let slots = inOrderOfRank(figureIn(digest, 'rank'));
  for (const [name, { least = -Infinity, greatest = Infinity }] of Object.entries(filter.bounds)) {
    // Rounded as the figures were, or a fitness of 0.1 would not be "at most 0.1".
    slots = within(slots, figureIn(digest, name), Math.fround(least), Math.fround(greatest));
  }
  for (const name of filter.uses) {
    const users = digest.users.get(name);
    slots = kept(slots, (slot) => hasBit(users, slot));
  }
  const { equivalentTo } = filter;
  if (equivalentTo === undefined) return slots;
  return kept(slots, (slot) => firsts[slot] === firsts[equivalentTo]);
}

/* Each loop over a generation is a small function of its own, which is optimised within its first call. */

function inOrderOfRank(ranks: Float32Array): Slots {
  const slots = new Uint32Array(ranks.length);
  for (let slot = 0; slot < ranks.length; slot++) slots[(ranks[slot] ?? 0) - 1] = slot;
  return slots;
}

function within(slots: Slots, figure: Float32Array, low: number, high: number): Slots {
  const passing = new Uint32Array(slots.length);
  let count = 0;
  for (let place = 0; place < slots.length; place++) {
    const slot = slots[place] ?? 0;
    const value = figure[slot] ?? NaN;
    if (value >= low && value <= high) passing[count++] = slot;
  }
  return passing.subarray(0, count);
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
  const isInOrder = view.sort === 'rank' && !view.descending;
  return {
    slots: isInOrder ? rows : sortedBy(figureIn(digest, view.sort), view.descending, rows),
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
    slots = thinned(
      slots,
      bandsOf(sizes, slots, GRID.columns),
      bandsOf(fitnesses, slots, GRID.rows),
    );
  }
  return Array.from(slots, (slot) => ({
    slot,
    rank: at(ranks, slot),
    nodes: at(sizes, slot),
    fitness: at(fitnesses, slot),
    episodes: at(episodes, slot),
  }));
}

/** Cuts the range that some slots have in a figure into equal bands, and gives the band of each. */
function bandsOf(figure: Float32Array, slots: Slots, count: number): Uint8Array {
  let [least, greatest] = [Infinity, -Infinity];
  for (let place = 0; place < slots.length; place++) {
    const value = figure[slots[place] ?? 0] ?? 0;
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  const span = greatest - least || 1;
  const bands = new Uint8Array(slots.length);
  for (let place = 0; place < slots.length; place++)
    bands[place] = (((figure[slots[place] ?? 0] ?? 0) - least) / span) * (count - 1) + 0.5;
  return bands;
}

/** The first slot in each cell of the grid. */
function thinned(slots: Slots, columns: Uint8Array, rows: Uint8Array): Slots {
  const taken = new Uint8Array(GRID.columns * GRID.rows);
  const firsts: number[] = [];
  for (let place = 0; place < slots.length; place++) {
    const cell = (columns[place] ?? 0) * GRID.rows + (rows[place] ?? 0);
    if (taken[cell] === 0) firsts.push(slots[place] ?? 0);
    taken[cell] = 1;
  }
  return Uint32Array.from(firsts);
}

/** A typed array's own `filter` is several times slower. */
function kept(slots: Slots, passes: (slot: number) => boolean): Slots {
  const passing = new Uint32Array(slots.length);
  let count = 0;
  for (let place = 0; place < slots.length; place++) {
    const slot = slots[place] ?? 0;
    if (passes(slot)) passing[count++] = slot;
  }
  return passing.subarray(0, count);
}

const DIGIT_BITS = 11;
const DIGITS = 2 ** DIGIT_BITS;

/** A radix sort, which is stable. */
function sortedBy(figure: Float32Array, descending: boolean, slots: Slots): Slots {
  const keys = keysOf(figure, descending);
  let sorted = slots;
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) sorted = byDigit(sorted, keys, shift);
  return sorted;
}

/** For each slot, 32 bits that are in the wanted order as a number without a sign. */
function keysOf(figure: Float32Array, descending: boolean): Int32Array {
  // Apart from their signs, floats are in the same order as the integers that have their bits.
  const bits = new Int32Array(figure.buffer, figure.byteOffset, figure.length);
  const keys = new Int32Array(bits.length);
  for (let slot = 0; slot < bits.length; slot++) {
    const value = bits[slot] ?? 0;
    const size = value & 0x7fff_ffff;
    keys[slot] = (value < 0 === descending ? size : 0 - size) ^ (1 << 31);
  }
  return keys;
}

function byDigit(slots: Slots, keys: Int32Array, shift: number): Slots {
  const starts = new Int32Array(DIGITS + 1);
  for (let place = 0; place < slots.length; place++) {
    const next = (((keys[slots[place] ?? 0] ?? 0) >>> shift) & (DIGITS - 1)) + 1;
    starts[next] = (starts[next] ?? 0) + 1;
  }
  for (let digit = 1; digit < DIGITS; digit++)
    starts[digit] = (starts[digit] ?? 0) + (starts[digit - 1] ?? 0);
  const sorted = new Uint32Array(slots.length);
  for (let place = 0; place < slots.length; place++) {
    const slot = slots[place] ?? 0;
    const digit = ((keys[slot] ?? 0) >>> shift) & (DIGITS - 1);
    const row = starts[digit] ?? 0;
    sorted[row] = slot;
    starts[digit] = row + 1;
  }
  return sorted;
}

function at(values: ArrayLike<number>, index: number): number {
  return values[index] ?? NaN;
}
