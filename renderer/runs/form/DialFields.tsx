import { RotateCcw } from 'lucide-react';
import { type ReactNode, useId } from 'react';

import type { Dial, DialValues } from '#core/evolution/dials';
import type { Preset } from '#core/evolution/search';
import { grouped } from '#core/wording';

import { Button } from '../../ui/Button';
import { DecimalInput } from './DecimalInput';
import { Disclosure } from './Disclosure';
import { setForm } from './state';

interface DialFieldsProps {
  readonly preset: Preset;
  readonly search: DialValues;
}

export function DialFields({ preset, search }: DialFieldsProps): ReactNode {
  const dials = Object.entries(preset.dials);
  const turned = dials.filter(([key, { initial }]) => (search[key] ?? initial) !== initial).length;
  const turn = (key: string, value: number | undefined): void => {
    const { [key]: _old, ...others } = search;
    setForm({ search: value === undefined ? others : { ...others, [key]: value } });
  };
  return (
    <Disclosure title="Advanced" gist={turned > 0 ? `${turned} changed` : 'as the preset has them'}>
      {dials.map(([key, dial]) => (
        <DialField key={key} dial={dial} value={search[key]} onChange={(to) => turn(key, to)} />
      ))}
      <Button
        icon={RotateCcw}
        label="Reset all to the preset"
        blocked={turned > 0 ? undefined : 'None has been changed.'}
        onClick={() => setForm({ search: {} })}
      />
    </Disclosure>
  );
}

interface DialFieldProps {
  readonly dial: Dial;
  readonly value: number | undefined;
  readonly onChange: (value: number | undefined) => void;
}

function DialField({ dial, value, onChange }: DialFieldProps): ReactNode {
  const { label, help, initial, least, greatest, whole } = dial;
  const id = useId();
  return (
    <div className="dial">
      <label htmlFor={id}>{label}</label>
      {value !== undefined && (
        <Button
          look="icon"
          icon={RotateCcw}
          label={`Reset to ${initial}`}
          onClick={() => onChange(undefined)}
        />
      )}
      <DecimalInput
        id={id}
        aria-describedby={`${id}-help`}
        title={`From ${least} to ${grouped(greatest)}`}
        placeholder={String(initial)}
        value={value}
        isInRange={(to) => to >= least && to <= greatest && (!whole || Number.isInteger(to))}
        onChange={onChange}
      />
      <p id={`${id}-help`} className="faint">
        {help}
      </p>
    </div>
  );
}
