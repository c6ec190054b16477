import { createORPCClient } from '@orpc/client';
import type { RouterClient } from '@orpc/server';
import { afterEach, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';

import { messageOf } from '#core/errors';
import type { Router } from '#main/service/service';
import { folderWith } from '#test/support/folders';
import { install } from '#test/support/installation';

import { socketLink } from '../../../renderer/connection/socket';
import { connectionStatus } from '../../../renderer/connection/status';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** As much of a browser tab as the link uses. Returns the tab's address. */
function openTab(address: string): URL {
  const location = new URL(address);
  const stored = new Map<string, string>();
  vi.stubGlobal('window', new EventTarget());
  vi.stubGlobal('location', location);
  vi.stubGlobal('history', { replaceState: () => (location.hash = '') });
  vi.stubGlobal('localStorage', {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => stored.set(key, value),
  });
  vi.stubGlobal(
    'WebSocket',
    class extends WebSocket {
      constructor(url: string) {
        super(url, { origin: location.origin });
        this.on('error', () => {});
      }
    },
  );
  return location;
}

/** A test that is still being played when the service is killed. */
const ENDLESS = { program: 'LookLeft', scenario: '{}', episodes: 1_000_000, seed: 1 };

async function drain(stream: AsyncIterator<unknown>): Promise<void> {
  while (!(await stream.next()).done);
}

function nextStatus(): Promise<string> {
  return new Promise((resolve) => connectionStatus.subscribe(resolve));
}

test('calls say why they fail while the service is away, and work once it is back', async () => {
  // Retries happen only when the test says so, and none outlives it.
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const retry = () => vi.runOnlyPendingTimers() && nextStatus();
  const installation = install();
  const folder = folderWith();
  const first = installation.start(folder, ['serve', '--port', '0']);
  const location = openTab(await first.url());
  const service: RouterClient<Router> = createORPCClient(socketLink());

  expect(await service.app.info()).toMatchObject({ folder });
  expect(connectionStatus.getState()).toBe('connected');
  expect(location.hash).toBe('');
  await expect(service.documents.read({ path: 'a.bt', kind: 'tree' })).rejects.toThrow('not exist');

  const stream = await service.comparison.score(ENDLESS);
  const reading = drain(stream).catch(messageOf);
  await first.stop('SIGKILL');
  expect(await reading).toContain('The connection to Espalier is lost.');
  await expect(service.app.info()).rejects.toThrow('The connection to Espalier is lost.');
  expect(connectionStatus.getState()).toBe('lost');

  const second = await installation.start(folder, ['serve', '--port', location.port]).url();
  expect(await retry()).toBe('refused');
  await expect(service.app.info()).rejects.toThrow('Open the address that it printed');

  location.href = second;
  expect(await retry()).toBe('connected');
  expect(await service.app.info()).toMatchObject({ folder });
});
