import { useState } from 'react';

import { sameJson } from '#core/worlds/files/editing';

interface Typing {
  readonly text: string;
  /** Notes what the box now holds and what that means. Gives the gesture for the edit. */
  readonly type: (text: string, meaning: unknown) => object;
  readonly finish: () => void;
}

/**
 * Keeps a box's text as it was typed, such as "0." on the way to "0.5", for as long as it still
 * means `value`. All that is typed in one visit is one gesture.
 */
export function useTyping(value: unknown, written: string): Typing {
  const [typed, setTyped] = useState<{ text: string; meaning: unknown; gesture: object }>();
  return {
    text: typed && sameJson(typed.meaning, value) ? typed.text : written,
    type(text, meaning) {
      const gesture = typed?.gesture ?? {};
      setTyped({ text, meaning, gesture });
      return gesture;
    },
    finish: () => setTyped(undefined),
  };
}
