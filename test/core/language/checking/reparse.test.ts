import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { InputError } from '#core/errors';
import { errorsOf, type TreeDocument } from '#core/language/checking/document';
import { walk } from '#core/language/program/node';
import type { Syntax } from '#core/language/syntax/syntax';
import type { Random } from '#core/random';
import { parseTreeFile } from '#core/worlds/registry';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

const USED = { file: 'used.bt', text: '(define Lent (Do LookLeft (GoTo NearestExit)))' };

function parse(text: string, earlier?: TreeDocument, used = USED) {
  const readUsed = (path: string) => {
    if (path !== used.file) throw new InputError(`There is no ${path}.`);
    return used;
  };
  return parseTreeFile({ file: 'tree.bt', text }, readUsed, earlier);
}

/** All that a parse holds, in a form that is quick to compare. */
const everythingIn = ({ syntax, declarations, trees, diagnostics }: TreeDocument) =>
  JSON.stringify({ syntax, declarations, trees, diagnostics }, (key, value) => {
    if (key === 'fn') return [value.name, value.slots.map(({ label, type }) => label + type)];
    return key === 'source' ? [value.file, value.text.length] : value;
  });

const NAMES = `(use "used.bt") ; a "comment" (
(var seen false) (var spot position) (param low 3 0 9)
(define Hurt (Greater low (Ammo Me)))
(define Value low)
(define (Note (where position) (into position)) (Do (Set into where) (GoTo where)))
(define Flee (Do Lent (Note NearestExit spot) (Set seen (Not Hurt))))
(Sequence (SkipIf "seen" (lock (When Hurt Flee))) ; why
  (off (Do LookLeft Flee)) (When (Equal Value (Add low 2)) (Do ? Wait)) (Script "a := '""'"))`;

const PIECES = ['(', ')', '"', '""', ';', '\n', '\r\n', ' ', '?', 'x', '1', '()', ') (', '; (\n'];

function itemsIn(items: readonly Syntax[]): Syntax[] {
  return items.flatMap((item) => [item, ...(item.kind === 'list' ? itemsIn(item.items) : [])]);
}

function edited({ source: { text }, syntax }: TreeDocument, random: Random): string {
  const items = itemsIn(syntax.forms);
  const put = (start: number, end: number, part: string) =>
    text.slice(0, start) + part + text.slice(end);
  const at = random.below(text.length + 1);
  if (items.length === 0 || random.chance(0.3))
    return put(at, at + random.below(3), random.chance(0.8) ? random.pick(PIECES) : '');
  const [{ start, end }, other] = [random.pick(items), random.pick(items)];
  const [own, another] = [text.slice(start, end), text.slice(other.start, other.end)];
  const wrapped = `(${random.pick(['lock', 'off', 'Not', 'Sequence'])} ${own})`;
  return put(start, end, random.pick(['', '?', another, another, `${another} ${own}`, wrapped]));
}

test('after any edits, a parse that starts from the last one equals a fresh one', () => {
  const random = propertyRandom(61);
  const examples = ['guard', 'ranger', 'arena/mirzor'].map((name) =>
    readFileSync(`examples/${name}.bt`, 'utf8'),
  );
  expect(errorsOf(parse(NAMES))).toEqual([]);
  for (let round = 0; round < 400 * SCALE; round++) {
    const samples = [NAMES, NAMES, random.pick(examples), randomTaskText(random, LEFT4SIM_LEAVES)];
    const history = [parse(random.pick(samples))];
    for (let step = 0; step < 8; step++) {
      const last = history.at(-1)!;
      const isUndo = errorsOf(last).length > 0 && random.chance(0.6);
      const text = isUndo ? random.pick(history).source.text : edited(last, random);
      history.push(parse(text, last));
      const [again, fresh] = [everythingIn(history.at(-1)!), everythingIn(parse(text))];
      if (again !== fresh)
        expect(JSON.parse(again), `${last.source.text}\n→\n${text}`).toEqual(JSON.parse(fresh));
    }
  }
});

test.each([
  ['a list is split in two', '(Do (Do Wait Wait) Wait)', 'Wait', 'Wait) (Do'],
  ['a comment takes in the rest', '(Do Wait LookLeft Wait)', 'Left', 'Left) ;'],
  [
    'a circle is broken',
    '(define A (Do B Wait)) (define B (Do (Do A Wait) Wait)) A',
    'Do B',
    'Do Wait',
  ],
  ['an argument goes', '(define (F (x number)) (When (Equal x 1) Wait))', '(F (x number))', 'F'],
  ['an argument comes', '(define F (Do Wait LookLeft))', 'F', '(F (Wait number))'],
  ['an unreported hole moves up', `(Do ${'(Do ? Wait) '.repeat(101)})`, '?', 'Wait'],
])('it does when %s', (_, text, from, to) => {
  const now = text.replace(from, to);
  expect(everythingIn(parse(now, parse(text)))).toBe(everythingIn(parse(now)));
});

test('only the nodes above an edit are made again, unless it moves those after it', () => {
  const text = '(Do (Do LookLeft (GoTo NearestExit)) (Do (When AmIHurt Wait) LookRight))';
  const before = parse(text);
  const nodesOf = ({ trees }: TreeDocument) => {
    const nodes = [];
    walk(trees[0], (node) => nodes.push(node));
    return nodes;
  };
  const madeAgain = (now: string) =>
    nodesOf(parse(now, before))
      .filter((node) => !nodesOf(before).includes(node))
      .map(({ head }) => now.slice(head.start, head.end));
  expect(madeAgain(text.replace('Wait', 'wait'))).toEqual(['Do', 'Do', 'When', 'wait']);
  expect(madeAgain(text.replace('Wait', '?'))).toEqual(['Do', 'Do', 'When', '?', 'LookRight']);
  const firstBranch = ({ syntax }: TreeDocument) => syntax.forms[0].items[1];
  expect(firstBranch(parse(text.replace('Wait', '?'), before))).toBe(firstBranch(before));
});

test('untouched calls are checked again when a name in them comes to mean something else', () => {
  const problemsAfter = (text: string, from: string, to: string, used = USED) =>
    errorsOf(parse(text.replace(from, to), parse(text), used)).map(({ message }) => message);
  const tree = '(use "used.bt") (define A AmIHurt) (Do (When A Wait) (Do Lent Wait))';
  expect(problemsAfter(tree, 'AmIHurt', '3')).toEqual([expect.stringMatching(/but A is a number/)]);
  expect(problemsAfter(tree, '(define', '(var Wait 1) (define')).toHaveLength(2);
  expect(problemsAfter(tree, '', '', { ...USED, text: '(define Lent 3)' })).toHaveLength(1);
});

test('an edit cannot nest brackets past the limit by being read alone', () => {
  const nested = (inner: string) => `${'(Select '.repeat(495)}${inner}${')'.repeat(495)}`;
  const text = nested(`${'(Select '.repeat(20)}Wait${')'.repeat(20)}`);
  expect(everythingIn(parse(text, parse(nested('Wait'))))).toBe(everythingIn(parse(text)));
  expect(errorsOf(parse(text))[0].message).toMatch(/deeper than the limit/);
});
