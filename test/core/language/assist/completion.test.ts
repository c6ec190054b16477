import { expect, test } from 'vitest';

import { completionsAt, isWrittenOut } from '#core/language/assist/completion';
import { applyChange } from '#core/language/edits/text-edit';

import { at } from './support';

const offered = (marked: string) => completionsAt(...at(marked), ['left4sim']);
const namesAt = (marked: string) => offered(marked).items.map(({ name }) => name);
const typesAt = (marked: string) => [
  ...new Set(offered(marked).items.flatMap(({ type }) => type ?? [])),
];

test.each([
  ['(GoTo |)', 'position'],
  ['(GoTo |', 'position'],
  ['(IfElse |? Wait Wait)', 'condition'],
  ['(IfElse (Gr|', 'condition'],
  ['(When (Greater (Ammo |', 'agent'],
  ['(When (Greater 1 2) |', 'action'],
  ['(When (And true true true |) Wait)', 'condition'],
  ['(GoTo (lock |))', 'position'],
  ['(Select (off |))', 'action'],
  ['(var p position) (Set p |)', 'position'],
  ['(define (Go (to position)) (Reach to)) (Go |)', 'position'],
  ['(Parallel :success_count |)', 'number'],
  ['(Precondition :else "RUNNING" |)', 'condition'],
  ['(Do\n  (When true\n    (GoTo\n      |\n  Wait)', 'position'],
  ['(Do\n  (GoTo\n  |', 'action'],
  ['(define Far |)\n(When Far Wait)', 'condition'],
  ['\uFEFF(GOTO\r\n\t|)', 'position'],
])('only what fits is offered in %j', (marked, type) => {
  expect(typesAt(marked)).toEqual([type]);
});

test('a root takes an action or a task, and the slot of a task also a condition', () => {
  expect(typesAt('|').toSorted()).toEqual(['action', 'task']);
  expect(typesAt('(Sequence |)').toSorted()).toEqual(['action', 'condition', 'task']);
});

test.each([
  '; (GoTo |',
  '(GoTo ; Near|\n)',
  '(use "pa|")',
  '(define Na|)',
  '(param a |)',
  '(GoTo NearestExit |)',
  '(When (Greater 1e|',
])('nothing is offered in %j', (marked) => {
  expect(namesAt(marked)).toEqual([]);
});

test.each([
  ['Go|', 'GoTo', '(GoTo ${1:?})'],
  ['(Go|)', 'GoTo', '(GoTo ${1:?})'],
  ['(Go|', 'GoTo', '(GoTo ${1:?})'],
  ['( |)', 'Wait', 'Wait'],
  ['(GoTo ?|)', 'NearestExit', '(GoTo NearestExit)'],
  ['(GoTo ?Ne|)', 'NearestExit', '(GoTo NearestExit)'],
  ['(GoTo Ne|?)', 'NearestExit', '(GoTo NearestExit)'],
  ['(GoTo ?(Ag|))', 'AgentLocation', '(GoTo (AgentLocation ${1:?}))'],
  ['(GoTo (Ag|?)', 'AgentLocation', '(GoTo (AgentLocation ${1:?}))'],
  ['(Do (GoTo (Ne|?))', 'NearestExit', '(Do (GoTo NearestExit))'],
  ['(Go|To NearestExit)', 'Avoid', '(Avoid NearestExit)'],
  ['(def|)', 'define', '(define ${1:name} ${2:?})'],
  ['(world |)', 'left4sim', '(world left4sim)'],
  ['(When (Or (Chance 5 1) Ch|', 'Chance', '(When (Or (Chance 5 1) (Chance ${1:?} 2)'],
  ['(When (Or (Chance 5 1) (Chance 5 |', '2', '(When (Or (Chance 5 1) (Chance 5 2'],
])('in %j, choosing %s leaves the right brackets', (marked, name, expected) => {
  const { span, items } = offered(marked);
  const text = items.find((item) => item.name === name)?.text ?? 'not offered';
  expect(applyChange(marked.replace('|', ''), [{ ...span, text }])).toBe(expected);
});

test('forms are offered only at the top, off only for actions, and vars alone in Set', () => {
  expect(namesAt('(|)')).toEqual(expect.arrayContaining(['define', 'use', 'off', 'lock']));
  expect(namesAt('(Do (|))')).not.toContain('define');
  expect(namesAt('(GoTo |)')).not.toContain('off');
  expect(namesAt('(GoTo |)')).toContain('lock');
  expect(namesAt('(var a 0) (param b 1 0 2) (Set |)')).toEqual(['a']);
});

test('a name that hides a function is offered with its own type', () => {
  expect(namesAt('(define Turn true) (When |')).toContain('Turn');
  expect(namesAt('(define Turn true) (When (Greater |')).not.toContain('Turn');
});

test('a word is written out once it is a name with the brackets that it needs', () => {
  const words = ['wait|', '(Select|)', '(define|', 'GoTo|', 'Wai|', 'Wa|it'];
  expect(words.filter((marked) => isWrittenOut(...at(marked)))).toEqual(words.slice(0, 3));
});

test.each([
  ['(Parallel :|', [':success_count', ':failure_count']],
  ['(Parallel :failure_count 2 :s| Wait)', [':success_count']],
  ['(Parallel Wait :|', []],
  ['(var x 0) (SubTree :| Wait)', [':_autoremap', ':x']],
  ['(Precondition true :else "|" Wait)', ['SUCCESS', 'FAILURE', 'RUNNING', 'SKIPPED']],
  ['(var x 0) (param p 1 0 2) (Script "1 + |")', ['x']],
  [`(var x 0) (Script "y := '|'")`, []],
  ['(var x 0) (Script "x"|)', []],
  ['(var x |)', ['condition', 'number', 'text', 'position', 'agent', 'value']],
  ['(define (Go (|)) Wait)', []],
])('ports, options, keys and types: %j is offered %j', (marked, names) => {
  expect(namesAt(marked).toSorted()).toEqual(names.toSorted());
});

test('an argument is offered only within its define, and a use gets a hole for each', () => {
  const define = '(define (Go (to position)) (Reach |))';
  expect(namesAt(define)[0]).toBe('to');
  expect(namesAt(`${define.replace('|', 'to')} (Reach |)`)).not.toContain('to');
  expect(namesAt('(define (Go (to |)) Wait)')).toContain('task');
  expect(offered(`${define.replace('|', 'to')} |`).items[0]?.text).toBe('(Go ${1:?})');
});

test.each([
  ['(Selec|', 'Fallback', 'Selector'],
  ['(until-f|', 'KeepRunningUntilFailure', 'Until Fail'],
  ['(Sequence wait|', 'Sleep', 'Wait'],
])("in %j, %s is offered by another tool's word", (marked, name, alias) => {
  expect(offered(marked).items.find((item) => item.name === name)?.alias).toBe(alias);
});
