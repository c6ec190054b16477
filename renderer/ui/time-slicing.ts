/** Half a frame, which leaves the other half for drawing. */
const SLICE_MS = 8;

/** Lets the window have a turn. Unlike a timer's, a message's is not put off by milliseconds. */
export function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
    port2.postMessage(undefined);
  });
}

/** A function to await between the steps of long work. Now and then it lets the window have a turn. */
export function timeSlicer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await nextTurn();
    since = performance.now();
  };
}

/** Does long work in slices, between which the window goes on answering. Once aborted, it gives nothing. */
export async function inSlices<Result>(
  steps: Iterator<unknown, Result>,
  signal?: AbortSignal,
): Promise<Result | undefined> {
  const pause = timeSlicer();
  while (!signal?.aborted) {
    const step = steps.next();
    if (step.done) return step.value;
    await pause();
  }
  return undefined;
}
