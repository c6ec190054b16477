import { createHash, randomUUID } from 'node:crypto';
import { hostname } from 'node:os';

import type { Redis } from 'ioredis';

import { required } from '#core/errors';
import type { World } from '#core/worlds/world';

import { version } from '../../../package.json';
import { JOB_FORMAT, type Member, PREFIX, readMember, type Rules } from './messages';

export const BEAT_MS = 500;
/** A process that is silent for this long has gone. Redis times it, so clocks need not agree. */
export const SILENCE_MS = 3000;

/** What any user's world goes by. Machines keep it in different places, so only its hash tells which it is. */
const OWN_WORLD = 'own';

type Role = 'workers' | 'coordinators';

export function memberFor(worlds: readonly World[], threads: number, name?: string): Member {
  return {
    name: name ?? `${hostname()}:${process.pid}`,
    release: version,
    format: JOB_FORMAT,
    rules: worlds.map(rulesOf),
    threads,
  };
}

interface Watcher {
  /** Told who is on the other side, at every beat. */
  readonly onMembers: (others: readonly Member[]) => void;
  /** Told at every beat while Redis is lost, with for how long, and its latest error if any. */
  readonly onLost: (milliseconds: number, error: unknown) => void;
}

/** Keeps a process in its role's roster, reads the other side's, and notices when Redis is lost. */
export class Presence {
  readonly id = randomUUID();
  private timer: NodeJS.Timeout | undefined;
  private isRefreshing = false;
  /** Counted rather than timed, so that this machine's own sleep is not held against Redis. */
  private missedBeats = 0;
  private error: unknown;

  constructor(
    private readonly redis: Redis,
    private readonly role: Role,
    readonly member: Member,
    private readonly watcher: Watcher,
  ) {
    redis.on('error', (error) => (this.error = error));
  }

  /** Rejects if the first refresh fails. */
  async join(): Promise<void> {
    this.timer = setInterval(() => this.beat(), BEAT_MS);
    await this.refresh();
  }

  async leave(): Promise<void> {
    clearInterval(this.timer);
    this.timer = undefined;
    const roster = `${PREFIX}:${this.role}`;
    await Promise.all([this.redis.del(`${roster}:${this.id}`), this.redis.srem(roster, this.id)]);
  }

  private beat(): void {
    const silence = this.missedBeats++ * BEAT_MS;
    if (this.error !== undefined || silence >= SILENCE_MS) {
      this.watcher.onLost(silence, this.error ?? new Error('ETIMEDOUT'));
    }
    if (!this.isRefreshing && this.timer)
      this.refresh().catch((error: unknown) => (this.error = error));
  }

  private async refresh(): Promise<void> {
    const { redis, id } = this;
    const roster = `${PREFIX}:${this.role}`;
    this.isRefreshing = true;
    try {
      const [others] = await Promise.all([
        this.read(`${PREFIX}:${this.role === 'workers' ? 'coordinators' : 'workers'}`),
        redis.set(`${roster}:${id}`, JSON.stringify(this.member), 'PX', SILENCE_MS),
        redis.sadd(roster, id),
        redis.pexpire(roster, SILENCE_MS),
      ]);
      [this.missedBeats, this.error] = [0, undefined];
      if (this.timer) this.watcher.onMembers(others);
    } finally {
      this.isRefreshing = false;
    }
  }

  private async read(roster: string): Promise<Member[]> {
    const ids = await this.redis.smembers(roster);
    if (ids.length === 0) return [];
    const entries = await this.redis.mget(ids.map((id) => `${roster}:${id}`));
    const gone = ids.filter((_, place) => entries[place] === null);
    if (gone.length > 0) await this.redis.srem(roster, gone);
    return entries.flatMap((entry) => (entry && readMember(entry)) || []);
  }
}

/**
 * A version can gain a function or a setting and play old episodes as before, so that its
 * `rulesVersion` stands. An older worker could still not read its jobs, which the digest shows.
 */
export function rulesOf(world: World): Rules {
  const { vocabulary, measures, scenarioNames, rulesVersion } = world;
  if (world.version)
    return { world: OWN_WORLD, version: rulesVersion, digest: world.version.revision };
  const terms = [
    vocabulary.functions.map(({ name }) => name),
    measures.map(({ key }) => key),
    required(world.scenario(scenarioNames[0])).json,
  ];
  const digest = createHash('sha256').update(JSON.stringify(terms)).digest('hex').slice(0, 12);
  return { world: vocabulary.world, version: rulesVersion, digest };
}

/** Each set of rules has a queue of its own, so a worker never sees a job that it would get wrong. */
export function queueName(format: number, { world, version, digest }: Rules): string {
  return `jobs-${format}-${world}-${version}-${digest}`;
}

/** A sentence on why a worker cannot serve a coordinator, the same for both. None if it can. */
export function refusalOf(worker: Member, coordinator: Member): string | undefined {
  const reason = differenceOf(worker, coordinator);
  if (reason === undefined) return undefined;
  const releases =
    worker.release === coordinator.release
      ? ''
      : ` It is Espalier ${worker.release}, and the run is on ${coordinator.release}.`;
  return `Worker ${worker.name} is refused by ${coordinator.name}: ${reason}.${releases}`;
}

function differenceOf(worker: Member, coordinator: Member): string | undefined {
  if (worker.format !== coordinator.format) {
    return `it reads jobs of format ${worker.format}, and the run's are of format ${coordinator.format}`;
  }
  for (const { world, version, digest } of coordinator.rules) {
    if (worker.rules.some((rules) => rules.world === OWN_WORLD && rules.digest === digest))
      continue;
    const own = worker.rules.find((rules) => rules.world === world);
    if (world === OWN_WORLD) {
      return own
        ? "its --world is another than the run's, or its files differ"
        : "the run is in a user's world, and it was given no --world";
    }
    if (!own) return `it has no world called "${world}"`;
    if (own.version !== version) {
      return `it has version ${own.version} of the rules of ${world}, and the run has version ${version}`;
    }
    if (own.digest !== digest) return `its ${world} has other functions, measures or settings`;
  }
  return undefined;
}
