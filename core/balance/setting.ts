import { mean } from '../analysis/moments';
import { getOrInsert } from '../collections';
import { InputError, messageOf, required, unlessRefused } from '../errors';
import { fieldName } from '../json-file';
import { didYouMean, listed, shortened } from '../wording';
import {
  isJsonObject,
  type JsonObject,
  type JsonPath,
  valueAt,
  withValue,
} from '../worlds/files/editing';
import type { Setting } from '../worlds/own/declaration';
import { VERSION_KEY } from '../worlds/own/scenario-file';
import type { Scenario } from '../worlds/world';

/** A number in a scenario file, or a family's range, which can be held at one number. */
export interface NumericSetting {
  /** As a user writes it, such as `spawning.wave.zombies` or `stimuli.fade[0]`. */
  readonly name: string;
  readonly path: JsonPath;
  /** Of a range, its middle. */
  readonly value: number;
  readonly isRange?: true;
}

/** How many whole numbers are tried on each side of one that the reader refuses, as for an angle. */
const MOST_SKIPPED = 100;
const MOST_LISTED = 20;
/** Values that are closer than these shares of themselves, or of the range, count as the same. */
const RESOLUTION = { ofValue: 1e-4, ofRange: 1e-6 };

function fieldsOf(scenario: Scenario): JsonObject {
  return JSON.parse(scenario.json) as JsonObject;
}

/** The fields under which a family gives its ranges. */
const RANGE_HOLDERS: readonly unknown[] = ['family', 'ranges'];

function* numbersIn(value: unknown, path: JsonPath): Generator<NumericSetting> {
  if (typeof value === 'number') yield { name: fieldName(path), path, value };
  else if (isJsonObject(value))
    for (const [key, inner] of Object.entries(value)) yield* numbersIn(inner, [...path, key]);
  else if (Array.isArray(value)) {
    const items = value.flatMap((item, index) => [...numbersIn(item, [...path, index])]);
    if (RANGE_HOLDERS.includes(path[0]) && items.length > 0)
      yield {
        name: fieldName(path),
        path,
        value: mean(items.map((item) => item.value)),
        isRange: true,
      };
    yield* items;
  }
}

/** A user's setting has no effect where a family draws it from a range. */
function isDrawn(fields: JsonObject, [holder, key = '']: JsonPath): boolean {
  return holder === 'settings' && valueAt(fields, ['ranges', key]) !== undefined;
}

export function numericSettingsOf(scenario: Scenario): NumericSetting[] {
  const { version: _format, [VERSION_KEY]: _world, ...fields } = fieldsOf(scenario);
  return [...numbersIn(fields, [])].filter(({ path }) => !isDrawn(fields, path));
}

/** By its whole name in any letter case, or by as much of its end as tells it from the others. */
export function settingNamed(scenario: Scenario, written: string): NumericSetting {
  const all = numericSettingsOf(scenario);
  const typed = written.trim().replaceAll(/\[(\d+)\]/g, '.$1');
  const dotted = isDrawn(fieldsOf(scenario), typed.split('.'))
    ? typed.replace('settings', 'ranges')
    : typed;
  const wanted = dotted.toLowerCase();
  const spelling = ({ path }: NumericSetting): string => path.join('.').toLowerCase();
  const whole =
    all.find(({ path }) => path.join('.') === dotted) ??
    all.find((each) => spelling(each) === wanted);
  const [only, ...others] = whole
    ? [whole]
    : all.filter((each) => spelling(each).endsWith(`.${wanted}`));
  if (only && others.length === 0) return only;

  const namesOf = (settings: readonly NumericSetting[]): string[] =>
    settings.map(({ name }) => name);
  const asked = shortened(written.trim(), 80);
  if (only)
    throw new InputError(`"${asked}" could be ${listed(namesOf([only, ...others]), 'or')}.`);
  const within = all.filter((each) => spelling(each).startsWith(`${wanted}.`));
  const advice =
    within.length > 0
      ? choiceAmong(within, wanted.split('.').length)
      : (didYouMean(written, namesOf(all)) ?? choiceAmong(all, 0));
  throw new InputError(`${scenario.name} has no number called "${asked}" to vary. ${advice}`);
}

/** Settings that share their first `depth` keys. If they are many, each group is named once. */
function choiceAmong(settings: readonly NumericSetting[], depth: number): string {
  const names = settings.map(({ name, path }) =>
    settings.length > MOST_LISTED && path.length > depth + 1
      ? `${fieldName(path.slice(0, depth + 1))}.*`
      : name,
  );
  return `Choose ${listed([...new Set(names)], 'or')}.`;
}

/** What a user's world says of one of its own settings. */
export function declarationOf(
  { world }: Scenario,
  { path: [, key] }: NumericSetting,
): Setting | undefined {
  return key === undefined ? undefined : world.vocabulary.declaration?.settings[key];
}

/** The field that a file must hold to give a setting this value. A list can only be given whole. */
export function fieldFor(
  scenario: Scenario,
  { path, isRange }: NumericSetting,
  value: number,
): { readonly path: string[]; readonly value: unknown } {
  const fields = fieldsOf(scenario);
  const index = path.findIndex((key) => typeof key === 'number');
  const outer = path.slice(0, index < 0 ? path.length : index).map(String);
  const at = (keys: JsonPath): Record<string | number, unknown> =>
    keys.reduce((inner, key) => inner[key] as JsonObject, fields);
  at(path.slice(0, -1))[required(path.at(-1))] = isRange ? [value, value] : value;
  return { path: outer, value: at(outer) };
}

/** One setting of a scenario, and the values from `low` to `high` that its world's reader takes for it. */
export class SettingRange {
  readonly setting: NumericSetting;
  private readonly base: JsonObject;
  private readonly isWhole: boolean;
  /** A user's setting that may be a count, though its world does not say so. Fractions are a last resort. */
  private readonly prefersWhole: boolean;
  private readonly choices: readonly number[] | undefined;
  private readonly scenarios = new Map<number, Scenario | undefined>();

  /**
   * `written` is the object of the scenario's own file. It is that which changes, since a field that
   * a file leaves out may follow another, as the life at the start follows the full life.
   */
  constructor(
    private readonly scenario: Scenario,
    written: JsonObject,
    name: string,
    readonly low: number,
    readonly high: number,
  ) {
    this.setting = settingNamed(scenario, name);
    if (!(low < high && Number.isFinite(high - low)))
      throw new InputError(
        `The range of ${this.setting.name} must rise, and ${low} to ${high} does not.`,
      );
    this.base = selfContained(scenario, written);
    for (const end of [low, high]) this.scenarios.set(end, this.read(end));
    const declared = declarationOf(scenario, this.setting);
    this.prefersWhole =
      declared?.whole === undefined && Number.isInteger(declared?.default) && high - low > 1;
    this.choices = declared?.choices?.filter((choice) => typeof choice === 'number');
    this.isWhole = [low, high].every(Number.isInteger) && !this.accepts(low + 0.5);
  }

  scenarioAt(value: number): Scenario {
    return this.scenarios.get(value) ?? this.read(value);
  }

  /** A value with few digits, about `share` of the way from `from` to `to`, if any lies between them. */
  between(from: number, to: number, share: number): number | undefined {
    const [width, wanted] = [to - from, from + share * (to - from)];
    const nearest = (values: readonly number[]): number | undefined =>
      values
        .filter((value) => value > from && value < to)
        .toSorted((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))
        .find((value) => this.accepts(value));
    if (this.choices) return nearest(this.choices);
    if (this.isWhole) {
      const first = Math.round(wanted) - MOST_SKIPPED;
      return nearest(Array.from({ length: 2 * MOST_SKIPPED + 1 }, (_, step) => first + step));
    }
    const whole = this.prefersWhole ? nearest([Math.floor(wanted), Math.ceil(wanted)]) : undefined;
    if (whole !== undefined) return whole;
    const finest = Math.max(
      RESOLUTION.ofValue * Math.abs(wanted),
      RESOLUTION.ofRange * (this.high - this.low),
    );
    if (width <= finest) return undefined;
    const step = 10 ** Math.floor(Math.log10(width / 8));
    return nearest([Number((Math.round(wanted / step) * step).toPrecision(12))]);
  }

  /** The ends, and values that part the range about evenly into at most this many steps. */
  spread(steps: number): number[] {
    const values = [this.low];
    for (let left = steps; left > 1; left--) {
      const next = this.between(required(values.at(-1)), this.high, 1 / left);
      if (next !== undefined) values.push(next);
    }
    return [...values, this.high];
  }

  private accepts(value: number): boolean {
    return (
      getOrInsert(this.scenarios, value, () => unlessRefused(() => this.read(value))) !== undefined
    );
  }

  private read(value: number): Scenario {
    const field = fieldFor(this.scenario, this.setting, value);
    const text = JSON.stringify(withValue(this.base, field.path, field.value));
    try {
      return this.scenario.world.parseScenario({ file: '', text });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // The user has no file with these lines and columns.
      const reason = messageOf(error).replaceAll(/^:\d+:\d+: /gm, '');
      throw new InputError(`${this.setting.name} cannot be ${value}: ${reason}`, { cause: error });
    }
  }
}

/** A file's object, with what it names in place of the names of any other files. */
function selfContained(scenario: Scenario, written: JsonObject): JsonObject {
  const fields = fieldsOf(scenario);
  const resolved = Object.entries(written).map(([key, value]): [string, unknown] => [
    key,
    isJsonObject(value) ? value : (fields[key] ?? value),
  ]);
  return { ...Object.fromEntries(resolved), name: scenario.name };
}
