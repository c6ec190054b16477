import { expect, test } from 'vitest';

import {
  mentionsIn,
  parseScript,
  ScriptSyntaxError,
  withKeysRenamed,
} from '#core/language/script/parse';
import { Blackboard } from '#core/tasks/blackboard';
import { holds, interpreterOf } from '#core/tasks/script';
import { plainValueOf, ValueError } from '#core/tasks/values';
import { propertyRandom, SCALE } from '#test/support/seeds';

const run = (text: string) =>
  interpreterOf(parseScript(text), Blackboard.of({ declarations: [] }))();

test.each([
  ['1 + 2 * 3 - 4 / 8', 6.5],
  ['-2 * -(3 - 1)', 4],
  ['0xF0 | 3 & 1 ^ 0', 241],
  ['~5', -6],
  ['1e2 + 0.5', 100.5],
  ['0 < 1 < 2 <= 2', 1],
  ['3 > 2 > 2', 0],
  ['0.1 + 0.2 == 0.3', 1],
  ["'2' == 2 && 'true' == true && 'a' < 'b'", 1],
  ['!true || false', 0],
  ['false ? 1 : true ? 2 : 3', 2],
  ["'a' + 'b' .. 1 .. 1.5", 'ab11.500000'],
  ["'a;b'", 'a;b'],
  ['x := y := 2; x *= y;; x', 4],
  ['x := 0.5; x /= 2', 0.25],
  ["x := 1; x = '7'; x + 1", 8],
  ['x := 1 y := 2', 2],
  ['@x := 3; x', 3],
  ['constructor := 1; __proto__ := constructor', 1],
  // Both sides are worked out, whatever the first gives.
  ['x := 0; false && (x = 1); x', 1],
])('%s gives %j', (text, value) => {
  expect(plainValueOf(run(text))).toBe(value);
});

test.each([
  ['x', 'x has no value.'],
  ['x += 1', 'x does not exist yet.'],
  ['x := 1; x /= 2', 'x holds whole numbers, as its first value had no point, and cannot be 0.5.'],
  ["x := 'a'; x = 1", 'x holds a text, and cannot be 1.'],
  ["'a' * 2", `"*" takes numbers, and not 'a'.`],
  ["'a' < 2", "'a' is not a number."],
  ['1.5 & 1', '"&" takes whole numbers, and not 1.5.'],
  ['2 && 1', '2 is neither true nor false.'],
  ['1 .. 2', 'cannot be joined as texts'],
  [`s := 'ab'${'; s += s'.repeat(20)}`, 'the limit of 10,000 characters'],
])('%s is an error as it runs', (text, message) => {
  expect(() => run(text)).toThrow(message);
});

test.each([
  ['', 0, 'The script is empty.'],
  ['x +', 3, 'The script ends where a value should be.'],
  ['(x', 2, 'The script ends where ")" should be.'],
  ['x ? 1', 5, 'The script ends where ":" should be.'],
  ['x + 1 = 2', 6, 'Only a name can stand before "=". To compare, write "==".'],
  ["x := 'a", 5, 'This quote is never closed.'],
  ['x := "a"', 5, "A script's text goes in 'single quotes'."],
  ['x := 2s', 5, '"2s" is not a number.'],
  ['process.exit(1)', 7, 'The script has "." where a value should be.'],
  [`${'('.repeat(300)}1`, 200, 'The script nests deeper than the limit of 200.'],
  [`1${'+1'.repeat(300)}`, 400, 'The script nests deeper than the limit of 200.'],
  ['1;'.repeat(5001), 0, 'The script is longer than the limit of 10,000 characters.'],
])('fault %# is refused with its place', (text, at, message) => {
  expect(() => parseScript(text)).toThrow(expect.objectContaining({ at, message }));
});

test('a script tells what it reads and writes, and can have those renamed', () => {
  const text = "x := y; @x += 1; s = 'x'";
  expect(mentionsIn(text).map(({ name, reads, writes }) => [name, reads, writes])).toEqual([
    ['x', false, true],
    ['y', true, false],
    ['@x', true, true],
    ['s', false, true],
  ]);
  expect(withKeysRenamed(text, (name) => (name === 'x' ? 'seen' : name))).toBe(
    "seen := y; @seen += 1; s = 'x'",
  );
});

test('any string of tokens gives a value or one of the two errors', () => {
  const random = propertyRandom(19);
  const tokens =
    "x y := = += /= 1 0 2.5 1e999 0x 'a' '' ( ) ? : ; + - * / .. & | ^ ~ ! && || == < true @".split(
      ' ',
    );
  const seen = new Set<string>();
  for (let count = 0; count < 20_000 * SCALE; count++) {
    const text = `x := 1; ${Array.from({ length: 1 + random.below(6) }, () => random.pick(tokens)).join(' ')}`;
    try {
      holds(run(text));
      seen.add('value');
    } catch (error) {
      seen.add(
        error instanceof ScriptSyntaxError ? 'syntax' : error instanceof ValueError ? 'run' : text,
      );
    }
  }
  expect(seen).toEqual(new Set(['value', 'syntax', 'run']));
});
