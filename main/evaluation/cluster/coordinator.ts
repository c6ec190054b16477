import type { Redis } from 'ioredis';

import { sum } from '#core/analysis/moments';
import { InputError } from '#core/errors';
import type { Trial } from '#core/evolution/search';
import { columnsOf, type EpisodeTable, type Scenario, type World } from '#core/worlds/world';

import type { BatchSize, Job } from '../batches';
import { Dispatcher, type PlayOptions, type Simulator } from '../dispatcher';
import { PASSWORD_VARIABLE, type RedisAddress } from './address';
import { briefly, causeOf, connect, unusable } from './connection';
import {
  answersChannel,
  type ClusterStatus,
  JOB_FORMAT,
  type Member,
  readAnswer,
  readTables,
} from './messages';
import { Outbox } from './outbox';
import { memberFor, Presence, queueName, refusalOf, rulesOf } from './presence';

/** One being played, and enough behind it to last while the coordinator breeds or writes. */
const JOBS_PER_THREAD = 3;
/** A job costs a few milliseconds in Redis and at its two ends, whatever its size. */
const JOB_SIZE: BatchSize = { most: 500, fewest: 100 };
/** Long enough for Redis to restart. */
const USUAL_PATIENCE_MS = 30_000;

export interface CoordinatorOptions {
  /** Gives up connecting. */
  readonly signal?: AbortSignal;
  /** How long Redis may be lost before all play fails. */
  readonly patienceMs?: number;
}

/** Plays one world's episodes on whichever workers are at a Redis. Results never depend on them. */
export class Coordinator implements Simulator {
  /** It runs only while there are workers to play on. */
  readonly stopwatch = new Stopwatch();
  private readonly dispatcher = new Dispatcher(1, JOBS_PER_THREAD, JOB_SIZE);
  private readonly presence: Presence;
  private readonly outbox: Outbox;
  private serving: readonly Member[] = [];
  private refusals: readonly string[] = [];
  private outage: string | undefined;

  /** Throws an `InputError` if Redis cannot be used. It needs no worker to be there yet. */
  static async open(
    address: RedisAddress,
    world: World,
    { signal, patienceMs = USUAL_PATIENCE_MS }: CoordinatorOptions = {},
  ): Promise<Coordinator> {
    const redis = await connect(address, signal);
    const inbox = await connect(address, signal).catch((error: unknown) => {
      redis.disconnect();
      throw error;
    });
    const coordinator = new Coordinator(address, world, redis, inbox, patienceMs);
    try {
      await inbox.subscribe(answersChannel(coordinator.presence.id));
      await coordinator.presence.join();
      return coordinator;
    } catch (error) {
      await coordinator.close();
      throw unusable(address, error);
    }
  }

  private constructor(
    private readonly address: RedisAddress,
    private readonly world: World,
    private readonly redis: Redis,
    /** Answers are published to it and never stored, so coordinators that share a Redis get only their own. */
    private readonly inbox: Redis,
    private readonly patienceMs: number,
  ) {
    this.presence = new Presence(redis, 'coordinators', memberFor([world], 0), {
      onMembers: (workers) => this.updateWorkers(workers),
      onLost: (milliseconds, error) => this.noteOutage(milliseconds, error),
    });
    const queue = queueName(JOB_FORMAT, rulesOf(world));
    this.outbox = new Outbox(redis, queue, this.presence.id, (error) =>
      this.dispatcher.close(unusable(address, error)),
    );
    inbox.on('message', (_channel, json) => {
      const answer = readAnswer(json);
      if (answer) this.outbox.receive(answer);
    });
  }

  get workers(): number {
    return this.dispatcher.workers;
  }

  play(
    scenario: Scenario,
    trials: Iterable<Trial>,
    options: PlayOptions = {},
  ): Promise<EpisodeTable[]> {
    return this.dispatcher.play(scenario, trials, options, (job, signal) => this.run(job, signal));
  }

  status(): ClusterStatus {
    const { address, serving, refusals, outage } = this;
    const login =
      address.password === undefined ? '' : `, and the password in ${PASSWORD_VARIABLE}`;
    const idleness =
      `No worker is serving this run at ${address.shown}, so it is waiting. ` +
      `Start one with "espalier worker --redis ${address.shown}"${login}.`;
    return {
      address: address.shown,
      workers: serving.length,
      threads: sum(serving.map(({ threads }) => threads)),
      refusals,
      trouble: outage ?? (serving.length === 0 ? idleness : null),
    };
  }

  /** Takes back its jobs. It never rejects. */
  async close(): Promise<void> {
    this.dispatcher.close(new Error('The run has left its cluster.'));
    const leaving = Promise.all([this.presence.leave(), this.outbox.close()]);
    // Redis answers in order, so a ping that is answered was preceded by every removal.
    await briefly(leaving.then(() => this.redis.ping()));
    this.redis.disconnect();
    this.inbox.disconnect();
  }

  private async run(job: Job, signal: AbortSignal): Promise<EpisodeTable[]> {
    const { worker, error, tables } = await this.outbox.ask(job, signal);
    if (error !== undefined) throw new Error(`On worker ${worker}: ${error}`);
    const read = readTables(tables, job, columnsOf(this.world).length);
    if (read) return read;
    throw new Error(`Worker ${worker} gave an answer that does not fit its job.`);
  }

  private updateWorkers(workers: readonly Member[]): void {
    const refusals = workers.map((worker) => refusalOf(worker, this.presence.member));
    this.serving = workers.filter((_, place) => refusals[place] === undefined);
    this.refusals = [...new Set(refusals)].filter((refusal) => refusal !== undefined).toSorted();
    this.outage = undefined;
    const { threads } = this.status();
    this.dispatcher.resize(Math.max(1, threads));
    const canPlay = threads > 0 && this.inbox.status === 'ready';
    this.hold(!canPlay);
    this.outbox.audit();
  }

  private hold(isHeld: boolean): void {
    this.outbox.hold(isHeld);
    this.stopwatch.hold(isHeld);
  }

  private noteOutage(milliseconds: number, error: unknown): void {
    const lost = `Redis at ${this.address.shown} was lost: ${causeOf(error, this.address)}.`;
    this.serving = [];
    this.outage ??= `${lost} The run waits ${this.patienceMs / 1000} seconds for it.`;
    this.hold(true);
    if (milliseconds >= this.patienceMs) this.dispatcher.close(new InputError(lost));
  }
}

/** A clock, in milliseconds, that stands still while it is held. */
export class Stopwatch {
  private heldSince: number | undefined;
  private lost = 0;

  constructor(private readonly now = (): number => performance.now()) {}

  read(): number {
    return (this.heldSince ?? this.now()) - this.lost;
  }

  hold(isHeld: boolean): void {
    if (isHeld) this.heldSince ??= this.now();
    else if (this.heldSince !== undefined) {
      this.lost += this.now() - this.heldSince;
      this.heldSince = undefined;
    }
  }
}
