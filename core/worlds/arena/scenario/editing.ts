import { required } from '../../../errors';
import { cellsWith, painted, type Rows } from '../../../grid/drawing';
import { generateMaze, generateRooms } from '../../../grid/generators';
import { Random } from '../../../random';
import { differences, type JsonObject, merged, type ScenarioJson } from '../../files/editing';
import { examineHeader, FORMAT_VERSION } from '../../files/reading';
import { ARENA_VOCABULARY } from '../vocabulary';
import { BUILT_IN } from './built-in';
import type { Settings } from './schema';
import { MAP_SYMBOLS, MOST_PLAYERS, PICKUP_SYMBOLS, WEAPONS } from './settings';

const HEADER = { version: FORMAT_VERSION, world: ARENA_VOCABULARY.world };

export function draftExtending(base: string): ScenarioJson {
  return { ...HEADER, extends: base };
}

export function baseOf(draft: ScenarioJson): Settings {
  return required(examineHeader(draft, HEADER.world, BUILT_IN).settings, 'a base');
}

/** What each field is if the draft leaves it out. An empty name stands for the file's. */
export function defaultsOf(draft: ScenarioJson): JsonObject {
  const base = baseOf(draft);
  return { ...base, name: '', description: '', opponents: base.opponents.map(({ name }) => name) };
}

/** The header, then only what differs from the base, always in the same order. */
export function tidied(draft: ScenarioJson): ScenarioJson {
  const defaults = defaultsOf(draft);
  const { version: _, world: __, extends: parent, ...values } = merged(defaults, draft);
  return { ...HEADER, ...differences({}, { extends: parent }), ...differences(defaults, values) };
}

/** At most this share of a map's floor is furnished. */
const MOST_FURNISHED = 1 / 4;

/** Scatters starts, the weapons that must be found, and two of each item over a map's floor. */
export function furnished(rows: Rows, seed: number): Rows {
  const random = new Random(seed);
  const free = [...cellsWith(rows, MAP_SYMBOLS.floor)];
  const starts = MAP_SYMBOLS.start.repeat(
    Math.max(0, MOST_PLAYERS - cellsWith(rows, MAP_SYMBOLS.start).length),
  );
  const weapons = WEAPONS.flatMap((name, kind) =>
    BUILT_IN[0].weapons[name].heldAtStart ? [] : PICKUP_SYMBOLS.charAt(kind),
  );
  const symbols = weapons.join('') + starts + PICKUP_SYMBOLS.slice(WEAPONS.length).repeat(2);
  return Array.from(symbols.slice(0, free.length * MOST_FURNISHED)).reduce(
    (map, symbol) => painted(map, free.splice(random.below(free.length), 1), symbol),
    rows,
  );
}

const GENERATED_SIDES = [20, 44] as const;

/** Rooms or a maze of some size, furnished for a match. */
export function generatedMap(seed: number): { map: Rows; kind: string } {
  const random = new Random(seed);
  const [width, height] = [random.between(...GENERATED_SIDES), random.between(...GENERATED_SIDES)];
  const [isMaze, passage] = [random.chance(0.5), random.between(1, 6)];
  const { floor, wall, start } = MAP_SYMBOLS;
  const bare = (isMaze ? generateMaze : generateRooms)(
    { width, height, passage, seed },
    { floor, wall, entrance: start, exit: start },
  );
  const breadth = required(['Narrow', 'Middling', 'Wide'][(passage - 1) >> 1]);
  return { map: furnished(bare, seed), kind: `${breadth} ${isMaze ? 'maze' : 'rooms'}` };
}
