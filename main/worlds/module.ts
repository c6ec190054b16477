import type { ChildProcess } from 'node:child_process';
import { Console } from 'node:console';
import { subscribe } from 'node:diagnostics_channel';
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Writable } from 'node:stream';

import { createJiti, type Jiti } from 'jiti';

import { thrownText } from '#core/worlds/own/episode';
import { ModulePlayer, whereaboutsIn } from '#core/worlds/own/module';
import { SimulatorError, type Start } from '#core/worlds/own/simulation';

import { framesOf, usersFrame } from './errors';
import type { Report, ThreadData } from './messages';
import type { Printing } from './printing';

/** Loads a user's JavaScript or TypeScript into this thread, which is theirs alone. */
export async function loadModule(
  module: string,
  data: ThreadData,
  printing: Printing,
  report: (report: Report) => void,
): Promise<ModulePlayer> {
  const { world, progress } = data;
  const path = resolve(dirname(world.file), module);
  if (!existsSync(path))
    throw new SimulatorError(`The simulator ${module} does not exist.`, { file: world.file });
  redirectOutput(data, printing);
  reportChildren(report);
  const jiti = loaderOf(path, data, report);
  const exported = await jiti.import<{ default?: unknown }>(path).catch((cause: unknown) => {
    const [first = ''] = thrownText(cause).split('\n');
    throw new SimulatorError(first.replace('Error: ParseError', 'SyntaxError'), {}, { cause });
  });
  const start = exported.default ?? exported;
  if (typeof start !== 'function')
    throw new SimulatorError(
      'The module must export a function as its default, which starts an episode.',
    );
  return new ModulePlayer(start as Start, progress);
}

/** Loading the transpiler is most of a thread's start, so a thread reuses what an earlier one made of the same source. */
function loaderOf(
  path: string,
  { transpiled }: ThreadData,
  report: (report: Report) => void,
): Jiti {
  // Without these it would write a cache into the user's folder, and put a proxy before each import.
  const options = { fsCache: false, interopDefault: false };
  const transpiler = createJiti(path, options);
  return createJiti(path, {
    ...options,
    tsconfigPaths: true,
    transform(given) {
      const key = JSON.stringify(given);
      const known = transpiled.get(key);
      const code = known ?? transpiler.transform(given);
      if (known === undefined) report({ kind: 'transpiled', key, code });
      return { code };
    },
  });
}

/** Standard output is for our results. */
function redirectOutput({ world, progress }: ThreadData, printing: Printing): void {
  const stream = new Writable({
    decodeStrings: false,
    write(chunk: string | Buffer, _encoding, done) {
      printing.print(chunk.toString().trimEnd(), () => ({
        ...whereaboutsIn(progress),
        ...usersFrame(world, framesOf(new Error())),
      }));
      done();
    },
  });
  Error.stackTraceLimit = 30;
  Object.defineProperties(process, { stdout: { value: stream }, stderr: { value: stream } });
  globalThis.console = new Console(stream);
}

/** Ending a thread would not end the processes that it has started. */
function reportChildren(report: (report: Report) => void): void {
  subscribe('child_process', (message) => {
    const { process: child } = message as { process: ChildProcess };
    let pid: number | undefined;
    // The `spawn` event needs a turn of the event loop, which a module that is stuck never gives.
    Object.defineProperty(child, 'pid', {
      enumerable: true,
      get: () => pid,
      set(given: number | undefined) {
        pid = given;
        if (given === undefined) return;
        report({ kind: 'spawned', pid: given });
        child.once('exit', () => report({ kind: 'exited', pid: given }));
      },
    });
  });
}
