import type { World } from '#core/worlds/world';

import type { RedisAddress } from '../../evaluation/cluster/address';
import type { Coordinator } from '../../evaluation/cluster/coordinator';
import type { ClusterStatus } from '../../evaluation/cluster/messages';
import type { Simulator } from '../../evaluation/dispatcher';

/** Where one piece of long work plays: the cluster at `redis`, or with none, this machine's threads. */
export class Backend {
  private readonly closing = new AbortController();
  private opening: Promise<Coordinator> | undefined;
  private coordinator: Coordinator | undefined;

  constructor(
    private readonly pool: Simulator,
    readonly redis?: RedisAddress,
  ) {}

  async open(world: World): Promise<Simulator> {
    const { redis } = this;
    if (!redis) return this.pool;
    const { signal } = this.closing;
    // BullMQ and ioredis take longer to load than a whole test takes to play.
    this.opening = import('../../evaluation/cluster/coordinator').then(({ Coordinator }) =>
      Coordinator.open(redis, world, { signal }),
    );
    return (this.coordinator = await this.opening);
  }

  /** None until a cluster has been reached. */
  status(): ClusterStatus | undefined {
    return this.coordinator?.status();
  }

  /** In milliseconds, closing out any spent waiting for a cluster. It holds once the backend is open. */
  workingTime(): number {
    return this.coordinator?.stopwatch.read() ?? performance.now();
  }

  /** It may be called at any time, even while opening, and never rejects. */
  async close(): Promise<void> {
    this.closing.abort();
    await (await this.opening?.catch(() => undefined))?.close();
  }
}
