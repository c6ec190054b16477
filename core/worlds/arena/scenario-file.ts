import type { SourceFile } from '../../language/diagnostics';
import type { UsedFileReader } from '../../language/scope';
import { type Fault, type JsonObject, merged, valueAt } from '../draft';
import {
  baseOf,
  checkFields,
  type Examined,
  keysOf,
  nameFromFile,
  readScenarioFile,
  scenarioText,
  withoutHeader,
} from '../files/reading';
import { BUILT_IN } from './built-in';
import { opponentNamed } from './opponents';
import { MOST_PLAYERS, type Settings } from './settings';
import { faultInOpponent, faultsIn, tooManyOpponents } from './settings-faults';
import { OPPONENT_SCHEMA, SETTINGS_SCHEMA } from './settings-schema';
import { ARENA_VOCABULARY } from './vocabulary';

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
