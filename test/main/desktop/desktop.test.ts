import { join } from 'node:path';

import type { MenuItemConstructorOptions as Item } from 'electron';
import { expect, test, vi } from 'vitest';

import { required } from '#core/errors';
import { menuTemplate } from '#main/desktop/menus';
import { folderWith } from '#test/support/folders';
import { STAND_IN_PAGE } from '#test/support/installation';

import { isPrevented } from './electron-stand-in';
import { loadShell, openWindow } from './shell';

const command = (id: string, shortcut?: string) => ({ id, label: id, shortcut, enabled: true });
const MENUS = [
  { label: 'File', groups: [[command('save', 'CmdOrCtrl+S')]] },
  { label: 'Edit', groups: [[command('undo', 'CmdOrCtrl+Z')], [command('delete', 'Delete')]] },
  { label: 'Help', groups: [[command('Q & A')]] },
];

const itemsOf = (menus: Item[], name: string) =>
  menus.find(({ label }) => label === name)?.submenu as Item[];
const nameOf = ({ label, role, type }: Item) => label ?? role ?? type;

test('the page reaches the service through the preload script, also after a reload', async () => {
  const path = join(folderWith({ 'a.bt': 'Wait' }), 'a.bt');
  const { connect, archive } = await openWindow(await loadShell({ files: [path] }));
  const expected = { desktop: true, archivePath: archive, workers: 1, launchFiles: [path] };
  expect(await connect().app.info()).toMatchObject(expected);
  expect(await connect().documents.read({ path, kind: 'tree' })).toMatchObject({ text: 'Wait' });
});

test('the window is sandboxed, and gets only the built page, from a secure scheme', async () => {
  const { window, protocol } = await openWindow(await loadShell());
  expect(window.options.webPreferences).toMatchObject({ sandbox: true, contextIsolation: true });
  expect(protocol.registerSchemesAsPrivileged).toHaveBeenCalledWith([
    { scheme: 'app', privileges: expect.objectContaining({ standard: true, secure: true }) },
  ]);

  const [, handle] = required(protocol.handle.mock.lastCall);
  const load = (path: string) => handle(new Request(new URL(path, window.url)));
  const page = await load('');
  expect(await page.text()).toBe(STAND_IN_PAGE);
  expect(page.headers.get('content-security-policy')).toContain("default-src 'none'");
  expect((await load('assets/page.js')).headers.get('content-type')).toBe('text/javascript');
  expect((await load('gone.js')).status).toBe(404);
  expect((await load('..%2Fmain%2Fcli.js')).status).toBe(403);
  expect((await load('app://other/index.html')).status).toBe(403);
});

test('new windows, navigation, permissions and foreign senders are denied', async () => {
  const { window, ipcMain } = await openWindow(await loadShell());
  const { webContents } = window;
  const foreign = 'app://other/';
  expect(webContents.setWindowOpenHandler.mock.lastCall?.[0]()).toEqual({ action: 'deny' });
  expect(isPrevented(webContents, 'will-navigate', { url: foreign })).toBe(true);
  expect(isPrevented(webContents, 'will-navigate', { url: window.url })).toBe(false);

  const allows = webContents.session.setPermissionCheckHandler.mock.lastCall?.[0];
  expect(allows(webContents, 'media', window.url)).toBe(false);
  expect(allows(webContents, 'clipboard-read', foreign)).toBe(false);
  expect(allows(webContents, 'clipboard-read', window.url)).toBe(true);

  const port = { on: vi.fn(), start: vi.fn() };
  const offer = (sender: object, senderFrame: object | null) =>
    ipcMain.emit('espalier:connect', { sender, senderFrame, ports: [port] });
  offer(webContents, { url: foreign });
  offer(webContents, null);
  offer({}, { url: window.url });
  expect(port.start).not.toHaveBeenCalled();
  offer(webContents, { url: window.url });
  expect(port.start).toHaveBeenCalled();
});

test('files from macOS and a second instance, and a burst of commands, arrive in order', async () => {
  const shell = await loadShell();
  shell.api.app.emit('open-file', { preventDefault() {} }, 'early.bt');
  const { app, Menu, window, connect } = await openWindow(shell);
  app.emit('second-instance', {}, [], '', { files: ['second.bt'] });
  expect(window.focus).toHaveBeenCalled();

  const service = connect();
  await service.app.setMenus({ menus: MENUS });
  const events = await service.app.events();
  const [save] = itemsOf(Menu.setApplicationMenu.mock.lastCall?.[0], 'File');
  for (let count = 0; count < 200; count++) (required(save).click as () => void)();

  const received = [];
  for await (const event of events) if (received.push(event) === 202) break;
  expect(received).toEqual([
    { kind: 'open', path: 'early.bt' },
    { kind: 'open', path: 'second.bt' },
    ...Array.from({ length: 200 }, () => ({ kind: 'command', id: 'save' })),
  ]);
});

test('a second instance hands over its files and quits without a window', async () => {
  const files = [join(folderWith(), 'a.bt')];
  const shell = await loadShell({ files, isFirstInstance: false });
  await shell.start();
  expect(shell.api.app.requestSingleInstanceLock).toHaveBeenCalledWith({ files });
  expect(shell.api.app.quit).toHaveBeenCalled();
  expect(shell.windows).toEqual([]);
});

test('native dialogs filter by kind, and a cancelled one chooses nothing', async () => {
  const { dialog, connect } = await openWindow(await loadShell());
  const { documents } = connect();
  dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: ['map.json'] });
  expect(await documents.chooseOpen({ kind: 'scenario' })).toEqual(['map.json']);
  expect(dialog.showOpenDialog.mock.lastCall?.[1].filters[0].extensions).toEqual(['json']);

  dialog.showSaveDialog.mockResolvedValue({ canceled: true, filePath: '' });
  expect(await documents.chooseSave({ kind: 'tree', suggestedName: 'scout' })).toBeNull();
  expect(dialog.showSaveDialog.mock.lastCall?.[1].defaultPath).toBe('scout.bt');
});

test("native dialogs open in the document's folder, if it is still there", async () => {
  const { dialog, connect } = await openWindow(await loadShell());
  const { documents } = connect();
  const folder = folderWith({ 'a.bt': 'Wait' });
  dialog.showOpenDialog.mockResolvedValue({ canceled: true, filePaths: [] });
  dialog.showSaveDialog.mockResolvedValue({ canceled: true, filePath: '' });
  const startsIn = async (near: string) => {
    await documents.chooseOpen({ kind: 'tree', near });
    await documents.chooseSave({ kind: 'tree', near, suggestedName: 'b.bt' });
    return [dialog.showOpenDialog, dialog.showSaveDialog].map(
      ({ mock }) => mock.lastCall?.[1].defaultPath,
    );
  };
  expect(await startsIn(join(folder, 'a.bt'))).toEqual([folder, join(folder, 'b.bt')]);
  expect(await startsIn(join(folder, 'gone', 'a.bt'))).toEqual([undefined, 'b.bt']);
});

test('unsaved work keeps the window open unless the user chooses to leave', async () => {
  const { dialog, window } = await openWindow(await loadShell());
  const leavesOn = (button: string) => {
    dialog.showMessageBoxSync.mockImplementation((_, { buttons }) => buttons.indexOf(button));
    return isPrevented(window.webContents, 'will-prevent-unload');
  };
  expect(leavesOn('Stay')).toBe(false);
  expect(leavesOn('Leave')).toBe(true);
});

test('quitting waits for the service to close', async () => {
  const { app, quit } = await openWindow(await loadShell());
  expect(isPrevented(app, 'will-quit')).toBe(true);
  expect(app.exit).not.toHaveBeenCalled();
  await quit();
});

test('menus show shortcuts without taking them, beside the roles of each platform', () => {
  const menus = menuTemplate(MENUS, false, () => {});
  expect(menus.map(nameOf)).toEqual(['File', 'Edit', 'View', 'Help']);
  expect(itemsOf(menus, 'File')).toMatchObject([
    { accelerator: 'CmdOrCtrl+S', registerAccelerator: false },
    { type: 'separator' },
    { role: 'quit' },
  ]);
  expect(itemsOf(menus, 'Edit').map(nameOf).join(' ')).toBe(
    'undo separator cut copy paste separator delete',
  );
  expect(itemsOf(menus, 'Help').map(nameOf)).toEqual(['Q && A']);

  const mac = menuTemplate(MENUS, true, () => {});
  expect(mac.map(nameOf)).toEqual(['appMenu', 'File', 'Edit', 'View', 'windowMenu', 'Help']);
  expect(itemsOf(mac, 'Edit').at(-1)).not.toHaveProperty('accelerator');
});
