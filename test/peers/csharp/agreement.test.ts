import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, test } from 'vitest';

import { CSHARP_LIMITS } from '#core/formats/csharp/calls';
import { exportTree } from '#core/formats/exporting';
import { inOurLanguage } from '#core/formats/importing';
import { runnable, type TreeDocument } from '#core/language/checking/document';
import { BUILTINS } from '#core/language/vocabulary/builtins';
import { TASKS } from '#core/language/vocabulary/tasks';
import { LIMITS } from '#core/limits';
import { AWKWARD_TREE, parseGame } from '#test/core/formats/csharp-trees';
import { PORTED_XML } from '#test/core/formats/ported-xml';
import { EXAMPLES, randomDocuments } from '#test/core/formats/support';
import { folderWith } from '#test/support/folders';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

import { compileLibrary, compileProgram, dotnet } from '../dotnet';
import { play } from './player';
import { EVERY_LEAF, randomGameTree, randomScriptTree, SELDOM_DRAWN } from './trees';

const TURNS = 40;

/** Compiles the trees together, plays each on both sides, and gives the files and the lines that they agree on. */
function agreed(documents: readonly TreeDocument[]): { code: string; lines: string } {
  const folder = folderWith();
  const random = propertyRandom(documents.length);
  const files = documents.map((document, index) => {
    const path = join(folder, `N${index}.cs`);
    const code = exportTree(document, 'cs', path);
    writeFileSync(path, code);
    return { path, code };
  });
  const runs = documents.flatMap((document, index) =>
    document.trees.flatMap((_, member) =>
      [false, true].map((meddles) => {
        const seed = random.below(2 ** 32);
        return { document, index, seed, member, turns: TURNS, meddles };
      }),
    ),
  );
  const library = compileLibrary(
    folder,
    files.map(({ path }) => path),
  );
  const player = compileProgram(library, ['test/peers/csharp/Player.cs']);
  const orders = runs.map(
    (run) => `Espalier.N${run.index} ${run.seed} ${run.member} ${run.turns} ${run.meddles}\n`,
  );
  const lines = dotnet([player, library], orders.join(''));
  const theirs = lines.split('\n\n');
  for (const [at, run] of runs.entries()) {
    const about = `Seed ${run.seed}, of\n${run.document.source.text.slice(0, 5000)}\n`;
    expect(theirs[at]?.split('\n'), about).toEqual(play(runnable(run.document), run));
  }
  return { code: files.map(({ code }) => code).join(''), lines };
}

function drawn(count: number, seed: number, textOf: typeof randomGameTree): TreeDocument[] {
  const random = propertyRandom(seed);
  return Array.from({ length: count * SCALE }, () => parseGame(textOf(random)));
}

test('task trees play as ours do, with every built-in and every kind of port', () => {
  const { code, lines } = agreed([
    ...Array.from({ length: 3 }, () => parseGame(EVERY_LEAF)),
    parseGame(SELDOM_DRAWN),
    ...drawn(100, 1, randomGameTree),
    ...drawn(10, 2, (random) => randomTaskText(random, LEFT4SIM_LEAVES)),
  ]);
  const unused = Object.keys({ ...TASKS, ...BUILTINS }).filter(
    (name) => !code.includes(` ${name}(`),
  );
  expect(unused).toEqual([]);
  for (const seen of ['halta()', 'canhit(', 'SKIPPED', 'wants a time', 'cannot be met'])
    expect(lines).toContain(seen);
});

test('scripts give the same values and the same errors', () => {
  const { lines } = agreed(drawn(30, 3, randomScriptTree));
  for (const seen of ['has no value', 'does not exist yet', 'takes whole numbers', 'be joined'])
    expect(lines).toContain(seen);
});

test('action trees, teams and the examples play as ours do', () => {
  const mixed = parseGame('(world "game.json") (Do Jump Jump) (Sequence A Jump) (off A)');
  const bare = [
    'Wait',
    'AlwaysSuccess',
    '(define (Just (what task)) what) (Just (Chance 50 1))',
  ].map(parseGame);
  const { lines } = agreed([...randomDocuments(4, 40 * SCALE), ...EXAMPLES, mixed, ...bare]);
  expect(lines).toContain('RUNNING');
});

test("XML's ports play as ours do, in any order and when they are left out", () => {
  expect(agreed([inOurLanguage(parseGame(PORTED_XML))]).lines).toContain("near('42',");
});

test('names, texts and comments change nothing', () => {
  expect(agreed([parseGame(AWKWARD_TREE)]).lines).toContain('<8232>');
});

test('the deepest and the largest trees that are exported compile and play', () => {
  const nested = (start: string, leaf: string, levels: number): string =>
    `${start.repeat(levels)}${leaf}${')'.repeat(levels)}`;
  const script = `(Script "x = ${'1 + '.repeat(LIMITS.scriptDepth - 5)}1")`;
  const texts = [
    `(var x 0) ${nested('(Sequence A ', script, LIMITS.depth - 2)}`,
    nested('(When P ', 'Jump', LIMITS.depth - 1),
    `(define (Then (what task)) (Sequence A what)) ${nested('(Then ', 'B', 240)}`,
    `(Sequence ${'P '.repeat(CSHARP_LIMITS.terms - 1)})`,
    `(var x 0) (Sequence ${'(SubTree (Script "x")) '.repeat(Math.floor(CSHARP_LIMITS.terms / 3) - 1)})`,
  ];
  expect(agreed(texts.map((text) => parseGame(`(world "game.json") ${text}`))).lines).toContain(
    'a(',
  );
});
