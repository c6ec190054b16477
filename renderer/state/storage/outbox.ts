import { z } from 'zod';

const Row = z.object({ key: z.string(), value: z.string() });
const Write = Row.extend({ value: z.string().nullable(), supersedes: Row.optional() });

/** A change to one row of the archive's workspace. Making it twice does no harm. */
export type Write = z.infer<typeof Write>;

/**
 * Writes on their way to the archive. Each is in the browser's own storage until it has arrived, so
 * that a page which goes while the service is away leaves it for the next page to send.
 */
export class Outbox {
  private readonly unsent = new Map<string, Write>();
  private readonly beyondQuota = new Set<string>();
  private sending: Promise<void> | undefined;

  constructor(
    private readonly save: (write: Write) => Promise<void>,
    private readonly journal: Storage,
    private readonly prefix: string,
  ) {}

  get writes(): Write[] {
    return [...this.unsent.values()];
  }

  /** Whether all that is unsent would outlast this page. */
  get isDurable(): boolean {
    return this.beyondQuota.size === 0;
  }

  add(next: Write): void {
    const { key } = next;
    const write = { ...next, supersedes: next.supersedes ?? this.unsent.get(key)?.supersedes };
    this.unsent.set(key, write);
    const fits = trySet(this.journal, this.prefix + key, write);
    if (fits) this.beyondQuota.delete(key);
    else this.beyondQuota.add(key);
  }

  /** Takes over what other pages have left unsent. */
  recover(): void {
    for (const write of writesIn(this.journal, this.prefix)) this.unsent.set(write.key, write);
  }

  /** If it rejects, what has not arrived waits for the next call. */
  send(): Promise<void> {
    return (this.sending ??= this.drain().finally(() => (this.sending = undefined)));
  }

  private async drain(): Promise<void> {
    // A map's iterator also visits what is added on the way.
    for (const [key, write] of this.unsent) {
      // oxlint-disable-next-line no-await-in-loop -- a failure must stop the rest
      await this.save(write);
      const latest = this.unsent.get(key);
      this.unsent.delete(key);
      if (latest && latest !== write) this.unsent.set(key, latest);
      else this.forget(write);
    }
  }

  private forget(write: Write): void {
    const name = this.prefix + write.key;
    // The page that this was recovered from may be open still, and have typed on.
    const isLatest =
      this.beyondQuota.delete(write.key) || this.journal.getItem(name) === textOf(write);
    if (isLatest) this.journal.removeItem(name);
  }
}

function textOf({ key, value, supersedes }: Write): string {
  return JSON.stringify({ key, value, supersedes });
}

/** Says whether the browser had room. */
export function trySet(storage: Storage, name: string, write: Write): boolean {
  try {
    storage.setItem(name, textOf(write));
    return true;
  } catch {
    return false;
  }
}

export function writesIn(storage: Storage, prefix: string): Write[] {
  return Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '')
    .filter((name) => name.startsWith(prefix))
    .flatMap((name) => Write.safeParse(JSON.parse(storage.getItem(name) ?? 'null')).data ?? []);
}
