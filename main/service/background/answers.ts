import type { MessagePort } from 'node:worker_threads';

import { type Outcome, outcomeOf, resultIn } from '#core/thread-outcome';

import type { Connection } from '../../archive/connection';
import type { Pool } from '../../evaluation/pool';
import type { FromJob, ToJob } from './messages';

/** What the service lends a job. */
interface Loans {
  readonly pool: Pool;
  /** Whether its batches go ahead of evolution's. */
  readonly isUrgent: boolean;
  readonly connection: Connection;
}

/** The service's end of a job's port. It plays the job's batches, and gives its result or its stream. */
export function answerFrom(
  port: MessagePort,
  ended: Promise<Outcome>,
  { pool, isUrgent, connection }: Loans,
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
  let unlock: (() => void) | undefined;
  let hasEnded = false;
  const end = (): void => {
    hasEnded = true;
    take?.();
    unlock?.();
  };
  result.then(end, end);

  async function lock(): Promise<void> {
    await connection.untilFree();
    if (hasEnded) return;
    send({ kind: 'locked' });
    await connection.lockedDuring(new Promise<void>((resolve) => (unlock = resolve)));
  }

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
      else if (message.kind === 'lock') void lock();
      else if (message.kind === 'unlock') unlock?.();
      else if (message.kind === 'play') {
        const { id, task, batch } = message;
        void outcomeOf(() => pool.runBatch(task, batch, isUrgent, signal)).then((outcome) =>
          send({ kind: 'played', id, outcome }),
        );
      }
    });
  });
}
