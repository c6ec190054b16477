import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';

import type { Job } from '../batches';
import { type Answer, PREFIX, writeJob } from './messages';

/** A job lasts this long unless its coordinator renews it, so a killed one's jobs go by themselves. */
const LEASE_MS = 30_000;
const MOST_SENDINGS = 5;

interface PendingJob {
  readonly job: Job;
  readonly resolve: (answer: Answer) => void;
  readonly reject: (reason: unknown) => void;
  sendings: number;
  /** The last audit did not find it in Redis. Its answer may have been on the way. */
  wasMissing: boolean;
}

/** A coordinator's unanswered jobs. They are kept here, so Redis may lose anything at any time. */
export class Outbox {
  private readonly queue: Queue;
  private readonly unsent = new Set<PendingJob>();
  private readonly sent = new Map<string, PendingJob>();
  private sendings = 0;
  private isHeld = true;
  private isAuditing = false;

  constructor(
    private readonly redis: Redis,
    queueName: string,
    /** Every job bears it as its name, which tells a worker where to answer. */
    private readonly coordinator: string,
    private readonly onError: (error: unknown) => void,
  ) {
    this.queue = new Queue(queueName, {
      connection: redis,
      prefix: PREFIX,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 0 } },
    });
    // These are the connection's errors, which `Presence` reports.
    this.queue.on('error', () => undefined);
  }

  /** An abort takes the job back. */
  async ask(job: Job, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted();
    let withdraw = (): void => undefined;
    try {
      return await new Promise((resolve, reject) => {
        const pending = { job, resolve, reject, sendings: 0, wasMissing: false };
        withdraw = () => this.withdraw(pending, signal.reason);
        signal.addEventListener('abort', withdraw);
        this.send(pending);
      });
    } finally {
      signal.removeEventListener('abort', withdraw);
    }
  }

  /** A job that was played twice is answered twice, alike, and the second is dropped. */
  receive(answer: Answer): void {
    this.sent.get(answer.job)?.resolve(answer);
    this.sent.delete(answer.job);
  }

  /** While they are held, new jobs stay here. */
  hold(isHeld: boolean): void {
    this.isHeld = isHeld;
    if (isHeld) return;
    for (const pending of this.unsent) this.send(pending);
    this.unsent.clear();
  }

  /** Renews each job's lease, and sends again any that has left Redis with no answer. */
  audit(): void {
    if (this.isAuditing) return;
    this.isAuditing = true;
    const checks = Array.from(this.sent, async ([id, pending]) => {
      const isMissing = (await this.renew(id)) === 0;
      if (isMissing && pending.wasMissing && this.sent.delete(id)) this.send(pending);
      else pending.wasMissing = isMissing;
    });
    // A Redis that has come back empty has forgotten these, and would keep 10,000 events of past jobs.
    const settings = this.redis.hset(this.queue.toKey('meta'), this.queue.metaValues);
    Promise.all([...checks, settings])
      .catch(this.onError)
      .finally(() => (this.isAuditing = false));
  }

  /** The connection is its owner's to close. */
  close(): Promise<void> {
    return this.queue.close();
  }

  private send(pending: PendingJob): void {
    if (this.isHeld) return void this.unsent.add(pending);
    if (pending.sendings++ === MOST_SENDINGS) {
      return pending.reject(
        new Error(`A batch of episodes left Redis with no answer ${MOST_SENDINGS} times.`),
      );
    }
    const jobId = `${this.coordinator}-${this.sendings++}`;
    pending.wasMissing = false;
    this.sent.set(jobId, pending);
    this.queue
      .add(this.coordinator, writeJob(pending.job), { jobId })
      .then(() => this.renew(jobId))
      .catch(this.onError);
  }

  private renew(id: string): Promise<number> {
    return this.redis.pexpire(this.queue.toKey(id), LEASE_MS);
  }

  /** One that a worker holds cannot be removed, and goes when it has been played. */
  private withdraw(pending: PendingJob, reason: unknown): void {
    this.unsent.delete(pending);
    for (const [id, other] of this.sent) {
      if (other !== pending) continue;
      this.sent.delete(id);
      this.queue.remove(id).catch(() => undefined);
    }
    pending.reject(reason);
  }
}
