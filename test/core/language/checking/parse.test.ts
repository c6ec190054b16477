import { describe, expect, test } from 'vitest';

import { runnable } from '#core/language/checking/document';
import { depthOf, sizeOf } from '#core/language/program/node';
import { printNode, printProgram } from '#core/language/program/print';
import { expand } from '#core/language/program/program';
import { LEFT4SIM_VOCABULARY } from '#core/worlds/left4sim/vocabulary';
import { parse, problemsIn } from '#test/support/language';
import { randomProgram } from '#test/support/random-program';
import { propertyRandom } from '#test/support/seeds';

const meaning = (text: string, others?: Record<string, string>) =>
  expand(runnable(parse(text, others))).map(printNode);

const CLEAN = `; A comment (with a bracket.
(param low 5 0 20)
(define Shoot (Attack (AgentLocation NearestEnemy)))
(Select
  (When (Greater low (Ammo Me)) Shoot)
  (off LookLeft)
  (lock Wait))
`;

describe('reading', () => {
  test.each([
    ['upper case', CLEAN.toUpperCase()],
    ['lower case', CLEAN.toLowerCase()],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['bare CR', CLEAN.replaceAll('\n', '\r')],
    ['a byte-order mark', `\uFEFF${CLEAN}`],
    ['tabs', CLEAN.replaceAll(' ', '\t')],
    ['no-break spaces', CLEAN.replaceAll(' ', '\u00A0')],
    ['a word to a line', CLEAN.replace(/^;.*/, '').replaceAll(' ', '\n')],
    ['a bracketed leaf', CLEAN.replace('Wait', '(Wait)')],
  ])('a file with %s means what the clean one does', (_, text) => {
    expect(meaning(text)).toEqual([
      '(Select (When (Greater 5 (Ammo Me)) (Attack (AgentLocation NearestEnemy))) (off LookLeft) Wait)',
    ]);
  });

  test.each([
    ['+1.50', '1.5'],
    ['-.5', '-0.5'],
    ['2.', '2'],
    ['1E3', '1000'],
    ['-0', '0'],
  ])('%s is the number %s', (written, value) => {
    expect(meaning(`(When (Equal ${written} Turn) Wait)`)).toEqual([
      `(When (Equal ${value} Turn) Wait)`,
    ]);
  });

  test('every node knows its text', () => {
    const [when] = parse(CLEAN).trees[0].children;
    expect(CLEAN.slice(when.start, when.end)).toBe('(When (Greater low (Ammo Me)) Shoot)');
    expect(CLEAN.slice(when.head.start, when.head.end)).toBe('When');
  });

  test('marks add nothing to size or depth', () => {
    const [tree] = parse('(lock (Do (off Wait) (GoTo (lock NearestExit))))').trees;
    expect([sizeOf(tree), depthOf(tree)]).toEqual([4, 3]);
  });

  test('a name may be used above its declaration', () => {
    expect(meaning('A (define A (Do B B)) (define B LookLeft)')).toEqual([
      '(Do LookLeft LookLeft)',
    ]);
  });

  test('a declaration hides a function, with a warning', () => {
    const text = '(define wait LookLeft) Wait';
    expect(problemsIn(text)).toEqual(['a.bt:1:9: warning: wait hides the function Wait.']);
    expect(meaning(text)).toEqual(['LookLeft']);
  });

  test('a tree with a hole is sound but cannot run, unless no tree can reach the hole', () => {
    expect(problemsIn('(GoTo ?)')).toEqual(['a.bt:1:7: warning: This hole needs a position.']);
    expect(() => meaning('(define A (GoTo ?))\nA')).toThrow('a.bt:1:17: Fill this hole');
    expect(meaning('(define A ?) (Select (off ?) Wait)')).toEqual(['(Select (off ?) Wait)']);
  });

  test('printing and then parsing gives the same program', () => {
    const random = propertyRandom();
    for (let round = 0; round < 2000; round++) {
      const functions = random.pick(['all', 'thesis'] as const);
      const program = randomProgram(LEFT4SIM_VOCABULARY, random, {
        team: 1 + random.below(3),
        functions,
      });
      const again = runnable(parse(printProgram(program)));
      expect(again.trees.map(shape)).toEqual(program.trees.map(shape));
      expect(printProgram(again)).toBe(printProgram(program));
    }
  });
});

function shape(node) {
  return [node.kind, node.type, node.fn?.name, node.name, node.value, node.children.map(shape)];
}

describe('errors', () => {
  test.each([
    ['(GoTo NearestExit))', '1:19: This ")" has no matching "(".'],
    ['(Select\n  (When HaveIAmmo Wait\n  LookLeft)', '2:3: The "(" before When is never closed.'],
    ['(Do Wait (GoTo NearestExit)', '1:1: The "(" before Do is never closed.'],
    ['(GoTo Me)', '1:7: GoTo wants a position here, but Me is an agent.'],
    ['(GoTo (lock Me))', '1:13: GoTo wants a position here, but Me is an agent.'],
    ['HaveIAmmo', '1:1: A tree must be a task or an action, but HaveIAmmo is a condition.'],
    ['(When (off true) Wait)', '1:12: off wants an action here, but true is a condition.'],
    ['\uFEFF(GoTo NerestExit)', '1:7: Unknown name "NerestExit". Did you mean NearestExit?'],
    ['(define Shoot Wait)\r\n\tshot', '2:2: Unknown name "shot". Did you mean Shoot?'],
    [
      '(IfElse true Wait)',
      '1:2: IfElse takes 3 children, but has 2. Write (IfElse condition action action).',
    ],
    ['(Do Wait)', '1:2: Do takes at least 2 children, but has 1. Write (Do action action…).'],
    ['(Wait 2s)', '1:7: Wait takes no children. Did you mean Sleep?'],
    ['(Wait LookLeft)', '1:7: Wait takes no children, but has 1.'],
    ['(param p 2min 1s 90s) Wait', '1:1: p is 2min, outside its bounds of 1s to 90s.'],
    ['()', '1:1: These brackets are empty. Write a node in them, or "?" for a hole.'],
    [
      '(When (Equal 1,5 1) Wait)',
      '1:14: "1,5" is not a number. Write one like 12, -0.5 or 1e3, with a point and no commas.',
    ],
    ['(When (Equal 1e999 1) Wait)', '1:14: 1e999 is too large: numbers must be finite.'],
    [
      '(param a 1 0 2) (Set a 1)',
      '1:22: Set wants the name of a var here. Declare one with (var name firstValue).',
    ],
    [
      '(When (Chance 5 Turn) Wait)',
      '1:17: Chance wants a written whole number as its salt, such as 1.',
    ],
    ['(param a 30 0 20)', '1:1: a is 30, outside its bounds of 0 to 20.'],
    ['(var a 0)\n(var A 1)', '2:6: A is already declared, on line 1.'],
    ['(define A B) (define B (Do A A))', '1:9: A depends on itself: A → B → A.'],
    ['(var true 0)', '1:6: "true" is a keyword, so it cannot be a name.'],
    [
      '(Do (var a 0) Wait)',
      '1:6: (var name firstValue) must stand at the top of the file, outside any tree.',
    ],
    ['(world chess) (Castle Kingside)', '1:8: Unknown world "chess". Choose left4sim or arena.'],
    ['(use parts.bt)', '1:1: Write (use "file.bt"), with straight double quotes.'],
    ['#note', '1:1: A comment starts with a semicolon.'],
  ])('%j is refused with its place and cause', (text, message) => {
    expect(problemsIn(text)).toContain(`a.bt:${message}`);
  });

  test('one pass finds every independent error, and nothing else', () => {
    const text = '(define A (GoTo NearestExit)\n(Select\n  (Atack NearestExit)\n  A\n  (Face 3))';
    expect(problemsIn(text)).toEqual([
      'a.bt:1:1: The "(" before define is never closed.',
      'a.bt:3:4: Unknown name "Atack". Did you mean Attack?',
      'a.bt:5:9: Face wants a position here, but 3 is a number.',
    ]);
  });

  test('no damage to a file makes the parser throw', () => {
    const random = propertyRandom(2);
    for (let round = 0; round < 3000; round++) {
      const at = random.below(CLEAN.length);
      const text =
        CLEAN.slice(0, at) +
        random.pick(['', '(', ')', '"', ';', '?', ' 1 ']) +
        CLEAN.slice(at + random.below(12));
      for (const { start, end } of parse(text).diagnostics) {
        expect(start >= 0 && start <= end && end <= text.length).toBe(true);
      }
    }
  });
});

describe('use', () => {
  const parts = '(param far 3 0 9) (define Wary (Greater far Turn)) LookRight';

  test('takes in declarations but not trees', () => {
    expect(meaning('(use "p.bt") (When Wary Wait)', { 'p.bt': parts })).toEqual([
      '(When (Greater 3 Turn) Wait)',
    ]);
  });

  test("a file's own declarations override those it uses, even within them", () => {
    expect(meaning('(use "p.bt") (param FAR 8 0 9) (When Wary Wait)', { 'p.bt': parts })).toEqual([
      '(When (Greater 8 Turn) Wait)',
    ]);
  });

  test('the resolved text needs no other file', () => {
    const text = printProgram(runnable(parse('(use "p.bt") (When Wary Wait)', { 'p.bt': parts })));
    expect(meaning(text)).toEqual(['(When (Greater 3 Turn) Wait)']);
  });

  test('a file may be reached twice, and its user still overrides it', () => {
    const files = { 'p.bt': parts, 'q.bt': '(use "p.bt") (param far 7 0 9)' };
    for (const uses of ['(use "p.bt") (use "q.bt")', '(use "q.bt") (use "p.bt")']) {
      expect(meaning(`${uses} (When Wary Wait)`, files)).toEqual(['(When (Greater 7 Turn) Wait)']);
    }
  });

  test.each([
    [{}, 'a.bt:1:6: There is no file p.bt.'],
    [{ 'p.bt': '(use "a.bt")' }, 'p.bt:1:6: "a.bt" uses this file in turn, which makes a circle.'],
    [{ 'p.bt': '\n(define A Wiat)' }, 'p.bt:2:11: Unknown name "Wiat". Did you mean Wait?'],
    [
      { 'p.bt': '(world arena)' },
      'a.bt:1:6: "p.bt" is for the world arena, and this file is for left4sim.',
    ],
  ])('a fault in %j is reported where it is', (files, message) => {
    expect(problemsIn('(use "p.bt") Wait', files)).toEqual([message]);
  });

  test('two used files that disagree must be settled', () => {
    const files = { 'p.bt': '(var a 1)', 'q.bt': '(var a 2)' };
    expect(problemsIn('(use "p.bt") (use "q.bt")', files)[0]).toContain(
      'declared in both p.bt and q.bt',
    );
    expect(problemsIn('(use "p.bt") (use "q.bt") (var a 3)', files)).toEqual([]);
  });
});

describe('limits', () => {
  const nested = (depth: number) =>
    `(When ${'(Not '.repeat(depth - 2)}true${')'.repeat(depth - 2)} Wait)`;
  const around = (opener: string, closer: string, times: number) =>
    `${opener.repeat(times)}Wait${closer.repeat(times)}`;
  const wide = (nodes: number) => `(Do${' Wait'.repeat(nodes - 1)})`;
  const chain = (length: number, body: (previous: string) => string) =>
    `(define d0 Wait) ${Array.from({ length }, (_, i) => `(define d${i + 1} ${body(`d${i}`)})`).join('\n')} d${length}`;

  test.each([
    ['a depth of 500', nested(500)],
    ['two marks on each of 500 levels', around('(off (lock (Do Wait ', ')))', 499)],
    ['1,500 marks on one node', around('(lock ', ')', 1500)],
    ['100,000 nodes', wide(100_000)],
    ['a team of 16', 'Wait '.repeat(16)],
    ['a long chain of aliases', chain(30_000, (previous) => previous)],
    ['a long chain of marks', chain(30_000, (previous) => `(off (lock ${previous}))`)],
  ])('%s is accepted', (_, text) => {
    expect(meaning(text).length).toBeGreaterThan(0);
  });

  test.each([
    ['a depth of 501', nested(501), 'deeper than the limit of 500'],
    ['1,500 unknown names in each other', around('(Do (Nope ', '))', 750), 'deeper than the limit'],
    [
      '1,500 uses of a define in each other',
      `(define (Same (what action)) what) ${around('(Same ', ')', 1500)}`,
      'deeper than the limit of 500',
    ],
    ['a million open brackets', '('.repeat(1e6), 'deeper than the limit of 500'],
    [
      'defines that deepen at every level',
      chain(600, (d) => `(Select ${d})`),
      'deeper than the limit of 500',
    ],
    ['100,001 nodes', wide(100_001), 'limit of 100,000 nodes'],
    [
      'defines that double at every level',
      chain(400, (d) => `(Do ${d} ${d})`),
      'limit of 100,000 nodes',
    ],
    ['a team of 17', 'Wait '.repeat(17), 'limit of 16'],
    ['more than 5 MB', ' '.repeat(5_000_001), 'limit of 5 MB'],
  ])('%s is refused by name', (_, text, limit) => {
    expect(problemsIn(text)).toEqual([expect.stringContaining(limit)]);
  });
});

test.each(['<?xml version="1.0"?>\n<root/>', '\uFEFF <!-- a (note -->', '<root BTCPP_format="4">'])(
  'XML that a tree file uses gets one sentence: %s',
  (xml) => {
    const { diagnostics } = parse('(use "nav.xml") Wait', { 'nav.xml': xml });
    expect(diagnostics.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^This is XML.*espalier import/),
    ]);
  },
);
