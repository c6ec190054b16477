import { z } from 'zod';

import { InputError } from '../../../errors';
import { cellsWith, reachedFrom } from '../../../grid/drawing';
import { LONGEST_SIGHT } from '../../../grid/sight';
import type { UsedFileReader } from '../../../language/checking/scope';
import type { SourceFile } from '../../../language/syntax/diagnostics';
import { LIMITS } from '../../../limits';
import { counted, grouped } from '../../../wording';
import { type Fault, type JsonObject, merged, valueAt } from '../../files/editing';
import { decimal, flag, group, list, mapRows, text, whole } from '../../files/fields';
import { faultInMap } from '../../files/map-faults';
import {
  baseOf,
  checkFields,
  type Examined,
  faultInSize,
  keysOf,
  nameFromFile,
  readScenarioFile,
  scenarioText,
  withoutHeader,
} from '../../files/reading';
import { LONGEST_PLAYER_NAME } from '../../world';
import { ARENA_VOCABULARY } from '../functions/vocabulary';
import { BUILT_IN } from './built-in';
import { opponentNamed, programOf } from './opponents';
import {
  MAP_SYMBOLS,
  MOST_PLAYERS,
  OBJECTIVES,
  PICKUP_LABELS,
  PICKUP_SYMBOLS,
  PICKUPS,
  type Settings,
  WEAPONS,
} from './settings';

const points = (least: number): z.ZodNumber => whole(least, 10_000);
const reach = whole(0, 2 * LIMITS.mapSide);
const period = whole(1, LIMITS.turns);

const weapon = group({
  leastRange: whole(0, LONGEST_SIGHT),
  range: whole(1, LONGEST_SIGHT),
  damage: points(0),
  precision: decimal(0, 1),
  spread: decimal(0, 1),
  cooldown: period,
  ammo: points(0),
  heldAtStart: flag,
  respawn: period,
});

const item = group({ amount: points(1), most: points(1), respawn: period });

export const OPPONENT_SCHEMA = z.strictObject(
  { name: text(1, LONGEST_PLAYER_NAME), tree: text(1, LIMITS.treeFileBytes) },
  {
    error:
      'must be the name of a bot, the path of a tree file, or an object with a name and a tree',
  },
);

/** Each field on its own. What must hold between fields is checked afterwards. */
export const SETTINGS_SCHEMA: z.ZodType<Settings> = group({
  name: text(1, 200),
  description: text(0, 2000),
  turns: period,
  objective: z.literal(OBJECTIVES, { error: 'must be "damage" or "frags"' }),
  player: group({
    life: points(1),
    sightRange: whole(0, LONGEST_SIGHT),
    sightAngle: whole(0, 360),
    hearsShots: reach,
    hearsPickups: reach,
    switchTurns: whole(0, LIMITS.turns),
    respawn: period,
    clearance: reach,
  }),
  weapons: group({
    hammer: weapon,
    pistol: weapon,
    sludger: weapon,
    shocker: weapon,
    beam: weapon,
    minigun: weapon,
    scattergun: weapon,
    rockets: weapon,
    sniper: weapon,
  }),
  items: group({
    smallHealth: item,
    normalHealth: item,
    largeHealth: item,
    smallShield: item,
    largeShield: item,
    ammo: item,
  }),
  map: mapRows,
  opponents: list(OPPONENT_SCHEMA, 0, MOST_PLAYERS - 1, 'opponents'),
});

/** Every player looks over every spot on every turn. */
export const MOST_SPOTS = 500;

const SYMBOL_NAMES: ReadonlyMap<string, string> = new Map([
  ...Object.entries(MAP_SYMBOLS).map(([name, symbol]) => [symbol, name] as const),
  ...PICKUPS.map(
    (name, kind) => [PICKUP_SYMBOLS[kind]!, PICKUP_LABELS[name].toLowerCase()] as const,
  ),
]);

/** What is wrong between fields that are each in order on their own. */
export function* faultsIn(settings: Settings): Generator<Fault> {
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

export function tooManyOpponents(count: number): Fault {
  const problem = `must be at most ${MOST_PLAYERS - 1}, to leave a seat in a match of ${MOST_PLAYERS}, but there are ${grouped(count)}`;
  return { path: ['opponents'], problem };
}

export function faultInOpponent(place: number, error: unknown): Fault {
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

/** A scenario file that gives every value, and its opponents' trees in full. */
export function writeSettings(settings: Settings): string {
  return scenarioText(ARENA_VOCABULARY.world, settings);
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
): Examined<Settings> {
  const header = baseOf(value, ARENA_VOCABULARY.world, BUILT_IN);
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

  const checked = checkFields(SETTINGS_SCHEMA, { ...values, opponents }, (path) =>
    keysOf(path[0] === 'opponents' ? OPPONENT_SCHEMA.shape : valueAt(base, path)),
  );
  const faults = checked.settings ? [...faultsIn(checked.settings)] : [];
  return faults.length > 0 ? { faults } : checked;
}
