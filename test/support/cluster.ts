import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

import { findRedis } from '../../scripts/redis.js';
import { type RunningProgram, startProgram } from './program';

const BIN = fileURLToPath(new URL('../../bin/espalier.js', import.meta.url));
const REDIS = findRedis();

/** Without one, whatever needs a cluster is skipped. */
export const HAS_REDIS = REDIS !== undefined;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Waits until a program has written something on standard error. It rejects if that ends first. */
export async function untilSaid(program: RunningProgram, news: RegExp): Promise<void> {
  let hasEnded = false;
  void program.exited.then(() => (hasEnded = true));
  while (!news.test(program.output.stderr)) {
    if (hasEnded) throw new Error(`It ended without saying ${news}:\n${program.output.stderr}`);
    await sleep(10);
  }
}

/**
 * A redis-server of its own, on a free port of loopback and with nothing on disk, and any workers
 * that are started for it. It knows no test runner, so its owner must `close` it.
 */
export class TestCluster {
  private server: ChildProcess | undefined;
  private readonly workers: RunningProgram[] = [];

  static async start(password?: string): Promise<TestCluster> {
    const cluster = new TestCluster(await freePort(), password);
    await cluster.startRedis();
    return cluster;
  }

  private constructor(
    readonly port: number,
    private readonly password?: string,
  ) {}

  get url(): string {
    const login = this.password === undefined ? '' : `:${encodeURIComponent(this.password)}@`;
    return `redis://${login}127.0.0.1:${this.port}`;
  }

  /** After `stopRedis`, it comes back empty on the same port. */
  async startRedis(): Promise<void> {
    const settings = { bind: '127.0.0.1', port: this.port, save: '', requirepass: this.password };
    const args = Object.entries(settings).flatMap(([key, value]) =>
      value === undefined ? [] : [`--${key}`, String(value)],
    );
    const server = spawn(REDIS ?? 'redis-server', args, { cwd: tmpdir() });
    this.server = server;
    let log = '';
    await new Promise<void>((resolve, reject) => {
      server.on('error', reject);
      server.on('exit', () => reject(new Error(`redis-server did not start:\n${log}`)));
      server.stdout.on('data', (text: Buffer) => {
        log += text.toString();
        if (/ready to accept connections/i.test(log)) resolve();
      });
    });
  }

  async stopRedis(): Promise<void> {
    const { server } = this;
    this.server = undefined;
    if (server?.kill('SIGKILL')) await once(server, 'exit');
  }

  /** Runs the built `espalier worker`, and waits until it is taking jobs. */
  async startWorker({
    threads = 1,
    bin = BIN,
    name = '',
    more = [] as string[],
  } = {}): Promise<RunningProgram> {
    const flags = ['--redis', this.url, '--workers', String(threads), ...more];
    const worker = startProgram(bin, ['worker', ...flags, ...(name ? ['--name', name] : [])], {});
    this.workers.push(worker);
    await untilSaid(worker, /^Worker .* is at /m);
    return worker;
  }

  async close(): Promise<void> {
    await Promise.all([...this.workers.map((worker) => worker.stop('SIGKILL')), this.stopRedis()]);
  }
}
