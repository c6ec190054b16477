import { expect, test } from 'vitest';

import { formatDocument } from '#core/language/edits/format';
import { printProgram } from '#core/language/program/print';
import { LEFT4SIM_VOCABULARY } from '#core/worlds/left4sim/vocabulary';
import { parse } from '#test/support/language';
import { randomProgram } from '#test/support/random-program';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom } from '#test/support/seeds';

const format = (text: string) => formatDocument(parse(text));

const TIDY = `; A header.

(world left4sim)
(param lowAmmo 5 0 20)  ; rounds
(var seen 0)

; What to do about a zombie.
(define Shoot (Attack (AgentLocation NearestEnemyInAttackRange)))

(Select  ; in order of urgency
  ; First.
  (When HaveIAmmo Shoot)
  (IfElse (And (Greater lowAmmo (Ammo Me)) AmmoBoxKnown)
    (GoTo NearestAmmoBox)
    (Do (Set seen 1e3) (Avoid RandBoundary) LookLeft))
  (lock (GoTo ?)))  ; last

; The end.
`;

test('a tidy file stays as it is', () => {
  expect(format(TIDY)).toBe(TIDY);
});

test('letter case, line ends and spacing come out the same', () => {
  const messy = TIDY.replace('(When HaveIAmmo Shoot)', '( WHEN\n(haveiammo)\tSHOOT )')
    .replace('(world left4sim)', '(World Left4Sim)')
    .replace('1e3', '1E3')
    .replaceAll('\n  ', '\n\t')
    .replaceAll('\n', '\r\n');
  expect(format(`\uFEFF${messy}`)).toBe(TIDY);
});

test('a comment before a closing bracket stays inside it', () => {
  const text = '(Select\n  Wait\n  ; (GoTo NearestExit)\n)  ; the first survivor\n\nLookLeft\n';
  expect(format(text)).toBe(text);
});

test('an empty file stays empty', () => {
  expect(format(' \n')).toBe('');
});

test('a file with an unmatched bracket is refused, since its shape would be a guess', () => {
  expect(() => format('(Do Wait')).toThrow('a.bt:1:1: The "(" before Do is never closed.');
});

test('the deepest tree is formatted even when every node has both marks', () => {
  const text = `${'(lock (off (Select '.repeat(499)}Wait${')))'.repeat(499)}`;
  expect(printProgram(parse(format(text)))).toBe(`${text}\n`);
});

test('indents stop growing, so depth cannot multiply the size of a file', () => {
  const text = `${'(Select '.repeat(400)}${'Wait '.repeat(7000)}${')'.repeat(400)}`;
  expect(format(text)).toContain(`\n${' '.repeat(60)}Wait\n`);
});

test('wherever comments stand, the meaning and every comment stay, and a second pass changes nothing', () => {
  const random = propertyRandom(3);
  for (let round = 0; round < 500; round++) {
    const plain = printProgram(randomProgram(LEFT4SIM_VOCABULARY, random, { team: 2, depth: 4 }));
    let count = 0;
    const commented = plain.replaceAll(/[() ]/g, (token) =>
      random.chance(0.08)
        ? `${token}${random.pick(['', '\n', '\n\n'])}; note ${count++} )\n`
        : token,
    );
    const once = format(commented);
    expect(printProgram(parse(once))).toBe(plain);
    expect(once.match(/; note \d+ \)/g)).toEqual(commented.match(/; note \d+ \)/g));
    expect(format(once)).toBe(once);
  }
});

test('a task keeps its arguments and ports beside its word while they fit, and a case its task', () => {
  const text = `(Switch2 Turn
  1 (Parallel :success_count 1 :failure_count 2
    (Flee (AgentLocation NearestEnemy) 8)
    (Sleep 30s))
  2 (IfThenElse EnemiesInSight
    (Cooldown 2s (Attack (AgentLocation NearestEnemyInAttackRange))))
  (Precondition
    (And HaveIAmmo (Greater (Ammo Me) 3) (Not AmIHurt) ExitKnown MediKitKnown)
    :else "RUNNING"
    (Reach NearestExit)))
`;
  expect(format(text.replaceAll(/\s+/g, ' '))).toBe(text);
});

test('any task tree keeps its meaning, and a second pass changes nothing', () => {
  const random = propertyRandom(4);
  for (let round = 0; round < 200; round++) {
    const text = randomTaskText(random, { ...LEFT4SIM_LEAVES, depth: 5 });
    const once = format(text);
    expect(printProgram(parse(once))).toBe(printProgram(parse(text)));
    expect(format(once)).toBe(once);
  }
});
