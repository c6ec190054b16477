const INTERRUPTED_EXIT_CODE = 130;

/**
 * Calls `stop` on Ctrl-C or SIGTERM, instead of dying at once. A second signal does kill the
 * process. Returns a function that stops listening.
 */
export function onInterruption(stop: () => void): () => void {
  function interrupted(signal: NodeJS.Signals): void {
    stopListening();
    if (signal === 'SIGINT') process.exitCode = INTERRUPTED_EXIT_CODE;
    stop();
  }
  function stopListening(): void {
    process.off('SIGINT', interrupted).off('SIGTERM', interrupted);
  }
  process.on('SIGINT', interrupted).on('SIGTERM', interrupted);
  return stopListening;
}
