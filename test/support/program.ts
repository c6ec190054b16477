import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';

export interface RunningProgram {
  readonly output: { stdout: string; stderr: string };
  /** The address that it prints. This rejects if the program ends first. */
  url(): Promise<string>;
  /** Its exit code, which is null if a signal killed it. */
  readonly exited: Promise<number | null>;
  signal(signal: NodeJS.Signals): void;
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Starts a built `bin` that is expected to keep running. */
export function startProgram(bin: string, args: string[], options: SpawnOptions): RunningProgram {
  const env = { ...process.env, ELECTRON_SKIP_BINARY_DOWNLOAD: '1', ...options.env };
  const child = spawn(process.execPath, [bin, ...args], { ...options, env, stdio: 'pipe' });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  const exited = new Promise<number | null>((resolve) => child.on('close', resolve));

  return {
    output,
    exited,
    async url() {
      for (;;) {
        const url = /^(http:\S+)\n/m.exec(output.stdout)?.[1];
        if (url) return url;
        const running = await Promise.race([once(child.stdout, 'data'), exited.then(() => false)]);
        if (!running) throw new Error(`The program ended without an address:\n${output.stderr}`);
      }
    },
    signal: (signal) => void child.kill(signal),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}
