import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';

import { createORPCClient } from '@orpc/client';
import type { RouterClient } from '@orpc/server';
import { expect, onTestFinished, vi } from 'vitest';

import { required } from '#core/errors';
import type { Router } from '#main/service/service';
import { folderWith } from '#test/support/folders';
import { install } from '#test/support/installation';

import manifest from '../../../package.json';
import { portLink } from '../../../renderer/connection/port';
import { electronStandIn, mainPort } from './electron-stand-in';

/** Loads the built main bundle as Electron would, up to the moment before `ready`. */
export async function loadShell({ files = [] as string[], isFirstInstance = true } = {}) {
  const electron = electronStandIn(isFirstInstance);
  const { root } = install({
    'out/renderer/assets/page.js': '',
    'node_modules/electron/package.json': '{ "type": "module", "main": "index.js" }',
    'node_modules/electron/index.js': `export const { ${Object.keys(electron.api).join()} } = standIn;`,
  });
  const archive = join(folderWith(), 'archive.db');
  const { argv } = process;
  vi.stubGlobal('standIn', electron.api);
  vi.spyOn(console, 'log').mockImplementation(() => {});
  Object.assign(process, {
    defaultApp: true,
    argv: ['electron', root, `--archive=${archive}`, '--workers=1', ...files],
  });
  onTestFinished(() => {
    Object.assign(process, { argv, defaultApp: undefined });
    vi.unstubAllGlobals();
  });
  await import(join(root, manifest.main));
  return { ...electron, root, archive };
}

/** Makes Electron ready, and quits when the test ends. */
export async function openWindow(shell: Awaited<ReturnType<typeof loadShell>>) {
  const { app, dialog, ipcMain } = shell.api;
  await shell.start();
  expect(dialog.showErrorBox).not.toHaveBeenCalled();
  const window = required(shell.windows[0]);

  async function quit(): Promise<void> {
    app.emit('will-quit', { preventDefault() {} });
    await vi.waitFor(() => expect(app.exit).toHaveBeenCalledWith(), 30_000);
  }
  onTestFinished(quit);

  /** Joins the renderer's real link to the shell, through the built preload script. */
  function connect(): RouterClient<Router> {
    const page = new EventTarget();
    const ipcRenderer = {
      postMessage(channel: string, _: null, ports: MessagePort[]) {
        onTestFinished(() => ports.forEach((port) => port.close()));
        const from = { sender: window.webContents, senderFrame: { url: window.url } };
        ipcMain.emit(channel, { ...from, ports: ports.map(mainPort) });
      },
    };
    const preload = readFileSync(required(window.options.webPreferences?.preload), 'utf8');
    const sandboxedRequire = (name: string) => required({ electron: { ipcRenderer } }[name]);
    runInNewContext(preload, { window: page, require: sandboxedRequire });

    const postMessage = (data: unknown, _: string, ports: MessagePort[]) =>
      page.dispatchEvent(Object.assign(new Event('message'), { source: page, data, ports }));
    vi.stubGlobal('window', Object.assign(page, { postMessage }));
    return createORPCClient(portLink());
  }

  return { ...shell, ...shell.api, window, connect, quit };
}
