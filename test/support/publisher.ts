import { randomBytes, randomInt } from 'node:crypto';

import { encode } from '@msgpack/msgpack';
import { Publisher, Reply } from 'zeromq';

import { packed, type Transition, transitionsOf } from './btcpp-log';

interface Hook {
  readonly uid: number;
  readonly mode: number;
  enabled: boolean;
  readonly desired_status: string;
}

/** Stands in for a `Groot2Publisher` on loopback. The test plays its tree. */
export class StandInPublisher {
  /** The letter of each request. */
  requests = '';
  isRecording = false;
  blackboards: Record<string, unknown> = {};
  readonly hooks = new Map<number, Hook>();
  /** Replies, by letter, in place of its own. */
  readonly faults = new Map<string, Uint8Array | 'error'>();
  private readonly uuid = randomBytes(16);
  private readonly statuses = new Map<number, number>();
  private transitions: Transition[] = [];
  private began = 0;
  private isSilent = false;
  private waiting: { uid: number; release(result: string): void } | undefined;
  private server = new Reply({ linger: 0 });
  private announcer = new Publisher({ linger: 0 });

  private constructor(
    readonly xml: string,
    readonly port: number,
  ) {
    for (const [, uid] of xml.matchAll(/_uid="(\d+)"/g)) this.statuses.set(Number(uid), 0);
  }

  /** It needs two ports side by side, so without one it tries until it finds them. */
  static async start(xml: string, port?: number): Promise<StandInPublisher> {
    for (let tries = 1; ; tries++) {
      const publisher = new StandInPublisher(xml, port ?? randomInt(20_000, 30_000));
      try {
        await publisher.listen();
        return publisher;
      } catch (error) {
        publisher.stop();
        if (tries === 50) throw error;
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    }
  }

  get address(): string {
    return `127.0.0.1:${this.port}`;
  }

  /** After `stop`, the same run of the program can be reached again. */
  async listen(): Promise<void> {
    this.stop();
    const server = (this.server = new Reply({ linger: 0 }));
    this.announcer = new Publisher({ linger: 0 });
    await server.bind(`tcp://${this.address}`);
    await this.announcer.bind(`tcp://127.0.0.1:${this.port + 1}`);
    const serve = async () => {
      for await (const [header, body] of server) {
        const answer = this.answer(header!.toString('latin1', 1, 2), String(body ?? ''));
        const head = Buffer.concat([header!, this.uuid]);
        await server.send(
          answer === 'error' ? ['error', 'Request not recognized'] : [head, answer],
        );
      }
    };
    serve().catch(() => undefined);
  }

  stop(): void {
    this.server.close();
    this.announcer.close();
  }

  stopAnnouncing(): void {
    this.announcer.close();
  }

  /** Changes statuses, as words such as `10R` say. */
  play(words: string): void {
    for (const transition of transitionsOf(
      words,
      Math.round(1000 * (performance.now() - this.began)),
    )) {
      const [, uid, status] = transition;
      this.statuses.set(uid, status || 10 + (this.statuses.get(uid)! % 10));
      if (this.isRecording) this.transitions.push(transition);
    }
    this.transitions = this.transitions.slice(-1000);
  }

  /** As when another client asks for them. */
  drain(): Buffer {
    return packed(this.transitions.splice(0));
  }

  /** Comes to a node, and gives what its hook says. `SKIPPED` lets the node be ticked. */
  async reach(uid: number): Promise<string> {
    const hook = this.hooks.get(uid);
    if (!hook?.enabled) return 'SKIPPED';
    const released = new Promise<string>((release) => {
      if (hook.mode === 0) this.waiting = { uid, release };
      else release(hook.desired_status);
    });
    await this.announcer.send([Buffer.from('\x02N\0\0\0\0'), String(uid)]);
    return released;
  }

  /** As after 5 s with no request. The next one enables the hooks again. */
  fallSilent(): void {
    this.isSilent = true;
    this.enableAll(false);
  }

  private enableAll(enabled: boolean): void {
    for (const hook of this.hooks.values()) hook.enabled = enabled;
  }

  private release(uid: number, result = 'SKIPPED'): void {
    if (this.waiting?.uid === uid) this.waiting.release(result);
  }

  private answer(letter: string, body: string): Uint8Array | string {
    this.requests += letter;
    if (this.isSilent) setTimeout(() => this.enableAll(true), 10);
    this.isSilent = false;
    const fault = this.faults.get(letter);
    if (fault) return fault;
    switch (letter) {
      case 'T':
        return this.xml;
      case 'S':
        return Uint8Array.from(
          [...this.statuses].flatMap(([uid, status]) => [uid % 256, uid >> 8, status]),
        );
      case 'B': {
        const asked = Object.entries(this.blackboards).filter(([name]) =>
          [...body.split(';'), 'ROOT'].includes(name),
        );
        return encode(Object.fromEntries(asked), { useBigInt64: true });
      }
      case 'r':
        this.isRecording = body === 'start';
        if (this.isRecording) [this.began, this.transitions] = [performance.now(), []];
        return this.isRecording ? String(Date.now() * 1000) : '';
      case 't':
        return this.drain();
      case 'D':
        return JSON.stringify([...this.hooks.values()]);
      case 'I':
        for (const hook of JSON.parse(body) as Hook[]) {
          this.hooks.set(hook.uid, hook);
          if (hook.mode === 1) this.release(hook.uid, hook.desired_status);
        }
        return '';
      case 'U':
      case 'R': {
        const { uid, desired_status } = JSON.parse(body) as Hook;
        if (!this.hooks.has(uid)) return 'error';
        if (letter === 'R') this.hooks.delete(uid);
        this.release(uid, desired_status);
        return '';
      }
      case 'X':
        this.enableAll(false);
        return '';
      case 'A':
        for (const uid of this.hooks.keys()) this.release(uid);
        this.hooks.clear();
        return '';
      default:
        return 'error';
    }
  }
}
