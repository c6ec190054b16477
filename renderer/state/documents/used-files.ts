import { InputError, messageOf, unlessRefused } from '#core/errors';
import type { UsedFileReader } from '#core/language/checking/scope';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { childrenNamed, pathOfInclude, SURROUNDINGS, xmlFileOf } from '#core/language/xml/project';
import { isXmlText, valueIn } from '#core/language/xml/syntax';
import { sameJson } from '#core/worlds/files/editing';

import { service } from '../../connection/service';
import { exampleUsedBy } from './examples';
import { isAbsolute } from './paths';

/*
 * The parser reads used files synchronously, and the window cannot. So it reads from this cache, and
 * a miss starts a fetch whose end has the documents that use it parsed again.
 */

interface Entry {
  readonly path: string;
  readonly from: string;
  result: SourceFile | string;
  /** When a parse last asked for it. */
  readAt: number;
}

/** A file that is being opened has read what it uses before it is among the users of a refresh. */
const KEPT_UNUSED_MS = 10_000;

const entries = new Map<string, Entry>();
/** The fetches that misses have started. */
const missed = new Set<Promise<void>>();
type Listener = (users: ReadonlySet<string>) => void;

const listeners = new Set<Listener>();

/** The listener is told the files that use the changed one, directly or not. */
export function onUsedFileChange(listener: Listener): void {
  listeners.add(listener);
}

/** The XML files that are open, by their paths. A project sees its files as their tabs have them, saved or not. */
export const openXml = new Map<string, SourceFile>();

export function readUsed(path: string, from: string): SourceFile {
  const stored = readFrom(entries, path, from, (entry) => {
    const fetch = fetchEntry(entry).finally(() => missed.delete(fetch));
    missed.add(fetch);
  });
  return openXml.get(stored.file) ?? stored;
}

/** Does some reading through the cache, and again until all the files that it asks for are there. */
export async function onceCached<T>(work: () => T): Promise<T> {
  for (;;) {
    const value = work();
    if (missed.size === 0) return value;
    // oxlint-disable-next-line no-await-in-loop -- each round finds what the last round's files use
    await Promise.all(missed);
  }
}

function readFrom(
  cache: Map<string, Entry>,
  path: string,
  from: string,
  fetch: (entry: Entry) => void,
): SourceFile {
  const example = exampleUsedBy(from, path);
  if (example) return example;
  const key = JSON.stringify([path, from]);
  let entry = cache.get(key);
  if (!entry) {
    cache.set(key, (entry = { path, from, result: `Reading "${path}"…`, readAt: 0 }));
    fetch(entry);
  }
  entry.readAt = Date.now();
  if (typeof entry.result === 'string') throw new InputError(entry.result);
  return entry.result;
}

/** Tells whether a text names a path. A tree file quotes one as it is, and a scenario file as JSON. */
function namedIn(source: SourceFile): (path: string) => boolean {
  const { text } = source;
  if (!isXmlText(text))
    return (path) => text.includes(`"${path}"`) || text.includes(JSON.stringify(path));
  const root = unlessRefused(() => xmlFileOf(source).root);
  const included = root && childrenNamed(root, 'include').map(pathOfInclude);
  // While it is being typed in, it will soon want what it had.
  return (path) =>
    path === SURROUNDINGS ||
    path === (root && valueIn(root, 'world')) ||
    (included?.includes(path) ?? true);
}

/** Reads again what these files use, directly or not, and forgets what nothing has asked for lately. */
export async function refreshUsedFiles(users: readonly SourceFile[]): Promise<void> {
  const isRecent = ({ readAt }: Entry): boolean => Date.now() - readAt < KEPT_UNUSED_MS;
  const live = new Set([...entries.values()].filter(isRecent));
  const pending = new Map(users.map((source) => [source.file, source]));
  for (const [file, source] of pending) {
    const isNamed = namedIn(source);
    for (const entry of entries.values()) {
      if (entry.from !== file || !isNamed(entry.path)) continue;
      live.add(entry);
      const { result } = entry;
      if (typeof result !== 'string' && !pending.has(result.file)) pending.set(result.file, result);
    }
  }
  for (const [key, entry] of entries) if (!live.has(entry)) entries.delete(key);
  await Promise.all([...live].map(fetchEntry));
}

/** The file, or why it cannot be read. */
function fetchUsed({ path, from }: Pick<Entry, 'path' | 'from'>): Promise<Entry['result']> {
  // A document that was never saved has a bare name, and uses files of the working folder.
  return service.documents.used({ path, from: isAbsolute(from) ? from : null }).catch(messageOf);
}

async function fetchEntry(entry: Entry): Promise<void> {
  const result = await fetchUsed(entry);
  if (sameJson(result, entry.result)) return;
  entry.result = result;
  const users = new Set([entry.from]);
  for (const user of users) {
    for (const { from, result: used } of entries.values())
      if (typeof used !== 'string' && used.file === user) users.add(from);
  }
  for (const listener of listeners) listener(users);
}

/**
 * Does some reading that can wait, apart from the cache. It tries `work` again whenever that has
 * asked for new files. `isCurrent` tells whether they all still hold what they did.
 */
export async function withUsedFiles<T>(
  work: (read: UsedFileReader) => T,
): Promise<{ value: T; isCurrent: () => Promise<boolean> }> {
  const own = new Map<string, Entry>();
  const isCurrent = async (): Promise<boolean> => {
    const asked = [...own.values()];
    return sameJson(
      await Promise.all(asked.map(fetchUsed)),
      asked.map(({ result }) => result),
    );
  };
  for (;;) {
    const fetching: Promise<unknown>[] = [];
    const fetch = (entry: Entry): void =>
      void fetching.push(fetchUsed(entry).then((result) => (entry.result = result)));
    try {
      const value = work((path, from) => readFrom(own, path, from, fetch));
      if (fetching.length === 0) return { value, isCurrent };
    } catch (error) {
      if (fetching.length === 0) throw error;
    }
    // oxlint-disable-next-line no-await-in-loop -- each round finds what the last round's files use
    await Promise.all(fetching);
  }
}
