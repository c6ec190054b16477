import type { MessagePort } from 'node:worker_threads';

import type { Pool } from '../../evaluation/pool';
import { type FromJob, type Outcome, outcomeOf, resultIn, type ToJob } from './messages';

/** The service's end of a job's port. It plays the job's batches, and gives its result or its stream. */
export function answerFrom(
  port: MessagePort,
  ended: Promise<Outcome>,
  pool: Pool,
  stopping: AbortController,
): Promise<unknown> {
  const { signal } = stopping;
  const send = (message: ToJob): void => port.postMessage(message);
  signal.addEventListener('abort', () => send({ kind: 'stop' }));
  const result = ended.then(resultIn).catch((error: unknown) => {
    throw signal.aborted ? signal.reason : error;
  });

  /** Takes the next piece, or nothing once the job has ended. */
  let take: ((next?: { piece: unknown }) => void) | undefined;
  let hasEnded = false;
  const end = (): void => {
    hasEnded = true;
    take?.();
  };
  result.then(end, end);

  async function* pieces(): AsyncGenerator<unknown, void> {
    try {
      // oxlint-disable-next-line no-unmodified-loop-condition -- the job's end sets it
      while (!hasEnded) {
        const arriving = new Promise<{ piece: unknown } | undefined>((resolve) => (take = resolve));
        send({ kind: 'next' });
        const next = await arriving;
        if (next) yield next.piece;
      }
      await result;
    } finally {
      stopping.abort();
    }
  }

  return new Promise((resolve, reject) => {
    result.then(resolve, reject);
    port.on('message', (message: FromJob) => {
      if (message.kind === 'stream') resolve(pieces());
      else if (message.kind === 'piece') take?.(message);
      else {
        const { id, task, batch } = message;
        void outcomeOf(() => pool.runBatch(task, batch, signal)).then((outcome) =>
          send({ kind: 'played', id, outcome }),
        );
      }
    });
  });
}
