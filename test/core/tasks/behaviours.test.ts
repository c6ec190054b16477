import { describe, expect, test } from 'vitest';

import { linesOf, type Stubs, ticksOf } from '#test/support/bench';

/* What the library's traces leave out. The XML cases follow its source, and tick 100 ms apart. */

type Case = [title: string, tree: string, stubs: Stubs, ticks: string];

function check(cases: Case[]): void {
  test.each(cases)('%s', (_, tree, stubs, ticks) => {
    const expected = ticks.split(', ');
    expect(linesOf(tree, stubs, expected.length)).toEqual(expected);
  });
}

describe('timers', () => {
  check([
    [
      'an untyped var keeps a time in seconds',
      '(var t value) (Sequence (Set t 2s) (Sleep t))',
      {},
      'RUNNING, RUNNING, SUCCESS',
    ],
    [
      'Sleep runs until its time is up',
      '<Sleep msec="250"/>',
      {},
      'RUNNING, RUNNING, RUNNING, SUCCESS, RUNNING',
    ],
    ['Sleep of nothing succeeds at once', '<Sleep msec="0"/>', {}, 'SUCCESS'],
    [
      'a halted Sleep starts again',
      '<ReactiveSequence><P/><Sleep msec="200"/></ReactiveSequence>',
      { P: 'SFSSS' },
      'RUNNING P:S, FAILURE P:F, RUNNING P:S, RUNNING P:S, SUCCESS P:S',
    ],
    [
      'Sleep keeps its result until its parent resets it',
      '<WhileDoElse><Sleep msec="100"/><A/></WhileDoElse>',
      { A: 'RRS' },
      'RUNNING, RUNNING A:R, RUNNING A:R, SUCCESS A:S, RUNNING',
    ],
    [
      'Timeout halts its child and fails, without ticking it again',
      '<Timeout msec="200"><A/></Timeout>',
      { A: 'R' },
      'RUNNING A:R, RUNNING A:R, FAILURE A:halt, RUNNING A:R',
    ],
    [
      'Timeout starts afresh after its child has finished',
      '<Timeout msec="200"><A/></Timeout>',
      { A: 'RS' },
      'RUNNING A:R, SUCCESS A:S, RUNNING A:R, SUCCESS A:S',
    ],
    [
      'a Timeout of 0 sets no limit',
      '<Timeout msec="0"><A/></Timeout>',
      { A: 'R' },
      'RUNNING A:R, RUNNING A:R',
    ],
    [
      'Delay waits once for each run of its child',
      '<Delay delay_msec="200"><A/></Delay>',
      { A: 'RF' },
      'RUNNING, RUNNING, RUNNING A:R, FAILURE A:F, RUNNING',
    ],
    [
      'a halted Delay waits again',
      '<ReactiveSequence><P/><Delay delay_msec="100"><A/></Delay></ReactiveSequence>',
      { P: 'SSFSS', A: 'R' },
      'RUNNING P:S, RUNNING P:S A:R, FAILURE P:F A:halt, RUNNING P:S, RUNNING P:S A:R',
    ],
    [
      'a key gives a time in milliseconds',
      '<Sequence><Script code="t := 200"/><Sleep msec="{t}"/></Sequence>',
      {},
      'RUNNING, RUNNING, SUCCESS',
    ],
    [
      'a missing time fails',
      '(var t number) (Fallback (Sleep t) (Timeout t A) (Delay t A))',
      {},
      'FAILURE',
    ],
    [
      'Cooldown starts when its task ends',
      '(Cooldown 2s A)',
      { A: 'RF' },
      'RUNNING A:R, FAILURE A:F, FAILURE, RUNNING A:R',
    ],
    [
      'Cooldown does not start for a task that fails at once',
      '(Cooldown 2s A)',
      { A: 'FS' },
      'FAILURE A:F, SUCCESS A:S, FAILURE',
    ],
    [
      'Cooldown starts when its task is halted',
      '(ReactiveSequence P (Cooldown 2s A))',
      { P: 'SFSS', A: 'R' },
      'RUNNING P:S A:R, FAILURE P:F A:halt, FAILURE P:S, RUNNING P:S A:R',
    ],
  ]);
});

describe('queues', () => {
  check([
    [
      'a loop takes one item a tick, and then gives if_empty',
      '<LoopInt queue="1;2" value="{n}" if_empty="FAILURE"><A/></LoopInt>',
      { A: 'RSS' },
      'RUNNING A:R, RUNNING A:S, RUNNING A:S, FAILURE, RUNNING A:R',
    ],
    [
      'a loop fails with its child',
      '<LoopInt queue="1;2"><A/></LoopInt>',
      { A: 'F' },
      'FAILURE A:F, FAILURE A:F',
    ],
    ['an empty queue succeeds', '<LoopString queue=""><A/></LoopString>', {}, 'SUCCESS'],
  ]);

  test.each([
    ['<LoopInt queue="4;-5" value="{n}"><A/></LoopInt>', [4, -5, -5, 4]],
    ['<LoopDouble queue="0.5;2;" value="{n}"><A/></LoopDouble>', [0.5, 2, 2, 0.5]],
    ['<LoopBool queue="true;0" value="{n}"><A/></LoopBool>', [true, false, false, true]],
    [
      `<Sequence><Script code="q := 'a;b c'"/><LoopString queue="{q}" value="{n}"><A/></LoopString></Sequence>`,
      ['a', 'b c', 'b c', 'a'],
    ],
    ['(var n number) (LoopInt "7;8" :value n A)', [7, 8, 8, 7]],
  ])('%s stores each item', (tree, items) => {
    expect(ticksOf(tree, {}, 4).map(({ blackboard }) => blackboard.n)).toEqual(items);
  });
});

describe('updates', () => {
  const after = (node: string) =>
    `<Sequence><ForceSuccess><W _onSuccess="x := 1"/></ForceSuccess>${node}</Sequence>`;
  check([
    [
      'WasEntryUpdated succeeds once for each write, even of the same value',
      after('<WasEntryUpdated entry="{x}"/>'),
      { W: 'FSFS' },
      'FAILURE W:F, SUCCESS W:S, FAILURE W:F, SUCCESS W:S',
    ],
    [
      'SkipUnlessUpdated lets a running child finish',
      after('<SkipUnlessUpdated entry="x"><A/></SkipUnlessUpdated>'),
      { W: 'SF', A: 'RF' },
      'RUNNING W:S A:R, FAILURE A:F, SUCCESS W:F',
    ],
    [
      'WaitValueUpdate runs until there is a write',
      '<Parallel><Delay delay_msec="100"><Script code="x := 1"/></Delay><WaitValueUpdate entry="{x}"><A/></WaitValueUpdate></Parallel>',
      {},
      'RUNNING, SUCCESS A:S',
    ],
    [
      'TryCatch can clean up after a halt',
      '<ReactiveSequence><P/><TryCatch catch_on_halt="true"><A/><B/></TryCatch></ReactiveSequence>',
      { P: 'SF', A: 'R', B: 'R' },
      'RUNNING P:S A:R, FAILURE P:F A:halt B:R B:halt',
    ],
  ]);
});

describe('our own', () => {
  check([
    [
      'Until repeats its task, and halts it once the condition holds',
      '(Until P A)',
      { P: 'FFS', A: 'SR' },
      'RUNNING P:F A:S, RUNNING P:F A:R, SUCCESS P:S A:halt',
    ],
    ['Until fails with its task', '(Until P A)', { P: 'M', A: 'F' }, 'FAILURE P:M A:F'],
    [
      'RandomChoice keeps to its choice',
      '(RandomChoice (Weight 0 A) B)',
      { B: 'RF' },
      'RUNNING B:R, FAILURE B:F',
    ],
    ['RandomChoice fails if nothing has weight', '(RandomChoice (Weight -1 A))', {}, 'FAILURE'],
    ['a branch that is off fails', '(Fallback (off (Sleep 1s)) (off P) A)', {}, 'SUCCESS A:S'],
    [
      'Known and Forget',
      '(var at position) (IfThenElse (Known at) (Sequence A (Forget at)) (Set at NearestExit))',
      {},
      'SUCCESS, SUCCESS A:S, SUCCESS',
    ],
    [
      'Set of a missing value fails',
      '(var at position) (Sequence (Set at NearestExit) A)',
      { NearestExit: 'F' },
      'FAILURE NearestExit:F',
    ],
    [
      'Switch and Equal compare texts',
      '(var mode "calm") (Switch2 mode "calm" (Set mode "wary") "wary" (Sequence (Equal mode "wary") A) B)',
      {},
      'SUCCESS, SUCCESS A:S',
    ],
    [
      'a define can take a task, which runs where the define names it',
      '(define (Twice (what task)) (Sequence what what)) (Twice (RunOnce A))',
      {},
      'SUCCESS A:S A:S, SKIPPED',
    ],
    [
      'the stubs in an action that answer R are ticked again in order',
      '(ReactiveSequence P (Do LookLeft LookRight))',
      { P: 'SSF', LookLeft: 'RS', LookRight: 'R' },
      'RUNNING P:S LookLeft:R LookRight:R, RUNNING P:S LookLeft:S, FAILURE P:F LookRight:halt',
    ],
  ]);

  const shareOf = (tree: string, call: string) =>
    linesOf(tree, {}, 4000).filter((line) => line.endsWith(call)).length / 4000;

  test('RandomChoice follows its weights, and one within another chooses apart from it', () => {
    expect(shareOf('(RandomChoice (Weight 3 A) B)', 'A:S')).toBeCloseTo(0.75, 1);
    expect(shareOf('(RandomChoice (RandomChoice A B) C)', 'B:S')).toBeCloseTo(0.25, 1);
  });

  test('RandomSleep lasts every length between its two', () => {
    const statuses = ticksOf('(RandomSleep 1s 4s)', {}, 400).map(({ status }) => status[0]);
    const lengths = new Set(
      statuses
        .join('')
        .match(/R+S/g)
        ?.map((run) => run.length - 1),
    );
    expect(lengths).toEqual(new Set([2, 3, 4]));
  });

  test('a define can write the var that it is given, and a SubTree keeps the others to itself', () => {
    const tree = `(var a 0) (var b 10) (var own 5)
      (define (Bump (n number)) (Set n (Add n 1)))
      (Sequence (Bump a) (SubTree :a b (Sequence (Bump a) (Bump own) (Script "@a += own"))))`;
    expect(ticksOf(tree, {}, 2).at(-1)?.blackboard).toEqual({ a: 15, b: 12, own: 5 });
  });
});

test.each([
  [
    '<Parallel success_count="3"><A/><B/></Parallel>',
    'Parallel has 2 children, so its success_count of 3 cannot be met.',
  ],
  [
    '<ParallelAll max_failures="2"><A/></ParallelAll>',
    'ParallelAll has 1 child, so its max_failures of 2 cannot be met.',
  ],
  [
    '<IfThenElse><A _skipIf="true"/><B/></IfThenElse>',
    'IfThenElse cannot choose, because its first child was skipped.',
  ],
  [
    '<WhileDoElse><A _skipIf="true"/><B/></WhileDoElse>',
    'WhileDoElse cannot choose, because its first child was skipped.',
  ],
  ['<Repeat num_cycles="{n}"><A/></Repeat>', 'Repeat wants a number, but n has no value.'],
  [
    `<Sequence><Script code="t := 'soon'"/><Sleep msec="{t}"/></Sequence>`,
    "Sleep wants a time, but t is 'soon'.",
  ],
  ['<LoopInt queue="1;2.5"><A/></LoopInt>', "LoopInt cannot take '2.5' from its queue."],
  [
    '<Sequence><Script code="x := 1"/><UnsetBlackboard key="x"/><Script code="x = 2"/></Sequence>',
    'x does not exist yet. Make it with ":=".',
  ],
  ['(var at position) (Script "at = 3")', 'at holds a position, and cannot be 3.'],
  [
    '(var n 0) (SetBlackboard n "many")',
    "In SetBlackboard, n holds a number, and cannot be 'many'.",
  ],
])('%s is an error as it runs', (tree, message) => {
  expect(() => ticksOf(tree, {}, 1)).toThrow(message);
});

test.each([
  '(Repeat -1 AlwaysSuccess)',
  '(RetryUntilSuccessful -1 (Repeat -1 AlwaysFailure))',
  '(KeepRunningUntilFailure (Until false true))',
])('%s never finishes, but each of its ticks does', (tree) => {
  expect(linesOf(tree, {}, 3)).toEqual(['RUNNING', 'RUNNING', 'RUNNING']);
});

test('a tick that would go on too long is stopped, and named', () => {
  // On the second tick, each level finishes and then starts all that is below it once more.
  const levels = 160;
  const wide = `(Sequence ${'AlwaysSuccess '.repeat(8000)} A)`;
  const tree = '(Sequence (ForceSuccess (Repeat 2 '.repeat(levels) + wide + ')) P)'.repeat(levels);
  const P = Array.from({ length: levels }, (_, level) => `${'F'.repeat(level)}S`).join('');
  expect(() => ticksOf(tree, { A: `RS${'F'.repeat(levels)}`, P }, 2)).toThrow(
    'The tick was stopped at AlwaysSuccess, past the limit of 1,000,000 node visits in one tick.',
  );
});
