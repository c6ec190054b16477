import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { BrowserWindow, nativeTheme, protocol, type WebContents } from 'electron';
import { lookup } from 'mrmime';

import { isWithin } from '../service/files/disk';
import { BUILT_MAIN, PAGE_HEADERS } from '../web/page';

/** The page's `--window` colour in each theme, so that opening and resizing do not flash. */
const BACKGROUND = { light: '#f1f2f0', dark: '#131615' };

/** Copy and paste from the page's own menus need these. Every other permission is denied. */
const CLIPBOARD_PERMISSIONS = new Set(['clipboard-read', 'clipboard-sanitized-write']);

function background(): string {
  return nativeTheme.shouldUseDarkColors ? BACKGROUND.dark : BACKGROUND.light;
}

/** The one window, still empty. */
export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    // Electron remembers the bounds under this name, and refits them when displays change.
    name: 'studio',
    windowStatePersistence: true,
    title: 'Espalier',
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    backgroundColor: background(),
    webPreferences: {
      preload: join(BUILT_MAIN, '..', 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  const followTheme = (): void => window.setBackgroundColor(background());
  nativeTheme.on('updated', followTheme);
  window.on('closed', () => nativeTheme.off('updated', followTheme));

  confine(window.webContents);
  return window;
}

function confine(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-navigate', (event) => {
    // A page that reloads itself arrives here too.
    if (event.url !== contents.getURL()) event.preventDefault();
  });

  const { session } = contents;
  const allows = (permission: string, url: string): boolean =>
    CLIPBOARD_PERMISSIONS.has(permission) && isOwnUrl(url);
  session.setPermissionCheckHandler((_, permission, origin) => allows(permission, origin));
  session.setPermissionRequestHandler((_, permission, answer, { requestingUrl }) =>
    answer(allows(permission, requestingUrl)),
  );
  // The spelling checker would fetch its dictionaries from the network.
  session.setSpellCheckerEnabled(false);
}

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
