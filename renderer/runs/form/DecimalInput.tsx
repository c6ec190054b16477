import { type ComponentProps, type ReactNode, useState } from 'react';

import { decimalValue } from '#core/language/syntax';
import { shortened } from '#core/wording';

import { reportError } from '../../ui/toasts';

interface DecimalInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  /** Undefined while the field is empty, and its placeholder applies. */
  readonly value: number | undefined;
  readonly onChange: (value: number | undefined) => void;
  readonly isInRange: (value: number) => boolean;
}

/** Any number, or none. One that is out of range is passed on, for the form to refuse in words. */
export function DecimalInput(props: DecimalInputProps): ReactNode {
  const { value, onChange, isInRange, ...rest } = props;
  const [typed, setTyped] = useState<string>();
  const isGarbled = Boolean(typed?.trim()) && read(typed ?? '') === undefined;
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
        onChange(read(target.value));
      }}
      onBlur={() => {
        if (isGarbled)
          reportError(`"${shortened(typed ?? '')}" is not a number, so it was cleared.`);
        setTyped(undefined);
      }}
    />
  );
}

function read(text: string): number | undefined {
  const value = decimalValue(text.trim());
  return Number.isFinite(value) ? value : undefined;
}
