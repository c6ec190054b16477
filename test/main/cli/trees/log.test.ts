import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import {
  COOK,
  logOf,
  SMOKE_AT_SECOND_LOOK,
  transitionsOf,
  WINDOW_OPEN,
} from '#test/support/btcpp-log';

import { espalier, folder, json } from '../support';

const LOG = logOf(COOK, [
  ...transitionsOf(SMOKE_AT_SECOND_LOOK),
  ...transitionsOf(WINDOW_OPEN, 2_000_012),
]);

const write = (bytes: Uint8Array): void => writeFileSync(join(folder(), 'a.btlog'), bytes);

test('log gives each use of a subtree its own rows', () => {
  write(LOG);
  const { nodes, ...rest } = json<{ nodes: { name: string }[] }>('log a.btlog');
  expect(rest).toEqual({
    tree: 'Cook',
    start: '2026-01-01T12:00:00.000Z',
    seconds: 2.000_022,
    transitions: 24,
    cutShort: false,
  });
  const same = { name: 'OpenWindow', type: 'OpenWindow', failures: 0, halts: 0 };
  expect(nodes.filter(({ name }) => name === 'OpenWindow')).toEqual([
    { ...same, uid: 5, subtree: 'Air::2', successes: 0, seconds: 0 },
    { ...same, uid: 10, subtree: 'Air::7', successes: 1, seconds: 2 },
  ]);
});

test('a log that was cut short is summarised with a warning, and a damaged one is refused', () => {
  write(LOG.subarray(0, -4));
  const cut = espalier('log a.btlog');
  expect(cut).toMatchObject({ status: 0, stderr: expect.stringContaining('cut short') });
  expect(cut.stdout).toMatch(/^ {2}Air \(Air::7\) +1 +0 +0 +2\.00 s$/m);

  write(Buffer.concat([LOG, Buffer.alloc(9, 7)]));
  expect(espalier('log a.btlog')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(`^a.btlog: byte ${LOG.length}: Transition 25 is damaged.*\n$`),
  });
});

test('a command that wants a tree says that it was given a log', () => {
  write(LOG);
  expect(espalier('check a.btlog').stderr).toContain('it is a log');
});
