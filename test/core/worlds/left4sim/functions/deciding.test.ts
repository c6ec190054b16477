import { expect, test } from 'vitest';

import { parseProgram } from '#core/worlds/registry';

import { AGILE, builtIn, caged, framesOf, programAt, seedsTo, watch } from '../support';

const MISSING = '(Greater (Health NearestAlly) 0)';

function actionsOf(trees: string, turns: number, map = ['Sg.'], changes = caged()): string {
  const frames = framesOf(watch(map, trees, { ...changes, turns })).slice(1);
  return frames.map(({ survivors }) => survivors[0]?.action?.name).join(' ');
}

/** What a condition is on the last of some turns, by default beside a caged zombie. */
function truthOf(
  condition: string,
  map?: string[],
  changes?: object,
  turns = 1,
): boolean | undefined {
  const action = actionsOf(`(IfElse ${condition} LookLeft LookRight)`, turns, map, changes);
  return action.endsWith('Wait') ? undefined : action.endsWith('LookLeft');
}

test.each([
  [`(Not ${MISSING})`, undefined],
  [`(And ${MISSING} true)`, undefined],
  [`(And ${MISSING} true false)`, false],
  [`(Or ${MISSING} false)`, undefined],
  [`(Or ${MISSING} true)`, true],
  ['(HasAmmo RandAlly)', undefined],
  ['(HasAmmo NearestEnemy)', true],
  ['(Greater (Ammo RandEnemy) 1e300)', true],
  ['(Equal (Subtract (Ammo RandEnemy) (Ammo RandEnemy)) 0)', undefined],
  ['(Equal (Add (Ammo Me) AttackRange) 14)', true],
  ['(Equal (Distance (AgentLocation Me) (AgentLocation RandEnemyInAttackRange)) 2)', true],
  ['(Equal (Distance (Cell 1.5 -0.4) (Cell 2 0)) 0)', true],
  ['(IsHurt (Cell 3 0))', undefined],
  ['(IsHurt (Cell 1 0))', false],
  ['(IsBeingAttacked (Cell 2 0))', false],
  ['(Equal (AlliesInRangeFrom 9 (Cell 0 0)) 0)', true],
  ['(And EnemiesInSight EnemiesInAttackRange HaveIAmmo)', true],
  ['(Or AlliesInSight AmIHurt AmIBeingAttacked ExitKnown MediKitKnown AmmoBoxKnown)', false],
  ['(IsHurt AttackerLocation)', undefined],
  ['(Equal (Distance LastEnemyLocation (Cell 2 0)) 0)', true],
  ['(And (Chance 100 1) (Not (Chance 0 1)))', true],
])('%s is %s', (condition, expected) => {
  expect(truthOf(condition)).toBe(expected);
});

test('an exit that is seen but cannot be reached is not known', () => {
  const noZombie = { ...caged(), spawning: {} };
  expect(truthOf('ExitKnown', ['S.X'], noZombie)).toBe(true);
  expect(truthOf('ExitKnown', ['SgX'], noZombie)).toBe(false);
});

test('a bitten survivor knows that it is attacked, and from where', () => {
  const condition =
    '(And AmIHurt AmIBeingAttacked (Equal (Distance AttackerLocation (Cell 1 0)) 0))';
  const spawning = { start: { zombies: 1 }, clearance: 1 };
  expect(truthOf(condition, ['S.'], { spawning })).toBe(true);
});

test.each([
  [
    'a plan runs to its end',
    '(IfElse (Equal Turn 1) (Do LookLeft LookLeft) LookRight)',
    'LookLeft LookLeft LookRight',
  ],
  ['a failure at the root is a Wait', '(GoTo NearestExit)', 'Wait Wait Wait'],
  ['a failed child of Do is a Wait', '(Do (GoTo NearestExit) LookLeft)', 'Wait LookLeft Wait'],
  ['Do never fails', '(Select (Do (off Wait) (off Wait)) LookLeft)', 'Wait Wait Wait'],
  [
    'Select passes over failures',
    `(Select (off LookLeft) (When false Wait) (IfElse ${MISSING} Wait Wait)
      (ShareMap Me) (ShareMap RandEnemy) LookRight)`,
    'LookRight LookRight LookRight',
  ],
  [
    'a decision that only sets is a Wait',
    '(var n 0) (IfElse (Equal n 0) (Set n 1) LookLeft)',
    'Wait LookLeft LookLeft',
  ],
  [
    'reads within a decision see the old value',
    '(var n 0) (Do (Set n 1) (IfElse (Equal n 0) LookLeft LookRight))',
    'LookLeft LookRight LookRight',
  ],
])('%s', (_, tree, expected) => {
  expect(actionsOf(tree, 3)).toBe(expected);
});

test('each survivor has its own vars, which start afresh in each episode', () => {
  const tree = '(IfElse (Greater 3 n) (Do (Set n (Add n 1)) LookLeft) Wait)';
  const { turns } = builtIn('escape').play(parseProgram(`(var n 0) ${tree} ${tree}`), [1, 2]);
  expect([...turns]).toEqual([203, 203]);
});

test('equal salts share a roll, and others do not', () => {
  const differ = (a: number, b: number): boolean =>
    actionsOf(`(When (And (Chance 50 ${a}) (Not (Chance 50 ${b}))) LookLeft)`, 60).includes('Look');
  expect([differ(7, 7), differ(7, 8), differ(7, 7 + 2 ** 32)]).toEqual([false, true, true]);
});

test('Rand… chooses afresh for each action of a plan, and Nearest… does not', () => {
  const targets = (position: string): number => {
    const changes = { survivor: { ...AGILE.survivor, sightRange: 1 } };
    const tree = `(Do ${`(Face ${position}) `.repeat(12)})`;
    const frame = watch(['.....', '..S..', '.....'], tree, changes).frameAt(1);
    return new Set(frame.survivors[0]?.plan.map(({ target }) => JSON.stringify(target))).size;
  };
  expect(targets('NearestBoundary')).toBe(1);
  expect(targets('RandBoundary')).toBeGreaterThan(1);
});

test("an ally's shadow makes its cell a boundary, but not a free one", () => {
  const targetOf = (position: string): unknown =>
    watch(['SS...'], `(Face ${position}) Wait`, AGILE).frameAt(1).survivors[0]?.action;
  expect(targetOf('NearestBoundary')).toEqual({ name: 'Face', target: { x: 1, y: 0 } });
  expect(targetOf('NearestFreeBoundary')).toEqual({ name: 'Wait' });
});

test('equivalent trees play the very same episodes', () => {
  const reduced = parseProgram(`
    (IfElse EnemiesInSight
      (Attack (AgentLocation NearestEnemyInAttackRange))
      (IfElse AmIHurt (Do (Avoid RandBoundary) LookLeft) (Do LookRight (Avoid NearestBoundary))))`);
  const [basic, seeds] = [builtIn('basic'), seedsTo(30)];
  expect(basic.play(reduced, seeds)).toEqual(
    basic.play(programAt('examples/thesis/basic-1.bt'), seeds),
  );
});
