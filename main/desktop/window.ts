import { join } from 'node:path';

import { BrowserWindow, nativeTheme, type WebContents } from 'electron';

import { BUILT_MAIN } from '../web/page';
import { isOwnUrl } from './scheme';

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
