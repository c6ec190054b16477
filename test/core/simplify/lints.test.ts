import { readdirSync, readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { describe } from '#core/language/syntax/diagnostics';
import { lintsOf } from '#core/simplify/lints';
import { parse } from '#test/support/language';

const lints = (text: string): string[] => lintsOf(parse(text)).map(describe);

test.each([
  [
    '(IfElse AmIHurt Wait (IfElse AmIHurt LookLeft Wait))',
    /^a.bt:1:38: warning: .* never true here/,
  ],
  ['(Select LookLeft LookRight Wait)', /^a.bt:1:18: warning: .* nor can those after it/],
  ['(IfElse ExitKnown Wait (GoTo NearestExit))', /^a.bt:1:25: warning: GoTo can never run/],
  ['(define Go (When false (When false Wait)))', /^a.bt:1:25: warning: /],
  [
    '(Do (GoTo NearestExit) (Face NearestExit))',
    /^a.bt:1:6: hint: If NearestExit is missing, GoTo/,
  ],
  ['(IfElse (HasAmmo NearestAlly) Wait LookLeft)', /hint: If NearestAlly is missing, IfElse/],
  ['(define Go (GoTo NearestExit)) (Do Go Wait)', /^a.bt:1:36: hint: If NearestExit is missing/],
  ['(When AmIHurt LookLeft)', /hint: If its condition is false, When/],
])('%s has one lint', (text, message) => {
  expect(lints(text)).toEqual([expect.stringMatching(message)]);
});

test.each([
  '(Select (GoTo NearestExit) LookLeft)',
  '(IfElse EnemiesInAttackRange (Attack (AgentLocation RandEnemy)) LookLeft)',
  '(define Go (Do (GoTo NearestExit) Wait)) (IfElse ExitKnown Go LookLeft)',
  '(Select (off LookLeft) LookRight (off Wait))',
  '(IfElse ? (GoTo ?) ?)',
])('%s has none', (text) => {
  expect(lints(text)).toEqual([]);
});

test('no branch of our own examples is dead', () => {
  const names = readdirSync('examples').filter((name) => name.endsWith('.bt'));
  const folder = Object.fromEntries(
    names.map((name) => [name, readFileSync(`examples/${name}`, 'utf8')]),
  );
  const found = names.flatMap((name) => lintsOf(parse(folder[name], folder)));
  expect(found.filter(({ severity }) => severity !== 'hint').map(describe)).toEqual([]);
});
