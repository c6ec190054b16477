import { PassThrough } from 'node:stream';

import { InputError, messageOf } from '#core/errors';
import { addressText, parseAddress } from '#core/monitor/address';
import type { MonitorNews } from '#core/monitor/news';

import type { OwnHooks } from './hooks';
import type { Session } from './session';

interface Follower {
  readonly address: string;
  readonly session: Session;
  /** With a reason, its stream fails. */
  end(reason?: string): Promise<void>;
}

/** The programs that windows watch. It connects only to an address that one gives it. */
export class Monitors {
  private readonly followers = new Map<string, Follower>();
  private readonly ownHooks = new Map<string, OwnHooks>();

  /** Watches for as long as this is read. The caller makes up `id`, and names the session by it. */
  async *follow(
    id: string,
    typed: string,
    signal?: AbortSignal,
  ): AsyncGenerator<MonitorNews, void> {
    const address = parseAddress(typed);
    // ZeroMQ is a native addon, which nothing else should have to load or wait for.
    const { Session } = await import('./session').catch((cause: unknown) => {
      throw new InputError(`The monitor cannot load ZeroMQ on this machine: ${messageOf(cause)}`, {
        cause,
      });
    });
    // Two clients would each get only some of the program's transitions.
    const isRival = ([key, other]: [string, Follower]): boolean =>
      key === id || other.address === addressText(address);
    for (let rival; (rival = [...this.followers].find(isRival));)
      // oxlint-disable-next-line no-await-in-loop -- another may have begun in the meantime
      await rival[1].end('Another window now watches this program.');
    if (signal?.aborted) return;

    const stream = new PassThrough({ objectMode: true });
    const session = new Session(
      address,
      this.ownHooks,
      (news) => stream.writable && stream.write(news),
    );
    let failure: string | undefined;
    const end = async (reason?: string): Promise<void> => {
      failure ??= reason;
      await session.stop();
      if (this.followers.get(id)?.session === session) this.followers.delete(id);
      if (stream.writable) stream.end();
    };
    this.followers.set(id, { address: addressText(address), session, end });
    signal?.addEventListener('abort', () => void end());
    try {
      yield* stream as AsyncIterable<MonitorNews>;
    } finally {
      await end();
    }
    if (failure) throw new InputError(failure);
  }

  sessionOf(id: string): Session {
    const follower = this.followers.get(id);
    if (!follower) throw new InputError('The monitor is not connected.');
    return follower.session;
  }

  async close(): Promise<void> {
    await Promise.all([...this.followers.values()].map((follower) => follower.end()));
  }
}
