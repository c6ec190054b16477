import { RPCHandler } from '@orpc/server/message-port';
import { app, type BrowserWindow, dialog, ipcMain } from 'electron';
import { z } from 'zod';

import { messageOf } from '#core/errors';

import type { PortRequest } from '../service/host';
import { createService, type Router } from '../service/service';
import { pageFolder } from '../web/page';
import { fromArguments, OPENED_LINE } from './arguments';
import { guardClosing } from './closing';
import { EventQueue } from './event-queue';
import { nativeDesktop } from './native';
import { createWindow, isOwnUrl, PAGE_URL, registerScheme, servePage } from './window';

const PORT_REQUEST: PortRequest = 'espalier:connect';

/** Chromium reorders a second instance's `argv`, so that instance hands its files over as data. */
const handover = z.object({ files: z.array(z.string()) }).catch({ files: [] });

const options = fromArguments(process.argv, process.defaultApp);
const events = new EventQueue();
let window: BrowserWindow | undefined;

function bringForward(files: readonly string[]): void {
  for (const path of files) events.push({ kind: 'open', path });
  if (!window || window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.focus();
}

/** Serves each port that the window's own page sends. It sends a new one whenever it reloads. */
function acceptPorts(router: Router, { webContents }: BrowserWindow): void {
  const rpc = new RPCHandler(router);
  ipcMain.on(PORT_REQUEST, ({ sender, senderFrame, ports: [port] }) => {
    if (!port || sender !== webContents || !isOwnUrl(senderFrame?.url)) return;
    rpc.upgrade(port);
    port.start();
  });
}

async function start(): Promise<void> {
  servePage(pageFolder());
  window = createWindow();
  const desktop = nativeDesktop(window, events);
  desktop.setMenus([]);

  const service = createService({
    archivePath: options.archivePath,
    workers: options.workers,
    // A packaged app starts in whatever folder the system chose.
    folder: app.isPackaged ? app.getPath('home') : process.cwd(),
    confined: false,
    hasWindow: true,
    launchFiles: options.files,
    desktop,
  });
  guardClosing(window, service.runner);
  // Not `before-quit`, after which the user may still choose to stay.
  app.once('will-quit', (event) => {
    event.preventDefault();
    service.close().then(() => app.exit(), fail);
  });

  acceptPorts(service.router, window);
  await window.loadURL(PAGE_URL).catch((error: unknown) => {
    // Closing the window while it loads is not a failure.
    if (!window?.isDestroyed()) throw error;
  });
  console.log(OPENED_LINE);
}

function fail(error: unknown): void {
  console.error(messageOf(error));
  dialog.showErrorBox('Espalier has to close', messageOf(error));
  app.exit(1);
}

if (app.requestSingleInstanceLock({ files: options.files })) {
  registerScheme();
  app.on('second-instance', (_event, _argv, _folder, data) => {
    bringForward(handover.parse(data).files);
  });
  // macOS can send this before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    bringForward([path]);
  });
  app.on('window-all-closed', () => app.quit());
  // Never awaited here: Electron is not ready until this module has finished loading.
  app.whenReady().then(start).catch(fail);
} else {
  console.log('Espalier is already open, so its window is brought forward.');
  app.quit();
}
