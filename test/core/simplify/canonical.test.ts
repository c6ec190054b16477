import { expect, test } from 'vitest';

import { canonicalForm } from '#core/simplify/canonical';
import { parseProgram } from '#core/worlds/registry';

const formOf = (text: string) => canonicalForm(parseProgram(text));

test.each([
  ['(When (And AmIHurt ExitKnown) Wait)', '(When (And ExitKnown AmIHurt) Wait)'],
  ['(define Turning LookLeft) (lock Turning)', '(IfElse true LookLeft Wait)'],
  ['(IfElse (Not AmIHurt) LookLeft LookRight)', '(IfElse AmIHurt LookRight LookLeft)'],
])('%s and %s have one form', (a, b) => {
  expect(formOf(a)).toBe(formOf(b));
});

test.each([
  ['(Do LookLeft LookRight)', '(Do LookRight LookLeft)'],
  ['(When (Greater Turn 5) LookLeft)', '(When (Greater 5 Turn) LookLeft)'],
  ['LookLeft LookRight', 'LookRight LookLeft'],
  ['(var n 1) (When (Greater n 2) LookLeft)', '(var n 3) (When (Greater n 2) LookLeft)'],
])('%s and %s do not', (a, b) => {
  expect(formOf(a)).not.toBe(formOf(b));
});
