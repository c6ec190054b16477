import { RotateCcw } from 'lucide-react';
import { type ReactNode, useId } from 'react';

import type { Dial, Dials, DialValues } from '#core/evolution/dials';
import { grouped } from '#core/wording';

import { Button } from '../../ui/Button';
import { DecimalInput } from './DecimalInput';
import { Disclosure } from './Disclosure';

interface DialFieldsProps {
  /** What the dials belong to. */
  readonly owner: 'preset' | 'method';
  readonly dials: Dials;
  readonly search: DialValues;
  readonly onChange: (search: DialValues) => void;
}

export function DialFields(props: DialFieldsProps): ReactNode {
  const { owner, search, onChange } = props;
  const dials = Object.entries(props.dials);
  const turned = dials.filter(([key, { initial }]) => (search[key] ?? initial) !== initial).length;
  const turn = (key: string, value: number | undefined): void => {
    const { [key]: _old, ...others } = search;
    onChange(value === undefined ? others : { ...others, [key]: value });
  };
  return (
    <Disclosure
      title="Advanced"
      gist={turned > 0 ? `${turned} changed` : `as the ${owner} has them`}
    >
      {dials.map(([key, dial]) => (
        <DialField key={key} dial={dial} value={search[key]} onChange={(to) => turn(key, to)} />
      ))}
      <Button
        icon={RotateCcw}
        label={`Reset all to the ${owner}`}
        blocked={turned > 0 ? undefined : 'None has been changed.'}
        onClick={() => onChange({})}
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
        unit={!whole && greatest <= 1 ? 'share' : undefined}
        isInRange={(to) => to >= least && to <= greatest && (!whole || Number.isInteger(to))}
        onChange={onChange}
      />
      <p id={`${id}-help`} className="faint">
        {help}
      </p>
    </div>
  );
}
