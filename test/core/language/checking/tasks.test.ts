import { describe, expect, test } from 'vitest';

import { runnable } from '#core/language/checking/document';
import { ResolvedReader } from '#core/language/checking/resolved';
import { formatDocument } from '#core/language/edits/format';
import { depthOf, sizeOf } from '#core/language/program/node';
import { printNode, printProgram } from '#core/language/program/print';
import { expand, nodeCount, withoutUnusedDeclarations } from '#core/language/program/program';
import { unfold } from '#core/tracing/unfold';
import { linesOf } from '#test/support/bench';
import { parse, problemsIn } from '#test/support/language';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

const expanded = (text: string, others?: Record<string, string>) =>
  expand(runnable(parse(text, others)))
    .map(printNode)
    .join('\n');

test.each([
  ['(sleep 500MS)', '(Sleep 0.5s)'],
  ['(param rest 1.5min 0s 2min) (Sleep rest)', '(Sleep 90s)'],
  [
    '(Parallel :Failure-Count 2 :successCount 1 Wait Wait)',
    '(Parallel :failure_count 2 :success_count 1 Wait Wait)',
  ],
  ['(Precondition :else "skipped" true Wait)', '(Precondition :else "SKIPPED" true Wait)'],
  ['(var Seen 0) (Script "SEEN += 1; other := @seen")', '(Script "Seen += 1; other := @Seen")'],
  ['(var say "") (Set say "a ""b"" ; (c")', '(Set say "a ""b"" ; (c")'],
  ['(Follow :within 2 NearestExit)', '(Follow :within 2 NearestExit)'],
  [
    '(define (Near (at position) (by number)) (Greater by (Distance at NearestExit))) (define (Go (by position)) (When (Near by 3) (GoTo by))) (Go (Cell 1 2))',
    '(When (Greater 3 (Distance (Cell 1 2) NearestExit)) (GoTo (Cell 1 2)))',
  ],
  // An argument hides a name only in its own define.
  [
    '(define at 1) (define Rest (Sleep at)) (define (Both (at number)) (Sequence (Sleep at) Rest)) (Both 2)',
    '(Sequence (Sleep 2s) (Sleep 1s))',
  ],
])('%s means %s', (text, meaning) => {
  expect(expanded(text)).toBe(meaning);
});

test.each([
  ['(Inverter Wait Wait)', '1:16: Inverter takes 1 child, but has 2. Write (Inverter task).'],
  [
    '(IfThenElse true)',
    '1:2: IfThenElse takes 2 or 3 children, but has 1. Write (IfThenElse task task [task]).',
  ],
  ['(WhileDoElse true Wait Wait Wait)', '1:29: WhileDoElse takes 2 or 3 children, but has 4.'],
  ['(Parallel :success_count 1)', '1:2: Parallel takes at least 1 child, but has none.'],
  ['(Switch2 Turn 1 Wait 2 Wait)', '1:2: Switch2 takes 6 children, but has 5.'],
  ['(Script "x := (1 +")', '1:19: The script ends where a value should be.'],
  ['(Script "x := \'""\' + *")', '1:22: The script has "*" where a value should be.'],
  [
    '(param most 1 0 2) (SkipIf "x > most" Wait)',
    '1:33: A script can use only vars, and most is a param.',
  ],
  ['(Script Turn)', '1:9: Script wants a script in quotes here, but Turn is a number.'],
  ['(Timeout true Wait)', '1:10: Timeout wants a time here, but true is a condition.'],
  ['(Sleep 2sec)', '1:8: "2sec" is not a time. Write one like 500ms, 2s or 1.5min.'],
  ['(Repeat 2s Wait)', '1:9: Repeat wants a count here, but 2s is a time.'],
  ['(RunOnce :then_skip 1 Wait)', '1:21: RunOnce wants a condition here, but 1 is a number.'],
  [
    '(RunOnce :then_skp true Wait)',
    '1:10: RunOnce has no port :then_skp. Did you mean :then_skip?',
  ],
  ['(Sequence :name "a" Wait)', '1:11: Sequence has no ports to set by name.'],
  [
    '(Parallel Wait :success_count 1)',
    '1:16: Write :success_count before the children of Parallel.',
  ],
  ['(RunOnce Wait :then_skip)', '1:15: :then_skip needs a value after it.'],
  ['(RunOnce :then_skip true :then_skip false Wait)', '1:26: :then_skip is given twice.'],
  [
    '(Precondition true :else "maybe" Wait)',
    '1:26: Precondition takes "SUCCESS", "FAILURE", "RUNNING" or "SKIPPED" as its else',
  ],
  ['(Precondition true :else running Wait)', '1:26: Put it in quotes: "RUNNING".'],
  [
    '(Select (Sleep 1s) Wait)',
    '1:10: Select wants an action here, but Sleep is a task. A task takes time',
  ],
  ['(Sequence Turn)', '1:11: Sequence wants a task here, but Turn is a number.'],
  ['(var at position) (Set at 3)', '1:27: Set wants a position here, but 3 is a number.'],
  [
    '(var at position) (LoopInt "1" :value at Wait)',
    '1:39: LoopInt wants a number here, but at is a position.',
  ],
  ['(var at task)', '1:9: "task" is not a type that fits here.'],
  ['(var on bool)', '1:9: "bool" is not a type that fits here. Did you mean condition?'],
  ['(var at (Cell 1 2))', '1:9: A var starts at a number, a text, true or false.'],
  [
    '(var x 0) (SubTree :x (Add 1 1) Wait)',
    '1:24: :x takes a var to share, or a written value to start at.',
  ],
  ['(define (Go (at value)) (Reach at)) (Go 3)', '1:17: "value" is not a type that fits here.'],
  ['(define (Go at) Wait)', '1:13: Write an argument with its type, as in (post position).'],
  [
    '(define (Go (at position)) (Reach at)) Go',
    '1:40: Go takes 1 child, but has none. Write (Go (at position)).',
  ],
  [
    '(define (Go (at position)) (Reach at)) (Go 3)',
    '1:44: Go wants a position here, but 3 is a number.',
  ],
  ['(define (Zero (n number)) (Set n 0)) (Zero 3)', '1:44: Zero wants the name of a var here.'],
  ['(define (Go (n number)) (Sequence (Go n)))', '1:10: Go depends on itself.'],
  ['(define A (Sequence B)) (define B (Inverter A))', '1:9: A depends on itself: A → B → A.'],
])('%s is refused with its place and cause', (text, message) => {
  expect(problemsIn(text).filter((problem) => !problem.includes('warning'))).toEqual([
    expect.stringContaining(`a.bt:${message}`),
  ]);
});

test('arguments that double at each level are refused without being expanded', () => {
  const defines = Array.from(
    { length: 60 },
    (_, at) => `(define (D${at + 1} (t task)) (D${at} (Sequence t t)))`,
  );
  expect(problemsIn(`(define (D0 (t task)) t) ${defines.join(' ')} (D60 Wait)`)).toEqual([
    expect.stringContaining('more than the limit of 100,000 nodes'),
  ]);
});

test('a long chain of defines with arguments is refused, rather than overflowing the stack', () => {
  const defines = Array.from(
    { length: 5000 },
    (_, at) => `(define (D${at + 1} (t task)) (D${at} t))`,
  );
  expect(problemsIn(`(define (D0 (t task)) t) ${defines.join(' ')} (D5000 Wait)`)).toEqual([
    expect.stringContaining('deeper than the limit of 500'),
  ]);
});

test('a var that only a script or a SubTree mentions is still needed', () => {
  const program = parse('(var a 1) (var b 2) (var c 3) (SubTree :b 5 (Script "@a += 1"))');
  expect(withoutUnusedDeclarations(program).declarations.map(({ name }) => name)).toEqual([
    'a',
    'b',
  ]);
});

test('any task tree survives printing, formatting and the quick reader, and is counted as expanded', () => {
  const random = propertyRandom(20);
  const reader = new ResolvedReader(parse);
  for (let count = 0; count < 300 * SCALE; count++) {
    const document = parse(randomTaskText(random, LEFT4SIM_LEAVES));
    const program = runnable(document);
    const [text, trees] = [printProgram(program), expand(program)];
    const inlined = printProgram(withoutUnusedDeclarations({ ...program, trees }));
    expect(printProgram(parse(formatDocument(document)))).toBe(text);
    expect(printProgram(reader.read(text))).toBe(text);
    expect(reader.read(inlined).trees.map(printNode)).toEqual(trees.map(printNode));
    expect(nodeCount(program)).toBe(sizeOf(trees[0]));
    if (!text.includes('(off'))
      expect(unfold(program).trees.map(depthOf)).toEqual(trees.map(depthOf));
  }
});

describe('a vocabulary file', () => {
  const world = (functions: object[], more: object = {}) => ({
    'w.json': JSON.stringify({ functions, ...more }),
  });
  const bake = {
    name: 'Bake',
    type: 'task',
    slots: [
      { label: 'dish', type: 'text' },
      { label: 'minutes', type: 'number', default: 12 },
      { label: 'core heat', type: 'number', direction: 'output' },
    ],
  };

  test.each([
    ['(Bake "pie")', '(Bake "pie")'],
    ['(Bake "pie" 20)', '(Bake "pie" :minutes 20)'],
    ['(var heat number) (Bake :core_heat heat :dish "pie")', '(Bake :core_heat heat :dish "pie")'],
  ])('declares tasks with ports and defaults: %s', (tree, meaning) => {
    expect(expanded(`(world "w.json") ${tree}`, world([bake]))).toBe(meaning);
  });

  test.each([
    ['(Bake :minutes 5)', bake, 'Bake takes 1 child, but has none.'],
    ['(Bake "pie" :minutes "long")', bake, 'Bake wants a number here, but "long" is a text.'],
    ['(Bake "pie" :core_heat 3)', bake, 'Bake wants the name of a var here.'],
    ['Wait', { ...bake, type: 'action' }, 'Only a task can have defaults and outputs.'],
    [
      'Wait',
      { ...bake, slots: [{ label: 'n', type: 'number', default: '12' }] },
      'The default of n must be a number.',
    ],
    ['Wait', { ...bake, slots: [bake.slots[0], bake.slots[0]] }, 'Bake has two ports called dish.'],
  ])('refuses fault %#', (tree, fn, message) => {
    expect(problemsIn(`(world "w.json") ${tree}`, world([fn]))).toEqual([
      expect.stringContaining(message),
    ]);
  });

  test('has a stubbed task write its outputs as it succeeds', () => {
    const tree = '(var heat number) (Sequence (Bake "pie" :core_heat heat) (Known heat))';
    const program = runnable(parse(`(world "w.json") ${tree}`, world([bake])));
    expect(linesOf(program, { Bake: 'RS' }, 2)).toEqual(['RUNNING Bake:R', 'SUCCESS Bake:S']);
  });

  test('has its functions win over built-in ones, and sets the length of a turn', () => {
    const own = world(
      [
        { name: 'Wait', type: 'task' },
        { name: 'Repeat', type: 'action' },
      ],
      { turnSeconds: 0.5 },
    );
    const program = runnable(parse('(world "w.json") (Sequence Wait (Sleep 1s) Repeat)', own));
    expect(linesOf(program, { Wait: 'S' }, 3)).toEqual([
      'RUNNING Wait:S',
      'RUNNING',
      'SUCCESS Repeat:S',
    ]);
  });

  test('can have a type of its own that is called task', () => {
    const functions = [
      { name: 'NextChore', type: 'task' },
      { name: 'Finish', type: 'action', slots: [{ label: 'which', type: 'task' }] },
    ];
    const own = world(functions, { types: ['task'] });
    expect(problemsIn('(world "w.json") (Finish NextChore)', own)).toEqual([]);
    expect(problemsIn('(world "w.json") (Finish Wait)', own)).toHaveLength(1);
  });
});
