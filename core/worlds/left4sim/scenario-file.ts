import type { SourceFile } from '../../language/diagnostics';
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
import { BUILT_IN, HARMLESS } from './built-in';
import type { Settings } from './settings';
import { faultsIn } from './settings-faults';
import { OBSTACLE_SCHEMA, SETTINGS_SCHEMA } from './settings-schema';
import { LEFT4SIM_VOCABULARY } from './vocabulary';

export { FORMAT_VERSION } from '../files/reading';

const OBSTACLE_NAME = /^\p{L}[\p{L}\p{N} _-]{0,39}$/u;

/** A scenario file that gives every value. */
export function writeSettings(settings: Settings): string {
  return scenarioText(LEFT4SIM_VOCABULARY.world, settings);
}

/** Reads a scenario file, or throws an `InputError` with a line for each field at fault. */
export function readSettings(source: SourceFile): Settings {
  return readScenarioFile(source, examine);
}

/** The settings that a file's object gives, or else what is wrong with it. */
export function examine(value: JsonObject, file: string): Examined<Settings> {
  const header = baseOf(value, LEFT4SIM_VOCABULARY.world, BUILT_IN);
  const [base, changes] = [header.settings, withoutHeader(value)];
  if (!base) return header;
  const inNames = newKindsIn(changes, base).flatMap(obstacleNameFaults);
  if (inNames.length > 0) return { faults: inNames };

  const defaults = defaultsFor(nameFromFile(file) || base.name, base, changes);
  const checked = checkFields(SETTINGS_SCHEMA, merged(defaults, changes), (path) =>
    keysOf(path[0] === 'obstacles' ? OBSTACLE_SCHEMA.shape : valueAt(base, path)),
  );
  const faults = checked.settings ? [...faultsIn(checked.settings)] : [];
  return faults.length > 0 ? { faults } : checked;
}

/** What each field is if a file with these changes leaves it out. */
export function defaultsFor(name: string, base: Settings, changes: JsonObject): JsonObject {
  const blanks = Object.fromEntries(newKindsIn(changes, base).map((kind) => [kind, HARMLESS]));
  // Survivors who started at full life still do, when a file changes only what full life is.
  const fullLife = valueAt(changes, ['survivor', 'fullLife']);
  const startsFull = base.survivor.startLife === base.survivor.fullLife;
  const follows = startsFull && typeof fullLife === 'number';
  return {
    ...base,
    name,
    description: '',
    survivor: follows ? { ...base.survivor, startLife: fullLife } : base.survivor,
    obstacles: { ...base.obstacles, ...blanks },
  };
}

function newKindsIn(changes: JsonObject, base: Settings): string[] {
  return keysOf(changes.obstacles).filter((name) => !Object.hasOwn(base.obstacles, name));
}

function obstacleNameFaults(name: string): Fault[] {
  if (OBSTACLE_NAME.test(name)) return [];
  const problem = 'needs a name of up to 40 letters, digits and spaces that starts with a letter';
  return [{ path: ['obstacles', name], problem }];
}
