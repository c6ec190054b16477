import { messageOf } from '#core/errors';

import { service } from '../../connection/service';
import { ConnectionError, connectionStatus } from '../../connection/status';
import { reportError } from '../../ui/toasts';
import type { DraftSource, Version } from './drafts';
import { WindowStorage } from './window-storage';

/*
 * Drafts and preferences live with the service rather than in the browser, whose own storage belongs
 * to one port and is written to disk only when it pleases.
 */

const SAVE_DELAY = 150;
const CHECK_INTERVAL = 2000;

/** There is none until it has loaded: writing sooner would overwrite what could not be read. */
let storage: WindowStorage | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let withdrawFault: (() => void) | undefined;

export async function loadStored(archivePath: string): Promise<ReadonlyMap<string, unknown>> {
  try {
    const loading = new WindowStorage(service.workspace, window, archivePath);
    const settings = await loading.load();
    storage = loading;
    addEventListener('pagehide', () => loading.leave());
    // A hidden page's timers are slowed, and it may be ended without notice.
    document.addEventListener('visibilitychange', () => void flush());
    connectionStatus.subscribe(() => void flush());
    setInterval(() => void loading.reclaim().then(flush, flush), CHECK_INTERVAL);
    flushSoon();
    return settings;
  } catch (error) {
    // To start without the drafts would look as if they were gone.
    if (error instanceof ConnectionError) throw error;
    reportError(`Drafts will not be kept, so save your work as you go. ${messageOf(error)}`);
    return new Map();
  }
}

/** Stores what `read` gives, shortly, as a setting: the last window to change one decides. */
export function store(key: string, read: () => unknown): void {
  storage?.changeSetting(key, read);
  flushSoon();
}

export interface StoredDraft {
  /** Stores what its source gives, shortly. */
  readonly changed: () => void;
  /** Stores it now and for the last time. */
  readonly release: () => Version | undefined;
}

/** Stores a user's work, which no other window can overwrite. */
export function storeDraft(name: string, source: DraftSource, from?: Version): StoredDraft {
  const draft = storage?.open(name, source, from);
  return {
    changed() {
      if (draft) storage?.changeDraft(draft);
      flushSoon();
    },
    release() {
      flushSoon();
      return draft && storage?.release(draft);
    },
  };
}

export function versionsOf(start: string): Version[] {
  return storage?.versionsOf(start) ?? [];
}

export function discardVersion(version: Version): void {
  storage?.discard(version);
  flushSoon();
}

function flushSoon(): void {
  timer ??= setTimeout(() => {
    timer = undefined;
    void flush();
  }, SAVE_DELAY);
}

async function flush(): Promise<void> {
  if (!storage) return;
  const { outbox } = storage;
  storage.collect();
  try {
    await outbox.send();
    withdrawFault?.();
    withdrawFault = undefined;
  } catch (error) {
    // The status bar tells of the connection, and the browser holds the drafts meanwhile.
    if (error instanceof ConnectionError && outbox.isDurable) return;
    withdrawFault ??= reportError(`A draft could not be kept. ${messageOf(error)}`);
  }
}
