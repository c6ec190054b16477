import { Draft, type DraftSource, isOwnedBy, nameOf, type Version } from './drafts';
import { Outbox, trySet, type Write, writesIn } from './outbox';

const WINDOW_ID = 'espalier.window';

/** The archive's workspace, as the service offers it. */
interface Workspace {
  load(): Promise<Record<string, string>>;
  keys(): Promise<string[]>;
  save(write: Write): Promise<void>;
}

interface Browser {
  /** Shared by all tabs, and there after they have closed. */
  readonly localStorage: Storage;
  /** One tab's, and there after it reloads. */
  readonly sessionStorage: Storage;
}

/** What one window keeps in an archive: settings, which all windows share, and drafts of its own. */
export class WindowStorage {
  readonly outbox: Outbox;
  private readonly id: string;
  private readonly session: Storage;
  private readonly prefix: string;
  private readonly drafts = new Set<Draft>();
  private readonly changedDrafts = new Set<Draft>();
  private readonly changedSettings = new Map<string, () => unknown>();
  private rows: readonly Version[] = [];

  constructor(
    private readonly workspace: Workspace,
    { localStorage, sessionStorage }: Browser,
    archivePath: string,
  ) {
    this.session = sessionStorage;
    this.prefix = `espalier.write:${JSON.stringify(archivePath)}:`;
    this.outbox = new Outbox((write) => workspace.save(write), localStorage, this.prefix);
    this.id = sessionStorage.getItem(WINDOW_ID) ?? crypto.randomUUID();
  }

  /** Gives the settings by key. What earlier pages could not send counts as if it had arrived. */
  async load(): Promise<ReadonlyMap<string, unknown>> {
    this.outbox.recover();
    for (const write of writesIn(this.session, this.prefix)) this.outbox.add(write);
    // A duplicated tab gets a copy of this storage, and must not take itself for this window.
    this.session.clear();
    const rows = new Map(Object.entries(await this.workspace.load()));
    const { writes } = this.outbox;
    for (const { key, value } of writes) {
      rows.delete(key);
      if (value !== null) rows.set(key, value);
    }
    for (const old of writes.flatMap(({ supersedes }) => supersedes ?? []))
      if (rows.get(old.key) === old.value) rows.delete(old.key);
    this.rows = [...rows].map(([key, json]) => ({ key, json })).toReversed();
    const settings = this.rows.filter((row) => nameOf(row) === row.key);
    return new Map(settings.map(({ key, json }): [string, unknown] => [key, JSON.parse(json)]));
  }

  /** Of the drafts whose names start so: this window's own first, and then from the newest. */
  versionsOf(start: string): Version[] {
    const rank = (version: Version): number => (isOwnedBy(this.id, version) ? 0 : 1);
    return this.rows
      .filter(({ key }) => key.startsWith(start))
      .toSorted((a, b) => rank(a) - rank(b));
  }

  open(name: string, source: DraftSource, from?: Version): Draft {
    const draft = new Draft(name, this.id, source, from);
    this.drafts.add(draft);
    return draft;
  }

  /** Stores a draft as it now is, and stops following it. */
  release(draft: Draft): Version | undefined {
    this.changeDraft(draft);
    this.collect();
    this.drafts.delete(draft);
    return draft.version;
  }

  /** The write has a key of its own, so as not to displace one that the version's owner has pending. */
  discard({ key, json }: Version): void {
    this.outbox.add({ key: `discarded:${key}`, value: null, supersedes: { key, value: json } });
  }

  changeDraft(draft: Draft): void {
    this.changedDrafts.add(draft);
  }

  changeSetting(key: string, read: () => unknown): void {
    this.changedSettings.set(key, read);
  }

  /** Puts all that has changed in the outbox. */
  collect(): void {
    for (const [key, read] of this.changedSettings) {
      const value = read();
      this.outbox.add({ key, value: value === undefined ? null : JSON.stringify(value) });
    }
    for (const draft of this.changedDrafts) {
      const write = draft.takeChange();
      if (write) this.outbox.add(write);
    }
    this.changedSettings.clear();
    this.changedDrafts.clear();
  }

  /** Puts back any of this window's work that another window has closed, or has gone on from. */
  async reclaim(): Promise<void> {
    if (this.ownWork().length === 0) return;
    const keys = new Set(await this.workspace.keys());
    for (const write of this.ownWork()) if (!keys.has(write.key)) this.outbox.add(write);
  }

  /** For a page that is going, and has no time to wait for the service. */
  leave(): void {
    this.collect();
    this.session.setItem(WINDOW_ID, this.id);
    // Another window may take these before this one has reloaded.
    for (const write of this.ownWork()) trySet(this.session, this.prefix + write.key, write);
  }

  private ownWork(): Write[] {
    return [...this.drafts].flatMap((draft) => draft.ownWork() ?? []);
  }
}
