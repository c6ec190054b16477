import type { TreeDocument } from '#core/language/program/document';
import { printProgram } from '#core/language/syntax/print';

import type { Lint, LintRequest } from './lint.worker';
import LintWorker from './lint.worker?worker';
import { loadedWorker } from './workers';

/* Linting a large tree takes seconds, so it runs on a thread of its own. */

interface Job {
  readonly parsed: TreeDocument;
  done(lints: readonly Lint[]): void;
}

let worker: Promise<Worker> | undefined;
let running: Job | undefined;
let waiting: Job | undefined;

async function startWorker(): Promise<Worker> {
  const started = await loadedWorker(LintWorker);
  started.addEventListener('message', ({ data }: MessageEvent<Lint[]>) => {
    running?.done(data);
    runNext();
  });
  // The browser reports the error. A fresh worker gives the next text its chance.
  started.addEventListener('error', () => {
    started.terminate();
    worker = undefined;
    runNext();
  });
  return started;
}

function runNext(): void {
  [running, waiting] = [waiting, undefined];
  if (!running) return;
  const { source, vocabulary, declarations } = running.parsed;
  const foreign = declarations.filter((declaration) => declaration.source !== source);
  const used = printProgram({ vocabulary, declarations: foreign, trees: [] });
  worker ??= startWorker();
  const request: LintRequest = { text: source.text, used, vocabulary: vocabulary.source?.text };
  void worker.then((started) => started.postMessage(request, []));
}

/** Lints a sound document. Of those that wait while another is linted, only the last gets an answer. */
export function requestLints(parsed: TreeDocument, done: Job['done']): void {
  waiting = { parsed, done };
  if (!running) runNext();
}
