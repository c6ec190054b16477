import { expect, test } from 'vitest';

import { fixesFor } from '#core/language/assist/fixes';
import { errorsOf } from '#core/language/checking/document';
import { applyChange } from '#core/language/edits/text-edit';
import { parse } from '#test/support/language';

function fixesIn(text: string) {
  const document = parse(text);
  const fixes = document.diagnostics.flatMap((problem) => fixesFor(document, problem));
  return new Map(fixes.map(({ title, change }) => [title, applyChange(text, change)]));
}

test.each([
  ['(GoTo NearestExt)', 'Change to NearestExit', '(GoTo NearestExit)'],
  [
    '(Do\n  (Face NearestExit ; a\n  Wait)',
    'Add the missing ")"',
    '(Do\n  (Face NearestExit) ; a\n  Wait)',
  ],
  ['(Select (Sequence AmIHurt Wait))', 'Change to When', '(Select (When AmIHurt Wait))'],
  ['(When (Sequence true AmIHurt) Wait)', 'Change to And', '(When (And true AmIHurt) Wait)'],
  ['(Do (Fallback Wait) Wait)', 'Change to Select', '(Do (Select Wait) Wait)'],
  ['(Do (Selector Wait) Wait)', 'Change to Select', '(Do (Select Wait) Wait)'],
  ['(Selector LookLeft Wait)', 'Change to Fallback', '(Fallback LookLeft Wait)'],
  ['(Sequence (Wait 2s))', 'Change to Sleep', '(Sequence (Sleep 2s))'],
  ['(Priority Wait)', 'Change to ReactiveFallback', '(ReactiveFallback Wait)'],
  ['(until-fail Wait)', 'Change to KeepRunningUntilFailure', '(KeepRunningUntilFailure Wait)'],
  ['(If AmIHurt (Sleep 1s))', 'Change to IfThenElse', '(IfThenElse AmIHurt (Sleep 1s))'],
  ['(When (Inverter true) Wait)', 'Change to Not', '(When (Not true) Wait)'],
  [
    '(Select (When AmIHurt (Sleep 1s)) Wait)',
    'Turn the nodes above it into tasks',
    '(Fallback (Sequence AmIHurt (Sleep 1s)) Wait)',
  ],
  [
    '(Select (if-then-else true Wait Wait))',
    'Change to IfElse',
    '(Select (IfElse true Wait Wait))',
  ],
  [
    '(When (< Turn (Ammo Me)) Wait)',
    'Change to (Greater b a)',
    '(When (Greater (Ammo Me) Turn) Wait)',
  ],
  [
    '(When (>= Turn 2) Wait)',
    'Change to (Not (Greater b a))',
    '(When (Not (Greater 2 Turn)) Wait)',
  ],
  ['(When (!= Turn 2) Wait)', 'Change to (Not (Equal a b))', '(When (Not (Equal Turn 2)) Wait)'],
  ['(def A Wait)', 'Change to define', '(define A Wait)'],
  ['(Do Wait Wait))', 'Remove this ")"', '(Do Wait Wait)'],
  ['(world "left4sim)', 'Add the missing quote', '(world "left4sim")'],
  ['IfElse', 'Add holes for its children', '(IfElse ? ? ?)'],
  ['(When true ; why\n)', 'Add a hole for its child', '(When true ? ; why\n)'],
  ['(When (Chance 5) Wait)', 'Add a hole for its child', '(When (Chance 5 1) Wait)'],
  ['(GoTo ())', 'Change to a hole', '(GoTo ?)'],
  ['(GoTo Me)', 'Wrap in AgentLocation', '(GoTo (AgentLocation Me))'],
  ['(AgentLocation Me)', 'Wrap in Avoid', '(Avoid (AgentLocation Me))'],
  ['(param a 1,5 0 2)', 'Change to 1.5', '(param a 1.5 0 2)'],
  ['(var a 1,000)', 'Change to 1000', '(var a 1000)'],
  ['(var a −2)', 'Change to -2', '(var a -2)'],
  ['## Plan (a)\nWait', 'Start the comment with ";"', '; Plan (a)\nWait'],
  ['(GoTo NearestExit // out\n)', 'Start the comment with ";"', '(GoTo NearestExit ; out\n)'],
  ['/* a\r\n * b */ Wait', 'Start the comment with ";"', '; a\r\n ; b\r\nWait'],
  ['\uFEFFHide\r\n', 'Declare Hide as a define', '\uFEFF(define Hide ?)\r\n\r\nHide\r\n'],
  [
    '(Set home NearestExit)',
    'Declare home as a var',
    '(var home position)\n\n(Set home NearestExit)',
  ],
  ['(Set count 1)', 'Declare count as a var', '(var count 0)\n\n(Set count 1)'],
  ['(var count 0) (Set cuont 1)', 'Change to count', '(var count 0) (Set count 1)'],
])('%j is mended by: %s', (text, title, mended) => {
  expect(fixesIn(text).get(title)).toBe(mended);
  expect(errorsOf(parse(mended))).toEqual([]);
});

test.each([
  ['(Set Turm 1)', ['Declare Turm as a var']],
  ['(GoTo headquarters)', ['Declare headquarters as a var', 'Declare headquarters as a define']],
  ['(Zigzagging Wait)', []],
  ['(Repeat Wait)', ['Add a hole for its child']],
  ['(Get 1)', []],
  ['(When (Xor true true) Wait)', []],
  ['(When (* 1 2) Wait)', []],
  ['(When ExitUnknown Wait)', ['Declare ExitUnknown as a var', 'Declare ExitUnknown as a define']],
  ['(define Do Wait) (Seq Wait Wait)', []],
  ['(Select (Sequence Wait LookLeft))', ['Change to Do', 'Turn the nodes above it into tasks']],
  ['(If AmIHurt Wait)', ['Change to When']],
  ['(When (> Turn 2) Wait)', ['Change to Greater']],
  ['(define AgentLocation 1) (GoTo Me)', []],
])('%j is offered no fix that would not fit', (text, titles) => {
  expect([...fixesIn(text).keys()]).toEqual(titles);
});
