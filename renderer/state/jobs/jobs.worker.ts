import { InputError, messageOf } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { parseTreeFile } from '#core/worlds/registry';

import { JOBS } from './jobs';
import type { FromWorker, ToWorker, WantedFile } from './messages';

/** The page copies a message in one go, and so many small objects take it a few milliseconds. */
const ITEMS_IN_MESSAGE = 2000;

type Files = readonly (SourceFile | string)[];

let onFiles: ((files: Files) => void) | undefined;

const send = (message: FromWorker, transfer: Transferable[] = []): void =>
  postMessage(message, { transfer });

/** Parses a text as the page does, and again whenever that has asked for more of the page's files. */
async function parse(source: SourceFile): Promise<TreeDocument> {
  const known = new Map<string, Files[number] | undefined>();
  const keyOf = ({ path, from }: WantedFile): string => JSON.stringify([path, from]);
  for (;;) {
    const wanted: WantedFile[] = [];
    const document = parseTreeFile(source, (path, from) => {
      const found = known.get(keyOf({ path, from }));
      if (typeof found === 'object') return found;
      if (found === undefined) wanted.push({ path, from });
      throw new InputError(found ?? `Reading "${path}"…`);
    });
    if (wanted.length === 0) return document;
    send({ kind: 'read', wanted });
    // oxlint-disable-next-line no-await-in-loop -- each round finds what the last round's files use
    const files = await new Promise<Files>((resolve) => (onFiles = resolve));
    wanted.forEach((file, at) => known.set(keyOf(file), files[at]));
  }
}

/** Long lists go in pieces, and typed arrays are handed over rather than copied. */
function answer(result: object): void {
  const rest: Record<string, unknown> = {};
  const buffers: Transferable[] = [];
  for (const [field, value] of Object.entries(result) as [string, unknown][]) {
    if (Array.isArray(value) && value.length > ITEMS_IN_MESSAGE) {
      for (let at = 0; at < value.length; at += ITEMS_IN_MESSAGE)
        send({ kind: 'items', field, items: value.slice(at, at + ITEMS_IN_MESSAGE) });
    } else rest[field] = value;
    if (ArrayBuffer.isView(value)) buffers.push(value.buffer);
  }
  send({ kind: 'result', result: rest }, buffers);
}

async function take(message: ToWorker): Promise<void> {
  if (message.kind === 'files') return onFiles?.(message.files);
  const onProgress = (done: number): void => send({ kind: 'progress', done });
  try {
    answer(await JOBS[message.job](message.request as never, { parse, onProgress }));
  } catch (error) {
    send({ kind: 'error', message: messageOf(error), isRefusal: error instanceof InputError });
  }
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => void take(data));

// `loadedWorker` waits for this.
postMessage('loaded');
