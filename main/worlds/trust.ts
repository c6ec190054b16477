import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';

import envPaths from 'env-paths';
import { z } from 'zod';

import { InputError } from '#core/errors';
import { exactly, JsonFile } from '#core/json-file';

import { explained, isWithin, realPath, replaceFile } from '../service/files/disk';

/* Which folders' simulators may run. Every path here is a real one, and a folder covers those within it. */

const TrustFile = exactly({
  folders: z.array(z.string().refine(isAbsolute, 'Give a whole path.')),
});

/** Among the user's settings, since a project's folder and an archive are passed around. */
function trustFile(): string {
  return join(envPaths('espalier', { suffix: '' }).config, 'trusted.json');
}

export function trustedFolders(): string[] {
  const file = trustFile();
  if (!existsSync(file)) return [];
  const text = explained('read', file, () => readFileSync(file, 'utf8'));
  return new JsonFile({ file, text }).read(TrustFile).folders;
}

function keep(folders: readonly string[]): void {
  const file = trustFile();
  explained('write', file, () => {
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(realPath(file), `${JSON.stringify({ folders }, undefined, 2)}\n`);
  });
}

export function trust(folder: string): void {
  keep([...new Set([...trustedFolders(), folder])]);
}

/** Withdraws the trust of a folder and of those within it. Gives any above it that still covers it. */
export function distrust(folder: string): string | undefined {
  const others = trustedFolders().filter((each) => !isWithin(folder, each));
  keep(others);
  return others.find((each) => isWithin(each, folder));
}

/** The worlds and folders that commands and library calls under way have been told to trust. */
const trustedForNow: string[] = [];

/** Trusts a vocabulary file or a folder in this process alone, until the function that it gives is called. */
export function trustForNow(file: string): () => void {
  trustedForNow.push(file);
  return () => void trustedForNow.splice(trustedForNow.indexOf(file), 1);
}

/** `file` is a vocabulary's. */
export function isTrusted(file: string): boolean {
  const covers = (path: string): boolean => isWithin(path, file);
  return trustedForNow.some(covers) || trustedFolders().some(covers);
}

/** `runs` says what would. */
export function assertTrusted(file: string, runs: string): void {
  if (isTrusted(file)) return;
  throw new InputError(
    `${file} would run ${runs}, which can do all that you can, and its folder is not trusted. ` +
      `If you trust its author, run "espalier trust" on ${dirname(file)}, or add --trust to one command.`,
  );
}
