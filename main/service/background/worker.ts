import { InputError } from '#core/errors';
import { type Outcome, outcomeOf, resultIn } from '#core/thread-outcome';

import { Archive } from '../../archive/archive';
import type { Job as Batch } from '../../evaluation/batches';
import { type BatchTask, Pool } from '../../evaluation/pool';
import { createFiles } from '../files/files';
import type { InTurn } from '../runs/evolution';
import { JOBS } from './jobs';
import type { FromJob, JobStart, ToJob } from './messages';

/** A job's end of its port. */
class Link {
  private readonly stopping = new AbortController();
  readonly signal = this.stopping.signal;
  private readonly playing = new Map<number, (outcome: Outcome) => void>();
  private batches = 0;
  private onNext: (() => void) | undefined;
  private onLocked: (() => void) | undefined;

  constructor(private readonly port: JobStart['port']) {
    port.on('message', (message: ToJob) => {
      if (message.kind === 'played') {
        this.playing.get(message.id)?.(message.outcome);
        this.playing.delete(message.id);
      } else if (message.kind === 'locked') this.onLocked?.();
      else {
        if (message.kind === 'stop') this.stopping.abort(new InputError('The work was stopped.'));
        this.onNext?.();
      }
    });
  }

  readonly inTurn: InTurn = async (write) => {
    this.port.postMessage({ kind: 'lock' } satisfies FromJob);
    await new Promise<void>((resolve) => (this.onLocked = resolve));
    try {
      write();
    } finally {
      this.port.postMessage({ kind: 'unlock' } satisfies FromJob);
    }
  };

  /** Has the service's workers do a task, so that a job neither starts its own nor competes with them. */
  borrowed<Answer>(task: BatchTask): (batch: Batch) => Promise<Answer> {
    return async (batch) => {
      const id = this.batches++;
      const played = new Promise<Outcome>((resolve) => this.playing.set(id, resolve));
      this.port.postMessage({ kind: 'play', id, task, batch } satisfies FromJob);
      return resultIn(await played) as Answer;
    };
  }

  async stream(pieces: AsyncIterable<unknown>): Promise<void> {
    let asked = this.send({ kind: 'stream' });
    try {
      for await (const piece of pieces) {
        await asked;
        this.signal.throwIfAborted();
        asked = this.send({ kind: 'piece', piece });
      }
    } finally {
      // The job's end travels apart from its pieces, and must not overtake the last.
      await asked;
    }
  }

  /** Settles when the next piece is wanted, or none is any more. */
  private send(message: FromJob): Promise<void> {
    this.port.postMessage(message);
    return this.signal.aborted
      ? Promise.resolve()
      : new Promise((resolve) => (this.onNext = resolve));
  }
}

function isStream(result: unknown): result is AsyncIterable<unknown> {
  return typeof result === 'object' && result !== null && Symbol.asyncIterator in result;
}

export default async function work(start: JobStart): Promise<Outcome> {
  const { job, request, host, soundness, port } = start;
  const link = new Link(port);
  const archive = new Archive(host.archivePath, { isOpenElsewhere: true });
  archive.connection.soundness = soundness;
  const pool = new Pool(host.workers, undefined, {
    play: link.borrowed('play'),
    profile: link.borrowed('profile'),
    record: link.borrowed('record'),
    close: () => Promise.resolve(),
  });
  const context = {
    archive,
    pool,
    files: createFiles(host),
    signal: link.signal,
    inTurn: link.inTurn,
  };
  try {
    return await outcomeOf(async () => {
      const result: unknown = await JOBS[job](request as never, context);
      return isStream(result) ? link.stream(result) : result;
    });
  } finally {
    await pool.close();
    archive.close();
    port.close();
  }
}
