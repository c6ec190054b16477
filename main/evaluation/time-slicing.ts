import { setImmediate as nextTurn } from 'node:timers/promises';

import type { OnProgress, Steps } from '#core/steps';

/** About a frame. In the desktop app, the window's requests wait for this thread. */
const SLICE_MS = 16;

/** A function to await between the steps of long work. Now and then it lets other work have a turn. */
export function timeSlicer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await nextTurn();
    since = performance.now();
  };
}

export interface Watching {
  readonly signal?: AbortSignal;
  readonly onProgress?: OnProgress;
}

/** Between slices, it reports what the steps have said and heeds the signal. */
export async function inSlices<Result>(
  steps: Steps<Result>,
  { signal, onProgress }: Watching = {},
): Promise<Result> {
  for (let since = performance.now(); ;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() - since < SLICE_MS) continue;
    if (step.value !== undefined) onProgress?.(step.value);
    await nextTurn();
    signal?.throwIfAborted();
    since = performance.now();
  }
}
