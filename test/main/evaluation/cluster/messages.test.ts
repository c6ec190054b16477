import { expect, test } from 'vitest';

import { WORLDS } from '#core/worlds/registry';
import { parseRedisUrl } from '#main/evaluation/cluster/address';
import { causeOf } from '#main/evaluation/cluster/connection';
import {
  readAnswer,
  readJob,
  readTables,
  writeJob,
  writeTables,
} from '#main/evaluation/cluster/messages';
import { memberFor, queueName, refusalOf, rulesOf } from '#main/evaluation/cluster/presence';

const sent = (data: unknown): unknown => JSON.parse(JSON.stringify(data));

const JOB = {
  world: 'any',
  scenario: '{}',
  parts: [
    { program: 'Wait', seeds: Uint32Array.of(7, 0, 2 ** 32 - 1).subarray(1) },
    { program: 'Wait Wait', seeds: Uint32Array.of(5) },
  ],
};
const PAIR = { agents: 2, turns: Int32Array.of(9), values: Float64Array.of(5e-324, Infinity) };
const LONE = { agents: 1, turns: Int32Array.of(3, 4), values: Float64Array.of(-0, 0.1 + 0.2) };

test('jobs and tables cross the wire bit for bit', () => {
  expect(readJob(sent(writeJob(JOB)))).toEqual(JOB);
  expect(readTables(sent(writeTables([LONE, PAIR])), JOB, 1)).toEqual([LONE, PAIR]);
});

test('the error that stopped a tree crosses the wire with its table', () => {
  const tables = [LONE, { ...PAIR, fault: 'On turn 3: n has no value.' }];
  expect(readTables(sent(writeTables(tables)), JOB, 1)).toEqual(tables);
});

test('what is not a job, or not the answer to one, is turned away', () => {
  const jobs = [null, { ...JOB, parts: [] }, { ...JOB, parts: [{ program: '', seeds: 'AAA=' }] }];
  for (const job of jobs) expect(readJob(job)).toBeUndefined();
  for (const tables of [
    [LONE],
    [LONE, LONE],
    [LONE, { ...PAIR, agents: 1 }],
    [LONE, { ...PAIR, turns: Int32Array.of(-1) }],
    [LONE, { ...PAIR, values: Float64Array.of(1, NaN) }],
  ]) {
    expect(readTables(writeTables(tables), JOB, 1)).toBeUndefined();
  }
  expect(readAnswer('{')).toBeUndefined();
  expect(readAnswer(JSON.stringify({ job: '1', worker: 'a\u001B[2J' }))?.worker).toBe('a [2J');
});

test('a worker that differs in any way has another queue, and a reason', () => {
  const [world] = WORLDS;
  const run = memberFor([world], 0, 'desk');
  const worker = memberFor(WORLDS, 1, 'attic');
  const narrower = rulesOf({ ...world, measures: world.measures.slice(1) });
  expect(refusalOf(worker, run)).toBeUndefined();
  expect(refusalOf({ ...worker, format: 99 }, run)).toMatch(/attic .* desk: .* format 99/);
  expect(refusalOf({ ...worker, rules: [] }, run)).toContain('no world called');
  expect(refusalOf({ ...worker, rules: [narrower], release: '9.9' }, run)).toMatch(
    /other functions, measures or settings\. It is Espalier 9\.9/,
  );
  const own = rulesOf(world);
  const queues = [queueName(1, own), queueName(2, own), queueName(1, narrower)];
  expect(new Set(queues).size).toBe(3);
});

test('a URL is read in full, and its password is never shown', () => {
  const address = parseRedisUrl('rediss://ann:s%40cret@[::1]:7000/2');
  expect(address).toEqual({
    shown: 'rediss://[::1]:7000/2',
    host: '::1',
    port: 7000,
    db: 2,
    isEncrypted: true,
    username: 'ann',
    password: 's@cret',
  });
  expect(causeOf(new Error('ERR s@cret is odd.'), address)).toBe('ERR … is odd');
  expect(() => parseRedisUrl(' ')).toThrow('A cluster needs a Redis URL');
  for (const url of [
    'secret',
    'http://:secret@host',
    'redis://:secret@',
    'redis://:secret/x@host',
    'redis://ann:123#secret@host',
    'redis://:secret%@host',
    'redis://host?password=secret',
    'redis://:secret@host:99999',
  ]) {
    expect(() => parseRedisUrl(url)).toThrow(/^That is not a Redis URL(?!.*secret)/);
  }
});
