import { CircleAlert, CircleCheck, Scale, TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

import { GREATEST_SEED } from '#core/analysis/episodes';
import { sum } from '#core/analysis/moments';
import { quantityText, spanText } from '#core/analysis/quantities';
import type { Balance } from '#core/balance/balance';
import { fieldFor } from '#core/balance/setting';
import { verdictOf } from '#core/balance/verdict';
import { groupBy } from '#core/collections';
import { required } from '#core/errors';
import { counted } from '#core/wording';
import type { Measure, Scenario } from '#core/worlds/world';

import { PointPlot } from '../../../panes/charts/PointPlot';
import { openWorld } from '../../../state/consent';
import { playable } from '../../../state/documents/document';
import { activeDocument } from '../../../state/documents/store';
import { usePreferences } from '../../../state/preferences';
import { Button } from '../../../ui/Button';
import { DialogFrame, showDialog } from '../../../ui/dialogs';
import { CountInput, DecimalInput, Field, Select } from '../../../ui/Field';
import { Empty } from '../../../ui/notices';
import { type Editing, setField, useEditing } from '../editing';
import {
  type BalanceForm,
  firstForm,
  measureOptions,
  type SettingOption,
  settingOptions,
  useBalanceForms,
  whyIncomplete,
  withMeasure,
  withSetting,
} from './form';
import { type Balancing, useBalancing } from './useBalancing';
import './balance.css';

/** Fits a setting of the edited scenario to the open tree. The value that is accepted is one undo step. */
export async function balanceOpenTree(): Promise<void> {
  const { name, parsed } = required(activeDocument());
  const world = await openWorld(parsed);
  if (!world) return;
  const editing = useEditing.getState();
  // The editor may hold a user's world as it was before it was opened.
  const scenario = world.parseScenario({
    file: 'scenario',
    text: required(editing.validation.scenario).json,
  });
  const program = required(playable(parsed)).text;
  const accepted = await showDialog<Balance>((answer) => (
    <DialogFrame title={`Balance the scenario for ${name}`} shape="full">
      <Balancer editing={editing} scenario={scenario} program={program} answer={answer} />
    </DialogFrame>
  ));
  if (!accepted) return;
  const { path, value } = fieldFor(scenario, accepted.setting, accepted.nearest.value);
  setField(path, value);
}

interface BalancerProps {
  readonly editing: Editing;
  readonly scenario: Scenario;
  readonly program: string;
  readonly answer: (accepted?: Balance) => void;
}

function Balancer({ editing, scenario, program, answer }: BalancerProps): ReactNode {
  const settings = useMemo(() => settingOptions(editing, scenario), [editing, scenario]);
  const measures = measureOptions(scenario.world);
  const [form, setForm] = useState(() => firstForm(editing, scenario));
  const [seed, setSeed] = useState(usePreferences.getState().seed);
  const balancing = useBalancing();
  const { progress, result } = balancing;
  const isRate = measures.find(({ key }) => key === form.measure)?.kind === 'outcome';
  const unit = isRate ? 'percent' : undefined;

  const change = (changes: Partial<BalanceForm>): void => {
    setForm({ ...form, ...changes });
    useBalanceForms.setState({ [scenario.world.name]: { ...form, ...changes } });
  };
  const start = (): void => {
    const { low, high, target, tolerance } = form;
    if (low === undefined || high === undefined || target === undefined) return;
    const scaled = (typed: number): number => (isRate ? typed / 100 : typed);
    const goal = { target: scaled(target), tolerance: tolerance && scaled(tolerance) };
    const where = {
      program,
      scenario: scenario.json,
      written: editing.adapter.tidied(editing.draft),
    };
    balancing.start({ ...form, ...where, ...goal, low, high, seed });
  };
  const number = (
    key: 'low' | 'high' | 'target' | 'tolerance',
    label: string,
    rest = {},
  ): ReactNode => (
    <Field label={label}>
      <DecimalInput
        value={form[key]}
        onChange={(value) => change({ [key]: value })}
        isInRange={() => true}
        {...rest}
      />
    </Field>
  );

  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          // The fields are about to be disabled, which would drop the focus.
          event.nativeEvent.submitter?.focus();
          if (progress) balancing.cancel();
          else start();
        }}
      >
        <div className="balance-form">
          <fieldset disabled={progress !== undefined}>
            <SettingSelect
              options={settings}
              value={form.setting}
              onChange={(setting) => change(withSetting(editing, scenario, setting))}
            />
            {number('low', 'From')}
            {number('high', 'To')}
            <Select
              label="Measure"
              options={measures.map(({ key, label, group }) => [
                key,
                group ? `${group}: ${label}` : label,
              ])}
              value={form.measure}
              onChange={(chosen) =>
                change(withMeasure(required(measures.find(({ key }) => key === chosen))))
              }
            />
            {number('target', isRate ? 'Target (%)' : 'Target', {
              unit,
              isInRange: (value: number) => !isRate || (value >= 0 && value <= 100),
            })}
            {number('tolerance', isRate ? 'Within (points)' : 'Within', {
              unit,
              placeholder: isRate ? '3' : 'about 3%',
              isInRange: (value: number) => value > 0,
            })}
            <Field label="Seed">
              <CountInput value={seed} least={0} greatest={GREATEST_SEED} onChange={setSeed} />
            </Field>
          </fieldset>
          <Button
            type="submit"
            label={progress ? 'Cancel' : 'Balance'}
            look={progress || result?.isReached ? 'plain' : 'primary'}
            blocked={progress ? undefined : whyIncomplete(form, isRate)}
          />
        </div>
      </form>
      <div className="balance-body">
        <Outcome balancing={balancing} settings={settings} measures={measures} />
      </div>
      <div className="dialog-buttons">
        <Button label="Close" onClick={() => answer()} />
        <Button
          label={result?.isReached ? `Set to ${result.nearest.value}` : 'Set the value'}
          look={result?.isReached ? 'primary' : 'plain'}
          blocked={whyNoValue(result)}
          onClick={() => answer(result)}
        />
      </div>
    </>
  );
}

function whyNoValue(result: Balance | undefined): string | undefined {
  if (!result) return 'Balance first.';
  return result.isReached ? undefined : 'No value in the range meets the target.';
}

function SettingSelect(props: {
  readonly options: readonly SettingOption[];
  readonly value: string;
  readonly onChange: (setting: SettingOption) => void;
}): ReactNode {
  const { options, value, onChange } = props;
  return (
    <Field label="Setting to vary">
      <select
        className="input"
        value={value}
        onChange={({ target }) =>
          onChange(required(options.find(({ name }) => name === target.value)))
        }
      >
        {[...groupBy(options, ({ group }) => group)].map(([group, its]) => (
          <optgroup key={group} label={group}>
            {its.map(({ name, label, value: now, isRange }) => (
              <option key={name} value={name}>
                {isRange ? label : `${label} (now ${now})`}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </Field>
  );
}

interface OutcomeProps {
  readonly balancing: Balancing;
  readonly settings: readonly SettingOption[];
  readonly measures: readonly Measure[];
}

function Outcome({ balancing, settings, measures }: OutcomeProps): ReactNode {
  const { request, progress, result, error } = balancing;
  if (error) return <Empty icon={CircleAlert} title="Cannot balance" advice={error} />;
  if (!request) {
    const advice =
      'Choose a setting, its range and a target, and press Balance. The tree is played across the range, and longest where it is near the target.';
    return <Empty icon={Scale} title="Make the scenario as hard as you want it" advice={advice} />;
  }
  const { group, label } = required(settings.find(({ name }) => name === request.setting));
  const measure = required(measures.find(({ key }) => key === request.measure));
  const { curve } = required(result ?? progress);
  const { target, tolerance = 0 } = result ?? request;
  const isRate = measure.kind === 'outcome';
  const points = curve.map((point) => ({
    key: point.value,
    x: point.value,
    y: point,
    text: `${label} ${point.value}: ${quantityText(measure, point.mean)} (${spanText(measure, point)}), on ${counted(point.episodes, 'episode')}`,
  }));
  const isWhole = [request.low, request.high, ...points.map(({ x }) => x)].every(Number.isInteger);
  return (
    <>
      {result ? (
        <p className="banner" role="status" data-reached={result.isReached}>
          {result.isReached ? <CircleCheck /> : <TriangleAlert />}
          {verdictOf(result, `“${label}”`)}
        </p>
      ) : (
        <p className="banner" role="status">
          <progress aria-label="Progress" value={progress?.done} />
          Balancing… {counted(sum(curve.map(({ episodes }) => episodes)), 'episode')} so far
        </p>
      )}
      <PointPlot
        label={`${measure.label} against ${label}`}
        x={{
          label: `${group}: ${label}`,
          kind: isWhole && request.high - request.low > 1 ? 'count' : 'number',
          including: [request.low, request.high],
        }}
        y={{
          label: measure.label,
          kind: isRate ? 'rate' : 'number',
          including: isRate ? [0, 1] : [],
        }}
        points={points}
        isJoined
        target={{ mean: target, low: target - tolerance, high: target + tolerance }}
        marked={result?.isReached ? result.nearest.value : undefined}
      />
    </>
  );
}
