import { setImmediate as nextTurn } from 'node:timers/promises';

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
