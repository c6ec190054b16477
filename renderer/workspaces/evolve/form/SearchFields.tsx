import type { ReactNode } from 'react';

import { presetNamed, PRESETS } from '#core/evolution/problem';
import { type CountKey, RUN_SETTINGS } from '#core/evolution/run-settings';
import { capitalised } from '#core/wording';

import { Select } from '../../../ui/Field';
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
  const count = (key: CountKey & keyof typeof values): ReactNode => (
    <CountField of={key} value={values[key]} onChange={(value) => setForm({ [key]: value })} />
  );
  return (
    <>
      <Select
        label={RUN_SETTINGS.preset.label}
        options={PRESETS.map(({ name }) => [name, capitalised(name)])}
        value={form.preset}
        onChange={(preset) => setForm({ preset, search: {} })}
      />
      {count('population')}
      <p className="wide faint follows">{presetNamed(form.preset).summary}</p>
      <div className={form.length === 'either' ? 'wide' : undefined}>
        <Select
          label="Length in"
          options={LENGTHS}
          value={form.length}
          onChange={(length) => setForm({ length })}
        />
      </div>
      {form.length !== 'budget' && count('generations')}
      {form.length !== 'generations' && count('budget')}
      {count('team')}
      <Select
        label={RUN_SETTINGS.sharedTree.label}
        disabled={settled.team === 1}
        title={settled.team === 1 ? 'A team of one has one tree.' : undefined}
        options={Object.entries({ own: 'One each', shared: 'One shared' })}
        value={form.sharedTree ? 'shared' : 'own'}
        onChange={(trees) => setForm({ sharedTree: trees === 'shared' })}
      />
      {count('seed')}
      {count('repeats')}
      {count('championEpisodes')}
    </>
  );
}
