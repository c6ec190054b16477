import type { ReactNode } from 'react';

import { tunerNamed, TUNERS } from '#core/evolution/tuning/problem';

import type { CountKey } from '../../core/evolution/run-settings';
import { CountField } from '../runs/form/CountField';
import { Field } from '../ui/Field';
import { pausesText } from './plan';
import { setTuningForm, type TuningForm } from './state';

interface MethodFieldsProps {
  readonly form: TuningForm;
  /** How many the file holds, which is the size of the team unless another is set. */
  readonly trees: number;
}

export function MethodFields({ form, trees }: MethodFieldsProps): ReactNode {
  const values = { ...form, team: form.team ?? Math.max(1, trees) };
  const count = (key: CountKey & keyof TuningForm): ReactNode => (
    <CountField of={key} value={values[key]} onChange={(to) => setTuningForm({ [key]: to })} />
  );
  return (
    <>
      <Field label="Method">
        <select
          className="input"
          value={form.method}
          onChange={({ target }) =>
            setTuningForm({ method: target.value, search: {}, pauses: undefined })
          }
        >
          {TUNERS.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
      </Field>
      {count('population')}
      <p className="wide faint follows">{tunerNamed(form.method).summary}</p>
      {count('generations')}
      <Field label="Pause before">
        <input
          className="input figure"
          title="Generations, numbered from 0, with commas between them"
          placeholder="Never"
          value={pausesText(form)}
          onChange={({ target }) => setTuningForm({ pauses: target.value })}
        />
      </Field>
      {count('team')}
      {count('seed')}
      {count('championEpisodes')}
    </>
  );
}
