import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

import { beforeEach, expect } from 'vitest';

import { scratchFolder } from '#test/support/search';

export const BIN = resolve('bin/espalier.js');

/** A new one for each test, in which commands run. */
export let folder: string;
beforeEach(() => {
  folder = scratchFolder();
});

export function write(name: string, text: string): void {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

export const read = (name: string): string => readFileSync(join(folder, name), 'utf8');

export function espalier(line: string): { status: number | null; stdout: string; stderr: string } {
  // The data folder moves too, so that a stray default archive would show.
  const env = { ...process.env, HOME: folder, XDG_DATA_HOME: folder, LOCALAPPDATA: folder };
  const options = { cwd: folder, env, encoding: 'utf8', timeout: 50_000 } as const;
  return spawnSync(process.execPath, [BIN, ...line.split(' ')], options);
}

export function json<Result = Record<string, unknown>>(line: string): Result {
  const { status, stdout, stderr } = espalier(`${line} --json`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout) as Result;
}
