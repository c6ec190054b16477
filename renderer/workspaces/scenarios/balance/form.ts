import { create } from 'zustand';

import { quantitiesOf } from '#core/analysis/quantities';
import {
  declarationOf,
  type NumericSetting,
  numericSettingsOf,
  SettingRange,
} from '#core/balance/setting';
import { required, unlessRefused } from '#core/errors';
import { type Measure, outcomesOf, type Scenario, type World } from '#core/worlds/world';

import type { Editing } from '../editing';

export interface SettingOption extends NumericSetting {
  readonly group: string;
  readonly label: string;
}

/** As typed, so a rate's target and tolerance are percentages. */
export interface BalanceForm {
  readonly setting: string;
  readonly low?: number;
  readonly high?: number;
  readonly measure: string;
  readonly target?: number;
  readonly tolerance?: number;
}

/** By world, so that the dialog opens as it was left. */
export const useBalanceForms = create<Readonly<Record<string, BalanceForm>>>(() => ({}));

const EVEN_CHANCE = 50;
/** A first range reaches this many times the present value. */
const REACHES = [4, 2, 1];
/** Or these, for a chance. */
const SHARE_LIMITS = [1, 0.9];

/** Every number of the scenario, under the names and in the order of the editor's form. */
export function settingOptions({ adapter, draft }: Editing, scenario: Scenario): SettingOption[] {
  const settings = numericSettingsOf(scenario);
  return adapter.groups(draft).flatMap(({ title, fields }) =>
    fields.flatMap(({ path, label }) => {
      const its = settings.filter((each) => path.every((key, depth) => each.path[depth] === key));
      return its.map((each) => {
        return { ...each, group: title, label: label + partOf(each, its) };
      });
    }),
  );
}

/** What tells a setting from the others of its field, if that is a list or a range. */
function partOf({ path, isRange }: NumericSetting, siblings: readonly NumericSetting[]): string {
  const place = path.at(-1);
  if (isRange) return ', held at one value';
  if (typeof place !== 'number') return '';
  const isEnd = siblings.length === 3 && siblings[0]?.isRange;
  return isEnd ? `, ${place === 0 ? 'least' : 'greatest'}` : `, number ${place + 1}`;
}

/** Outcomes that mean nothing in their world are left out. */
export function measureOptions(world: World): Measure[] {
  const outcomes = outcomesOf(world);
  return quantitiesOf(world).filter((each) => each.kind === 'amount' || outcomes.includes(each));
}

/** The range that its world declares, or else the widest of a few round the present value that can be played. */
export function withSetting(
  { adapter, draft }: Editing,
  scenario: Scenario,
  setting: NumericSetting,
): Pick<BalanceForm, 'setting' | 'low' | 'high'> {
  const { name, value } = setting;
  const { range: declared, choices = [] } = declarationOf(scenario, setting) ?? {};
  const offered = choices.filter((choice) => typeof choice === 'number');
  const size = Math.abs(value) || 2.5;
  const lows = [Math.min(0, 2 * value), 1, Math.ceil(value / 2), value];
  const highs = [...REACHES.map((reach) => reach * size), ...SHARE_LIMITS].toSorted(
    (a, b) => b - a,
  );
  const ranges = [
    ...(declared ? [declared] : []),
    ...(offered.length > 0 ? [[Math.min(...offered), Math.max(...offered)] as const] : []),
    ...highs.flatMap((high) => lows.map((low) => [low, high] as const)),
  ];
  const [low, high] =
    ranges.find((range) =>
      unlessRefused(() => new SettingRange(scenario, adapter.tidied(draft), name, ...range)),
    ) ?? [];
  return { setting: name, low, high };
}

export function withMeasure({
  key,
  kind,
}: Measure): Pick<BalanceForm, 'measure' | 'target' | 'tolerance'> {
  return {
    measure: key,
    target: kind === 'outcome' ? EVEN_CHANCE : undefined,
    tolerance: undefined,
  };
}

/** The last form of this world, as far as it still fits the scenario. */
export function firstForm(editing: Editing, scenario: Scenario): BalanceForm {
  const last = useBalanceForms.getState()[scenario.world.name];
  const [settings, measures] = [settingOptions(editing, scenario), measureOptions(scenario.world)];
  return {
    ...last,
    ...(last && settings.some(({ name }) => name === last.setting)
      ? { setting: last.setting }
      : withSetting(editing, scenario, required(settings[0]))),
    ...(last && measures.some(({ key }) => key === last.measure)
      ? { measure: last.measure }
      : withMeasure(required(measures[0]))),
  };
}

export function whyIncomplete(form: BalanceForm, isRate: boolean): string | undefined {
  const { low, high, target, tolerance = 1 } = form;
  if (low === undefined || high === undefined) return 'Give both ends of the range.';
  if (low >= high) return 'The range must rise.';
  if (target === undefined) return 'Give a target.';
  if (isRate && (target < 0 || target > 100)) return 'The target must be from 0 to 100%.';
  return tolerance > 0 ? undefined : 'The tolerance must be above 0.';
}
