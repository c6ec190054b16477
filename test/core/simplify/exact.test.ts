import { readFileSync } from 'node:fs';

import { describe, expect, test } from 'vitest';

import { errorsOf } from '#core/language/checking/document';
import { printProgram } from '#core/language/program/print';
import { simplifyProgram } from '#core/simplify/exact';
import { rewriteDocumentAsSelect, simplifyDocument } from '#core/simplify/proposal';
import { RULES } from '#core/simplify/rules/rules';
import { builtIn, programAt, seedsTo } from '#test/core/worlds/left4sim/support';
import { parse } from '#test/support/language';

import { sizeOfProgram } from './support';

const printed = (text: string): string => printProgram(parse(text));
const simplified = (text: string): string => simplifyDocument(parse(text)).text;
const lines = (...rows: string[]): string => rows.join('\n');

test.each(RULES)('$name: $reason', ({ name, example: [before, after] }) => {
  const { program, rewrites } = simplifyProgram(parse(before));
  expect(printProgram(program)).toBe(printed(after));
  expect(rewrites.map(({ rule }) => rule)).toContain(name);
});

test('a repeated Chance is said to be settled, and not to be constant', () => {
  const text = '(IfElse (Chance 30 1) (IfElse (Chance 30 1) LookLeft Wait) LookRight)';
  expect(simplifyDocument(parse(text)).steps.map(({ rule }) => rule)).toEqual(['settled-test']);
});

test('a step at the end of a long list shows that end', () => {
  const goals = ['Exit', 'MediKit', 'AmmoBox', 'FreeBoundary'].map(
    (goal) => `(GoTo Nearest${goal})`,
  );
  const start = `(Attack (AgentLocation NearestEnemyInAttackRange)) ${goals.join(' ')}`;
  expect(simplifyDocument(parse(`(Select ${start} LookLeft LookRight)`)).steps).toMatchObject([
    { before: '(Select … LookRight)', after: '(Select …)' },
  ]);
});

test('the manual lists every rule with its example', () => {
  const manual = readFileSync('docs/simplifier.md', 'utf8');
  const words = RULES.flatMap(({ name, example }) => [name, ...example]);
  expect(words.filter((word) => !manual.includes(`\`${word}\``))).toEqual([]);
});

test.each([
  ['basic-1', 89, 15],
  ['kill-1', 18, 9],
])('%s goes from %i nodes to at most %i, and plays the same', (name, before, most) => {
  const original = programAt(`examples/thesis/${name}.bt`);
  const { program } = simplifyProgram(original);
  expect(sizeOfProgram(original)).toBe(before);
  expect(sizeOfProgram(program)).toBeLessThanOrEqual(most);
  expect(builtIn('basic').play(program, seedsTo(50))).toEqual(
    builtIn('basic').play(original, seedsTo(50)),
  );
});

test.each([
  [
    'a define may be used where a failure is no Wait',
    '(define Go (IfElse ExitKnown (GoTo NearestExit) Wait)) Go',
  ],
  [
    'a missing condition is neither true nor false',
    '(When (Or (IsHurt LastEnemyLocation) (Not (IsHurt LastEnemyLocation))) LookLeft)',
  ],
  [
    'a random choice is made afresh later in the plan',
    '(IfElse (IsHurt RandBoundary) (Do LookLeft (IfElse (IsHurt RandBoundary) Wait LookLeft)) LookRight)',
  ],
  ['other salts roll apart', '(When (And (Chance 50 1) (Chance 50 2)) LookLeft)'],
  ['a param may be tuned', '(param p 5 0 9) (IfElse (Greater p 20) LookLeft LookRight)'],
  ['a var may be infinite', '(var v 0) (When (Equal (Subtract v v) 0) LookLeft)'],
  ['a weapon may outrange any default', '(IfElse (Greater AttackRange 30) LookLeft LookRight)'],
  ['a zombie may survive a hit', '(When (IsHurt (AgentLocation NearestEnemy)) LookLeft)'],
  ['Wait is the name of a define here', '(define Wait LookLeft) (Do Wait (ShareMap Me))'],
  ['two holes may be filled differently', '(IfElse AmIHurt ? ?)'],
  ['a thesis tree has no longer lists', '(Do LookLeft (Do Wait LookRight))'],
  ['a lock keeps what is in it', '(lock (IfElse true LookLeft LookRight))'],
  ['a branch may be switched on again', '(Select (off (IfElse true Wait Wait)) LookLeft)'],
  ['another file may override a define', '(define On true) (define Go (IfElse On LookLeft Wait))'],
])('it changes nothing, since %s', (_why, text) => {
  expect(simplifyDocument(parse(text)).change).toEqual([]);
});

test.each([
  ['(IfElse (IsHurt NearestExit) LookLeft LookLeft)', '(IfElse ExitKnown LookLeft Wait)'],
  [
    '(IfElse EnemiesInSight (IfElse EnemiesInAttackRange LookLeft Wait) Wait)',
    '(IfElse EnemiesInAttackRange LookLeft Wait)',
  ],
  ['(IfElse (Equal (Ammo Me) 0) LookLeft LookRight)', '(IfElse HaveIAmmo LookRight LookLeft)'],
  ['(IfElse (Equal (Health Me) 13.7) LookLeft LookRight)', 'LookRight'],
  ['(When (Greater (Subtract (Ammo RandEnemy) (Ammo NearestEnemy)) 0) LookLeft)', 'Wait'],
  ['(When (Chance 60 1) (IfElse (Chance 70 1) LookLeft Wait))', '(When (Chance 60 1) LookLeft)'],
  ['(define On true) (IfElse On LookLeft Wait)', '(define On true) LookLeft'],
  [
    '(IfElse EnemiesInAttackRange (Face (AgentLocation NearestEnemyInAttackRange)) (Face (AgentLocation NearestEnemy)))',
    '(Face (AgentLocation NearestEnemy))',
  ],
])('%s becomes %s', (before, after) => {
  expect(printed(simplified(before))).toBe(printed(after));
});

describe('in a document', () => {
  test('untouched text keeps its bytes, and a dropped option takes only its own comments', () => {
    const kept = [
      '\uFEFF; Header',
      '(PARAM  p 1 0 2)',
      '(select',
      '\t; Leave.',
      '\t(goto   NearestExit) ; now',
      '',
    ];
    const text = [...kept, '\t; Never.', '\t(Face NearestExit) ; dead', '\tlookleft) ; End', ''];
    expect(simplified(text.join('\r\n'))).toBe(
      [...kept.slice(0, -1), '\tlookleft) ; End', ''].join('\r\n'),
    );
  });

  test('comments move with the branches that survive', () => {
    const text = lines(
      '(IfElse (Not AmIHurt)',
      '  ; Healthy.',
      '  LookLeft  ; spin',
      '  ; Hurt.',
      '  (IfElse true',
      '    ; Run.',
      '    (Avoid RandBoundary)',
      '    ; Unreachable.',
      '    Wait))',
    );
    expect(simplified(text)).toBe(
      lines(
        '(IfElse AmIHurt',
        '  ; Hurt.',
        '  ; Run.',
        '  (Avoid RandBoundary)',
        '  ; Healthy.',
        '  ; spin',
        '  LookLeft)',
      ),
    );
  });

  test('its own defines are simplified, and those of a used file are not', () => {
    const others = { 'b.bt': '(define Theirs (Select LookLeft))' };
    const proposal = simplifyDocument(
      parse('(use "b.bt") (define Mine (Select Wait)) (Do Mine Theirs)', others),
    );
    expect(proposal.text).toBe('(use "b.bt") (define Mine Wait) (Do Mine Theirs)');
    expect(proposal.nodes).toEqual({ before: 5, after: 4 });
    expect(proposal.steps).toMatchObject([
      { rule: 'lone-option', line: 1, column: 27, before: '(Select Wait)', after: 'Wait' },
    ]);
  });

  test('a dead branch that is locked stays, with a note', () => {
    const { change, notes } = simplifyDocument(parse('(IfElse true Wait (lock LookLeft))'));
    expect(change).toEqual([]);
    expect(notes).toEqual([
      { line: 1, column: 1, reason: expect.stringContaining('locked') as string },
    ]);
  });

  test('a file with errors is refused', () => {
    expect(() => simplifyDocument(parse('(Do Wait'))).toThrow('never closed');
  });

  test.each([
    [
      'tests',
      seedsTo(497)
        .map((n) => `(IfElse (Equal Turn ${n}) (Face (Cell ${n % 7} 1)) `)
        .join('') +
        'Wait' +
        ')'.repeat(497),
    ],
    ['negations', `(When ${'(Not '.repeat(498)}AmIHurt${')'.repeat(498)} LookLeft)`],
    [
      'aliases',
      `(define d0 (Face RandBoundary)) ${seedsTo(20_000)
        .map((n) => `(define d${n} (lock d${n - 1}))`)
        .join(' ')} (Do d20000 d20000)`,
    ],
    [
      'options',
      `(Select ${seedsTo(5000)
        .map((n) => `(When (Equal Turn ${n % 2000}) LookLeft)`)
        .join(' ')})`,
    ],
  ])('a chain of %s that is very long leaves a sound file', (_kind, text) => {
    const document = parse(text);
    for (const propose of [simplifyDocument, rewriteDocumentAsSelect]) {
      expect(errorsOf(parse(propose(document).text))).toEqual([]);
    }
  });
});

describe('rewriting as Select and When', () => {
  const rewritten = (text: string): string => printed(rewriteDocumentAsSelect(parse(text)).text);

  test('the explorer becomes a flat list', () => {
    expect(rewritten(readFileSync('examples/thesis/explorer.bt', 'utf8'))).toBe(
      printed(`(Select (When ExitKnown (GoTo NearestExit))
        (When (And EnemiesInAttackRange HaveIAmmo) (Attack (AgentLocation NearestEnemy)))
        (When (And AmIHurt MediKitKnown) (GoTo NearestMediKit))
        (When (And (Not HaveIAmmo) AmmoBoxKnown) (GoTo NearestAmmoBox)) (GoTo NearestBoundary))`),
    );
  });

  test('a Wait stands in where the chain would have failed', () => {
    expect(
      rewritten(
        '(IfElse AmIHurt (GoTo NearestMediKit) (IfElse (IsHurt NearestExit) LookLeft LookRight))',
      ),
    ).toBe(
      printed(`(Select (When AmIHurt (Select (GoTo NearestMediKit) Wait)) (When (Not ExitKnown) Wait)
        (When (IsHurt NearestExit) LookLeft) LookRight)`),
    );
  });

  test('a chain whose failure matters is left alone, and a note says why', () => {
    const { change, notes } = rewriteDocumentAsSelect(
      parse('(define Go (IfElse AmIHurt (GoTo NearestMediKit) (IfElse ExitKnown Wait LookLeft)))'),
    );
    expect(change).toEqual([]);
    expect(notes.map(({ reason }) => reason)).toEqual([expect.stringContaining('GoTo can fail')]);
  });
});

test('simplifying a large tree tells of its progress, and a small one says nothing', () => {
  const reportsFor = (branches: number) => {
    const reports: number[] = [];
    const branch = '(Do LookLeft (IfElse (Not AmIHurt) Wait LookRight))';
    simplifyDocument(parse(`(Do ${branch.repeat(branches)} Wait)`), (done) => reports.push(done));
    return reports;
  };
  const reports = reportsFor(1000);
  expect(reports.length).toBeGreaterThan(5);
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toBeLessThan(1);
  expect(reportsFor(10)).toEqual([]);
});
