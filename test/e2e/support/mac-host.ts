import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import type { MenuItemConstructorOptions as Item } from 'electron';

import { EventQueue } from '#main/desktop/event-queue';
import { menuTemplate } from '#main/desktop/menus';
import type { Desktop } from '#main/service/host';
import { createService } from '#main/service/service';
import { startServer } from '#main/web/server';

/** Serves the built page as the desktop app's, with the menus that it would have on a Mac. */
export async function startMacHost(folder: string, launchFiles: string[]) {
  const events = new EventQueue();
  let menus: Item[] = [];
  const desktop: Desktop = {
    chooseOpen: async () => [],
    chooseSave: async () => null,
    setMenus(models) {
      menus = menuTemplate(models, true, (id) => events.push({ kind: 'command', id }));
    },
    events: (signal) => events.take(signal),
  };
  const archivePath = join(folder, 'mac.db');
  const host = { folder, archivePath, workers: 1, confined: true, launchFiles, desktop };
  const service = createService(host, pathToFileURL('out/main/worker.js'));
  const server = await startServer(service.router, 'out/renderer', { ports: [0], onPages() {} });
  return {
    url: server.url,
    items: () => menus.flatMap(({ submenu }) => (submenu ?? []) as Item[]),
    async close() {
      await server.close();
      await service.close();
    },
  };
}
