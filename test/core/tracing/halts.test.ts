import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { runnable } from '#core/language/checking/document';
import { explainHalt } from '#core/tracing/halts';
import { openReplay } from '#core/worlds/arena/replay/replay';
import { parseTreeFile } from '#core/worlds/registry';
import type { Stubs } from '#test/support/bench';

import { arenaOf } from '../worlds/arena/support';
import { benched } from './support';

test.each<[string, Stubs, string]>([
  [
    '(ReactiveFallback (Sequence P A) B)',
    { P: 'F', 'P@3': 'S', A: 'R', B: 'R' },
    'On tick 3, P became true, so ReactiveFallback halted B. Sequence took over.',
  ],
  [
    '(Fallback (ReactiveSequence (And P (Not Q)) (Sequence A)) B)',
    { Q: 'FFS', A: 'R', B: 'R' },
    'On tick 3, Q became true, so ReactiveSequence halted Sequence. B took over.',
  ],
  [
    '(ReactiveSequence (Greater AttackRange 30) A)',
    { AttackRange: '80,60,20', A: 'R' },
    'On tick 3, Greater AttackRange 30 became false, so ReactiveSequence halted A.',
  ],
  ['(While P A)', { P: 'SM', A: 'R' }, 'On tick 2, P went missing, so While P halted A.'],
  [
    '(var x 0) (While "x < 1" (Sequence (Script "x += 1") A))',
    { A: 'R' },
    'On tick 2, "x < 1" became false, so While "x < 1" halted Sequence. The var x became 1 on tick 1.',
  ],
  ['(Until P A)', { P: 'FFS', A: 'R' }, 'On tick 3, P became true, so Until P halted A.'],
  [
    '(Sequence (Sleep 1s) (Fallback (Timeout 2s A) B))',
    { A: 'R', B: 'R' },
    'On tick 4, the time limit, which began on tick 2, ran out, so Timeout 2s halted A. B took over.',
  ],
  [
    '(Parallel :success_count 1 A B)',
    { A: 'R', B: 'RS' },
    'On tick 2, B succeeded, which met the success_count of 1, so Parallel :success_count 1 halted A.',
  ],
  [
    '(Parallel A B)',
    { A: 'RF', B: 'R' },
    'On tick 2, A failed, which was one failure too many, so Parallel halted B.',
  ],
  [
    '(Switch2 AttackRange 1 A 2 B C)',
    { AttackRange: '1,1,2', A: 'R', B: 'R' },
    'On tick 3, AttackRange changed from 1 to 2, so Switch2 AttackRange 1 2 halted A. B took over.',
  ],
  [
    '(WhileDoElse P A B)',
    { P: 'SF', A: 'R', B: 'R' },
    'On tick 2, P became false, so WhileDoElse halted A. B took over.',
  ],
  [
    '(ReactiveSequence A B)',
    { A: 'SR', B: 'R' },
    'On tick 2, A started again, so ReactiveSequence halted B. A took over.',
  ],
  [
    '(ReactiveFallback (Cooldown 3s A) B)',
    { A: 'SR', B: 'R' },
    'On tick 4, Cooldown 3s had cooled down, so ReactiveFallback halted B. A took over.',
  ],
  [
    '(Repeat AttackRange A)',
    { AttackRange: '2,?', A: 'R' },
    'On tick 2, AttackRange went missing, so Repeat AttackRange halted A.',
  ],
  [
    '(ReactiveFallback (Sequence P A) B)',
    { P: 'FFS', B: 'R' },
    'On tick 3, P became true, so ReactiveFallback halted B. Sequence took over.',
  ],
  [
    '(ReactiveFallback P B)',
    { P: 'FS', B: 'R' },
    'On tick 2, P became true, so ReactiveFallback halted B.',
  ],
  [
    '(WhileDoElse P A B)',
    { P: 'SF', A: 'R' },
    'On tick 2, P became false, so WhileDoElse halted A. B took over.',
  ],
  [
    '(Fallback (While P A) B)',
    { P: 'SM', A: 'R' },
    'On tick 2, P went missing, so While P halted A. B took over.',
  ],
  [
    '(ReactiveFallback (Sequence P (Timeout 1s A)) (ForceSuccess (Timeout 9s B)))',
    { A: 'R', B: 'R' },
    'On tick 2, the time limit, which began on tick 1, ran out, so Timeout 1s halted A. B took over.',
  ],
  [
    '(var x 0) (ReactiveFallback (FailureIf "x < 1" A) (Sequence (Script "x += 1") B))',
    { A: 'R', B: 'R' },
    'On tick 2, FailureIf "x < 1" let its task run, so ReactiveFallback halted Sequence. A took over. The var x became 1 on tick 1.',
  ],
  [
    '(ReactiveFallback (Switch2 AttackRange 1 A 2 C D) B)',
    { AttackRange: '1,2', A: 'F', B: 'R', C: 'R' },
    'On tick 2, AttackRange changed from 1 to 2, so ReactiveFallback halted B. Switch2 AttackRange 1 2 took over.',
  ],
])('%s says why it halts', (tree, stubs, text) => {
  expect(benched(tree, stubs, 4).explained[0].text).toBe(text);
});

test('a branch that only starts afresh says how its last run ended', () => {
  const tree = '(ReactiveFallback (ReactiveSequence P (Timeout 1s A)) (ForceSuccess B))';
  expect(benched(tree, { A: 'R', B: 'R' }, 3).explained[1].text).toBe(
    'On tick 3, A was tried again after running out of time on tick 2, so ReactiveFallback halted B. ReactiveSequence took over.',
  );
});

test("a define's argument has the unit of the slot that it is passed to", () => {
  const tree = '(define (Nap (times number) (rest number)) (Repeat times (Sleep rest))) (Nap 3 2s)';
  const { label, trace } = benched(tree, {}, 1);
  expect(label(trace.places[0])).toBe('Nap 3 2s');
});

test("the guard's patrol is halted by the enemy that it sees, and branches go by their names", () => {
  const stubs = { NearestEnemyInAttackRange: 'F', NearestEnemy: '?,?,Bob', Reach: 'R', GoTo: 'R' };
  const { explained, label, trace } = benched(readFileSync('examples/guard.bt', 'utf8'), stubs, 3);
  const [{ text, trigger, successor }] = explained;
  expect(text).toBe(
    'On tick 3, NearestEnemy went from missing to Bob, so ReactiveFallback halted Patrol. Chase took over.',
  );
  expect([trigger!, successor!].map(label)).toEqual(['NearestEnemy', 'Chase']);
  expect(trace.halts).toHaveLength(1);
  expect(trace.lanes.map(({ place }) => label(place)).slice(-3)).toEqual([
    'Patrol',
    'Visit (Cell 7 20)',
    'Reach (Cell 7 20)',
  ]);
});

test('a player that comes back after dying has its tree halted', () => {
  const document = parseTreeFile({ file: 'a.bt', text: '(world arena) (Sequence (Sleep 10min))' });
  const scenario = arenaOf({ extends: 'arena' });
  const replay = openReplay(scenario, runnable(document), 1);
  const [trace] = replay.traces();
  const returns = replay.events
    .filter((event) => event.kind === 'frag' && event.victim === 0)
    .map(({ turn }) => turn + scenario.settings.player.respawn)
    .filter((turn) => turn <= replay.lastTurn);
  expect(returns).not.toEqual([]);
  expect(trace.halts.map(({ turn }) => turn)).toEqual(returns);
  expect(explainHalt(trace, trace.halts[0], { document, unit: 'turn' }).text).toContain(
    'it came back after dying',
  );
});
