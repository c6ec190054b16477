import { expect, onTestFinished, test, vi } from 'vitest';

import { unlessRefused } from '#core/errors';

import {
  onceCached,
  readUsed,
  refreshUsedFiles,
} from '../../../../renderer/state/documents/used-files';

const disk = vi.hoisted(() => ({ text: 'first' }));

vi.mock('../../../../renderer/connection/service', () => ({
  service: { documents: { used: async () => ({ file: '/world.json', text: disk.text }) } },
}));

test('what a file read as it opened outlasts a refresh that does not know of it yet', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const read = () => unlessRefused(() => readUsed('world.json', '/tree.bt').text);
  expect(await onceCached(read)).toBe('first');

  disk.text = 'second';
  await refreshUsedFiles([]);
  expect(read()).toBe('second');

  vi.setSystemTime(Date.now() + 60_000);
  await refreshUsedFiles([]);
  expect(read()).toBeUndefined();
});
