/** As shells report a death by each signal: 128 and its number. */
const EXIT_CODES = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 } as const;

let isExitingOnSignals = false;

/** Has a signal that nothing else handles end the process by `exit`, so that its exit handlers run. */
export function exitOnSignals(): void {
  if (isExitingOnSignals) return;
  isExitingOnSignals = true;
  for (const [signal, code] of Object.entries(EXIT_CODES)) {
    process.prependListener(signal as NodeJS.Signals, () => {
      if (process.listenerCount(signal) === 1) process.exit(code);
    });
  }
}

/** Does `work` with a signal that Ctrl-C aborts. Whatever the work then throws is no failure. */
export async function untilInterrupted(
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const interruption = new AbortController();
  for (const [signal, code] of Object.entries(EXIT_CODES)) {
    process.once(signal, () => {
      process.exitCode = code;
      interruption.abort();
    });
  }
  try {
    await work(interruption.signal);
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
  }
}

/** Does `work`, and closes `resource` however that ends. Ctrl-C closes it early, ending the work. */
export function usingUntilInterrupted(
  resource: { close(): Promise<void> },
  work: () => Promise<void> | void,
): Promise<void> {
  return untilInterrupted(async (signal) => {
    let closing: Promise<void> | undefined;
    signal.addEventListener('abort', () => void (closing ??= resource.close()));
    try {
      await work();
    } finally {
      await (closing ??= resource.close());
    }
  });
}
