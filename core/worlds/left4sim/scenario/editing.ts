import { InputError, required } from '../../../errors';
import { JsonFile } from '../../../json-file';
import type { SourceFile } from '../../../language/syntax/diagnostics';
import { shortened } from '../../../wording';
import {
  differences,
  type FormGroup,
  isJsonObject,
  type JsonObject,
  merged,
  type ScenarioJson,
  valueAt,
  withValue,
} from '../../files/editing';
import { examineHeader, FORMAT_VERSION, withoutHeader } from '../../files/reading';
import { LEFT4SIM_VOCABULARY } from '../vocabulary';
import { BUILT_IN } from './built-in';
import { defaultsFor, examine, readSettings } from './file';
import { FAMILY_GROUPS, obstacleFields, SETTING_GROUPS } from './form';
import { MAP_SYMBOLS, type Settings } from './settings';

const ALL_SYMBOLS = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));

export function draftExtending(base: string): ScenarioJson {
  return { version: FORMAT_VERSION, extends: base };
}

/** A file that the reader refuses is refused here, with the same message. */
export function readDraft(source: SourceFile): ScenarioJson {
  readSettings(source);
  return new JsonFile(source).value;
}

export function baseOf(draft: ScenarioJson): Settings {
  return required(examineHeader(draft, LEFT4SIM_VOCABULARY.world, BUILT_IN).settings, 'a base');
}

/** What each field is if the draft leaves it out. An empty name stands for the file's. */
export function defaultsOf(draft: ScenarioJson): JsonObject {
  return defaultsFor('', baseOf(draft), draft);
}

/** The header, then only what differs from the base, always in the same order. */
export function tidied(draft: ScenarioJson): ScenarioJson {
  const defaults = defaultsOf(draft);
  const header = differences({}, { world: draft.world, extends: draft.extends });
  const values = withoutHeader(merged(defaults, draft));
  // Even with nothing in it, `family` is what makes one of a scenario whose base is none.
  const family = draft.family !== undefined && !baseOf(draft).family && { family: {} };
  return { version: FORMAT_VERSION, ...header, ...family, ...differences(defaults, values) };
}

function valueIn(draft: ScenarioJson, path: readonly string[]): unknown {
  return valueAt(merged(defaultsOf(draft), draft), path);
}

export interface DraftKind {
  readonly name: string;
  readonly symbol: string;
  readonly builtIn: boolean;
}

export function kindsOf(draft: ScenarioJson): DraftKind[] {
  const kinds = valueIn(draft, ['obstacles']);
  return Object.entries(isJsonObject(kinds) ? kinds : {}).map(([name, kind]) => ({
    name,
    symbol: String(valueAt(kind, ['symbol'])),
    builtIn: Object.hasOwn(baseOf(draft).obstacles, name),
  }));
}

function freeSymbols(kinds: readonly DraftKind[]): string[] {
  const taken = new Set([...Object.values(MAP_SYMBOLS), ...kinds.map(({ symbol }) => symbol)]);
  return ALL_SYMBOLS.filter((symbol) => !taken.has(symbol));
}

export function groupsOf(draft: ScenarioJson): FormGroup[] {
  const kinds = kindsOf(draft);
  const obstacles = kinds.map(({ name, builtIn }) => ({
    title: `Obstacle: ${name}`,
    fields: obstacleFields(name, freeSymbols(kinds.filter((other) => other.name !== name))),
    removable: builtIn ? undefined : ['obstacles', name],
  }));
  const groups = valueIn(draft, ['family']) === undefined ? SETTING_GROUPS : FAMILY_GROUPS;
  return [...groups, ...obstacles];
}

/** Makes a family of the draft, or one map again. A painted map is kept, for the way back. */
export function withFamily(draft: ScenarioJson, wanted: boolean): ScenarioJson {
  const isInherited = baseOf(draft).family !== undefined;
  if (wanted) return isInherited ? draft : { family: {}, ...draft };
  const plain = withValue(draft, ['family'], undefined);
  return isInherited ? { ...plain, extends: BUILT_IN[0].name } : plain;
}

/**
 * Sets a field, or with `undefined` leaves it out. The map follows its obstacle kinds: their cells
 * take a new character with them, and become floor when the kind goes.
 */
export function withSetting(
  draft: ScenarioJson,
  path: readonly string[],
  value: unknown,
): ScenarioJson {
  const next = withValue(draft, path, value);
  const [section, name] = path;
  const old = section === 'obstacles' && kindsOf(draft).find((kind) => kind.name === name);
  if (!old) return next;
  const kinds = kindsOf(next);
  const symbol = kinds.find((kind) => kind.name === name)?.symbol ?? MAP_SYMBOLS.floor;
  const holder = kinds.find((kind) => kind.symbol === symbol && kind.name !== name);
  if (holder) throw new InputError(`"${symbol}" already means ${holder.name}.`);
  const rows = valueIn(draft, ['map']);
  if (symbol === old.symbol || !Array.isArray(rows)) return next;
  return { ...next, map: rows.map((row) => String(row).split(old.symbol).join(symbol)) };
}

/** Adds a harmless kind of obstacle, which its initial stands for if that is free. */
export function withKind(draft: ScenarioJson, name: string): ScenarioJson {
  const kinds = kindsOf(draft);
  if (kinds.some((kind) => kind.name.toLowerCase() === name.toLowerCase())) {
    throw new InputError(`There is already an obstacle called ${shortened(name)}.`);
  }
  const free = freeSymbols(kinds);
  const symbol = Array.from(name.toLowerCase()).find((letter) => free.includes(letter)) ?? free[0];
  const obstacles = Object.fromEntries(kinds.map((kind) => [kind.name, { symbol: kind.symbol }]));
  // Only the kinds are examined, so that a fault elsewhere in the draft hides nothing.
  const { faults } = examine({ obstacles: { ...obstacles, [name]: { symbol } } }, 'kinds');
  const [fault] = faults;
  if (fault) {
    const subject = fault.path.length > 1 ? 'An obstacle' : 'With this one, the scenario';
    throw new InputError(`${subject} ${fault.problem}.`);
  }
  return withValue(draft, ['obstacles', name], { symbol });
}
