import { type ReactNode, useState } from 'react';

import { grouped, shortened } from '#core/wording';

import { Tip } from './Tip';
import { reportError } from './toasts';

interface FieldProps {
  readonly label: string;
  readonly inline?: boolean;
  readonly children: ReactNode;
}

export function Field({ label, inline, children }: FieldProps): ReactNode {
  return (
    <label className={inline ? 'field inline' : 'field'}>
      <span className="field-label">{label}</span>
      {children}
    </label>
  );
}

interface CountInputProps {
  readonly value: number;
  readonly least: number;
  readonly greatest: number;
  readonly width?: number;
  readonly onChange: (value: number) => void;
}

/** A whole number. While the text is not one in range, it says so and keeps its form from submitting. */
export function CountInput({
  value,
  least,
  greatest,
  width,
  onChange,
}: CountInputProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const [valueAtFocus, setValueAtFocus] = useState(value);
  const read = (text: string): number | undefined => {
    const number = /^\d+(?:[, ]\d{3})*$/.test(text.trim())
      ? Number(text.replaceAll(/\D/g, ''))
      : NaN;
    return number >= least && number <= greatest ? number : undefined;
  };
  const rule = `Enter a whole number from ${grouped(least)} to ${grouped(greatest)}.`;
  const invalid = typed !== undefined && read(typed) === undefined;
  return (
    <Tip text={invalid ? rule : ''}>
      <input
        className="input figure"
        inputMode="numeric"
        style={{ width }}
        value={typed ?? value}
        aria-invalid={invalid}
        ref={(input) => input?.setCustomValidity(invalid ? rule : '')}
        onChange={({ target }) => {
          setTyped(target.value);
          // Not the last number that was in range, which is only the start of what is being typed.
          onChange(read(target.value) ?? valueAtFocus);
        }}
        onFocus={() => setValueAtFocus(value)}
        onBlur={({ target }) => {
          if (invalid && target.form) return;
          if (invalid) reportError(`"${shortened(typed)}" was not taken. ${rule}`);
          setTyped(undefined);
        }}
      />
    </Tip>
  );
}
