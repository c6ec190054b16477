import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

import { expect, onTestFinished } from 'vitest';

import manifest from '../../package.json';
import { type FolderContents, folderWith, writeFiles } from './folders';
import { type RunningProgram, startProgram } from './program';

export const STAND_IN_PAGE = '<!doctype html><title>Espalier</title>';

export interface Installation {
  readonly root: string;
  /** Runs its `bin` in `cwd`, with an archive of its own, until the test ends. */
  start(cwd: string, args: string[], env?: NodeJS.ProcessEnv): RunningProgram;
}

/**
 * The built Node side as a user would have it: beside its `dependencies` and nothing else. The real
 * `electron` package is therefore out of reach, and `extra` may add a false one.
 */
export function install(extra: FolderContents = {}): Installation {
  const home = folderWith();
  const root = join(home, 'node_modules', 'espalier');
  for (const part of [
    'package.json',
    'bin',
    'out/main',
    'out/types',
    'out/preload',
    'out/runtime',
  ]) {
    cpSync(part, join(root, part), { recursive: true });
  }
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(home, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve('node_modules', name), link, 'junction');
  }
  writeFiles(root, { 'out/renderer/index.html': STAND_IN_PAGE, ...extra });

  return {
    root,
    start(cwd, args, env) {
      const shared = ['--archive', join(home, 'archive.db'), '--workers', '1'];
      const bin = join(root, manifest.bin.espalier);
      const program = startProgram(bin, [...args, ...shared], { cwd, env });
      onTestFinished(async () => {
        await program.stop();
      });
      return program;
    },
  };
}

/** A project that has the package installed, and a way to run Node there. */
export function project(files: Record<string, string>): (...args: string[]) => string {
  const cwd = resolve(install().root, '..', '..');
  writeFiles(cwd, files);
  return (...args) => {
    const options = { cwd, encoding: 'utf8', timeout: 50_000 } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
    expect({ status, stderr }, stdout).toEqual({ status: 0, stderr: '' });
    return stdout;
  };
}
