import { describe, expect, test } from 'vitest';

import { setNote } from '#core/language/edits/captions';
import { choicesIn, snippetFor } from '#core/language/edits/choices';
import { paste, pasteTarget } from '#core/language/edits/clipboard';
import {
  extract,
  inline,
  removeDeclaration,
  rename,
  setParam,
} from '#core/language/edits/declarations';
import { toParam } from '#core/language/edits/params';
import { duplicate, move, swap } from '#core/language/edits/moves';
import { changeKind, toggleMark, unwrap, wrap } from '#core/language/edits/reshape';
import { addTree, clear, fill, remove } from '#core/language/edits/slots';
import { after } from '#test/support/gestures';

const putting = (name) => (document, site) => {
  const choice = choicesIn(document).find((each) => each.name === name)!;
  return fill(document, { kind: 'site', site }, { snippet: snippetFor(document, choice) });
};
const using = (gesture, name) => (document, site) =>
  gesture(document, site, document.vocabulary.find(name));
const onto = (document, site, other) => move(document, site, { kind: 'site', site: other });
const into = (index) => (document, site, list) =>
  move(document, site, { kind: 'gap', list, index });
const marking = (kind) => (document, site) => toggleMark(document, site, kind);
const pasting = (text) => (document, site) => paste(document, pasteTarget(site), { text });
const bounds = { least: '0', greatest: '9' };

describe('a gesture changes only the text that it must', () => {
  test.each([
    ['fill', '( goto   ^? ) ; hi', putting('NearestExit'), '( goto   NearestExit ) ; hi'],
    [
      'fill in the style of the file',
      '\uFEFF(Do\r\n\tWait\r\n\t^?)',
      putting('Select'),
      '\uFEFF(Do\r\n\tWait\r\n\t(Select\r\n\t  ?\r\n\t  ?))',
    ],
    [
      'fill with a fresh salt',
      '(When (Or (Chance 5 1) ^?) Wait)',
      putting('Chance'),
      '(When (Or (Chance 5 1) (Chance ? 2)) Wait)',
    ],
    ['delete between words', '(Do^(GoTo ?)Wait)', clear, '(Do ? Wait)'],
    ['remove a line', '(Select\n  ; a\n  ^? ; b\n  Wait)', remove, '(Select\n  Wait)'],
    ['remove the last child', '(Select\n  Wait\n  ^?)', remove, '(Select\n  Wait)'],
    ['remove after a comment', '(Select\n  Wait ; a\n  ^?)', remove, '(Select\n  Wait ; a\n  )'],
    ['add a tree', 'Wait ; one', (document) => addTree(document), 'Wait ; one\n\n?\n'],
    [
      'swap with comments',
      '(Select\n  ; a\n  ^Wait\n  ~LookLeft)  ; b',
      swap,
      '(Select\n  LookLeft  ; b\n  ; a\n  Wait)',
    ],
    ['move to a hole', '(IfElse true ^LookLeft ~?)', onto, '(IfElse true ? LookLeft)'],
    ['move onto a node', '(IfElse true ^LookLeft ~Wait)', onto, '(IfElse true Wait LookLeft)'],
    [
      'move to the front',
      '~(Do\n  Wait\n  ; a\n  ^LookLeft)',
      into(0),
      '(Do\n  ; a\n  LookLeft\n  Wait)',
    ],
    [
      'move to the back',
      '~(Do\n  ^Wait\n  LookLeft)  ; a',
      into(2),
      '(Do\n  LookLeft  ; a\n  Wait)',
    ],
    [
      "move with the comment on a part's last line",
      '~(Do\n  Wait\n  ^(When true\n    LookLeft)) ; a',
      into(0),
      '(Do\n  (When true\n    LookLeft)  ; a\n  Wait)',
    ],
    [
      "delete around its parent's comment",
      '(When ^(And true ; why\n    false)\n  Wait)',
      clear,
      '(When ; why\n  ?\n  Wait)',
    ],
    ['unwrap a node with a comment', '^(When true ; why\n  Wait)', unwrap, '; why\nWait'],
    [
      'note in place of one on the first line',
      '^(Do ; old\n  Wait\n  Wait) ; last',
      (d, s) => setNote(d, s, 'new'),
      '(Do ; new\n  Wait\n  Wait) ; last',
    ],
    ['move between lists', '(Select ^Wait ~(Do ? ?))', into(1), '(Select (Do ? Wait ?))'],
    ['wrap', '(Do ^wait Wait)', using(wrap, 'When'), '(Do (When ? wait) Wait)'],
    ['unwrap', '(Do ^(When true wait) Wait)', unwrap, '(Do wait Wait)'],
    [
      'unwrap into a list',
      '(Do\n  ^(Do LookLeft LookRight)\n  Wait)',
      unwrap,
      '(Do\n  LookLeft\n  LookRight\n  Wait)',
    ],
    ['change kind', '^( do  Wait\twait)', using(changeKind, 'Select'), '( Select  Wait\twait)'],
    [
      'change to a kind with more slots',
      '^(When true  Wait)',
      using(changeKind, 'IfElse'),
      '(IfElse true  Wait ?)',
    ],
    [
      'change to a kind with other slots',
      '^(Do Wait LookLeft)',
      using(changeKind, 'IfElse'),
      '(IfElse ?\n  Wait\n  LookLeft)',
    ],
    [
      'duplicate with new dice',
      '(When (Or ^(Chance 5 1) true) Wait)',
      duplicate,
      '(When (Or (Chance 5 1) (Chance 5 2) true) Wait)',
    ],
    ['duplicate into a vacancy', '(IfElse true ^Wait ?)', duplicate, '(IfElse true Wait Wait)'],
    ['switch off', '(Select ^(GoTo ?))', marking('off'), '(Select (off (GoTo ?)))'],
    ['switch on', '(Select ^(lock (OFF (GoTo ?))))', marking('off'), '(Select (lock (GoTo ?)))'],
    [
      'note',
      '(Do\n  ^Wait\n  Wait)',
      (d, s) => setNote(d, s, 'Rest (a)\nbit'),
      '(Do\n  ; Rest (a)\n  ; bit\n  Wait\n  Wait)',
    ],
    [
      'extract',
      '; a\n(Do ^(GoTo ?) Wait)',
      (d, s) => extract(d, s, 'Go'),
      '(define Go (GoTo ?))\n\n; a\n(Do Go Wait)',
    ],
    ['inline one use', '(define A wait)\n(Do ^A A)', inline, '(define A wait)\n(Do wait A)'],
    [
      'inline the last use',
      '; a\n(define A wait)\n(Select\n  ^A)',
      inline,
      '(Select\n  ; a\n  wait)',
    ],
    [
      'rename',
      '(define A Wait) (Do a (A)) ; A',
      (d) => rename(d, 'a', 'B'),
      '(define B Wait) (Do B (B)) ; A',
    ],
    [
      'make a param',
      '(When (Equal ^5 5) ?)',
      (d, s) => toParam(d, s, 'p', bounds),
      '(param p 5 0 9)\n\n(When (Equal p 5) ?)',
    ],
    ['slide a param', '(param p  5.0 0 9)', (d) => setParam(d, 'p', 7), '(param p  7 0 9)'],
    [
      'paste in a list',
      '(Do\n  ^Wait\n  Wait)',
      pasting('; a\r\nLookLeft\r\n'),
      '(Do\n  Wait\n  ; a\n  LookLeft\n  Wait)',
    ],
  ])('%s', (_, before, gesture, expected) => {
    expect(after(before, gesture)).toBe(expected);
  });
});

describe('a refused gesture says why', () => {
  test.each([
    [
      '(When ^HaveIAmmo (GoTo ~?))',
      onto,
      'HaveIAmmo is a condition, but this slot wants a position.',
    ],
    ['^(Do ~? Wait)', onto, 'A node cannot move into itself.'],
    ['^(IfElse true Wait LookLeft)', unwrap, 'IfElse has several branches.'],
    ['(Do ^? ?)', remove, 'Do cannot do without this slot.'],
    ['(When ^true ?)', marking('off'), 'Only an action or a task can be switched off.'],
    ['^Wait', (d, s) => extract(d, s, 'goto'), 'GoTo is the name of a function.'],
    ['(var a 0) ^Wait', (d, s) => extract(d, s, 'A'), 'There is already a var called a.'],
    ['(define A Wait) A', (d) => removeDeclaration(d, 'A'), 'A is still used, in 1 place.'],
    ['(When (Equal ^50 5) ?)', (d, s) => toParam(d, s, 'p', bounds), 'p is 50, outside its bounds'],
    ['(GoTo ^?)', pasting('Me'), 'GoTo wants a position here, but Me is an agent.'],
    ['^?', pasting('(GoTo'), 'The clipboard does not hold a subtree.'],
    ['(define A (Do ^? Wait)) A', pasting('A'), 'A depends on itself.'],
  ])('%s', (before, gesture, reason) => {
    expect(() => after(before, gesture)).toThrow(reason);
  });
});

test("sliding a used file's param overrides it, and renaming it is refused", () => {
  const files = { 'p.bt': '(param p 1 0 9)' };
  expect(after('(use "p.bt")\nWait', (d) => setParam(d, 'p', 4), files)).toBe(
    '(use "p.bt")\n(param p 4 0 9)\n\nWait',
  );
  expect(() => after('(use "p.bt")', (d) => rename(d, 'p', 'q'), files)).toThrow(
    'declared in p.bt',
  );
});

test("a node that moves from the end of a list's last child to the end of that list keeps its one comment", () => {
  const text = '~(Do\n  Wait\n  (Do\n    Wait\n    Wait\n    ^LookLeft)) ; why';
  expect(after(text, into(2))).toBe(
    '(Do\n  Wait\n  (Do\n    Wait\n    Wait)\n  ; why\n  LookLeft)',
  );
});

test('a first child that is moved to a gap among the ports stays where it is', () => {
  const text = '~(Parallel :failure_count 1 ^ExitKnown)';
  expect(after(text, into(0))).toBe('(Parallel :failure_count 1 ExitKnown)');
});
