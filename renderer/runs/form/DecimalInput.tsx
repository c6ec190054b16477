import { type ComponentProps, type ReactNode, useState } from 'react';

import { shortened } from '#core/wording';

import { reportError } from '../../ui/toasts';
import { readNumber, type Unit } from './typed-number';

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
