import type { ReactNode } from 'react';

import { presetNamed, PRESETS } from '#core/evolution/problem';
import type { CountKey } from '#core/evolution/run-settings';
import { capitalised } from '#core/wording';

import { Field } from '../../../ui/Field';
import { CountField } from './CountField';
import type { Plan } from './plan';
import { type RunForm, setForm } from './state';

const LENGTHS = [
  ['generations', 'Generations'],
  ['budget', 'Episodes'],
  ['either', 'Whichever ends first'],
] as const;

interface SearchFieldsProps {
  readonly form: RunForm;
  readonly settled: Plan['settled'];
}

export function SearchFields({ form, settled }: SearchFieldsProps): ReactNode {
  const values = { ...form, ...settled };
  const count = (key: CountKey): ReactNode => (
    <CountField of={key} value={values[key]} onChange={(value) => setForm({ [key]: value })} />
  );
  return (
    <>
      <Field label="Preset">
        <select
          className="input"
          value={form.preset}
          onChange={({ target }) => setForm({ preset: target.value, search: {} })}
        >
          {PRESETS.map(({ name }) => (
            <option key={name} value={name}>
              {capitalised(name)}
            </option>
          ))}
        </select>
      </Field>
      {count('population')}
      <p className="wide faint follows">{presetNamed(form.preset).summary}</p>
      <div className={form.length === 'either' ? 'wide' : undefined}>
        <Field label="Length in">
          <select
            className="input"
            value={form.length}
            onChange={({ target }) =>
              setForm({ length: LENGTHS[target.selectedIndex]?.[0] ?? form.length })
            }
          >
            {LENGTHS.map(([length, label]) => (
              <option key={length} value={length}>
                {label}
              </option>
            ))}
          </select>
        </Field>
      </div>
      {form.length !== 'budget' && count('generations')}
      {form.length !== 'generations' && count('budget')}
      {count('team')}
      <Field label="Trees">
        <select
          className="input"
          disabled={settled.team === 1}
          title={settled.team === 1 ? 'A team of one has one tree.' : undefined}
          value={form.sharedTree ? 'shared' : 'own'}
          onChange={({ target }) => setForm({ sharedTree: target.value === 'shared' })}
        >
          <option value="own">One each</option>
          <option value="shared">One shared</option>
        </select>
      </Field>
      {count('seed')}
      {count('repeats')}
      {count('championEpisodes')}
    </>
  );
}
