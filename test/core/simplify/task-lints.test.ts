import { readFileSync } from 'node:fs';

import { describe, expect, test } from 'vitest';

import { assertSound } from '#core/language/checking/document';
import { lintsOf } from '#core/simplify/lints';
import { parse } from '#test/support/language';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

const OTHERS = {
  'lib.bt': `(var goal position) (var range 3)
    (define Go (Follow goal range))
    (define Stuck (Fallback AlwaysSuccess LookAround))`,
  'robot.json': JSON.stringify({
    functions: [
      { name: 'Plan', type: 'task', slots: [{ label: 'path', type: 'text', direction: 'output' }] },
      { name: 'Drive', type: 'task', slots: [{ label: 'path', type: 'text' }] },
      { name: 'Sleep', type: 'task', slots: [{ label: 'msec', type: 'number' }] },
    ],
  }),
};

function lints(text: string) {
  const document = parse(text, OTHERS);
  assertSound(document);
  return lintsOf(document);
}

/** In each text, ^ stands before the place of its one lint. */
function finds(cases: [marked: string, lint: RegExp][]): void {
  test.each(cases)('%s', (marked, lint) => {
    const found = lints(marked.replace('^', ''));
    expect(found.map(({ severity, message }) => `${severity}: ${message}`)).toEqual([
      expect.stringMatching(lint),
    ]);
    expect(found[0]?.start).toBe(marked.indexOf('^'));
  });
}

function passes(texts: string[]): void {
  test.each(texts)('%s is sound', (text) => {
    expect(lints(text).map(({ message }) => message)).toEqual([]);
  });
}

describe('a variable that is never written', () => {
  finds([
    ['(var at position) (Reach ^at)', /^warning: at is read but never written/],
    ['(var at position) (Sequence (Reach ^at) (Forget at))', /never written/],
    ['(var at position) (Select (GoTo ^at) Wait)', /never written/],
    ['(var at position) (Fallback (off (Set at NearestExit)) (Reach ^at))', /never written/],
    ['(var alert false) (Fallback ^alert LookAround)', /^hint: .* always false/],
    ['(var n number) (Script "^n += 1")', /never given a value/],
    ['(var count 0) (Script "count = ^cuont + 1")', /^warning: .* Did you mean count\?/],
    ['(Script "seen := 0; ^sene = 1")', /Did you mean seen\?/],
    ['(ScriptCondition "^ready")', /make it with ":="/],
    ['(var at position) (define (Go (to position)) (Reach to)) (Go ^at)', /never written/],
    ['(use "lib.bt") (ForceSuccess ^Go)', /goal is read but never written/],
    [
      '(var at position) (Sequence (Set at NearestExit) (SubTree (Reach ^at)))',
      /^warning: .* give the SubTree :at at\./,
    ],
    [
      '(var at position) (Sequence (SubTree (Set at NearestExit)) (Reach ^at))',
      /only inside a SubTree/,
    ],
    ['(var count 0) (define Tally (Script "^cuont += 1"))', /Did you mean count\?/],
  ]);
  passes([
    '(var n 0) (Script "n += 1")',
    '(Sequence (Script "n := 0") (Script "n = n + 1"))',
    '(var at position) (var to position) (Sequence (SubTree :to at (Set to NearestExit)) (Reach at))',
    '(var at position) (Sequence (Set at NearestExit) (SubTree :_autoremap true (Reach at)))',
    '(var n number) (param far 3 1 9) (SubTree :n far (Follow NearestExit n))',
    '(Sequence (SubTree (Script "@n := 1")) (ScriptCondition "n > 0"))',
    '(var n number) (LoopInt "1;2" :value n (Follow NearestExit n))',
    '(var at position) (define (Keep (in position)) (Set in NearestExit)) (Sequence (Keep at) (Reach at))',
    '(world "robot.json") (var path text) (Sequence (Plan :path path) (Drive path))',
    '(use "lib.bt") (Sequence (Set goal NearestExit) Go)',
    '(var at position) (define Go (Precondition "ready" (Reach at)))',
  ]);
});

describe('a branch that is never reached', () => {
  finds([
    ['(Fallback (ForceSuccess LookAround) ^Wait Wait)', /nor can those after.* never fails/],
    ['(Fallback LookLeft ^LookAround)', /the LookLeft before it never fails/],
    ['(Sequence (KeepRunningUntilFailure LookAround) ^Wait)', /never succeeds/],
    ['(Sequence (Repeat -1 (Sleep 1s)) ^Wait)', /never ends\. Give that a Timeout/],
    ['(Sequence (off Wait) ^LookAround)', /switched off/],
    ['(Sequence (And AmIHurt (Not AmIHurt)) ^Wait)', /is never true/],
    ['(IfThenElse true Wait ^LookAround)', /is always true/],
    ['(Switch2 Turn 1 Wait 1 ^LookLeft LookRight)', /same as case 1/],
    ['(Repeat 0 ^LookAround)', /times is 0/],
    ['(SkipIf "2 > 1" ^LookAround)', /its SkipIf always holds/],
    ['(While false ^LookAround)', /never holds/],
    ['(TryCatch (Sleep 1s) ^Wait)', /nothing before it can fail/],
    ['(RandomChoice (^Weight 0 Wait) LookAround)', /no weight/],
    ['(Parallel :success_count 1 AlwaysSuccess ^Wait)', /end the Parallel at once/],
    ['(define (Try (it task)) (Fallback it ^Wait)) (Try (Sleep 1s))', /Sleep before it/],
    ['(define Rest (Sleep 1s)) (Fallback Rest ^Wait)', /never fails/],
    ['(define Unused (Fallback (Sleep 1s) ^Wait))', /never fails/],
  ]);
  passes([
    '(define (Try (it task)) (Fallback it Wait)) (Sequence (Try (Sleep 1s)) (Try LookAround))',
    '(param times 0 0 5) (Repeat times LookAround)',
    '(Fallback (SkipIf AmIHurt (Sleep 1s)) Wait)',
    '(Fallback (RunOnce (Sleep 1s)) Wait)',
    '(Fallback (Timeout 2s (Repeat -1 Wait)) Wait)',
    '(Fallback ? (Sequence ? Wait) (Sleep ?) (off Wait))',
    '(use "lib.bt") (ForceSuccess Stuck)',
    '(var at position) (Fallback (Known at) (Set at NearestExit) Wait)',
    '(var at position) (var to position) (Fallback (Set to at) (GoTo at) (Set at NearestExit) Wait)',
    '(Fallback (Sequence (Not (Known NearestExit)) Wait) Wait)',
  ]);

  test('only such a branch is marked as dead', () => {
    const found = lints('(Fallback (Sleep 500) Wait)');
    expect(found.map(({ isDead }) => isDead)).toEqual([false, true]);
  });
});

describe('a guard that is not checked again', () => {
  finds([
    ['(Sequence ^EnemiesInSight (Reach NearestExit))', /^hint: .* while Reach runs/],
    ['(define Rest (Sleep 10s)) (Sequence (^Not AmIHurt) Wait Rest)', /while Sleep runs/],
    [
      '(Precondition ^EnemiesInSight (Reach NearestExit))',
      /^hint: .* use a ReactiveSequence instead/,
    ],
    [
      '(^Fallback (Sequence EnemiesInSight LookLeft) (KeepRunningUntilFailure LookAround))',
      /^hint: .* use a ReactiveFallback/,
    ],
    ['(^Fallback (Cooldown 2s (GoTo NearestExit)) (Repeat -1 Wait))', /may run for ever/],
    [
      '(var on false) (Parallel (Sequence ^on LookAround) (Set on EnemiesInSight))',
      /ReactiveSequence/,
    ],
  ]);
  passes([
    '(Sequence EnemiesInSight (Sleep 1s) LookLeft)',
    '(Sequence EnemiesInSight (Timeout 5s LookAround))',
    '(Sequence AmIHurt (While EnemiesInSight LookAround))',
    '(Sequence (Chance 30 1) LookAround)',
    '(Sequence LookAround EnemiesInSight)',
    '(Precondition EnemiesInSight LookLeft)',
    '(Fallback (Sequence EnemiesInSight LookLeft) LookAround)',
    '(Fallback (Reach NearestExit) (Repeat -1 Wait))',
    '(Timeout 9s (Fallback (Sequence EnemiesInSight LookLeft) (Repeat -1 Wait)))',
  ]);
});

describe('a task that is started on every tick', () => {
  finds([
    ['(ReactiveSequence (^Sleep 2s) LookAround)', /^warning: .* plain Sequence/],
    ['(ReactiveSequence AmIHurt (^GoTo NearestExit) LookAround)', /^warning: /],
    ['(ReactiveSequence (^Reach NearestExit) LookAround)', /^hint: .* unless it ends at once/],
    ['(ReactiveFallback (^Sequence (Sleep 1s) AmIHurt) LookAround)', /^warning: .* Cooldown/],
    ['(ReactiveFallback (^Timeout 5s (Reach NearestExit)) LookAround)', /^hint: /],
    ['(WhileDoElse (^Delay 1s AmIHurt) LookAround)', /^warning: .* IfThenElse/],
  ]);
  passes([
    '(ReactiveSequence AmIHurt (Sequence (Sleep 2s) LookAround))',
    '(ReactiveSequence (Fallback HaveIAmmo (Reach NearestExit)) LookAround)',
    '(ReactiveSequence (RunOnce (Sleep 2s)) LookAround)',
    '(ReactiveSequence LookAround (Script "done := 1"))',
    '(ReactiveFallback (Reach NearestExit) (GoTo NearestBoundary) LookAround)',
    '(ReactiveFallback (SequenceWithMemory (Sleep 1s) AmIHurt) LookAround)',
    '(WhileDoElse AmIHurt (Sleep 2s) LookAround)',
    '(ReactiveSequence (Follow (AgentLocation NearestEnemy) 3) (Attack (AgentLocation NearestEnemy)))',
    '(ReactiveSequence (Flee (AgentLocation NearestEnemy) 8) LookAround)',
  ]);
});

describe('an argument that cannot be meant', () => {
  finds([
    ['(Parallel :success_count ^3 Wait LookAround)', /2 children.* never be met.* 1 to 2/],
    ['(ParallelAll :max_failures ^3 Wait LookAround)', /never be met/],
    ['(Parallel :failure_count ^0 Wait LookAround)', /before any has finished/],
    ['(Parallel :success_count ^2 Wait (ForceFailure Wait))', /^warning: .* only 1 can/],
    ['(^Parallel LookAround (Repeat -1 Wait))', /^hint: .* :success_count 1/],
    ['(define (Some (n number)) (Parallel :success_count n Wait)) (Some ^2)', /never be met/],
    ['(Sleep ^-1s)', /^warning: A time cannot be negative/],
    ['(RandomSleep ^5s 500ms)', /^hint: .* from 5s down to 0.5s/],
    ['(^Timeout 1s (Sleep 5s))', /^warning: .* at least 5s .* after 1s/],
    ['(^Timeout 1s (Delay 5s LookAround))', /at least 5s/],
    ['(^Timeout 7s (Repeat 2 (Sequence (RandomSleep 3s 9s) LookLeft)))', /at least 8s/],
    ['(LoopInt ^"1,2,3" Wait)', /^warning: .* '1,2,3' .* Put ";" between/],
    ['(LoopBool ^"true;maybe" Wait)', /'maybe' .* Change that item/],
    ['(var n 0) (ScriptCondition "^n = 3")', /^warning: .* write "=="/],
    ['(var n 0) (SkipIf "n += 1; ^n = 3" Wait)', /write "=="/],
    ['(var p position) (Sequence (Script "^p = 3") (Reach p))', /holds a position and cannot be 3/],
    ['(Sleep ^500)', /^warning: .* Write 500ms, or 500s/],
    ['(define (Rest (time number)) (Sleep time)) (Rest ^2000)', /2000ms/],
    ['(Sequence (^Weight 2 LookAround))', /does nothing/],
    ['(RandomChoice (Inverter (^Weight 2 Wait)) Wait)', /does nothing/],
  ]);
  passes([
    '(Parallel (Repeat -1 Wait) (Repeat -1 LookAround))',
    '(Parallel :success_count 1 :failure_count -1 LookAround (Sleep 3s))',
    '(Sequence (Sleep 500s) (Sleep 500ms) (Sleep 30))',
    '(world "robot.json") (Sleep 500)',
    '(define Often (Weight 3 Wait)) (RandomChoice Often (lock (Weight 2 Wait)))',
    '(define Often (Weight 3 Wait))',
    '(ReactiveSequence AmIHurt (Parallel (KeepRunningUntilFailure LookLeft) LookAround))',
    '(Timeout 0s (Sleep 5s))',
    '(Timeout 2s (RandomSleep 1s 9s))',
    '(Timeout 2s (Fallback AmIHurt (Sleep 5s)))',
    '(Timeout 5s (SequenceWithMemory (Sleep 3s) (Sleep 3s)))',
    '(LoopDouble "1; 2.5;" Wait)',
    '(var n 3) (Sequence (ScriptCondition "n -= 1") (ScriptCondition "n = 1; n == 1"))',
  ]);
});

describe('a child of a Parallel that gets no turn', () => {
  finds([
    [
      '(world arena) (Parallel :success_count 1 (Follow StalestSpot 3) (KeepRunningUntilFailure (^Do (Aim StalestSpot) Fire)))',
      /^warning: This Do never gets a turn.* in one Do/,
    ],
    ['(Parallel (Reach NearestExit) ^LookAround)', /^hint: .* the Reach before it/],
    ['(Parallel (Repeat 9 LookLeft) ^LookAround)', /the Repeat before it/],
    [
      '(Timeout 9s (Parallel (KeepRunningUntilFailure LookLeft) (Until AmIHurt LookRight) ^LookAround))',
      /between them/,
    ],
  ]);
  passes([
    '(Parallel :success_count 1 (KeepRunningUntilFailure LookLeft) (Reach NearestExit))',
    '(Parallel (Reach NearestExit) (Sleep 3s) (Script "n := 1"))',
    '(Parallel LookLeft (Reach NearestExit))',
    '(world "robot.json") (var path text) (Parallel (Plan :path path) (Drive path))',
  ]);
});

describe('an action in a task', () => {
  finds([
    ['(Sequence (Select LookLeft ^Wait))', /an earlier one always succeeds/],
    ['(define Turning (Sequence (Select LookLeft ^Wait)))', /an earlier one always succeeds/],
    ['(Sequence (Do (^GoTo NearestExit) Wait))', /^hint: .* forces a Wait/],
  ]);
  passes(['(Sequence (GoTo NearestExit) (When AmIHurt Wait))']);
});

test('the guard has no lint at all', () => {
  expect(lints(readFileSync('examples/guard.bt', 'utf8'))).toEqual([]);
});

test('any tree can be linted, and each lint is a sentence at a word of it', () => {
  const random = propertyRandom();
  for (let trial = 0; trial < 150 * SCALE; trial++) {
    const text = randomTaskText(random, LEFT4SIM_LEAVES);
    for (const { start, end, message } of lints(text)) {
      expect(text.slice(start, end)).toMatch(/^[^\s()]+$/);
      expect(message).toMatch(/^(?!.*undefined).*[.?]$/);
    }
  }
});
