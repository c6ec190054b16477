import { messageOf } from '#core/errors';

import { service } from '../connection/service';
import { reportError } from '../ui/toasts';

/*
 * Drafts and preferences live with the service rather than in the browser, whose own storage belongs
 * to one port and is written to disk only when it pleases.
 */

const SAVE_DELAY = 150;
const RETRY_DELAY = 2000;

const unsaved = new Map<string, () => unknown>();
let timer: ReturnType<typeof setTimeout> | undefined;
/** Writing before a successful load would overwrite what could not be read. */
let loaded = false;
let reported = false;

export async function loadStored(): Promise<ReadonlyMap<string, unknown>> {
  try {
    const entries = Object.entries(await service.workspace.load());
    const stored = new Map(
      entries.map(([key, json]): [string, unknown] => [key, JSON.parse(json)]),
    );
    loaded = true;
    return stored;
  } catch (error) {
    reportError(`Drafts will not be kept, so save your work as you go. ${messageOf(error)}`);
    return new Map();
  }
}

/** Stores what `read` gives, shortly. `undefined` deletes the key. */
export function store(key: string, read: () => unknown): void {
  if (!loaded) return;
  unsaved.set(key, read);
  timer ??= setTimeout(() => void flush(), SAVE_DELAY);
}

async function flush(): Promise<void> {
  let delay = SAVE_DELAY;
  for (const [key, read] of Array.from(unsaved)) {
    unsaved.delete(key);
    const value = read();
    try {
      // oxlint-disable-next-line no-await-in-loop -- a failure must stop the rest
      await service.workspace.save({
        key,
        value: value === undefined ? null : JSON.stringify(value),
      });
      reported = false;
    } catch (error) {
      if (!unsaved.has(key)) unsaved.set(key, read);
      if (!reported) reportError(`A draft could not be kept. ${messageOf(error)}`);
      reported = true;
      delay = RETRY_DELAY;
      break;
    }
  }
  timer = unsaved.size > 0 ? setTimeout(() => void flush(), delay) : undefined;
}
