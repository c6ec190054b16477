import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { InputError } from '#core/errors';
import { LIMITS } from '#core/limits';
import { readLog } from '#core/monitor/log';
import { packLog, recordingOf } from '#core/monitor/packed-log';
import { TreeRecorder } from '#core/monitor/recording';
import { fullNameOf } from '#core/monitor/running-tree';
import { elapsedText } from '#core/monitor/tally';
import { deriveSeed, Random } from '#core/random';
import { COOK, logOf, SMOKE_AT_SECOND_LOOK, transitionsOf } from '#test/support/btcpp-log';
import { fuzz } from '#test/support/fuzzing';
import { propertySeed, SCALE } from '#test/support/seeds';

/** BehaviorTree.CPP 4.10 wrote it: 12 ticks, 100 ms apart. */
const KITCHEN = readFileSync('test/fixtures/ticks/kitchen.btlog');
const SOUND = logOf(COOK, transitionsOf(SMOKE_AT_SECOND_LOOK));
const FIRST = SOUND.length - 13 * 9;

function read(bytes: Uint8Array) {
  const log = readLog('a.btlog', bytes);
  const recorder = new TreeRecorder(log.tree);
  log.play(recorder);
  return { ...log, ...recorder.recording() };
}

test('a log that is packed for another thread gives the same recording', () => {
  const plain = read(KITCHEN);
  const packed = recordingOf(structuredClone(packLog('a.btlog', KITCHEN)));
  const steps = Array.from({ length: plain.lastTurn + 3 }, (_, step) => step - 1);
  expect(plain.halts.some(({ change }) => change)).toBe(true);
  expect(packed.halts.map((halt) => halt)).toEqual(plain.halts);
  expect([packed.halts[-1], packed.halts[plain.halts.length]]).toEqual([undefined, undefined]);
  expect(packed.lanes.map((lane) => Array.from(lane))).toEqual(plain.lanes);
  expect(packed.totals).toEqual(plain.totals);
  expect(steps.map(packed.secondsAt)).toEqual(steps.map(plain.secondsAt));
});

function withByte(at: number, byte: number): Buffer {
  return Buffer.from(SOUND).fill(byte, at, at + 1);
}

test("the library's own log gives each use of a subtree its own totals", () => {
  const { totals, transitions, warning } = read(KITCHEN);
  const rows = totals.map(
    ({ node, successes, failures, halts }) =>
      `${fullNameOf(node)} ${successes} ${failures} ${halts}`,
  );
  expect({ transitions, warning }).toEqual({ transitions: 116, warning: undefined });
  expect(rows).toEqual([
    'priorities 2 0 0',
    'ReactiveSequence 1 10 0',
    'CSmoke 2 10 0',
    'AOpenWindow 1 0 0',
    'Sequence 1 0 1',
    'Clean::6 3 0 0',
    'RetryUntilSuccessful in Clean::6 3 0 0',
    'ARinse in Clean::6 3 2 0',
    'AStir 1 0 1',
    'Clean::10 1 0 0',
    'RetryUntilSuccessful in Clean::10 1 0 0',
    'ARinse in Clean::10 1 1 0',
  ]);
  // Its third run has not ended when the log does.
  const microseconds = 407_374 - 106_100 + (814_085 - 713_844) + (1_224_876 - 1_118_737);
  expect(totals[8]!.seconds).toBe(microseconds / 1e6);
});

test('a log that is cut anywhere among its transitions keeps the whole ones', () => {
  for (let size = FIRST; size <= SOUND.length; size++) {
    const { transitions, warning } = read(SOUND.subarray(0, size));
    expect(transitions).toBe(Math.floor((size - FIRST) / 9));
    expect(warning?.match(/byte (\d+)/)?.[1]).toBe(
      (size - FIRST) % 9 === 0 ? undefined : String(FIRST + 9 * transitions),
    );
  }
});

test('the zeros that a power cut leaves are not transitions', () => {
  const endsIdle = logOf(COOK, transitionsOf('4F 4I', 70_000));
  expect(read(endsIdle)).toMatchObject({ transitions: 2, warning: undefined });
  for (const [cut, transitions] of [
    [0, 2],
    [5, 1],
    [9, 1],
  ] as const) {
    const bytes = Buffer.concat([endsIdle.subarray(0, endsIdle.length - cut), Buffer.alloc(4096)]);
    expect(read(bytes)).toMatchObject({
      transitions,
      warning: expect.stringContaining('cut short'),
    });
  }
});

test.each([
  ['nothing', Buffer.alloc(0), 'byte 0: The log is empty'],
  ['another format', Buffer.from(COOK), 'byte 0: This is not a log of FileLogger2'],
  ['half a header', SOUND.subarray(0, 10), 'byte 10: The log ends within its header'],
  ['a later version', withByte(18, 2), 'byte 18: Espalier reads logs of version 1, and not 2'],
  ['a huge tree', withByte(22, 255), 'byte 19: The log gives its tree 4,278,'],
  ['half a tree', SOUND.subarray(0, 100), 'byte 100: The log ends within its tree'],
  ['half a start', SOUND.subarray(0, FIRST - 1), 'The log ends within the time of its start'],
  ['no date', withByte(FIRST - 1, 255), `byte ${FIRST - 8}: The time of the start is not a date`],
  [
    'a stray uid',
    withByte(FIRST + 15, 99),
    `byte ${FIRST + 9}: Transition 2 is damaged: the tree has no node with the uid 99`,
  ],
  [
    'a stray status',
    withByte(FIRST + 8, 7),
    `byte ${FIRST}: Transition 1 is damaged: 7 is not a status`,
  ],
  ['broken XML', logOf('<root é="é"><a></root>', []), "byte 40: The log's tree is damaged"],
  ['a uid twice', logOf(COOK.replace('"11"', '"6"'), []), 'Two nodes have the _uid 6'],
  ['a tree that calls itself', logOf(COOK.replace('"Air"', '"Cook"'), []), '"Cook" is not there'],
  ['too much', new Uint8Array(LIMITS.logBytes + 1), 'larger than the limit of 200 MB'],
])('a log with %s is refused, and says where', (_, bytes, message) => {
  expect(() => read(bytes)).toThrow(message);
});

test.each([
  ['is set back', [5e6, 5.1e6, 1e6, 1.1e6], [5, 5.1, 5.1, 5.2]],
  ['seems to leap once', [1e6, 9e12, 1.2e6, 1.3e6], [1, 1, 1.2, 1.3]],
  ['starts anywhere', [9e13, 9e13 + 1e5, 9e13 + 2e5, 9e13 + 3e5], [0, 0.1, 0.2, 0.3]],
  ['starts below zero', [-9e13, -9e13 + 1e5, -9e13 + 2e5, -9e13 + 3e5], [0, 0.1, 0.2, 0.3]],
])("time goes on when the program's clock %s", (_, stamps, seconds) => {
  const recording = read(
    logOf(
      COOK,
      stamps.map((stamp, at) => [stamp, 4, 2 + (at % 2)]),
    ),
  );
  expect([1, 2, 3, 4].map(recording.secondsAt)).toEqual(seconds);
});

test('a lone time that is far out of order is reported with its place', () => {
  const stamps = [5e6, 6e6, 1, 7e6].map((stamp): [number, number, number] => [stamp, 4, 2]);
  expect(readLog('a.btlog', logOf(COOK, stamps)).warning).toContain(
    `1 time far out of order, from byte ${FIRST + 18} on`,
  );
});

test('times are written in the unit that suits them', () => {
  expect([0, 85e-5, 0.0125, 0.9996, 59.999, 3723.54].map(elapsedText).join(', ')).toBe(
    '0 s, 850 µs, 12.5 ms, 1.00 s, 1:00.0, 1:02:03.5',
  );
});

test('a log with a damaged tree is read or refused', () => {
  fuzz([COOK], 300, (xml) => read(logOf(xml, transitionsOf(SMOKE_AT_SECOND_LOOK))));
});

test('a log with damaged bytes is read, or refused at a byte', () => {
  const outcomes = new Set<string>();
  for (let round = 0; round < 1000 * SCALE; round++) {
    const random = new Random(deriveSeed(propertySeed(), round));
    const bytes = [...SOUND];
    do {
      const at = random.pick([0, FIRST - 10, random.below(FIRST)]) + random.below(130);
      const added = Array.from({ length: random.below(3) }, () =>
        random.pick([0, 1, 3, random.below(256)]),
      );
      bytes.splice(at, random.pick([added.length, added.length, random.below(12)]), ...added);
    } while (random.chance(0.4));
    try {
      const { totals } = read(Uint8Array.from(bytes));
      expect(totals.every(({ seconds }) => seconds >= 0)).toBe(true);
      outcomes.add('read');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).toMatch(/^a\.btlog: byte \d+: /);
      outcomes.add(error.message.replaceAll(/\d/g, '').slice(0, 40));
    }
  }
  expect(outcomes).toContain('read');
  expect(outcomes.size).toBeGreaterThan(5);
});
