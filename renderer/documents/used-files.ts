import { InputError, messageOf } from '#core/errors';
import type { SourceFile } from '#core/language/diagnostics';

import { service } from '../connection/service';
import { exampleNamed } from './examples';

/*
 * The parser reads used files synchronously, and the window cannot. So it reads from this cache, and
 * a miss starts a fetch whose end has every document parsed again.
 */

interface Entry {
  readonly path: string;
  readonly from: string;
  result: SourceFile | string;
}

const entries = new Map<string, Entry>();
const listeners = new Set<() => void>();

export function onUsedFileChange(listener: () => void): void {
  listeners.add(listener);
}

export function readUsed(path: string, from: string): SourceFile {
  const example =
    exampleNamed(from) && exampleNamed(new URL(path, `app:/${from}`).pathname.slice(1));
  if (example) return example;
  const key = JSON.stringify([path, from]);
  let entry = entries.get(key);
  if (!entry) {
    entries.set(key, (entry = { path, from, result: `Reading "${path}"…` }));
    void fetchEntry(entry);
  }
  if (typeof entry.result === 'string') throw new InputError(entry.result);
  return entry.result;
}

/** Reads again what these files use, directly or not, and forgets the rest. */
export async function refreshUsedFiles(users: readonly SourceFile[]): Promise<void> {
  const live = new Set<Entry>();
  const pending = new Map(users.map(({ file, text }) => [file, text]));
  for (const [file, text] of pending) {
    for (const entry of entries.values()) {
      if (entry.from !== file || !text.includes(`"${entry.path}"`)) continue;
      live.add(entry);
      const { result } = entry;
      if (typeof result !== 'string' && !pending.has(result.file))
        pending.set(result.file, result.text);
    }
  }
  for (const [key, entry] of entries) if (!live.has(entry)) entries.delete(key);
  await Promise.all([...live].map(fetchEntry));
}

async function fetchEntry(entry: Entry): Promise<void> {
  // A document that was never saved has a bare name, and uses files of the working folder.
  const from = /^(?:[a-z]:)?[/\\]/i.test(entry.from) ? entry.from : null;
  const result = await service.documents.used({ path: entry.path, from }).catch(messageOf);
  if (JSON.stringify(result) === JSON.stringify(entry.result)) return;
  entry.result = result;
  for (const listener of listeners) listener();
}
