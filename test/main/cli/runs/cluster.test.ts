import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { Redis } from 'ioredis';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';

import { hasFaulted } from '#core/evolution/individual';
import { Archive } from '#main/archive/archive';
import { HAS_REDIS, TestCluster, untilSaid } from '#test/support/cluster';
import { startProgram } from '#test/support/program';

import { BIN, espalier, folder, json, read, write } from '../support';

const PASSWORD = 'hunter2-secret';
const EVOLVE =
  'evolve --archive a.sqlite --scenario short.json --population 16 --episodes 20 ' +
  '--search finalEpisodes=8 --search rounds=4';

beforeEach(() => write('short.json', '{ "turns": 40 }'));

async function startCluster(): Promise<TestCluster> {
  const cluster = await TestCluster.start(PASSWORD);
  onTestFinished(() => cluster.close());
  return cluster;
}

function expectNoPassword(...outputs: string[]): void {
  for (const text of [...outputs, ...readdirSync(folder()).map(read)]) {
    expect(text).not.toContain('hunter2');
  }
}

describe.skipIf(!HAS_REDIS || process.platform === 'win32')('with --redis', () => {
  test("a tree's error on a worker costs only that tree, as it does on a thread", async () => {
    const cluster = await startCluster();
    await cluster.startWorker();
    // Unless the hole's filling succeeds, the script reads a missing var.
    write('risky.bt', '(var n number) (Fallback ? (Script "n += 1"))');
    const line = `${EVOLVE} --generations 1 --from risky.bt`;
    const local = json(`${line} --workers 1`);
    expect(json(`${line} --redis ${cluster.url}`)).toEqual({ ...local, run: 2 });
    const archive = new Archive(join(folder(), 'a.sqlite'));
    onTestFinished(() => archive.close());
    expect(archive.generations.latest(2)?.individuals.some(hasFaulted)).toBe(true);
  });

  test('the champion of 1 thread and of 2 comes from workers of which one is killed', async () => {
    const cluster = await startCluster();
    const redis = new Redis(cluster.url);
    onTestFinished(() => redis.disconnect());
    const line = `${EVOLVE} --generations 10`;
    const run = startProgram(BIN, `${line} --json --redis ${cluster.url}`.split(' '), {
      cwd: folder(),
    });
    onTestFinished(() => run.signal('SIGKILL'));
    await untilSaid(run, /No worker is serving/);

    // It is frozen until it is seen to hold a job, so that killing it is sure to lose one.
    const doomed = await cluster.startWorker();
    const freezeMidJob = async (): Promise<boolean> => {
      const [counter] = await redis.keys('*:id');
      if (!counter || Number(await redis.get(counter)) < 5) return false;
      doomed.signal('SIGSTOP');
      const locks = await redis.keys('*:lock');
      await new Promise((resolve) => setTimeout(resolve, 30));
      if (locks.length > 0 && (await redis.exists(locks)) > 0) return true;
      doomed.signal('SIGCONT');
      return false;
    };
    await expect.poll(freezeMidJob, { timeout: 30_000, interval: 3 }).toBe(true);
    await doomed.stop('SIGKILL');
    const survivor = await cluster.startWorker();

    const [one, two] = [json(`${line} --workers 1`), json(`${line} --workers 2`)];
    expect(await run.exited).toBe(0);
    expect(two).toEqual({ ...one, run: 3 });
    expect(JSON.parse(run.output.stdout)).toEqual({ ...one, run: 1 });
    await expect.poll(() => redis.keys('espalier:jobs-*:*-*-*'), { timeout: 20_000 }).toEqual([]);
    expect(await survivor.stop('SIGINT')).toBe(130);
    expectNoPassword(run.output.stderr, doomed.output.stderr, survivor.output.stderr);
  });

  test('a Redis that cannot be used is named without its password, and the run resumes', async () => {
    const cluster = await startCluster();
    const place = `127.0.0.1:${cluster.port}`;
    const said: string[] = [];
    const refusal = (line: string): string => {
      const { status, stdout, stderr } = espalier(line);
      expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
      said.push(stderr);
      return stderr;
    };
    expect(refusal(`${EVOLVE} --redis :${PASSWORD}@${place}`)).toContain('not a Redis URL');
    expect(refusal(`${EVOLVE} --reddis=${cluster.url}`)).toContain('unknown option');
    expect(refusal(`${EVOLVE} --generations 2 --redis redis://:hunter2@${place}`)).toBe(
      `Run 1 failed. Cannot use Redis at redis://${place}: it refused the user or the password.\n` +
        '"espalier resume 1" goes on from its last generation, with or without --redis.\n',
    );
    expect(refusal(`worker --redis redis://${place}`)).toContain('it wants a password');
    await cluster.stopRedis();
    expect(refusal(`resume 1 --archive a.sqlite --redis ${cluster.url}`)).toContain(
      'nothing is listening there',
    );
    expect(json('resume 1 --archive a.sqlite')).toMatchObject({ run: 1, generations: 2 });
    expectNoPassword(...said);
  });
});
