import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { protocol } from 'electron';
import { lookup } from 'mrmime';

import { isWithin } from '../service/files/disk';
import { PAGE_HEADERS } from '../web/page';

const SCHEME = 'app';
const HOST = 'espalier';

export const PAGE_URL = `${SCHEME}://${HOST}/index.html`;

/** Node gives every URL of this scheme the origin "null", so its parts are compared instead. */
export function isOwnUrl(address: string | undefined): boolean {
  if (address === undefined || !URL.canParse(address)) return false;
  const url = new URL(address);
  return url.protocol === `${SCHEME}:` && url.host === HOST;
}

/** Gives the page an origin of its own, with storage and workers. It must precede `ready`. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

export function servePage(folder: string): void {
  protocol.handle(SCHEME, ({ url }) =>
    pageFile(folder, url).catch(() => new Response(null, { status: 404 })),
  );
}

async function pageFile(folder: string, url: string): Promise<Response> {
  const path = join(folder, decodeURIComponent(new URL(url).pathname));
  if (!isOwnUrl(url) || !isWithin(folder, path)) return new Response(null, { status: 403 });
  const headers = { ...PAGE_HEADERS, 'Content-Type': lookup(path) ?? 'application/octet-stream' };
  return new Response(new Uint8Array(await readFile(path)), { headers });
}
