import { z } from 'zod';

import { deriveSeed, Random } from '../../random';
import { shortened } from '../../wording';
import { purposeOf } from '../controllers/random-streams';
import { list } from '../files/fields';
import { range } from '../files/ranges';
import {
  faultInSetting,
  type Setting,
  type SettingValue,
  type WorldDeclaration,
} from './declaration';

/** By setting: the least and the greatest of a number, or the values to choose from for any other. */
export type Ranges = Readonly<Record<string, readonly SettingValue[]>>;

const MOST_VALUES = 100;
/** A drawn fraction has no more, so that it can be read and typed. */
const DIGITS = 6;

/** Whether its range is two ends, as opposed to a list of values. */
export function isNumeric(setting: Setting): boolean {
  return typeof setting.default === 'number' && !setting.choices;
}

export function valueField<Value extends SettingValue>(setting: Setting): z.ZodType<Value> {
  return z.custom<Value>((value) => !faultInSetting(setting, value), {
    error: ({ input }) => faultInSetting(setting, input),
  });
}

export function rangeField(setting: Setting): z.ZodType<readonly SettingValue[]> {
  return isNumeric(setting)
    ? range(valueField<number>(setting))
    : list(valueField(setting), 1, MOST_VALUES, 'values to choose from');
}

interface Ranged {
  readonly declaration: WorldDeclaration;
  readonly settings: Readonly<Record<string, SettingValue>>;
  readonly ranges?: Ranges;
}

/** What the simulator is given on this seed. Each setting has its own draw, whichever others vary. */
export function settingsOn(
  { declaration, settings, ranges }: Ranged,
  seed: number,
): Ranged['settings'] {
  if (!ranges) return settings;
  const drawn = Object.entries(ranges).map(([name, values]) => {
    const random = new Random(deriveSeed(seed, purposeOf(name)));
    return [name, draw(declaration.settings[name]!, values, random)] as const;
  });
  return { ...settings, ...Object.fromEntries(drawn) };
}

/** All that a world says its settings can be, for those of which it says anything. */
export function declaredRanges({ settings }: WorldDeclaration): Ranges | undefined {
  const ranges = Object.entries(settings).flatMap(([name, setting]) => {
    const values =
      typeof setting.default === 'boolean' ? [false, true] : (setting.choices ?? setting.range);
    return values ? [[name, values] as const] : [];
  });
  return ranges.length > 0 ? Object.fromEntries(ranges) : undefined;
}

const LEVELS = ['low', 'middling', 'high'];
const LONGEST_DESCRIPTION = 2000;

/** The settings that were drawn: by their values, and by the third of its range that each is in. */
export function drawnText({ declaration, settings, ranges = {} }: Ranged): {
  values: string;
  kind: string;
} {
  const levelOf = (name: string): string | undefined => {
    if (!isNumeric(declaration.settings[name]!)) return undefined;
    const [least, greatest] = [Number(ranges[name]![0]), Number(ranges[name]![1])];
    const share = (Number(settings[name]) - least) / (greatest - least || 1);
    return LEVELS[Math.min(LEVELS.length - 1, Math.floor(share * LEVELS.length))];
  };
  const textOf = (valueOf: (name: string) => SettingValue | undefined): string =>
    Object.keys(ranges)
      .map((name) => `${name} ${valueOf(name) ?? settings[name]}`)
      .join(', ');
  return {
    values: shortened(
      textOf((name) => settings[name]),
      LONGEST_DESCRIPTION,
    ),
    kind: textOf(levelOf),
  };
}

/** A simulator may well break on half a cell, whereas a whole speed harms nothing. But 0 to 1 is a share. */
function looksWhole(
  { default: usual, range: allowed = [0, 0] }: Setting,
  least: number,
  greatest: number,
): boolean {
  return (
    [usual, ...allowed, least, greatest].every(Number.isInteger) && Math.max(-least, greatest) > 1
  );
}

function draw(setting: Setting, values: readonly SettingValue[], random: Random): SettingValue {
  if (!isNumeric(setting)) return random.pick(values);
  const [least, greatest] = [Number(values[0]), Number(values[1])];
  const isWhole = setting.whole ?? looksWhole(setting, least, greatest);
  const share = random.fraction();
  // Weighing the ends cannot overflow, as their difference could.
  const exact = (1 - share) * least + share * (isWhole ? greatest + 1 : greatest);
  const value = isWhole ? Math.floor(exact) : Number(exact.toPrecision(DIGITS));
  return Math.min(greatest, Math.max(least, value));
}
