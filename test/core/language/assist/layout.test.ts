import { expect, test } from 'vitest';

import { cursorAfterUndo } from '#core/language/assist/cursor';
import { foldsOf, formattedText, indentAfterBreak, relayout } from '#core/language/assist/layout';
import { applyChange, offsetAfter } from '#core/language/edits/text-edit';
import { parse } from '#test/support/language';

import { at } from './support';

test.each([
  ['(Select|)', '  '],
  ['(Select\n  (When true|', '    '],
  ['(Select\n  (When true\n    Wait)|)', '  '],
  ['(When (And|', '    '],
  ['(off (Select|', '  '],
  ['(Select ; (why|\n', '  '],
  ['(Do\n\t(Do|', '\t\t'],
  ['(Do\n  Wait Wait)|', ''],
])('a new line in %j starts with %j', (marked, indent) => {
  expect(indentAfterBreak(...at(marked))).toBe(indent);
});

test('lists and blocks of comments fold if they take several lines', () => {
  const text = '; a\r\n; b\r\n\r\n; c\r\n(off (Do\r\n  (Do Wait Wait)\r\n  (Do\r\n    Wait';
  expect(foldsOf(parse(text)).map(({ start, end }) => text.slice(start, end))).toEqual([
    text.slice(text.indexOf('(off')),
    '(Do\r\n    Wait',
    '; a\r\n; b',
  ]);
});

test('formatting keeps the byte-order mark and line ends, and each node can be followed', () => {
  const text = '\uFEFF; a\r\n(do   (wait)\r\n\r\n (goto   nearestexit ) )';
  const formatted = formattedText(parse(text));
  expect(formatted).toBe('\uFEFF; a\r\n(Do Wait (GoTo NearestExit))\r\n');
  const change = relayout(parse(text), parse(formatted));
  expect(applyChange(text, change)).toBe(formatted);
  expect(offsetAfter(change, text.indexOf('(goto'))).toBe(formatted.indexOf('(GoTo'));
  expect(() => formattedText(parse('(Do'))).toThrow(/Match every bracket/);
});

test.each([
  ['|(Do Wait Wait)', '(Do Other| Wait)'],
  ['|(Do a  b)', '(Do a |b)'],
  ['(do\n  wa|it\n  wait)', '(Do Wa|it Wait)'],
  ['(Do\n  Wait\n  |Wait)', '(Do Wait |Wait)'],
  ['(define A x)\n(D|o\n  A)', '(define Long x)\n(D|o\n  Long)'],
])('undoing from %j leaves the cursor as in %j', (before, after) => {
  const texts = [before.replace('|', ''), after.replace('|', '')] as const;
  expect(cursorAfterUndo(...texts, before.indexOf('|'))).toBe(after.indexOf('|'));
});
