import type { ReactNode } from 'react';

import { type CountKey, RUN_SETTINGS } from '#core/evolution/run-settings';

import { CountInput, Field } from '../../../ui/Field';

interface CountFieldProps {
  readonly of: CountKey;
  readonly value: number;
  readonly onChange: (value: number) => void;
}

/** One of a run's whole-numbered settings, with its label and its limits. */
export function CountField({ of, value, onChange }: CountFieldProps): ReactNode {
  const { label, range } = RUN_SETTINGS[of];
  return (
    <Field label={label}>
      <CountInput value={value} least={range[0]} greatest={range[1]} onChange={onChange} />
    </Field>
  );
}
