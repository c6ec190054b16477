import type { z } from 'zod';

import { isVocabularyPath } from '../../language/checking/vocabulary-file';
import { LIMITS } from '../../limits';
import { shortened } from '../../wording';
import { type JsonObject, merged, valueAt, withValue } from '../files/editing';
import { group, text, whole } from '../files/fields';
import {
  type Checked,
  checkFields,
  examineHeader,
  keysOf,
  nameFromFile,
  withoutHeader,
} from '../files/reading';
import type { SettingValue, WorldDeclaration } from './declaration';
import { rangeField, type Ranges, valueField } from './ranges';

/** A simulator that never ends an episode would otherwise seem to hang. */
export const USUAL_TURNS = 10_000;

/** The key under which a scenario's `json` holds its `WorldVersion`. Reading a scenario passes over it. */
export const VERSION_KEY = 'worldVersion';

export interface OwnSettings {
  readonly name: string;
  readonly description: string;
  readonly turns: number;
  /** What the simulator is given. */
  readonly settings: Readonly<Record<string, SettingValue>>;
  /** With these it is a family: each episode's seed draws these settings afresh. */
  readonly ranges?: Ranges;
}

export function usualSettingsOf({ turns = USUAL_TURNS, settings }: WorldDeclaration): OwnSettings {
  const values = Object.entries(settings).map(
    ([name, { default: usual }]) => [name, usual] as const,
  );
  return { name: 'default', description: '', turns, settings: Object.fromEntries(values) };
}

/** A scenario's `json` as an object that holds for any version of its world, wherever that is. */
export function portableScenario(json: string): JsonObject {
  const { [VERSION_KEY]: version, ...fields } = JSON.parse(json) as JsonObject;
  return version === undefined ? fields : withValue(fields, ['world'], undefined);
}

function schemaFor({ settings }: WorldDeclaration): z.ZodType<OwnSettings> {
  const entries = Object.entries(settings);
  const fields = entries.map(([name, setting]) => [name, valueField(setting)] as const);
  const ranges = entries.map(([name, setting]) => [name, rangeField(setting).optional()] as const);
  return group({
    name: text(1, 200),
    description: text(0, 2000),
    turns: whole(1, LIMITS.turns),
    settings: group(Object.fromEntries(fields)),
    // An empty object makes no family.
    ranges: group(Object.fromEntries(ranges))
      .transform((given) => (keysOf(given).length > 0 ? (given as Ranges) : undefined))
      .optional(),
  });
}

/** Whether the path of its `world` leads to this one is for the host to check, which has the disk. */
export function examineOwnScenario(
  declaration: WorldDeclaration,
  { world, [VERSION_KEY]: _version, ...value }: JsonObject,
  file: string,
): Checked<OwnSettings> {
  if (world !== undefined && !(typeof world === 'string' && isVocabularyPath(world))) {
    const problem = `must be the path of a vocabulary file, not ${shortened(JSON.stringify(world))}`;
    return { faults: [{ path: ['world'], problem }] };
  }
  const header = examineHeader(value, '', [usualSettingsOf(declaration)]);
  if (!header.settings) return header;
  const usual = { ...header.settings, name: nameFromFile(file) };
  return checkFields(schemaFor(declaration), merged(usual, withoutHeader(value)), (path) =>
    keysOf(valueAt({ ...usual, ranges: usual.settings }, path)),
  );
}
