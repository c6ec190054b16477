import { join } from 'node:path';

import { createRouterClient } from '@orpc/server';
import { expect, onTestFinished, test } from 'vitest';

import { Archive } from '#main/archive/archive';
import { procedure } from '#main/service/procedure';
import { workspaceRouter } from '#main/service/routers/app';
import { folderWith } from '#test/support/folders';

import { WindowStorage } from '../../../../renderer/state/storage/window-storage';

class MemoryStorage implements Storage {
  private readonly items = new Map<string, string>();
  constructor(private readonly quota = Infinity) {}
  get length() {
    return this.items.size;
  }
  key = (index: number) => [...this.items.keys()][index] ?? null;
  getItem = (name: string) => this.items.get(name) ?? null;
  removeItem = (name: string) => void this.items.delete(name);
  clear = () => this.items.clear();
  setItem(name: string, value: string) {
    if (value.length > this.quota) throw new Error('The quota has been exceeded.');
    this.items.set(name, value);
  }
}

/** A service on an archive, and one browser's tabs on that service. Each edits one text. */
function server(path = join(folderWith(), 'a.db'), localStorage = new MemoryStorage()) {
  const archive = new Archive(path);
  onTestFinished(() => archive.close());
  const api = createRouterClient(workspaceRouter(archive, procedure));
  const link = { isUp: true };
  const workspace = {
    load: () => api.load(),
    keys: () => api.keys(),
    save: (write: Parameters<typeof api.save>[0]) =>
      link.isUp ? api.save(write) : Promise.reject(new Error('down')),
  };

  async function openTab(sessionStorage = new MemoryStorage()) {
    const storage = new WindowStorage(workspace, { localStorage, sessionStorage }, path);
    await storage.load();
    const [version] = storage.versionsOf('text');
    let text: string | undefined = version && JSON.parse(version.json);
    const source = { read: () => text, holdsWork: () => text !== undefined };
    const draft = storage.open('text', source, version);
    const send = () => {
      storage.collect();
      return storage.outbox.send().catch(() => undefined);
    };
    const edit = (typed: string | undefined) => {
      text = typed;
      storage.changeDraft(draft);
    };
    await send();
    return {
      storage,
      send,
      edit,
      text: () => text,
      type: (typed: string | undefined) => (edit(typed), send()),
      reload: () => (storage.leave(), openTab(sessionStorage)),
    };
  }
  const texts = () =>
    Object.values(archive.workspace.load())
      .map((json): string => JSON.parse(json))
      .toSorted();
  return { path, archive, link, localStorage, openTab, texts };
}

test('one window keeps one row, through edits, reloads and launches', async () => {
  const { archive, openTab, texts, localStorage } = server();
  archive.workspace.save('text', '"from the released version"');
  const tab = await openTab();
  expect(tab.text()).toBe('from the released version');
  await tab.type('one');
  await (await tab.reload()).type('two');
  await (await openTab()).type('three');
  expect(texts()).toEqual(['three']);
  await (await openTab()).type(undefined);
  expect(texts()).toEqual([]);
  expect(localStorage.length).toBe(0);
});

test.each(['one server', 'two servers'])(
  'two windows on %s keep both their texts, and each reloads its own',
  async (servers) => {
    const first = server();
    const second = servers === 'one server' ? first : server(first.path);
    await (await first.openTab()).type('shared');
    const [a, b] = [await first.openTab(), await second.openTab()];
    await a.type('mine');
    await b.type('yours');
    expect(first.texts()).toEqual(['mine', 'yours']);
    expect((await (await a.reload()).reload()).text()).toBe('mine');
    expect((await b.reload()).text()).toBe('yours');
  },
);

test('closing a draft leaves the edits that another window has made since', async () => {
  const { openTab, texts } = server();
  const a = await openTab();
  await a.type('old');
  const b = await openTab();
  await a.type('new');
  await b.type(undefined);
  expect(texts()).toEqual(['new']);
});

test('a window takes back work that another has closed, and has it after a reload even sooner', async () => {
  const { openTab, texts } = server();
  const a = await openTab();
  await a.type('mine');
  await (await openTab()).type(undefined);
  await a.storage.reclaim();
  await a.send();
  expect(texts()).toEqual(['mine']);

  await (await openTab()).type('yours');
  expect((await a.reload()).text()).toBe('mine');
  expect(texts()).toEqual(['mine', 'yours']);
});

test('what is typed while the service is down reaches the archive from a new tab', async () => {
  const { openTab, texts, link, localStorage } = server();
  await (await openTab()).type('online');
  const tab = await openTab();
  link.isUp = false;
  await tab.type('offline');
  tab.edit('offline, to the last key');
  tab.storage.leave();

  expect((await server(undefined, localStorage).openTab()).text()).toBeUndefined();
  link.isUp = true;
  expect((await openTab()).text()).toBe('offline, to the last key');
  expect(texts()).toEqual(['offline, to the last key']);
});

test('an edit made while an earlier one is on its way arrives too', async () => {
  const { openTab, texts } = server();
  const tab = await openTab();
  await Promise.all([tab.type('one'), tab.type('two')]);
  expect(texts()).toEqual(['two']);
});

test('a draft too large for the browser is known to be at risk, and is still sent', async () => {
  const { openTab, texts, link } = server(undefined, new MemoryStorage(10));
  const tab = await openTab();
  link.isUp = false;
  await tab.type('long');
  expect(tab.storage.outbox.isDurable).toBe(false);
  link.isUp = true;
  await tab.send();
  expect([tab.storage.outbox.isDurable, texts()]).toEqual([true, ['long']]);
});
