export interface Progress {
  /** `done` is from 0 to 1. */
  update(done: number, note?: string): void;
  /** Prints a line that stays, above the bar. */
  say(line: string): void;
  stop(): void;
}

const STEPS = 1000;

/**
 * A bar on standard error, or none where that is not a terminal. It estimates the time left, unless
 * the caller knows better and says so in its notes.
 */
export async function startProgress({ estimates = true } = {}): Promise<Progress | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const { default: bars } = await import('cli-progress');
  const bar = new bars.SingleBar(
    {
      format: `{bar} {percentage}%  ${estimates ? '{eta_formatted} left  ' : ''}{note}`,
      barsize: 24,
      etaBuffer: 100,
      clearOnComplete: true,
      linewrap: true,
      forceRedraw: true,
    },
    bars.Presets.shades_classic,
  );
  bar.start(STEPS, 0, { note: '' });
  return {
    update: (done, note = '') => bar.update(done * STEPS, { note }),
    say(line) {
      process.stderr.cursorTo(0);
      process.stderr.clearLine(0);
      console.error(line);
    },
    stop: () => bar.stop(),
  };
}

/** Shows a bar for as long as `work` takes, and clears it however that ends. */
export async function withProgress<T>(
  work: (onProgress: (done: number) => void) => Promise<T>,
): Promise<T> {
  const progress = await startProgress();
  try {
    return await work((done) => progress?.update(done));
  } finally {
    progress?.stop();
  }
}

/** The same, for work that says each time how many more of its `episodes` it has played. */
export function withEpisodeProgress<T>(
  episodes: number,
  work: (onPlayed: (count: number) => void) => Promise<T>,
): Promise<T> {
  let played = 0;
  return withProgress((onProgress) => work((count) => onProgress((played += count) / episodes)));
}
