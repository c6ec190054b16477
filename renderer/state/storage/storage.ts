import type { z } from 'zod';
import { create } from 'zustand';

import { messageOf } from '#core/errors';

import { service } from '../../connection/service';
import { ConnectionError, connectionStatus } from '../../connection/status';
import { nextTurn } from '../../ui/time-slicing';
import { attempt, reportError } from '../../ui/toasts';
import { showWorkspace, type Workspace } from '../navigation';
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

/** Why drafts are not reaching the archive, for as long as they are not. */
export const useDraftFault = create<string | undefined>(() => undefined);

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
    useDraftFault.setState(messageOf(error), true);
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
  // Journalling a long text and sending it each take tens of milliseconds.
  await nextTurn();
  try {
    await outbox.send();
    withdrawFault?.();
    withdrawFault = undefined;
    useDraftFault.setState(undefined, true);
  } catch (error) {
    // The status bar tells of the connection, and the browser holds the drafts meanwhile.
    if (error instanceof ConnectionError && outbox.isDurable) return;
    useDraftFault.setState(messageOf(error), true);
    withdrawFault ??= reportError(`A draft could not be kept. ${messageOf(error)}`);
  }
}

/** A kind of work of which a window holds one at a time, such as the scenario in the editor. */
interface SingleDraft<Value> {
  readonly name: string;
  readonly workspace: Workspace;
  readonly schema: z.ZodType<Value>;
  read(): Value | undefined;
  show(value: Value): void;
  /** What to call it, if it holds any work. */
  describe(value: Value): string | undefined;
}

interface OtherDraft {
  readonly id: string;
  readonly label: string;
  /** Changes places with the one that the window holds. */
  run(): void;
}

/** The versions that other windows left, beside the one that this window took up. */
export const useOtherDrafts = create<readonly OtherDraft[]>(() => []);

/** Takes up this window's version, or else the newest. Call what it returns after each change. */
export function keepSingleDraft<Value>(kind: SingleDraft<Value>): () => void {
  const valueOf = ({ json }: Version): Value | undefined =>
    kind.schema.safeParse(JSON.parse(json)).data;
  const describe = (value: Value | undefined): string | undefined =>
    value === undefined ? undefined : kind.describe(value);
  const source = { read: () => kind.read(), holdsWork: () => describe(kind.read()) !== undefined };

  const readable = versionsOf(kind.name).filter((version) => valueOf(version) !== undefined);
  const first = readable.find((version) => describe(valueOf(version))) ?? readable[0];
  let draft = storeDraft(kind.name, source, first);

  function show(version: Version): void {
    const value = valueOf(version);
    if (value !== undefined) kind.show(value);
  }

  function setAside(version: Version): void {
    const label = describe(valueOf(version));
    if (label === undefined) return discardVersion(version);
    const run = (): void => {
      const held = draft.release();
      useOtherDrafts.setState((all) => all.filter(({ id }) => id !== version.key), true);
      if (held) setAside(held);
      draft = storeDraft(kind.name, source, version);
      show(version);
      showWorkspace(kind.workspace);
    };
    useOtherDrafts.setState((all) => [...all, { id: version.key, label, run }], true);
  }

  if (first) attempt(() => show(first));
  const seen = new Set([first?.json]);
  for (const version of readable.filter((other) => other !== first)) {
    if (seen.has(version.json)) discardVersion(version);
    else setAside(version);
    seen.add(version.json);
  }
  return () => draft.changed();
}
