import { expect, test } from 'vitest';

import { nameTypesOf, tokensOf } from '#core/language/assist/colours';
import { helpAt, signatureAt } from '#core/language/assist/help';
import { definitionAt, occurrencesAt, renamableAt, renameAt } from '#core/language/assist/names';
import { applyChange } from '#core/language/edits/text-edit';
import { InputError } from '#core/errors';
import { parse } from '#test/support/language';

import { at } from './support';

const PARTS = {
  'parts.bt': '; Header\r\n\r\n; The way\r\n; out.\r\n(define Home NearestExit) ; Far.',
};

function readUsed(file: string) {
  if (file !== 'parts.bt') throw new InputError('There is no such file.');
  return { file, text: PARTS[file] };
}

test('names take the colour of their type, even where they hide a function', () => {
  const line = '(define turn (Not true)) (param p 1 0 2) Turn ? x "a;b" ; Wait';
  const roles = tokensOf(line, nameTypesOf(parse(line)))
    .filter(({ role }) => role !== 'bracket')
    .map(({ role, declared }) => (declared ? `${role}*` : role));
  expect(roles.join(' ')).toBe(
    'keyword condition* condition condition keyword number* number number number ' +
      'condition* hole unknown string comment',
  );
});

test('a half-typed define keeps its colour', () => {
  const names = nameTypesOf(parse('(define A (No'), parse('(define A (Not true))'));
  expect(names.get('a')?.type).toBe('condition');
});

test('help gives a function its signature and facts, and a hole its type', () => {
  expect(helpAt(...at('(go|to'))).toMatchObject({ code: '(GoTo position)', facts: ['action'] });
  expect(helpAt(...at('(GoTo Nearest|Exit)'))?.facts).toEqual(['position', 'can be missing']);
  expect(helpAt(...at('(Attack (AgentLocation |?))'))?.prose).toBe('Write an agent here.');
  expect(helpAt(...at('; Wa|it'))).toBeUndefined();
});

test("help gives a declaration's text, comments and file", () => {
  expect(helpAt(...at('(use "parts.bt") (GoTo ho|me)', PARTS))).toMatchObject({
    code: '(define Home NearestExit)',
    facts: ['position', 'from parts.bt'],
    prose: 'The way out. Far.',
  });
});

test.each([
  ['(IfElse |', 'if:condition'],
  ['(IfElse (Not true) Wait |)', 'else:action'],
  ['(IfElse true (Go|', 'then:action'],
  ['(Do Wait Wait Wait |', 'step:action…'],
  ['(param a 1 |', 'least'],
  ['(Parallel :failure_count |', '[:failure_count count]'],
  ['(Parallel :failure_count 1 |', 'run:task…'],
  ['(IfThenElse true Wait |', '[else:task]'],
  ['(define (Go (to position)) (Reach to)) (Go |', 'to:position'],
  ['(GoTo NearestExit |)', undefined],
  ['(define Do Wait) (Do |', undefined],
])('the active slot in %j is %s', (marked, expected) => {
  const signature = signatureAt(...at(marked));
  const slot = signature?.slots[signature.active];
  expect(slot && signature.label.slice(slot.start, slot.end)).toBe(expected);
});

test('a name leads to its declaration, and a path to its file', () => {
  const found = (marked: string) => definitionAt(...at(marked, PARTS), readUsed);
  expect(found('(Do g|o\n(define Go Wait)')).toMatchObject({ offset: 15 });
  expect(found('(use "parts.bt") (GoTo |Home)')).toMatchObject({
    source: { file: 'parts.bt' },
    offset: PARTS['parts.bt'].indexOf('Home'),
  });
  expect(found('(use "pa|rts.bt")')).toMatchObject({ source: { file: 'parts.bt' }, offset: 0 });
  expect(found('(use "go|ne.bt")')).toBeUndefined();
});

test('occurrences are found in any letter case, but not in comments', () => {
  const spans = occurrencesAt(...at('(define Go Wait) ; Go\n(Do G|O (off go'));
  expect(spans.map(({ start }) => start)).toEqual([8, 26, 34]);
});

test.each([
  ['Wa|it', /Only a define/],
  ['(use "parts.bt") (GoTo Ho|me)', /Rename it there/],
  ['(define Go Wait) (GoTo ? G|o)', /Mend the errors/],
])('renaming in %j is refused with the reason', (marked, reason) => {
  expect(() => renamableAt(...at(marked, PARTS))).toThrow(reason);
});

test('times, ports, texts, scripts, types and arguments each have a colour', () => {
  const line = '(define (Go (to position)) (Reach to)) (SkipIf "a;b" (LoopInt "1" :value 2s';
  const roles = tokensOf(line, nameTypesOf(parse(line))).filter(({ role }) => role !== 'bracket');
  expect(roles.map(({ role }) => role).join(' ')).toBe(
    'keyword task position position task position task script task string port number',
  );
});

test.each([
  ['(RunOnce :then_|skip false Wait)', 'A port of RunOnce. By default it is true.'],
  ['(Sleep 1.5|min)', '90 seconds, which is 90 turns here.'],
  ['(define (Go (to position)) (Reach t|o))', 'An argument of Go.'],
  ['; So far.\n(var seen 0) (Script "1 + se|en")', 'So far.'],
])('help in %j says: %s', (marked, prose) => {
  expect(helpAt(...at(marked))?.prose).toBe(prose);
});

test('an argument is found and renamed apart from the var that it hides', () => {
  const [document, offset] = at('(var to 0) (define (Go (to position)) (Reach t|o)) (Set to 1)');
  expect(definitionAt(document, offset, readUsed)?.offset).toBe(24);
  expect(occurrencesAt(document, offset).map(({ start }) => start)).toEqual([24, 45]);
  expect(occurrencesAt(document, 5).map(({ start }) => start)).toEqual([5, 55]);
  expect(applyChange(document.source.text, renameAt(document, offset, 'post'))).toBe(
    '(var to 0) (define (Go (post position)) (Reach post)) (Set to 1)',
  );
});

test('a var is found in scripts and in the ports of a SubTree', () => {
  const [document, offset] = at('(var n 0) (SubTree :n 1 (Script "@|n += 1"))');
  expect(definitionAt(document, offset, readUsed)?.offset).toBe(5);
  expect(occurrencesAt(document, offset).map(({ start }) => start)).toEqual([5, 20, 34]);
});

test('a line of spaces has a token', () => {
  expect(tokensOf('  ', new Map()).map(({ start }) => start)).toEqual([0]);
});
