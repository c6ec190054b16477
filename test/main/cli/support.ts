import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { expect, onTestFinished } from 'vitest';

import { folderWith, writeFiles } from '#test/support/folders';

export const BIN = resolve('bin/espalier.js');

let current: string | undefined;

/** Where commands run: a new one for each test. */
export function folder(): string {
  if (current === undefined) onTestFinished(() => (current = undefined));
  return (current ??= folderWith());
}

export const write = (name: string, text: string): void => writeFiles(folder(), { [name]: text });

export const read = (name: string): string => readFileSync(join(folder(), name), 'utf8');

export function espalier(line: string): { status: number | null; stdout: string; stderr: string } {
  // The data folder moves too, so that a stray default archive would show.
  const home = folder();
  const env = {
    ...process.env,
    HOME: home,
    XDG_DATA_HOME: home,
    XDG_CONFIG_HOME: join(home, 'settings'),
    LOCALAPPDATA: home,
    APPDATA: home,
  };
  const options = { cwd: home, env, encoding: 'utf8', timeout: 50_000 } as const;
  return spawnSync(process.execPath, [BIN, ...line.split(' ')], options);
}

export function json<Result = Record<string, unknown>>(line: string): Result {
  const { status, stdout, stderr } = espalier(`${line} --json`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout) as Result;
}
