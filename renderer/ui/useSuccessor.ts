import { useState } from 'react';

/** As `useMemo`, for a value that is made from the one before it. */
export function useSuccessor<Value>(
  make: (before: Value | undefined) => Value,
  inputs: readonly unknown[],
): Value {
  const [last, setLast] = useState(() => ({ inputs, value: make(undefined) }));
  if (inputs.every((input, index) => input === last.inputs[index])) return last.value;
  const value = make(last.value);
  setLast({ inputs, value });
  return value;
}
