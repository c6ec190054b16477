import { expect, test } from 'vitest';

import { required } from '#core/errors';
import { borrowedBy, everySite, siteWithKey } from '#core/language/edits/borrowed';
import { clip } from '#core/language/edits/clipboard';
import { override } from '#core/language/edits/declarations';
import { follower } from '#core/language/edits/node-tracking';
import { notesOf, proseOf } from '#core/language/edits/notes';
import { applyChange, difference } from '#core/language/edits/text-edit';
import { printNode } from '#core/language/program/print';
import { expand } from '#core/language/program/program';
import { parse } from '#test/support/language';

const FILES = {
  'habits.bt': [
    '(use "senses.bt")',
    '(define Spare LookRight)',
    '; It gets out.',
    '(define Flee',
    '  (When Scared',
    '    (GoTo NearestExit)))',
    '(define Idle LookLeft)  ; for want of better',
    '(define Habit (Select Flee Idle))',
  ].join('\r\n'),
  'senses.bt': '(define Scared (Not AmIHurt))',
};
const USER = '(use "habits.bt")\n\nHabit\n';

const borrowedNames = (text: string) =>
  borrowedBy(parse(text, FILES)).defines.map(({ within }) => within?.name);

const siteOf = (text: string, printed: string) =>
  required(everySite(parse(text, FILES)).find(({ outer }) => printNode(outer) === printed));

test('a file borrows the defines that it depends on, through any depth of files, and no others', () => {
  expect(borrowedNames(USER)).toEqual(['Scared', 'Flee', 'Idle', 'Habit']);
  expect(borrowedNames(`${USER}(define Flee Spare)`)).toEqual(['Spare', 'Idle', 'Habit']);
  expect(borrowedNames('(use "habits.bt") (define Mine Idle)')).toEqual(['Idle']);
});

test('every node has a key of its own, though files share offsets', () => {
  const document = parse(USER, FILES);
  const sites = everySite(document);
  expect(sites).toHaveLength(11);
  for (const site of sites) expect(siteWithKey(document, site.key)).toBe(site);
});

test('a borrowed node has the notes and the text of its own file', () => {
  const document = parse(USER, FILES);
  const [, flee, idle] = borrowedBy(document).defines;
  const { source, span } = required(flee?.within);
  expect(proseOf(notesOf(document, source).aboveForm(span.start))).toBe('It gets out.');
  expect(clip(document, required(idle)).text).toBe('; for want of better\nLookLeft');
});

test.each([
  ['Flee', '; It gets out.\n(define Flee\n  (When Scared\n    (GoTo NearestExit)))'],
  ['idle', '(define Idle LookLeft)  ; for want of better'],
])('overriding %s copies it with its comments, and leaves the meaning alone', (name, form) => {
  const before = parse(USER, FILES);
  const text = applyChange(USER, override(before, name));
  expect(text).toBe(`(use "habits.bt")\n\n${form}\n\nHabit\n`);
  expect(expand(parse(text, FILES)).map(printNode)).toEqual(expand(before).map(printNode));
  expect(() => override(parse(text, FILES), name)).toThrow('is not a define of a used file');
});

test.each([
  ['when more is borrowed', '(use "habits.bt")\n\n(Do Spare Habit)\n'],
  ['into its override', applyChange(USER, override(parse(USER, FILES), 'Flee'))],
])('a borrowed node is followed %s', (_, text) => {
  const follow = follower(parse(USER, FILES), parse(text, FILES), [difference(USER, text)]);
  expect(follow(siteOf(USER, 'NearestExit').key)).toBe(siteOf(text, 'NearestExit').key);
});
