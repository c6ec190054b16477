import { spawn } from 'node:child_process';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';

import { onInterruption } from '../web/interruption';
import { OPENED_LINE } from './arguments';
import type { Obstacle } from './binary';

/** Runs Electron until it exits. The answer is its exit code, or why it never showed a window. */
export function runShell(
  binary: string,
  args: readonly string[],
  environment: NodeJS.ProcessEnv,
): Promise<number | Obstacle> {
  // Terminals inside editors set this, and it would turn Electron into plain Node.
  const env = { ...environment, ELECTRON_RUN_AS_NODE: undefined };
  const shell = spawn(binary, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const complaints: string[] = [];
  let opened = false;
  let interrupted = false;

  createInterface(shell.stdout).on('line', (line) => {
    if (line === OPENED_LINE) opened = true;
    else if (line) console.log(line);
  });
  createInterface(shell.stderr).on('line', (line) => {
    if (opened) console.error(line);
    else if (line.trim()) complaints.push(line.trim());
  });
  const stopListening = onInterruption(() => {
    interrupted = true;
    shell.kill();
  });

  return new Promise<number | Obstacle>((resolve) => {
    shell.on('error', ({ message }) => resolve({ obstacle: `Electron cannot run (${message})` }));
    shell.on('close', (code, signal) => {
      if (interrupted) resolve(0);
      else if (opened || code === 0) resolve(code ?? 1);
      else resolve({ obstacle: diagnose(binary, complaints, signal ?? `exit code ${code}`) });
    });
  }).finally(stopListening);
}

/** The sandbox is never switched off for the user: they get the command that mends it. */
function diagnose(binary: string, complaints: readonly string[], ending: string): string {
  const said = complaints.join('\n');
  if (/Running as root/i.test(said)) return "Electron's sandbox does not run as root";
  if (/SUID sandbox|No usable sandbox/i.test(said)) {
    const helper = `'${join(dirname(binary), 'chrome-sandbox').replaceAll("'", "'\\''")}'`;
    return `Electron's sandbox is not set up (run: sudo chown root ${helper} && sudo chmod 4755 ${helper})`;
  }
  return `Electron stopped as it started (${complaints.at(-1) ?? ending})`;
}
