import { dirname } from 'node:path';
import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
} from 'node:worker_threads';

import { shortened } from '#core/wording';
import { isJsonObject, type JsonObject } from '#core/worlds/files/editing';
import { SimulatorError } from '#core/worlds/own/simulation';

import { usersFrame } from '../errors';
import { stuckText, type ThreadData } from '../messages';
import { killTree } from '../processes';
import type { RelayData, RelayEvent } from './relay';

/** How long a program that is told to stop has to say where it was. */
const LAST_WORDS_MS = 1000;
const STDERR_LINES_SHOWN = 8;

/** A program that has started, and answers each request with one line of JSON. */
export class Connection {
  private readonly port: MessagePort;
  private readonly events = new Int32Array(new SharedArrayBuffer(4));
  /** What it has written to its standard error since its last answer. */
  private stderr = '';
  private hasAnswered = false;

  constructor(
    private readonly data: ThreadData,
    private readonly onStderr: (line: string) => void,
  ) {
    const { port1, port2: port } = new MessageChannel();
    const { world, pid } = data;
    const { command = [] } = world.simulator;
    const workerData: RelayData = {
      command,
      folder: dirname(world.file),
      port,
      events: this.events,
      pid,
    };
    this.port = port1;
    new Worker(new URL('./relay.js', import.meta.url), {
      workerData,
      transferList: [port],
    }).unref();
  }

  send(request: object): void {
    this.port.postMessage(JSON.stringify(request));
  }

  /** Blocks until the next answer comes. If it throws, the program has been ended. */
  receive(seconds: number, spareMs = 0): JsonObject {
    const event = this.next(1000 * seconds + spareMs);
    const answer = typeof event === 'string' ? parsed(event) : undefined;
    if (answer) {
      this.hasAnswered = true;
      if (this.stderr !== '') this.stderr.trimEnd().split('\n').forEach(this.onStderr);
      this.stderr = '';
      return answer;
    }
    if (event !== undefined) {
      const error = this.errorFor(event);
      if (typeof event === 'string' || event.kind === 'flood') this.kill();
      throw error;
    }
    killTree(Atomics.load(this.data.pid, 0), 'SIGTERM');
    const last = this.next(LAST_WORDS_MS);
    if (typeof last !== 'object') this.kill();
    const said = typeof last === 'string' ? parsed(last)?.['error'] : undefined;
    throw new SimulatorError(
      stuckText(seconds) + this.lastWords(),
      { isFatal: true },
      { cause: said },
    );
  }

  kill(): void {
    killTree(Atomics.load(this.data.pid, 0), 'SIGKILL');
    while (typeof this.next(LAST_WORDS_MS) === 'string');
  }

  /** Nothing, if the time passes first. */
  private next(milliseconds: number): Exclude<RelayEvent, { kind: 'stderr' }> | undefined {
    const deadline = performance.now() + milliseconds;
    for (;;) {
      const seen = Atomics.load(this.events, 0);
      const event = receiveMessageOnPort(this.port)?.message as RelayEvent | undefined;
      if (typeof event === 'object' && event.kind === 'stderr') this.stderr += event.text;
      // Libraries greet as they load, before any helper could turn their output aside.
      else if (typeof event === 'string' && !this.hasAnswered && !parsed(event))
        this.stderr += `${event}\n`;
      else if (event !== undefined) return event;
      else if (Atomics.wait(this.events, 0, seen, deadline - performance.now()) === 'timed-out')
        return undefined;
    }
  }

  private lastWords(): string {
    // A stack that follows its message would push that out of sight.
    const lines = this.stderr.split('\n').filter((line) => !/^\s+at |^\s*$/.test(line));
    return lines
      .slice(-STDERR_LINES_SHOWN)
      .map((line) => `\n${line}`)
      .join('');
  }

  private errorFor(event: Exclude<RelayEvent, { kind: 'stderr' }>): SimulatorError {
    const { world } = this.data;
    const fatal = (message: string, where = {}): SimulatorError =>
      new SimulatorError(message, { ...where, isFatal: true });
    if (typeof event === 'string') {
      const advice = 'Its standard output is only for answers, so print to standard error.';
      return fatal(
        `The simulator wrote ${JSON.stringify(shortened(event.trim(), 100))}, which is not a JSON object. ${advice}`,
      );
    }
    if (event.kind === 'flood')
      return fatal('The simulator wrote a line that is past the limit of 50 MB.');
    if (event.kind === 'unstarted') {
      const cause =
        {
          ENOENT: 'there is no such program. Install it, or give its whole path in "command"',
          EACCES: 'permission is denied',
        }[event.code] ?? event.code;
      return fatal(`Cannot start ${world.simulator.command?.[0]}: ${cause}.`, { file: world.file });
    }
    // A Python traceback ends with its innermost call, and that of a crash starts with it.
    const frames = [...this.stderr.matchAll(/File "(.*)", line (\d+)/g)].map(
      ([, file = '', line]) => ({ file, line: Number(line) }),
    );
    const frame = usersFrame(
      world,
      this.stderr.includes('most recent call first') ? frames : frames.toReversed(),
    );
    const how =
      typeof event.status === 'number'
        ? `with code ${event.status}`
        : `on the signal ${event.status}`;
    const advice =
      event.status === 0 && !this.hasAnswered
        ? ' It must wait for requests, as espalier.serve does in Python.'
        : '';
    return fatal(`The simulator ended ${how}.${advice}${this.lastWords()}`, frame);
  }
}

/** JSON has no words for these, but Python and others write them. */
const NOT_FINITE = /"(?:[^"\\]|\\.)*"|(-?)Infinity|NaN/g;
const NAN = '\u0000NaN';

function parsed(line: string): JsonObject | undefined {
  let value: unknown;
  try {
    if (/NaN|Infinity/.test(line)) {
      const spelt = line.replaceAll(NOT_FINITE, (word, sign?: string) => {
        if (word === 'NaN') return JSON.stringify(NAN);
        return sign === undefined ? word : `${sign}1e999`;
      });
      value = JSON.parse(spelt, (_key, each: unknown) => (each === NAN ? NaN : each));
    } else value = JSON.parse(line);
  } catch {
    return undefined;
  }
  return isJsonObject(value) ? value : undefined;
}
