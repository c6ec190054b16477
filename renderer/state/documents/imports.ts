import { create } from 'zustand';

import { messageOf } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import { namedWorldOf } from '#core/language/xml/document';

import { runJob } from '../jobs/run';
import { awaitsImport, keepImport } from '../played';
import type { OpenDocument } from './document';
import { documentWithId, useDocuments } from './store';

/* Long XML that names a world is imported by a worker after each edit, for the views that play it. */

/** So that a run of keys starts no import that the next would stop. */
const PAUSE = 150;

/** Each tab of such XML as it last was with its import made, by its ID. */
export const useImports = create<Readonly<Record<string, OpenDocument>>>(() => ({}));

const running = new Map<TreeDocument, { stopping: AbortController; ended: Promise<void> }>();

async function importOffThread(shown: TreeDocument, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  const made = await runJob('import', shown.source, { signal }).catch(messageOf);
  if (signal.aborted) return;
  keepImport(shown, made);
  follow();
}

function follow(): void {
  const tabs = useDocuments
    .getState()
    .documents.filter(({ shown }) => namedWorldOf(shown) !== undefined);
  const awaited = new Set(tabs.map(({ shown }) => shown).filter(awaitsImport));
  for (const [shown, { stopping }] of running) {
    if (awaited.has(shown)) continue;
    stopping.abort();
    running.delete(shown);
  }
  for (const shown of awaited) {
    if (running.has(shown)) continue;
    const stopping = new AbortController();
    running.set(shown, { stopping, ended: importOffThread(shown, stopping.signal) });
  }
  const last = useImports.getState();
  const now = tabs.flatMap((tab) => (awaited.has(tab.shown) ? (last[tab.id] ?? []) : tab));
  const isSame =
    now.length === Object.keys(last).length && now.every((tab) => last[tab.id] === tab);
  if (!isSame) useImports.setState(Object.fromEntries(now.map((tab) => [tab.id, tab])), true);
}

useDocuments.subscribe(follow);

/** A tab once it has nothing to wait for, with any edits that came meanwhile, unless it has closed. */
export async function onceImported(id: string): Promise<OpenDocument | undefined> {
  const document = documentWithId(id);
  const importing = document && running.get(document.shown);
  if (!importing) return document;
  await importing.ended;
  return onceImported(id);
}

/** A tab as it last was with nothing to wait for, so that `playable` is quick. One that has just been opened may have no such state. */
export function useImported(document: OpenDocument): OpenDocument | undefined {
  return useImports((tabs) => (awaitsImport(document.shown) ? tabs[document.id] : document));
}
