import { EventPublisher } from '@orpc/server';

import { InputError, messageOf } from '#core/errors';

import { LOOPBACK } from '../loopback';
import { type Address, addressFile, keepAddress, keptAddress, newAddress } from './address';
import { type GameNews, Games } from './games';
import { listen, type Listener } from './listener';

/** A window that falls further behind than this loses the oldest, and its recording starts again. */
const MOST_WAITING = 50;

export type LinkNews = GameNews | { readonly address: string; readonly warning?: string };

/** The studio's end of the live link. It listens only while a window follows it. */
export class LiveLink {
  private readonly news = new EventPublisher<{ news: LinkNews }>({
    maxBufferedEvents: MOST_WAITING,
  });
  readonly games = new Games((news) => this.news.publish('news', news));
  private listener: Listener | undefined;
  private warning: string | undefined;
  private followers = 0;
  /** Starting and stopping take time, and must not overlap. */
  private switching: Promise<unknown> = Promise.resolve();

  /** `file` keeps the address. */
  constructor(private readonly file = addressFile()) {}

  async *follow(signal: AbortSignal | undefined): AsyncGenerator<LinkNews, void> {
    const news = this.news.subscribe('news', { signal });
    this.followers++;
    try {
      yield await this.inTurn(async () => this.newsOf((this.listener ??= await this.start())));
      yield { trees: this.games.trees };
      yield* news;
    } finally {
      await news.return(undefined);
      if (--this.followers === 0) await this.close();
    }
  }

  /** Shuts out every game that has the old line. */
  renew(): Promise<void> {
    return this.inTurn(async () => {
      const port = this.listener?.address.port;
      if (port === undefined) throw new InputError('Switch the live link on first.');
      keepAddress(this.file, newAddress(port));
      await this.stop();
      this.listener = await this.start();
      this.news.publish('news', this.newsOf(this.listener));
    });
  }

  close(): Promise<void> {
    this.games.watched = undefined;
    return this.inTurn(() => this.stop());
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.switching.then(work);
    this.switching = done.catch(() => undefined);
    return done;
  }

  private newsOf({ address: { port, token } }: Listener): LinkNews {
    return { address: `http://${LOOPBACK}:${port}/#${token}`, warning: this.warning };
  }

  private async start(): Promise<Listener> {
    const { file } = this;
    const kept = keptAddress(file);
    const wanted = kept ?? newAddress();
    const listenAt = (address: Address): Promise<Listener> =>
      listen(address, (report) => this.games.answer(report));
    this.warning = undefined;
    const listener = await listenAt(wanted).catch(() => {
      if (kept) this.warning = `Port ${kept.port} is taken, so this line is not the usual one.`;
      // With the same token, whoever has that port could relay a game's pass to this one.
      return listenAt(newAddress(0));
    });
    try {
      if (!kept || kept.port === 0) keepAddress(file, listener.address);
    } catch (error) {
      this.warning = `This line works only until the link is switched off. ${messageOf(error)}`;
    }
    return listener;
  }

  private async stop(): Promise<void> {
    await this.listener?.close();
    this.listener = undefined;
    this.games.clear();
  }
}
