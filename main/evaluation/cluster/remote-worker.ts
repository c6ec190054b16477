import { type Job as QueuedJob, WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';

import { messageOf } from '#core/errors';
import { counted } from '#core/wording';
import { WORLDS } from '#core/worlds/registry';
import type { World } from '#core/worlds/world';

import type { Threads } from '../threads';
import type { RedisAddress } from './address';
import { briefly, causeOf, connect, unusable } from './connection';
import { type Answer, answersChannel, type Member, PREFIX, readJob, writeTables } from './messages';
import {
  BEAT_MS,
  memberFor,
  Presence,
  queueName,
  refusalOf,
  rulesOf,
  SILENCE_MS,
} from './presence';

/** One waits behind each that is being played, so that a thread never waits for the network. */
const JOBS_PER_THREAD = 2;
/** A job that has been in this many workers as they died is taken to be what kills them. */
const MOST_LOSSES = 4;

export interface RemoteWorkerOptions {
  readonly name?: string;
  /** Users' worlds on this machine, which it serves besides the built-in ones. */
  readonly own?: readonly World[];
  /** Gives up connecting. */
  readonly signal?: AbortSignal;
  /** Given a sentence whenever something changes. */
  readonly log: (line: string) => void;
}

/** Plays the jobs of every coordinator at a Redis that has the same rules. */
export class RemoteWorker {
  private readonly presence: Presence;
  private consumers: Worker<unknown, void>[] = [];
  /** What was true at the last beat, and so has been said. */
  private said = new Set<string>();
  private isLost = false;
  private isLeaving = false;

  /** Throws an `InputError` if Redis cannot be used. Once it has joined, it outlasts any outage. */
  static async open(
    address: RedisAddress,
    threads: Threads,
    { name, own = [], signal, log }: RemoteWorkerOptions,
  ): Promise<RemoteWorker> {
    const redis = await connect(address, signal);
    threads.warmUp();
    const worlds = [...WORLDS, ...own];
    const member = memberFor(worlds, threads.count, name);
    const worker = new RemoteWorker(address, redis, threads, member, log);
    try {
      // One that may not publish would take jobs and never answer them.
      await redis.publish(answersChannel('nobody'), '');
      worker.consumers = worlds.map((world) => worker.consume(world));
      log(`Worker ${member.name} is at ${address.shown} with ${counted(threads.count, 'thread')}.`);
      await worker.presence.join();
      return worker;
    } catch (error) {
      await worker.close();
      throw unusable(address, error);
    }
  }

  private constructor(
    private readonly address: RedisAddress,
    private readonly redis: Redis,
    private readonly threads: Threads,
    private readonly member: Member,
    private readonly log: (line: string) => void,
  ) {
    this.presence = new Presence(redis, 'workers', member, {
      onMembers: (coordinators) => this.logCoordinators(coordinators),
      onLost: (_milliseconds, error) => this.noteOutage(error),
    });
  }

  /** Ends its threads, and hands back the jobs that they held for others to play at once. */
  async close(): Promise<void> {
    this.isLeaving = true;
    const isCutOff = this.redis.status !== 'ready';
    const closings = this.consumers.map((consumer) => consumer.close(isCutOff));
    await briefly(Promise.all([...closings, this.presence.leave(), this.threads.close()]));
    this.redis.disconnect();
  }

  private consume(world: World): Worker<unknown, void> {
    const consumer = new Worker<unknown, void>(
      queueName(this.member.format, rulesOf(world)),
      (queued, token) => this.play(world, queued, token),
      {
        connection: this.redis,
        prefix: PREFIX,
        concurrency: this.threads.count * JOBS_PER_THREAD,
        lockDuration: SILENCE_MS,
        stalledInterval: BEAT_MS,
        maxStalledCount: MOST_LOSSES - 1,
        // A worker can die between being woken for a job and taking it, so the others look again.
        drainDelay: 1,
        runRetryDelay: BEAT_MS,
        // A job whose lease has run out has lost its own options.
        removeOnComplete: { count: 0 },
        removeOnFail: { count: 0 },
      },
    );
    consumer.on('failed', (queued, error) => {
      if (!queued) return;
      const reason = queued.deferredFailure
        ? `A batch of episodes had been lost with ${MOST_LOSSES} other workers in a row.`
        : messageOf(error);
      this.log(`A job failed. ${reason}`);
      this.answer(queued, { error: reason });
    });
    // `Presence` reports a lost connection, and a job whose lock was lost is played by another.
    consumer.on('error', () => undefined);
    return consumer;
  }

  private async play(
    { name: world }: World,
    queued: QueuedJob<unknown, void>,
    token?: string,
  ): Promise<void> {
    // Only its id is left, since its coordinator went without taking it back.
    if (!queued.name) return;
    const job = readJob(queued.data);
    if (!job) throw new Error('It was sent something that is not a job.');
    try {
      // The queue decides the world. No path from another machine is ever opened.
      this.answer(queued, { tables: writeTables(await this.threads.play({ ...job, world })) });
    } catch (error) {
      if (!this.isLeaving) throw error;
      await queued.moveToWait(token);
      throw new WaitingError();
    }
  }

  /** If this is lost, the coordinator finds the job gone and sends it again. */
  private answer(queued: QueuedJob<unknown, void>, result: Pick<Answer, 'tables' | 'error'>): void {
    const answer = { job: queued.id, worker: this.member.name, ...result };
    this.redis.publish(answersChannel(queued.name), JSON.stringify(answer)).catch(() => undefined);
  }

  private logCoordinators(coordinators: readonly Member[]): void {
    if (this.isLost) this.log(`Redis at ${this.address.shown} is back.`);
    this.isLost = false;
    const lines = new Set(
      coordinators.map((each) => refusalOf(this.member, each) ?? `Serving ${each.name}.`),
    );
    for (const line of lines) if (!this.said.has(line)) this.log(line);
    this.said = lines;
  }

  private noteOutage(error: unknown): void {
    if (this.isLost) return;
    this.isLost = true;
    const { address } = this;
    this.log(`Redis at ${address.shown} was lost: ${causeOf(error, address)}. Waiting for it.`);
  }
}
