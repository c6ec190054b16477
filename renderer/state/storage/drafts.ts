import type { Write } from './outbox';

/*
 * Any number of windows may share an archive, so a window writes drafts only under keys of its own,
 * `NAME@WINDOW/RANDOM`. Its first change to a draft that it loaded supersedes the row that it came
 * from, if that is still as it was. Two windows that change one draft thus leave two versions.
 */

/** A draft as one window left it. */
export interface Version {
  readonly key: string;
  readonly json: string;
}

/** The window's side of a draft. */
export interface DraftSource {
  /** `undefined` once there is nothing to keep. */
  read(): unknown;
  /** Whether it holds anything that is in no file and nowhere else in the archive. */
  holdsWork(): boolean;
}

/** Drafts from before there were versions have their bare name for a key. */
export function nameOf({ key }: Version): string {
  return key.replace(/@.*/, '');
}

export function isOwnedBy(windowId: string, { key }: Version): boolean {
  return key.includes(`@${windowId}/`);
}

/** One thing that is being worked on in this window, and the row that it is stored in. */
export class Draft {
  private readonly key: string;

  constructor(
    name: string,
    windowId: string,
    private readonly source: DraftSource,
    /** As it was loaded or last written. */
    public version?: Version,
  ) {
    const isOwn = version && isOwnedBy(windowId, version);
    this.key = isOwn ? version.key : `${name}@${windowId}/${crypto.randomUUID()}`;
  }

  /** The write that brings the archive up to date, if it is not. */
  takeChange(): Write | undefined {
    const { key, version } = this;
    const value = this.source.read();
    const json = value === undefined ? undefined : JSON.stringify(value);
    if (json === version?.json) return undefined;
    this.version = json === undefined ? undefined : { key, json };
    const isLoaded = version && version.key !== key;
    const supersedes = isLoaded ? { key: version.key, value: version.json } : undefined;
    return { key, value: json ?? null, supersedes };
  }

  /** The row of work that was done in this window, which no other window may take from it. */
  ownWork(): Write | undefined {
    const { key, version } = this;
    return version?.key === key && this.source.holdsWork()
      ? { key, value: version.json }
      : undefined;
  }
}
