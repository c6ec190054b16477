import { setTimeout as delay } from 'node:timers/promises';

const MILLISECONDS_BETWEEN_REPORTS = 100;
/** In characters. A piece of this size is copied, encoded and sent in a few milliseconds. */
const TEXT_PIECE = 500_000;

/** From 0 to 1. */
export interface Progress {
  readonly done: number;
}

/** A stream of how much of some work is done, which returns its result. */
export async function* progressOf<Result>(
  work: (onProgress: (done: number) => void) => Promise<Result>,
): AsyncGenerator<Progress, Result> {
  let done = 0;
  const working = work((share) => (done = share)).then((result) => ({ result }));
  try {
    for (;;) {
      const ended = await Promise.race([working, delay(MILLISECONDS_BETWEEN_REPORTS)]);
      if (ended) return ended.result;
      yield { done };
    }
  } finally {
    // Work that has been told to stop may still be taking back what it has written.
    await working.catch(() => {});
  }
}

/** As `progressOf`, with the result as its last piece. */
export async function* reporting<Result>(
  work: (onProgress: (done: number) => void) => Promise<Result>,
): AsyncGenerator<Progress | Result, void> {
  yield yield* progressOf(work);
}

/** Cuts long texts up, and never within a character, since each piece is encoded by itself. */
export async function* inPieces(texts: Iterable<string>): AsyncGenerator<string, void> {
  for (const text of texts) {
    for (let start = 0, end; start < text.length; start = end) {
      end = start + TEXT_PIECE;
      if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
      yield text.slice(start, end);
    }
  }
}
