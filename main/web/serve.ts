import { existsSync } from 'node:fs';

import { call } from '@orpc/server';

import { messageOf } from '#core/errors';
import { isArchiveName } from '#core/evolution/archive-name';
import { isLogName, readLog } from '#core/monitor/log';

import type { Archive } from '../archive/archive';
import { readArchived } from '../archive/archived';
import { prepareSqlite } from '../archive/sqlite';
import { createFiles } from '../service/files/files';
import type { Host } from '../service/host';
import { createService, type Router } from '../service/service';
import { onInterruption } from './interruption';
import { pageFolder } from './page';
import { startServer } from './server';

export interface ServeOptions {
  readonly archivePath?: string;
  readonly workers?: number;
  /** 0 picks a free port. Without one, the usual port is used if it is free. */
  readonly port?: number;
  /** Trees to open in the studio. */
  readonly files: readonly string[];
}

/** A mistyped name is best reported in the terminal where it was typed. */
export function assertOpenable(host: Host): void {
  const { read, readBytes } = createFiles(host);
  for (const name of host.launchFiles ?? []) {
    if (isArchiveName(name)) readArchived(name, host.archivePath);
    else if (isLogName(name)) readLog(name, readBytes(name, 'log'));
    else read(name, 'tree');
  }
}

/** Gives the studio to a browser, until Ctrl-C or SIGTERM. */
export async function serve(options: ServeOptions, onReady?: (url: string) => void): Promise<void> {
  const { archivePath, workers, port, files } = options;
  const page = pageFolder();
  const folder = process.cwd();
  const host: Host = { archivePath, workers, folder, confined: true, launchFiles: files };
  assertOpenable(host);

  // The page uses the archive as it opens, and would stand blank for as long as compiling takes.
  try {
    prepareSqlite();
  } catch (error) {
    console.error(
      `${messageOf(error)}\nUntil then, trees can be edited and tested but not evolved.`,
    );
  }

  const service = createService({ ...host, hasWindow: true });
  try {
    const server = await startServer(service.router, page, {
      ports: portsToTry(service.archive, port),
      onPages: (taken, areOpen) => notePages(service.router, taken, areOpen),
    });
    const interrupted = new Promise<void>((resolve) => onInterruption(resolve));
    console.error('Open this address in a browser. Ctrl-C stops Espalier.');
    console.log(server.url);
    onReady?.(server.url);
    await interrupted;
    await server.close();
  } finally {
    await service.close();
  }
}

/*
 * What a page cannot send waits in the browser's storage, which belongs to the page's port. So the
 * archive notes each port that has a page open, and the next `serve` goes back to one of them.
 */

const PREFIX = 'serve.port:';
const USUAL_PORT = 47_310;
const ANY_PORT = 0;

/** In the order to try them. `asked` is 0 for any, or nothing for the usual one. */
function portsToTry(archive: Archive, asked: number | undefined): number[] {
  if (asked !== undefined && asked !== ANY_PORT) return [asked];
  return [...portsLeftOpen(archive), ...(asked === undefined ? [USUAL_PORT] : []), ANY_PORT];
}

function portsLeftOpen({ path, workspace }: Archive): number[] {
  try {
    const keys = existsSync(path) ? Object.keys(workspace.load()).toReversed() : [];
    return keys.flatMap((key) => (key.startsWith(PREFIX) ? Number(key.slice(PREFIX.length)) : []));
  } catch {
    // The page says what is wrong with the archive, and works without one.
    return [];
  }
}

/** It saves as a page does, and so waits for a large archive's check without blocking. */
function notePages({ workspace }: Router, port: number, areOpen: boolean): void {
  call(workspace.save, { key: PREFIX + port, value: areOpen ? 'true' : null }).catch(() => {
    // An archive that cannot be written takes no drafts either.
  });
}
