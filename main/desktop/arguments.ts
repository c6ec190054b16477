import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

import { isArchiveName } from '#core/evolution/archive-name';

/** What the launcher tells the shell. */
export interface ShellOptions {
  readonly archivePath?: string;
  readonly workers?: number;
  readonly files: readonly string[];
}

/** The shell prints this once its window is up. An exit before that is a failure to start. */
export const OPENED_LINE = 'Espalier is open.';

/** Paths are made absolute, so that Chromium can never take one for a switch. */
export function toArguments({ archivePath, workers, files }: ShellOptions): string[] {
  return [
    ...(archivePath === undefined ? [] : [`--archive=${resolve(archivePath)}`]),
    ...(workers === undefined ? [] : [`--workers=${workers}`]),
    ...files.map(pathOf),
  ];
}

/** Reads the shell's own `argv`. An unpackaged Electron has the app's folder before the files. */
export function fromArguments(argv: readonly string[], unpackaged: boolean): ShellOptions {
  const { values, positionals } = parseArgs({
    args: argv.slice(1),
    options: { archive: { type: 'string' }, workers: { type: 'string' } },
    // Chromium, debuggers and the operating system add switches of their own.
    strict: false,
  });
  const workers = Number(values.workers);
  return {
    archivePath: typeof values.archive === 'string' ? resolve(values.archive) : undefined,
    workers: Number.isInteger(workers) && workers > 0 ? workers : undefined,
    files: positionals.slice(unpackaged ? 1 : 0).map(pathOf),
  };
}

/** The Linux installers' launcher takes `%U`, for which a file manager may give a URL. */
function pathOf(file: string): string {
  if (isArchiveName(file)) return file;
  return file.startsWith('file:///') ? fileURLToPath(file) : resolve(file);
}
