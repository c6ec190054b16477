import { expect, test } from 'vitest';

import { renameAt } from '#core/language/assist/names';
import { addVar, removeDeclaration, rename, setVar } from '#core/language/edits/declarations';
import { variablesOf } from '#core/language/edits/variables';
import { labelOf } from '#core/language/program/print';
import { after } from '#test/support/gestures';
import { parse } from '#test/support/language';

const OTHERS = { 'lib.bt': '(var far 3) (define Count (Script "n += 1; key := 2"))' };

test('each variable is listed with the nodes that use it', () => {
  const document = parse(`(var at position) (var idle false)
    (Sequence (Set at NearestExit) (Known at) (GoTo at) (Forget at)
      (SubTree :inner at :n 2 (OnHalted "@n += 1" Wait)))`);
  const listed = variablesOf(document).map(({ name, declaration, users }) => {
    const uses = Object.entries(users).flatMap(([access, sites]) =>
      [...sites].map(({ node }) => `${labelOf(node)} ${access}`),
    );
    return `${name} ${declaration?.type ?? 'key'}: ${uses.join(', ')}`;
  });
  expect(listed).toEqual([
    'at position: Set writes, Known reads, GoTo reads, Forget forgets, SubTree shares',
    'idle condition: ',
    'inner key: SubTree shares',
    'n key: SubTree writes, OnHalted writes, OnHalted reads',
  ]);
});

test.each([
  [
    `(var n 0) (SubTree :N n (Sequence (Set n 1) (Script "@n += N; s := 'n'"))) ; n`,
    'n',
    `(var m 0) (SubTree :m m (Sequence (Set m 1) (Script "@m += m; s := 'n'"))) ; n`,
  ],
  ['(SubTree :k 1 (Script "k += 1; K := 2"))', 'k', '(SubTree :m 1 (Script "m += 1; K := 2"))'],
  [
    '(var n 0) (define (Rest (n number)) (Sleep n)) (Rest n)',
    'n',
    '(var m 0) (define (Rest (n number)) (Sleep n)) (Rest m)',
  ],
  ['(world arena) (var arena 0) (Sleep arena)', 'arena', '(world arena) (var m 0) (Sleep m)'],
])('a rename reaches all of %s', (before, name, expected) => {
  expect(after(before, (document) => rename(document, name, 'm'))).toBe(expected);
});

test.each([
  ['(var n 0) (Script "n += 1")', 'n', 'my-n', 'A script uses n, and could not hold "my-n".'],
  ['(var n 0) (Script "k := n")', 'n', 'K', 'already has a key called k.'],
  ['(var n 0) (Script "k := n")', 'k', 'n', 'There is already a var called n.'],
  [
    '(var n 0) (define (R (t number)) (Sleep n))',
    'n',
    't',
    'R uses n, and has an argument called t.',
  ],
  ['(var n 0) (SubTree :_autoremap true (Set n 1))', 'n', '_n', 'would change what it shares'],
  ['(var n 0) (SubTree :n n Wait)', 'n', 'autoremap', "a SubTree's own port"],
  ['(use "lib.bt") (var n 0) Count', 'n', 'm', 'lib.bt refers to n by that name.'],
  ['(use "lib.bt") Count', 'key', 'm', 'lib.bt refers to key by that name.'],
  ['(use "lib.bt") Wait', 'far', 'm', 'far is declared in lib.bt.'],
])('in %s, %s cannot become %s', (text, name, newName, message) => {
  expect(() => after(text, (document) => rename(document, name, newName), OTHERS)).toThrow(message);
});

test("a script's key is renamed from the text as well", () => {
  const text = '(Script "k := 1; k += 1")';
  expect(after(text, (document) => renameAt(document, text.indexOf('k'), 'm'))).toBe(
    '(Script "m := 1; m += 1")',
  );
});

test('a var that only a script or a port names is still used', () => {
  for (const use of ['(Script "n += 1")', '(SubTree :n 2 Wait)', '(use "lib.bt")']) {
    expect(() => after(`(var n 0) ${use}`, (d) => removeDeclaration(d, 'n'), OTHERS)).toThrow(
      'n is still used',
    );
  }
});

test.each([
  ['(var n 0) ; why', 'n', 'text', 'a b', '(var n "a b") ; why'],
  ['(var n 0)', 'n', 'position', '', '(var n position)'],
  ['(var n 0)', 'n', 'number', '2s', '(var n 2s)'],
  ['(Script "k := 1")', 'k', 'number', '0', '(var k 0)\n\n(Script "k := 1")'],
  ['(use "lib.bt")\n', 'far', 'number', '4', '(use "lib.bt")\n(var far 4)\n'],
])('in %s, %s becomes a %s that starts at "%s"', (before, name, type, first, expected) => {
  expect(after(before, (document) => setVar(document, name, type, first), OTHERS)).toBe(expected);
});

test.each([
  ['number', 'x', 'is not a number'],
  ['condition', '1', 'true or false'],
  ['position', '3', 'A position starts missing'],
])('a %s cannot start at %s', (type, first, message) => {
  expect(() => after('', (document) => addVar(document, 'n', type, first))).toThrow(message);
});
