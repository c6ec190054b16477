import { describe, expect, test } from 'vitest';

import { Bench } from '#core/bench/bench';
import { parseAnswers, stubbedIn } from '#core/bench/stubs';
import { errorsOf } from '#core/language/checking/document';
import { formatDocument } from '#core/language/edits/format';
import { printProgram } from '#core/language/program/print';
import { expand, type Program } from '#core/language/program/program';
import { Random } from '#core/random';
import { canonicalForm } from '#core/simplify/canonical';
import { simplifyProgram } from '#core/simplify/exact';
import { rewriteAsSelect } from '#core/simplify/priorities';
import { rewriteDocumentAsSelect, simplifyDocument } from '#core/simplify/proposal';
import { TASK_RULES } from '#core/simplify/rules/rules';
import { TickError } from '#core/tasks/task';
import type { TaskTree } from '#core/tasks/task-tree';
import { shownValue } from '#core/tasks/values';
import type { Scenario } from '#core/worlds/world';
import { arenaOf, tree } from '#test/core/worlds/arena/support';
import { scenarioOf } from '#test/core/worlds/left4sim/support';
import { taskDocument, taskProgram } from '#test/support/bench';
import { withRandomComments } from '#test/support/comments';
import { parse } from '#test/support/language';
import { LEFT4SIM_LEAVES } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

import { redundantTaskText } from './redundant-tasks';
import { expectSamePlay, sizeOfProgram } from './support';

const PATIENCE = { timeout: 60_000 * SCALE };
const TICKS = 20;

const lines = (...rows: string[]): string => rows.join('\n');
const simplified = (text: string): string => simplifyDocument(parse(text)).text;

/** The result, or else the message of the `TickError` that stopped it. */
function unlessStopped<Result>(work: () => Result): Result | string {
  try {
    return work();
  } catch (error) {
    if (error instanceof TickError) return error.message;
    throw error;
  }
}

/** Each tick's status, calls, halts and blackboard, and whether a world would tick again. */
function traceOf(program: Program, seed: number): string[] {
  let ticked: TaskTree | undefined;
  const bench = new Bench(program, {
    seed,
    probe: {
      trees: expand(program),
      wrap: (_, evaluate) => evaluate,
      attach: (own) => (ticked = own),
    },
  });
  for (const fn of stubbedIn(program)) {
    const random = new Random(seed + fn.name.charCodeAt(0));
    const letters = fn.type === 'condition' ? ['S', 'F', 'F', 'M'] : ['S', 'F', 'R', 'R'];
    const answers = Array.from({ length: 11 }, () => random.pick(letters));
    bench.stub(fn.name, parseAnswers(answers.join(''), fn));
  }
  const trace: string[] = [];
  const stop = unlessStopped(() => {
    while (trace.length < TICKS) {
      const { status, calls } = bench.tick();
      const held = [...bench.board.entries].map(([key, { value }]) =>
        value === undefined ? key : `${key}=${shownValue(value)}`,
      );
      const asked = calls.map(({ name, answer }) => `${name}:${answer}`);
      trace.push([status, ticked?.clock.hasEnded, ...asked, ...held].join(' '));
    }
  });
  return stop ? [...trace, stop] : trace;
}

test('random task trees tick the same once simplified or rewritten, and settle', PATIENCE, () => {
  const random = propertyRandom(4);
  const unused = new Set([...TASK_RULES.map(({ name }) => name), 'priority-list']);
  for (let trial = 0; trial < 1500 * SCALE; trial++) {
    const original = taskProgram(redundantTaskText(random));
    const seed = random.below(2 ** 30);
    const [exact, listed] = [simplifyProgram(original), rewriteAsSelect(original)];
    const before = traceOf(original, seed);
    for (const { program, rewrites } of [exact, listed]) {
      if (rewrites.length === 0) continue;
      for (const { rule } of rewrites) unused.delete(rule);
      const where = `${printProgram(original)}became\n${printProgram(program)}`;
      expect(traceOf(taskProgram(printProgram(program)), seed), where).toEqual(before);
    }
    const { program, rewrites } = exact;
    expect(sizeOfProgram(program)).toBeLessThanOrEqual(sizeOfProgram(original) - rewrites.length);
    expect(simplifyProgram(program).rewrites, printProgram(program)).toEqual([]);
  }
  expect([...unused], 'rules that no tree needed').toEqual([]);
});

describe('random task trees play the same episodes once simplified', PATIENCE, () => {
  const playable = (scenario: Scenario, program: Program, seed: number): boolean =>
    typeof unlessStopped(() => scenario.play(program, [seed])) !== 'string';

  test('in Left4Sim', () => {
    const [random, scenario] = [propertyRandom(5), scenarioOf({ turns: 60 })];
    const leaves = [
      ...LEFT4SIM_LEAVES.leaves,
      '(Select (GoTo NearestExit) Wait)',
      '(IfElse ExitKnown (GoTo NearestExit) Wait)',
      '(IfElse EnemiesInSight LookLeft (When EnemiesInSight LookRight))',
    ];
    const conditions = [...LEFT4SIM_LEAVES.conditions, '(Greater (Health NearestEnemy) 0)'];
    let compared = 0;
    for (let trial = 0; trial < 150 * SCALE; trial++) {
      const original = parse(redundantTaskText(random, { leaves, conditions }));
      const { program, rewrites } = simplifyProgram(original);
      if (rewrites.length === 0 || !playable(scenario, original, trial)) continue;
      const stop = unlessStopped(() => expectSamePlay(original, program, scenario, trial));
      if (!stop) compared++;
    }
    expect(compared).toBeGreaterThan(100 * SCALE);
  });

  test('in the arena', () => {
    const [random, scenario] = [propertyRandom(6), arenaOf({ turns: 150 })];
    const leaves = [
      'LookAround',
      '(Reach StalestSpot)',
      '(Follow (AgentLocation NearestEnemy) 3)',
      '(Do (GoTo StalestSpot) (Aim (AgentLocation NearestEnemy)) Fire)',
      '(Select (Aim (AgentLocation NearestEnemy)) Wait)',
    ];
    for (let trial = 0; trial < 60 * SCALE; trial++) {
      const text = redundantTaskText(random, { leaves, conditions: ['EnemiesInSight'] });
      const original = tree(text);
      const [before, after] = [original, simplifyProgram(original).program].map((program) =>
        unlessStopped(() => scenario.play(program, [trial])),
      );
      expect(after, text).toEqual(before);
    }
  });
});

test('the edited text is the rewritten task tree, with its ports and times', PATIENCE, () => {
  const random = propertyRandom(7);
  for (let trial = 0; trial < 250 * SCALE; trial++) {
    const flat = redundantTaskText(random);
    const laidOut = random.chance(0.5) ? formatDocument(taskDocument(flat)) : flat;
    const text = withRandomComments(laidOut, random);
    const document = taskDocument(text);
    const after = taskDocument(simplifyDocument(document).text);
    expect(errorsOf(after), text).toEqual([]);
    expect(printProgram(after), text).toBe(printProgram(simplifyProgram(document).program));
  }
});

test('names and comments stay with what is left of their nodes', () => {
  const text = lines(
    '(ReactiveFallback',
    '  ; Rest (node name)',
    '  (Sequence (Timeout (Add 1 2) (Reach NearestExit)))',
    '  (Inverter',
    '    (Inverter',
    '      ; Either will do.',
    '      (Parallel :success_count 1 (Sequence LookAround) (Sleep 500ms)))))',
  );
  expect(simplified(text)).toBe(
    lines(
      '(ReactiveFallback',
      '  ; Rest (node name)',
      '  (Timeout 3s (Reach NearestExit))',
      '  ; Either will do.',
      '  (Parallel :success_count 1 LookAround (Sleep 500ms)))',
    ),
  );
});

test.each([
  ['a failure in a task is no Wait', '(Fallback (Select (GoTo NearestExit) Wait) LookAround)'],
  ['nor is it under the only task of a tree', '(Sequence (Select (GoTo NearestExit) Wait))'],
  ['a tree cannot be a condition', '(Sequence AmIHurt)'],
  ['nor one that is off', '(Sequence (off AmIHurt))'],
  ['a define keeps its type', '(define Go (Sequence LookLeft)) Go'],
  ['a guard may have changed by a later tick', '(Sequence AmIHurt Wait (When AmIHurt LookLeft))'],
  ['a skipped list counts as running', '(OnHalted "n := 1" (Sequence (RunOnce LookAround)))'],
  ['a lone choice still draws', '(Parallel (RandomChoice Wait) (RandomSleep 1s 9s))'],
  [
    'a Weight would begin to count',
    '(define Heavy (Weight 9 LookAround)) (RandomChoice Wait (Sequence Heavy))',
  ],
  ['a Sleep that is not reset keeps its result', '(WhileDoElse (Sequence (Sleep 2s)) LookAround)'],
  ['a pause is part of the list', '(AsyncSequence Wait (AsyncSequence AmIHurt AmIHurt) Wait)'],
  ['a var may start missing', '(var n number) (When (Known n) LookLeft)'],
  ['or be forgotten', '(var n 0) (Do (When (Known n) LookLeft) (Forget n))'],
  ['or stand for another', '(var n 0) (var m number) (SubTree :n m (When (Known n) LookLeft))'],
  ['a var may be false', '(var b true) (When b LookLeft)'],
  ['an argument may be missing', '(define (Go (n number)) (When (Known n) LookLeft)) (Go 1)'],
  ['an untyped var counts milliseconds', '(var t value) (Sleep (Add t 0))'],
  ['texts differ', '(var s "a") (When (And (Equal s "a") (Not (Equal s "b"))) LookLeft)'],
  [
    'two vars are two, whatever they hold',
    '(var a true) (var b true) (When (And a b) (IfElse AmIHurt (Set a false) (Set b false)))',
  ],
  [
    'an argument hides a define',
    '(define Yes true) (define (Go (Yes condition)) (When Yes LookLeft)) (Go AmIHurt)',
  ],
])('nothing changes where %s', (_, text) => {
  expect(simplified(text)).toBe(text);
});

test.each([
  ['(Sequence (GoTo NearestExit))', '(GoTo NearestExit)'],
  ['(var n 0) (When (Known n) LookLeft)', '(var n 0) LookLeft'],
  ['(When (Known NearestExit) LookLeft)', '(When ExitKnown LookLeft)'],
  ['(Until (Not (Not AmIHurt)) LookAround)', '(Until AmIHurt LookAround)'],
  [
    '(define (Nap (t number)) (Sleep t)) (Sequence (Sequence (Nap (Add 1 1))) Wait)',
    '(define (Nap (t number)) (Sleep t)) (Sequence (Nap 2) Wait)',
  ],
])('%s becomes %s', (before, after) => {
  expect(simplified(before)).toBe(after);
});

describe("with a vocabulary that takes built-ins' names", () => {
  const functions = [
    { name: 'Wait', type: 'action' },
    { name: 'AlwaysFailure', type: 'task' },
    { name: 'Go', type: 'action', canFail: true },
    { name: 'Near', type: 'condition' },
    { name: 'Far', type: 'condition' },
    { name: 'Not', type: 'condition', slots: [{ label: 'of', type: 'condition' }] },
  ];
  const folder = { 'own.json': JSON.stringify({ version: 1, functions }) };

  test.each([
    '(Select Go Wait)',
    '(IfElse Near (When false Go) Go)',
    '(When (Not (Not Near)) Go)',
    '(When (Or Near (Not Near)) Go)',
    '(When (And (Not Near) (Not Far)) Go)',
    '(Fallback AlwaysFailure Go)',
    '(FailureIf true Go)',
  ])('%s keeps its meaning', (body) => {
    const document = parse(`(world "own.json") ${body}`, folder);
    expect(errorsOf(document)).toEqual([]);
    expect(simplifyDocument(document).steps).toEqual([]);
    expect(rewriteDocumentAsSelect(document).steps).toEqual([]);
  });
});

test('trees that set different ports have different canonical forms', () => {
  const [first, second] = ['success_count', 'failure_count'].map((port) =>
    canonicalForm(parse(`(Parallel :${port} 2 LookAround (Reach NearestExit))`)),
  );
  expect(first).not.toBe(second);
});
