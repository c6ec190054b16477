import { spawn } from 'node:child_process';
import { delimiter } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type MessagePort, workerData } from 'node:worker_threads';

import { codeOf } from '#core/errors';

import { killTree } from '../processes';

/*
 * A tick cannot wait for a promise, yet it may need an answer from the program. So this thread holds
 * the program's streams, and the thread that ticks blocks until it is woken from here.
 */

export interface RelayData {
  readonly command: readonly string[];
  readonly folder: string;
  /** Lines for the program come in on it, and `RelayEvent`s go out. */
  readonly port: MessagePort;
  /** It rises with each event. */
  readonly events: Int32Array;
  readonly pid: Int32Array;
}

/** A line of the program's standard output, or something else that it did. */
export type RelayEvent =
  | string
  | { readonly kind: 'stderr'; readonly text: string }
  | { readonly kind: 'unstarted'; readonly code: string }
  | { readonly kind: 'flood' }
  | { readonly kind: 'exit'; readonly status: number | string };

const LONGEST_LINE = 50_000_000;
/** Of lines that nobody has asked for. */
const MOST_UNASKED = 10_000;
/** Of standard error between two requests. Its end is kept, since that is where a cause is given. */
const MOST_STDERR = 16_000;

const { command, folder, port, events, pid } = workerData as RelayData;

function tell(event: RelayEvent): void {
  port.postMessage(event);
  Atomics.add(events, 0, 1);
  Atomics.notify(events, 0);
}

const [program = '', ...words] = command;
const helper = fileURLToPath(new URL('../../python', import.meta.url));
const child = spawn(program, words, {
  cwd: folder,
  // In a group of its own, all that it starts can be ended with it, and Ctrl-C reaches only us.
  detached: process.platform !== 'win32',
  windowsHide: true,
  env: {
    // Otherwise the order of a set of texts would differ from one process to the next.
    PYTHONHASHSEED: '0',
    ...process.env,
    ESPALIER_PROTOCOL: '1',
    PYTHONPATH: [process.env['PYTHONPATH'], helper].filter(Boolean).join(delimiter),
    // Python would take its cached bytecode for a file that was saved again within the same second.
    PYTHONDONTWRITEBYTECODE: '1',
  },
});
Atomics.store(pid, 0, child.pid ?? 0);

let [partial, stderr, unasked] = ['', '', 0];

function flushStderr(): void {
  if (stderr !== '') tell({ kind: 'stderr', text: stderr });
  stderr = '';
}

child.stdout.setEncoding('utf8').on('data', (text: string) => {
  const lines = text.split('\n');
  lines[0] = partial + lines[0];
  partial = lines.pop() ?? '';
  if (lines.length > 0) flushStderr();
  for (const line of lines) if (/\S/.test(line) && unasked++ < MOST_UNASKED) tell(line);
  if (partial.length <= LONGEST_LINE) return;
  child.stdout.destroy();
  tell({ kind: 'flood' });
});
child.stderr
  .setEncoding('utf8')
  .on('data', (text: string) => (stderr = (stderr + text).slice(-MOST_STDERR)));
// Its exit says more than a broken pipe does.
child.stdin.on('error', () => {});
child.on('error', (error) => tell({ kind: 'unstarted', code: codeOf(error) ?? error.message }));
child.on('exit', () => {
  // What it started would hold its streams open.
  if (process.platform !== 'win32') killTree(child.pid ?? 0, 'SIGKILL');
  Atomics.compareExchange(pid, 0, child.pid ?? 0, 0);
});
child.on('close', (code, signal) => {
  flushStderr();
  tell({ kind: 'exit', status: signal ?? code ?? 0 });
  port.close();
});
port.on('message', (line: string) => {
  unasked = 0;
  child.stdin.write(`${line}\n`);
});
