import { startTransition, useEffect, useState } from 'react';

/** About a frame, so that a key which follows at once is drawn first too. */
const PAUSE = 16;

/**
 * A value as it was until the frame that shows its change has been drawn. `useDeferredValue` renders as soon
 * as the window is idle, which may be just before that frame, and then holds it up.
 */
export function useAfterFrame<Value>(value: Value): Value {
  const [settled, setSettled] = useState({ value });
  useEffect(() => {
    if (settled.value === value) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const frame = requestAnimationFrame(() => {
      timer = setTimeout(() => startTransition(() => setSettled({ value })), PAUSE);
    });
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, [settled, value]);
  return settled.value;
}
