import { describe, expect, test } from 'vitest';

import { addArgument, removeArgument, toArgument } from '#core/language/edits/arguments';
import { setNote } from '#core/language/edits/captions';
import { choicesIn } from '#core/language/edits/choices';
import { clip, paste } from '#core/language/edits/clipboard';
import { extract, inline, setParam } from '#core/language/edits/declarations';
import { boundsAround, toParam } from '#core/language/edits/params';
import { planDrop, type Zone } from '#core/language/edits/drops';
import { putChoice } from '#core/language/edits/gestures';
import { groupsOf, isRare } from '#core/language/edits/groups';
import { matching } from '#core/language/edits/matching';
import { duplicate, move } from '#core/language/edits/moves';
import { outlineOf } from '#core/language/edits/outline';
import { changeKind, toggleMark, unwrap, wrap } from '#core/language/edits/reshape';
import { clear, fill, remove } from '#core/language/edits/slots';
import { swapDecorators } from '#core/language/edits/stacks';
import { typedValues } from '#core/language/edits/typed-values';
import { printNode } from '#core/language/program/print';
import { expand } from '#core/language/program/program';
import { after } from '#test/support/gestures';
import { parse } from '#test/support/language';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom } from '#test/support/seeds';

const using = (gesture, name) => (document, site) =>
  gesture(document, site, document.vocabulary.find(name));
const typing =
  (typed, place = 0) =>
  (document, site) => {
    const { first, last } = typedValues(document, site.slot, typed);
    return putChoice(document, { kind: 'site', site }, [...first, ...last][place]!);
  };
const dropped = (document, item, over, zone) => {
  const { change, words } = planDrop(document, item, over, zone)!;
  if (!change) throw new Error(words);
  return change;
};
const dropping =
  (name, zone: Zone = 'middle') =>
  (document, site) =>
    dropped(document, { choice: choicesIn(document).find((c) => c.name === name) }, site, zone);
const dragging =
  (zone: Zone = 'middle') =>
  (document, site, other) =>
    dropped(document, { site }, other, zone);
const pastingFrom = (marked) => (document, site) => {
  const source = parse(marked.replace('^', ''));
  const copied = outlineOf(source).startingAt(marked.indexOf('^'))!;
  return paste(document, { kind: 'site', site }, clip(source, copied));
};

const GO = '(define (Go (to position)) (Reach to))\n';

// prettier-ignore
const GESTURES = {
  ports: [
    ['^(Parallel :success_count 1 Wait)', (d, list) => fill(d, { kind: 'gap', list, index: 0 }, { snippet: 'true' }), '(Parallel :success_count 1 true Wait)'],
    ['(Parallel :success_count ^1 :failure_count 2 Wait)', remove, '(Parallel :failure_count 2 Wait)'],
    ['(Parallel :success_count ^1 Wait)', clear, '(Parallel :success_count ? Wait)'],
    ['(Parallel :success_count 1 ~Wait ^true)', dragging('before'), '(Parallel :success_count 1 true Wait)'],
    ['(Parallel :success_count ^1 (Repeat ~? Wait))', dragging(), '(Parallel (Repeat 1 Wait))'],
    ['^(Parallel :success_count 1 Wait)', unwrap, 'Wait'],
    ['^(Parallel :success_count 1 Wait)', using(changeKind, 'Sequence'), '(Sequence Wait)'],
    ['^(LoopInt "1" :if_empty "FAILURE" Wait)', using(changeKind, 'LoopDouble'), '(LoopDouble "1" :if_empty "FAILURE" Wait)'],
  ],
  'a child that can be left out': [
    ['(IfThenElse true Wait ^Wait)', remove, '(IfThenElse true Wait)'],
    ['^(IfThenElse true Wait)', dropping('LookLeft'), '(IfThenElse true Wait LookLeft)'],
    ['^(Sequence true Wait Wait LookLeft)', using(changeKind, 'IfThenElse'), '(IfThenElse\n  true\n  Wait\n  Wait)'],
    ['^(Switch2 1 1 Wait 2 Wait LookLeft)', using(changeKind, 'Switch3'), '(Switch3 1\n  1 Wait\n  2 Wait\n  ? ?\n  LookLeft)'],
    ['^(Switch3 1 1 Wait 2 Wait 3 Wait LookLeft)', using(changeKind, 'Switch2'), '(Switch2 1\n  1 Wait\n  2 Wait\n  LookLeft)'],
    ['^Wait', using(wrap, 'IfThenElse'), '(IfThenElse\n  ?\n  Wait\n  ?)'],
  ],
  'times, texts and scripts': [
    ['(Sleep ^?)', typing('2'), '(Sleep 2s)'],
    ['(Sleep ^?)', typing('500 ms'), '(Sleep 500ms)'],
    ['(Script ^?)', typing('n := 1; m := 2'), '(Script "n := 1; m := 2")'],
    ['(SkipIf ^? Wait)', typing('n > 1'), '(SkipIf "n > 1" Wait)'],
    ['(var m "a") (Set m ^?)', typing('calm'), '(var m "a") (Set m "calm")'],
    ['^(Timeout 5s Wait)', using(changeKind, 'Repeat'), '(Repeat ? Wait)'],
    ['(Sleep ^2s)', (d, s) => toParam(d, s, 'p', { least: '0', greatest: '4' }), '(param p 2s 0s 4s)\n\n(Sleep p)'],
    ['(Sleep ^2min)', (d, s) => toParam(d, s, 'p', { least: '30s', greatest: '5min' }), '(param p 2min 30s 5min)\n\n(Sleep p)'],
    ['(Timeout ^2min Wait)', (d, s) => toParam(d, s, 'p', boundsAround(d, s)), '(param p 2min 0.5min 4min)\n\n(Timeout p Wait)'],
    ['(Sleep (Add 1s ^2))', (d, s) => toParam(d, s, 'p', boundsAround(d, s)), '(param p 2s 0.5s 4s)\n\n(Sleep (Add 1s p))'],
    ['(Repeat ^3 Wait)', (d, s) => toParam(d, s, 'p', boundsAround(d, s)), '(param p 3 1 6)\n\n(Repeat p Wait)'],
    ['(param p 2s 0s 4s)', (d) => setParam(d, 'p', 3), '(param p 3s 0s 4s)'],
    ['^(OnSuccess "a:=1; b:=2" ; old\n  Wait)', (d, s) => setNote(d, s, 'new'), '(OnSuccess "a:=1; b:=2" ; new\n  Wait)'],
  ],
  'typed vars': [
    ['(Set ^? NearestExit)', typing('home'), '(var home position)\n\n(Set home NearestExit)'],
    ['(Set ^? ?)', typing('n'), '(var n 0)\n\n(Set n ?)'],
    ['(Forget ^?)', typing('n'), '(var n number)\n\n(Forget n)'],
    ['(var p position) (Set ^p NearestExit)', clear, '(var p position) (Set ? NearestExit)'],
    ['(var p position) ^(Forget p)', using(changeKind, 'Set'), '(var p position) (Set p ?)'],
    ['(When (Equal ? ^?) Wait)', dropping('Me'), '(When (Equal ? Me) Wait)'],
  ],
  'decorators': [
    ['^Wait', dropping('Timeout'), '(Timeout ? Wait)'],
    ['^(Sequence Wait)', dropping('Inverter'), '(Inverter (Sequence Wait))'],
    ['(Sequence ^AmIHurt)', dropping('While'), '(Sequence (While ? AmIHurt))'],
    ['^(While ? Wait)', dropping('AmIHurt'), '(While AmIHurt Wait)'],
    ['^(While AmIHurt Wait)', unwrap, 'Wait'],
    ['^(While AmIHurt true)', using(changeKind, 'Timeout'), '(Timeout ? true)'],
    ['^(Timeout 5s\n  ~(RunOnce Wait :then_skip false))', swapDecorators, '(RunOnce\n  (Timeout 5s Wait) :then_skip false)'],
    ['^(Timeout 5s ~(Inverter Wait))', dragging(), '(Inverter (Timeout 5s Wait))'],
    ['~(Timeout 5s ^(Inverter Wait))', dragging(), '(Inverter (Timeout 5s Wait))'],
    ['(Sequence ^(Timeout 5s Wait) ~true)', dragging(), '(Sequence Wait (Timeout 5s true))'],
    ['(Sequence (Timeout 5s ^Wait) (Inverter ~true))', dragging('after'), '(Sequence (Inverter true) (Timeout 5s Wait))'],
    ['^(Inverter (Sequence Wait))', dropping('AmIHurt'), '(Inverter (Sequence Wait AmIHurt))'],
  ],
  'actions and conditions as tasks': [
    ['^(Select Wait LookLeft)', using(changeKind, 'Fallback'), '(Fallback Wait LookLeft)'],
    ['^(When AmIHurt Wait)', using(changeKind, 'Sequence'), '(Sequence AmIHurt Wait)'],
    ['^(Select Wait)', dropping('Sequence'), '(Sequence\n  (Select Wait)\n  ?)'],
    ['(Inverter ^LookAround)', duplicate, '(Inverter (Sequence\n  LookAround\n  LookAround))'],
    ['(Sequence ^true)', (d, s) => toggleMark(d, s, 'off'), '(Sequence (off true))'],
  ],
  'arguments': [
    [`${GO}^?`, dropping('Go'), `${GO}(Go ?)`],
    [`${GO}^(Go NearestExit)`, inline, '(Reach NearestExit)'],
    ['(define (Go (n number) (to position)) (Inverter ^(Reach to)))\n?', (d, s) => extract(d, s, 'B'), '(define (Go (n number) (to position)) (Inverter (B to)))\n(define (B (to position)) (Reach to))\n\n?'],
    ['(define Go (Reach ^NearestExit))\nGo', (d, s) => toArgument(d, s, 'to'), `${GO}(Go NearestExit)`],
    [`${GO}(Go ?)`, (d) => addArgument(d, d.declarations[0], 'n', 'number'), '(define (Go (to position) (n number)) (Reach to))\n(Go ? ?)'],
    ['(define (Go (n number) (to position)) (Reach to))\n(Go 1 ?)', (d) => removeArgument(d, d.declarations[0], 'n'), `${GO}(Go ?)`],
  ],
  'pasting between files': [
    [`${GO}^?`, pastingFrom(`${GO}^(Go ?)`), `${GO}(Go ?)`],
    ['(var to 0)\n^?', pastingFrom(`${GO}^(Go ?)`), `(var to 0)\n${GO}\n(Go ?)`],
    ['^?', pastingFrom('(define (Go (to position)) ^(Reach to))'), '(Reach ?)'],
    ['(var n 1)\n^?', pastingFrom('(var n 0) ^(SubTree :n n (Script "@n += 1"))'), '(var n 1)\n(var n_2 0)\n\n(SubTree :n_2 n_2 (Script "@n_2 += 1"))'],
    ['(define A (RunOnce :then_skip true (Script "1")))\n^?', pastingFrom('(define A (RunOnce :then_skip true (Script "1"))) ^A'), '(define A (RunOnce :then_skip true (Script "1")))\nA'],
  ],
} as const;

describe.each(Object.entries(GESTURES))('gestures on %s', (_, cases) => {
  test.each(cases as readonly (readonly [string, (...given) => never, string])[])(
    '%j, case %#',
    (before, gesture, expected) => {
      expect(after(before, gesture)).toBe(expected);
    },
  );
});

test.each([
  ['(IfThenElse true ^Wait Wait)', remove, 'IfThenElse cannot do without this slot.'],
  ['(Select ^?)', dropping('LookAround'), 'Change the node above it to a task first'],
  ['^?', dropping('AmIHurt'), 'this slot wants a task or an action'],
  [
    '(var to position) (define (Go (to position)) (Reach ^to)) (Reach ~?)',
    (d, site, other) => move(d, site, { kind: 'site', site: other }),
    'to is an argument of Go, so it must stay there.',
  ],
  ['(var n 0) (define A (Sleep n)) (define (B (n number)) ^A)', inline, 'In B, n is an argument'],
  [GO, (d) => removeArgument(d, d.declarations[0], 'to'), 'to is still used, in 1 place.'],
])('a gesture on %j is refused with the reason', (before, gesture, reason) => {
  expect(() => after(before, gesture)).toThrow(reason);
});

test('a task tree that is pasted among other declarations of the same names keeps its shape', () => {
  const random = propertyRandom(11);
  const rivals = '(var x 5) (var y "b") (param rest 1 0 9) (define (Twice (n number)) (Sleep n))\n';
  for (let round = 0; round < 100; round++) {
    const source = parse(randomTaskText(random, LEFT4SIM_LEAVES));
    const copied = clip(source, outlineOf(source).trees[0]!);
    const pasted = after(`${rivals}^?`, (d, site) => paste(d, { kind: 'site', site }, copied));
    const [was, is] = [source, parse(pasted)].map((each) => expand(each).map(printNode).join());
    expect(is).toBe(was?.replaceAll(/\b[xy]\b/g, '$&_2'));
  }
});

test.each([
  ['Selector', 'Fallback', 'Selector'],
  ['priority', 'ReactiveFallback', 'Priority'],
  ['succeeder', 'ForceSuccess', 'Succeeder'],
  ['until fail', 'KeepRunningUntilFailure', 'Until Fail'],
  ['UntilFail', 'KeepRunningUntilFailure', 'Until Fail'],
  ['observer aborts', 'ReactiveFallback', 'Observer aborts'],
  ['reactive seq', 'ReactiveSequence', undefined],
])('%j finds %s first', (typed, name, alias) => {
  expect(matching(choicesIn(parse('?')), typed)[0]).toMatchObject({ choice: { name }, alias });
});

test('Wait finds our action, and then Sleep', () => {
  const found = matching(choicesIn(parse('?')), 'wait').map(({ choice }) => choice.name);
  expect(found.slice(0, 2)).toEqual(['Wait', 'Sleep']);
});

test('the groups hold every choice once, with the rare tasks last', () => {
  const document = parse('(var any value) ?');
  const choices = choicesIn(document);
  const groups = groupsOf(choices, document.vocabulary.types, true);
  expect(groups.slice(0, 4).map(({ heading }) => heading)).toEqual([
    'controls',
    'decorators',
    'tasks',
    'actions',
  ]);
  expect(groups.flatMap((group) => group.choices)).toHaveLength(choices.length);
  for (const group of groups)
    expect(group.choices.map((each) => Number(isRare(each))).join('')).toMatch(/^0+1*$/);
});

describe('with ports that can be given in order', () => {
  const slots = [
    { label: 'dish', type: 'text' },
    { label: 'minutes', type: 'number', default: 12 },
    { label: 'heat', type: 'number', default: 180 },
  ];
  const functions = ['Bake', 'Roast'].map((name) => ({ name, type: 'task', slots }));
  const files = { 'k.json': JSON.stringify({ functions }) };

  test.each([
    ['(Bake "pie" ^20 200)', remove, '(Bake "pie" :heat 200)'],
    ['(Bake "pie" :minutes ^20 200)', remove, '(Bake "pie" :heat 200)'],
    ['^(Bake :heat 200 :dish "pie")', using(changeKind, 'Roast'), '(Roast "pie" :heat 200)'],
    ['^(Bake "pie" 20)', using(changeKind, 'Roast'), '(Roast "pie" :minutes 20)'],
  ])('each value in %s stays with its port', (before, gesture, expected) => {
    const world = '(world "k.json") ';
    expect(after(world + before, gesture, files)).toBe(world + expected);
  });
});
