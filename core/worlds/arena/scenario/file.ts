import { InputError } from '../../../errors';
import { cellsWith, reachedFrom } from '../../../grid/drawing';
import type { UsedFileReader } from '../../../language/checking/scope';
import type { SourceFile } from '../../../language/syntax/diagnostics';
import { counted, grouped } from '../../../wording';
import { type Fault, type JsonObject, type JsonPath, merged, valueAt } from '../../files/editing';
import {
  type Checked,
  checkFields,
  examineHeader,
  faultInMap,
  faultInSize,
  keysOf,
  nameFromFile,
  readScenarioFile,
  withoutHeader,
} from '../../files/reading';
import { ARENA_VOCABULARY } from '../vocabulary';
import { BUILT_IN } from './built-in';
import { opponentNamed, programOf } from './opponents';
import { OPPONENT_SCHEMA, type Settings, SETTINGS_SCHEMA } from './schema';
import {
  MAP_SYMBOLS,
  MOST_PLAYERS,
  PICKUP_LABELS,
  PICKUP_SYMBOLS,
  PICKUPS,
  WEAPONS,
} from './settings';

/** Every player looks over every spot on every turn. */
const MOST_SPOTS = 500;

const SYMBOL_NAMES: ReadonlyMap<string, string> = new Map([
  ...Object.entries(MAP_SYMBOLS).map(([name, symbol]) => [symbol, name] as const),
  ...PICKUPS.map(
    (name, kind) => [PICKUP_SYMBOLS[kind]!, PICKUP_LABELS[name].toLowerCase()] as const,
  ),
]);

/** What is wrong between fields that are each in order on their own. */
function* faultsIn(settings: Settings): Generator<Fault> {
  for (const name of WEAPONS) {
    const { leastRange, range } = settings.weapons[name];
    if (leastRange <= range) continue;
    yield {
      path: ['weapons', name, 'leastRange'],
      problem: `is ${leastRange}, which is above its range (${range})`,
    };
  }
  if (!WEAPONS.some((name) => settings.weapons[name].heldAtStart)) {
    yield { path: ['weapons'], problem: 'must have one that is heldAtStart' };
  }
  let opponents = 0;
  for (const [place, opponent] of settings.opponents.entries()) {
    try {
      opponents += programOf(opponent).trees.length;
    } catch (error) {
      yield faultInOpponent(place, error);
    }
  }
  if (opponents >= MOST_PLAYERS) {
    yield tooManyOpponents(opponents);
    return;
  }
  const fault =
    faultInMap(settings.map, SYMBOL_NAMES) ??
    faultInSpots(settings.map, Math.max(2, opponents + 1)) ??
    faultInSize(ARENA_VOCABULARY.world, settings, 'opponents');
  if (fault) yield fault;
}

function tooManyOpponents(count: number): Fault {
  const problem = `must be at most ${MOST_PLAYERS - 1}, to leave a seat in a match of ${MOST_PLAYERS}, but there are ${grouped(count)}`;
  return { path: ['opponents'], problem };
}

function faultInOpponent(place: number, error: unknown): Fault {
  if (!(error instanceof InputError)) throw error;
  return { path: ['opponents', place], problem: `cannot play. ${error.message.split('\n')[0]}` };
}

function faultInSpots(map: readonly string[], players: number): Fault | undefined {
  const starts = cellsWith(map, MAP_SYMBOLS.start);
  if (starts.length < players) {
    const problem = `has ${counted(starts.length, 'start')} for ${players} players. Mark one for each with "${MAP_SYMBOLS.start}"`;
    return { path: ['map'], problem };
  }
  const spots = Array.from(PICKUP_SYMBOLS).flatMap((symbol) => cellsWith(map, symbol));
  if (spots.length > MOST_SPOTS) {
    return {
      path: ['map'],
      problem: `has ${counted(spots.length, 'weapon or item', 'weapons and items')}, which is past the limit of ${MOST_SPOTS}`,
    };
  }
  const isWalkable = (symbol: string): boolean =>
    symbol !== MAP_SYMBOLS.wall && symbol !== MAP_SYMBOLS.pit;
  const reached = new Set(
    reachedFrom(map, starts.slice(0, 1), isWalkable).map(({ x, y }) => `${x} ${y}`),
  );
  const cell = [...starts, ...spots].find(({ x, y }) => !reached.has(`${x} ${y}`));
  if (!cell) return undefined;
  const what = SYMBOL_NAMES.get(map[cell.y]![cell.x]!);
  const problem = `(row ${cell.y + 1}, column ${cell.x + 1}) has a spot (${what}) that no route joins to the first start`;
  return { path: ['map', cell.y], cell, problem };
}

/** Reads a scenario file, or throws an `InputError` with a line for each field at fault. */
export function readSettings(source: SourceFile, readUsed?: UsedFileReader): Settings {
  return readScenarioFile(source, (value, file) => examine(value, file, readUsed));
}

/** The settings that a file's object gives, or else what is wrong with it. */
export function examine(
  value: JsonObject,
  file: string,
  readUsed?: UsedFileReader,
): Checked<Settings> {
  const header = examineHeader(value, ARENA_VOCABULARY.world, BUILT_IN);
  const base = header.settings;
  if (!base) return header;
  const defaults = { ...base, name: nameFromFile(file) || base.name, description: '' };
  const values = merged(defaults, withoutHeader(value));

  const unread: Fault[] = [];
  const resolve = (written: unknown, place: number): unknown => {
    try {
      return typeof written === 'string' ? opponentNamed(written, file, readUsed) : written;
    } catch (error) {
      return unread.push(faultInOpponent(place, error));
    }
  };
  const written = typeof values.opponents === 'string' ? [values.opponents] : values.opponents;
  if (Array.isArray(written) && written.length >= MOST_PLAYERS)
    return { faults: [tooManyOpponents(written.length)] };
  const opponents = Array.isArray(written) ? written.map(resolve) : written;
  if (unread.length > 0) return { faults: unread };

  const fieldsAt = (path: JsonPath): string[] =>
    keysOf(path[0] === 'opponents' ? OPPONENT_SCHEMA.shape : valueAt(base, path));
  return checkFields<Settings>(SETTINGS_SCHEMA, { ...values, opponents }, fieldsAt, faultsIn);
}
