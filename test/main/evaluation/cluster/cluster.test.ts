import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';

import { parseProgram } from '#core/worlds/registry';
import type { Job } from '#main/evaluation/batches';
import { parseRedisUrl } from '#main/evaluation/cluster/address';
import { Coordinator, type CoordinatorOptions } from '#main/evaluation/cluster/coordinator';
import { RemoteWorker } from '#main/evaluation/cluster/remote-worker';
import { Threads } from '#main/evaluation/threads';
import { HAS_REDIS, TestCluster } from '#test/support/cluster';
import { playHere, scenarioNamed, trialOf } from '#test/support/search';

const basic = scenarioNamed('basic');
const SOON = { timeout: 20_000, interval: 20 };

/** Plays on the calling thread, and only once it is let, so a test decides what a worker holds. */
class HeldThreads extends Threads {
  taken = 0;
  private waiting: ((isClosing: boolean) => void)[] | undefined = [];

  release(isClosing = false): void {
    for (const go of this.waiting ?? []) go(isClosing);
    this.waiting = undefined;
  }

  override async play({ parts }: Job) {
    this.taken++;
    const { waiting } = this;
    if (waiting && (await new Promise((go) => waiting.push(go)))) throw new Error('Closing');
    return parts.map(({ program, seeds }) => {
      if (program.includes('LookRight')) throw new Error('Not that way.');
      return basic.play(parseProgram(program), seeds);
    });
  }

  override warmUp(): void {}

  override async close(): Promise<void> {
    this.release(true);
  }
}

async function startCluster() {
  const cluster = await TestCluster.start();
  onTestFinished(() => cluster.close());
  const address = parseRedisUrl(cluster.url);
  const redis = new Redis(cluster.url).on('error', () => undefined);
  onTestFinished(() => redis.disconnect());
  return {
    cluster,
    redis,
    jobKeys: () => redis.keys('espalier:jobs-*:*-*-*-*-*'),
    coordinate: async (world = basic.world, options?: CoordinatorOptions) => {
      const coordinator = await Coordinator.open(address, world, options);
      onTestFinished(() => coordinator.close());
      return coordinator;
    },
    work: async (name: string, count = 1) => {
      const [threads, news] = [new HeldThreads(count), [] as string[]];
      const log = (line: string): void => void news.push(line);
      const worker = await RemoteWorker.open(address, threads, { name, log });
      onTestFinished(() => worker.close());
      return { worker, threads, news };
    },
  };
}

describe.skipIf(!HAS_REDIS)('a cluster', () => {
  test('serves two coordinators, refuses a third by name, and keeps no finished job', async () => {
    const { coordinate, work, jobKeys } = await startCluster();
    const newer = await coordinate({ ...basic.world, rulesVersion: 1000 });
    const unserved = newer.play(basic, [trialOf('Wait', 1)]).catch(() => 'unserved');
    const { threads, news } = await work('attic');
    threads.release();
    const [one, other] = [await coordinate(), await coordinate()];
    const trials = [trialOf('(GoTo RandBoundary)', 7), trialOf('LookLeft Wait', 130)];
    const tables = await playHere(basic)(trials);
    expect(
      await Promise.all([one.play(basic, trials), other.play(basic, trials.slice(1))]),
    ).toEqual([tables, tables.slice(1)]);

    const before = threads.taken;
    await expect(one.play(basic, [trialOf('LookRight', 1)])).rejects.toThrow(
      'On worker attic: Not that way.',
    );
    expect(threads.taken).toBe(before + 1);

    await expect.poll(() => newer.status().refusals, SOON).toHaveLength(1);
    const { refusals, workers, trouble } = newer.status();
    expect(refusals[0]).toMatch(/^Worker attic is refused .* the run has version 1000\.$/);
    expect(news).toContain(refusals[0]);
    expect([workers, trouble]).toEqual([0, expect.stringContaining('No worker is serving')]);
    await newer.close();
    expect(await unserved).toBe('unserved');
    expect(await jobKeys()).toEqual([]);
  });

  test('has more jobs out for more threads, gets back those of a leaver, and withdraws the rest', async () => {
    const { coordinate, work, jobKeys, redis } = await startCluster();
    const first = await work('first');
    const coordinator = await coordinate();
    const stop = new AbortController();
    const playing = coordinator.play(basic, [trialOf('Wait', 100_000)], { signal: stop.signal });
    await expect.poll(jobKeys, SOON).toHaveLength(3 + 2); // Two of them are locked.

    const second = await work('second', 2);
    await expect.poll(jobKeys, SOON).toHaveLength(9 + 6);
    expect(coordinator.status()).toMatchObject({ workers: 2, threads: 3, trouble: null });
    // Were the coordinator killed, they would expire.
    const lives = async () => Promise.all((await jobKeys()).map((key) => redis.pttl(key)));
    await expect.poll(async () => Math.min(...(await lives())), SOON).toBeGreaterThan(0);

    await Promise.all([first.worker.close(), second.worker.close()]);
    expect(await jobKeys()).toHaveLength(9);
    stop.abort(new Error('Paused'));
    await expect(playing).rejects.toThrow('Paused');
    await coordinator.close();
    expect(await jobKeys()).toEqual([]);
  });

  test('outlasts a Redis that comes back empty, and gives up on one that stays away', async () => {
    const { cluster, redis, coordinate, work } = await startCluster();
    const { threads, news } = await work('attic');
    const [patient, hasty] = [await coordinate(), await coordinate(basic.world, { patienceMs: 1 })];
    const trials = [trialOf('Wait', 700)];
    const playing = patient.play(basic, trials);
    await expect.poll(() => threads.taken, SOON).toBeGreaterThan(0);

    await cluster.stopRedis();
    await expect(hasty.play(basic, trials)).rejects.toThrow(/was lost: nothing is listening/);
    await expect.poll(() => patient.status().trouble, SOON).toContain('waits 30 seconds');
    // This worker never answers, so only sending its jobs again can finish the play.
    await expect.poll(() => news.at(-1), SOON).toContain('was lost');
    await cluster.startRedis();
    (await work('cellar')).threads.release();
    expect(await playing).toEqual(await playHere(basic)(trials));
    await expect.poll(() => news.join(), SOON).toContain('is back');
    const [meta] = await redis.keys('espalier:jobs-*-left4sim-*:meta');
    expect(await redis.hget(meta, 'opts.maxLenEvents')).toBe('0');
  });
});
