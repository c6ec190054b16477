import { expect, test } from 'vitest';

import { errorsOf } from '#core/language/checking/document';
import { foldDefines } from '#core/language/program/fold';
import { printNode, printProgram } from '#core/language/program/print';
import { expand, type Program } from '#core/language/program/program';
import { parse } from '#test/support/language';
import { randomProgram } from '#test/support/random-program';
import { propertyRandom } from '#test/support/seeds';

const MODEL = `(param low 5 0 20) (define TWO 2)
  (define IsLow (Greater low (Ammo Me))) (define Refill (When IsLow (GoTo NearestAmmoBox)))`;
const IS_LOW = '(Greater 5 (Ammo Me))';

function folded(text: string, ...models: string[]): string[] {
  const program = foldDefines(
    parse(text),
    models.map((model) => parse(model)),
  );
  return printProgram(program).trimEnd().split('\n');
}

test('the largest parts that are unchanged get their names back, and lone leaves do not', () => {
  const refill = `(When ${IS_LOW} (GoTo NearestAmmoBox))`;
  expect(folded(`(Do ${refill} (When ${IS_LOW} Wait) (When (Equal 2 5) Wait))`, MODEL)).toEqual([
    '(param low 5 0 20)',
    '(define IsLow (Greater low (Ammo Me)))',
    '(define Refill (When IsLow (GoTo NearestAmmoBox)))',
    '(Do Refill (When IsLow Wait) (When (Equal 2 5) Wait))',
  ]);
});

test('a name that means something else here is not taken, nor is anything that needs it', () => {
  const text = `(When ${IS_LOW} (Set LOW 1))`;
  expect(folded(`(var LOW 0) ${text}`, MODEL)).toEqual(['(var LOW 0)', text]);
  expect(folded(text.replace('(Set LOW 1)', 'Wait'), '(param low 6 0 9)', MODEL)).toEqual([
    `(When ${IS_LOW} Wait)`,
  ]);
});

function withPartsNamed(program: Program): Program {
  const parts = program.trees[0].children.map(
    (body, place) => ({ kind: 'define', name: `Part${place}`, body }) as const,
  );
  return { ...program, declarations: [...program.declarations, ...parts] };
}

test('folding never changes what a program expands to', () => {
  const { vocabulary } = parse('Wait');
  const meaning = (program: Program) => expand(program, { keepLocks: true }).map(printNode);
  let folds = 0;
  for (let seed = 1; seed <= 150; seed++) {
    const random = propertyRandom(seed);
    const [own, other] = [randomProgram(vocabulary, random), randomProgram(vocabulary, random)];
    const flat = {
      vocabulary,
      declarations: own.declarations.filter(({ kind }) => kind === 'var'),
      trees: expand(own, { keepLocks: true }),
    };
    const models = (seed % 2 ? [own, other] : [other, own]).map(withPartsNamed);
    const result = parse(printProgram(foldDefines(flat, models)));
    expect(errorsOf(result)).toEqual([]);
    expect(meaning(result)).toEqual(meaning(own));
    if (result.declarations.some(({ kind }) => kind === 'define')) folds++;
  }
  expect(folds).toBeGreaterThan(30);
});
