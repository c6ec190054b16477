/** As shells report a death by each signal: 128 and its number. */
const EXIT_CODES = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 } as const;

/** Does `work`, and closes `resource` however that ends. Ctrl-C closes it early, ending the work. */
export async function untilInterrupted(
  resource: { close(): Promise<void> },
  work: () => Promise<void> | void,
): Promise<void> {
  let closing: Promise<void> | undefined;
  for (const [signal, code] of Object.entries(EXIT_CODES)) {
    process.once(signal, () => {
      process.exitCode = code;
      closing ??= resource.close();
    });
  }
  try {
    await work();
  } catch (error) {
    if (!closing) throw error;
  } finally {
    await (closing ??= resource.close());
  }
}
