import { existsSync } from 'node:fs';

import { call } from '@orpc/server';

import type { Archive } from '../archive/archive';
import type { Router } from '../service/service';

/*
 * What a page cannot send waits in the browser's storage, which belongs to the page's port. So the
 * archive notes each port that has a page open, and the next `serve` goes back to one of them.
 */

const PREFIX = 'serve.port:';
const USUAL_PORT = 47_310;
const ANY_PORT = 0;

/** In the order to try them. `asked` is 0 for any, or nothing for the usual one. */
export function portsToTry(archive: Archive, asked: number | undefined): number[] {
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
export function notePages({ workspace }: Router, port: number, areOpen: boolean): void {
  call(workspace.save, { key: PREFIX + port, value: areOpen ? 'true' : null }).catch(() => {
    // An archive that cannot be written takes no drafts either.
  });
}
