import { InputError } from '#core/errors';
import { namedVocabularyOf } from '#core/formats/importing';
import type { TreeDocument } from '#core/language/checking/document';
import type { SourceFile } from '#core/language/syntax/diagnostics';
import { type Outcome, outcomeOf, resultIn } from '#core/thread-outcome';
import { parseTreeFile } from '#core/worlds/registry';

import { JOBS } from './jobs';
import type { Calls, FromWorker, ToWorker, WantedFile } from './messages';

/** The page copies a message in one go, and so many small objects take it a few milliseconds. */
const ITEMS_IN_MESSAGE = 2000;

const send = (message: FromWorker, transfer: Transferable[] = []): void =>
  postMessage(message, { transfer });

const waiting = new Map<number, (outcome: Outcome) => void>();
let calls = 0;

function calling<Answer>(name: keyof Calls): (argument: unknown) => Promise<Answer> {
  return async (argument) => {
    const id = calls++;
    send({ kind: 'call', id, name, argument });
    const outcome = await new Promise<Outcome>((resolve) => waiting.set(id, resolve));
    waiting.delete(id);
    return resultIn(outcome) as Answer;
  };
}

const page: Calls = {
  read: calling('read'),
  record: calling('record'),
  table: calling('table'),
  profile: calling('profile'),
  scenario: calling('scenario'),
  report: calling('report'),
};

/** Parses a text as the page does, and again whenever that has asked for more of the page's files. */
async function parse(source: SourceFile): Promise<TreeDocument> {
  const known = new Map<string, SourceFile | string | undefined>();
  const keyOf = ({ path, from }: WantedFile): string => JSON.stringify([path, from]);
  for (;;) {
    const wanted: WantedFile[] = [];
    const document = parseTreeFile(source, (path, from) => {
      const found = known.get(keyOf({ path, from }));
      if (typeof found === 'object') return found;
      if (found === undefined) wanted.push({ path, from });
      throw new InputError(found ?? `Reading "${path}"…`);
    });
    // XML asks for the file of its world only when it is imported.
    namedVocabularyOf(document);
    if (wanted.length === 0) return document;
    // oxlint-disable-next-line no-await-in-loop -- each round finds what the last round's files use
    const files = await page.read(wanted);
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
  send({ kind: 'end', outcome: { result: rest } }, buffers);
}

async function take(message: ToWorker): Promise<void> {
  if (message.kind === 'answer') return waiting.get(message.id)?.(message.outcome);
  const onProgress = (done: number): void => send({ kind: 'progress', done });
  const outcome = await outcomeOf(async () =>
    answer(await JOBS[message.job](message.request as never, { parse, onProgress, page })),
  );
  if (!('result' in outcome)) send({ kind: 'end', outcome });
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => void take(data));

// `loadedWorker` waits for this.
postMessage('loaded');
