import { type ComponentProps, type ReactNode, useState } from 'react';

import { required } from '#core/errors';
import { grouped, shortened } from '#core/wording';

import { showTip } from './shown-tip';
import { Tip } from './Tip';
import { reportError } from './toasts';
import { readNumber, type Unit } from './typed-number';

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
          // The tip is empty while the text is valid, and a click into the field has hidden it.
          if (target.value !== '') showTip(target);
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

interface DecimalInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  /** Undefined while the field is empty, and its placeholder applies. */
  readonly value: number | undefined;
  readonly onChange: (value: number | undefined) => void;
  readonly isInRange: (value: number) => boolean;
  readonly unit?: Unit;
}

/**
 * Any number, or none. One that is out of range is passed on, for the form to refuse in words. Text
 * that is no number stays, and keeps its form from submitting.
 */
export function DecimalInput(props: DecimalInputProps): ReactNode {
  const { value, onChange, isInRange, unit, ...rest } = props;
  const [typed, setTyped] = useState<string>();
  const isGarbled = Boolean(typed?.trim()) && readNumber(typed ?? '', unit) === undefined;
  return (
    <input
      {...rest}
      className="input figure"
      inputMode="decimal"
      value={typed ?? value ?? ''}
      aria-invalid={isGarbled || (value !== undefined && !isInRange(value))}
      ref={(input) => input?.setCustomValidity(isGarbled ? 'Enter a number.' : '')}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(readNumber(target.value, unit));
      }}
      onBlur={({ target }) => {
        if (isGarbled && target.form) return;
        if (isGarbled)
          reportError(`"${shortened(typed ?? '')}" is not a number, so it was cleared.`);
        setTyped(undefined);
      }}
    />
  );
}

export function InlineCount({ label, ...count }: CountInputProps & { label: string }): ReactNode {
  return (
    <Field label={label} inline>
      <CountInput {...count} />
    </Field>
  );
}

interface SelectProps<Value> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  /** With one, it stands in a `Field`. */
  readonly label?: string;
  readonly inline?: boolean;
  readonly options: readonly (readonly [value: Value, text: string])[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

export function Select<Value extends string | number>(props: SelectProps<Value>): ReactNode {
  const { label, inline, options, onChange, ...rest } = props;
  const select = (
    <select
      className="input"
      {...rest}
      onChange={({ target }) => onChange(required(options[target.selectedIndex])[0])}
    >
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  if (label === undefined) return select;
  return (
    <Field label={label} inline={inline}>
      {select}
    </Field>
  );
}

interface CheckboxProps extends Omit<ComponentProps<'label'>, 'onChange'> {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Checkbox({ checked, onChange, children, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className="row" {...rest}>
      <input
        type="checkbox"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      {children}
    </label>
  );
}
