import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import { exportTree } from '#core/formats/exporting';
import { formatOf } from '#core/formats/importing';
import type { TreeDocument } from '#core/language/checking/document';
import { printProgram } from '#core/language/program/print';
import { hasTasks } from '#core/language/program/program';
import { folderWith } from '#test/support/folders';
import { parse } from '#test/support/language';

import { answer, gameFunctions, ourPlans, stepText, TURNS, type Value } from './made-up-game';
import { EXAMPLES, randomDocuments, TSC } from './support';

type Step = { action: string } & Record<string, Value>;

interface Exported {
  decide(...inputs: unknown[]): Step[];
  newMemory?(): object;
}

const AWKWARD_NAMES = `; @ts-expect-error */ and a line separator:\u2028throw 1
(var __proto__ 0)
(var a-b 1)
(var a.b 2) ; */
(param class 3 0 9)
(define plan (Set __proto__ (Add __proto__ a-b)))
(define new? (Greater __proto__ (Add class a.b)))
(define Número (Do plan LookLeft))
(define LookRight (off (GoTo ?)))
(define Unused Wait)
(Select LookRight (When new? (Set __proto__ 0)) Número)`;

const STRICTEST = {
  strict: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  noUncheckedIndexedAccess: true,
  exactOptionalPropertyTypes: true,
  noImplicitReturns: true,
  target: 'es2015',
  lib: ['es2015'],
  module: 'commonjs',
  types: [],
};

function plansOf(module: Exported, { vocabulary, trees }: TreeDocument): string[][][] {
  const worldOn = (turn: number) =>
    Object.fromEntries(
      gameFunctions(vocabulary).map((fn) => [
        fn.name,
        (...inputs: Value[]) => answer(fn, inputs, turn, fn.facts?.rerolls ? +inputs.shift()! : 0),
      ]),
    );
  return trees.map((_, member) => {
    const rest = [trees.length > 1 ? member : undefined, module.newMemory?.()];
    return TURNS.map((turn) =>
      module
        .decide(worldOn(turn), ...rest.filter((input) => input !== undefined))
        .map(({ action, ...inputs }) => stepText(action, Object.values(inputs))),
    );
  });
}

test('a module is not taken for damaged JSON', () => {
  const text = exportTree(parse('Wait'), 'ts');
  expect(() => formatOf({ file: 'a.TS', text })).toThrow('exports but does not import');
});

test('modules compile under the strictest settings, and decide as our engine does', () => {
  const documents = [
    ...EXAMPLES.filter((each) => !hasTasks(each)),
    parse(AWKWARD_NAMES),
    parse('Wait'),
    ...randomDocuments(2, 60),
  ];
  const folder = folderWith({
    'package.json': '{ "type": "commonjs" }',
    'tsconfig.json': JSON.stringify({ compilerOptions: STRICTEST }),
    ...Object.fromEntries(documents.map((each, index) => [`${index}.ts`, exportTree(each, 'ts')])),
  });
  const { status, stdout } = spawnSync(process.execPath, [TSC, '-p', folder], { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });

  const load = createRequire(join(folder, 'game.js'));
  for (const [index, document] of documents.entries()) {
    const module = load(`./${index}.js`) as Exported;
    expect(plansOf(module, document), printProgram(document)).toEqual(ourPlans(document));
  }
});
