import { test } from '@playwright/test';

import type { TreeDocument } from '#core/language/checking/document';
import { formatDocument } from '#core/language/edits/format';
import { type Node, sizeOf } from '#core/language/program/node';
import { printProgram } from '#core/language/program/print';
import { Random } from '#core/random';
import { lintsOf } from '#core/simplify/lints';
import { make } from '#core/simplify/nodes';
import { simplifyDocument } from '#core/simplify/proposal';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseTreeFile } from '#core/worlds/registry';
import { randomProgram } from '#test/support/random-program';

import { report } from './figures';

const RUNS = 5;

/** Random subtrees joined by `Do`, so that none is dead as a whole and all must be worked through. */
function treeText(nodes: number): string {
  const { vocabulary } = LEFT4SIM;
  const random = new Random(1);
  const parts: Node[] = [];
  for (let size = 0; size < nodes;) {
    const [part] = randomProgram(vocabulary, random, { depth: 7, functions: 'thesis' }).trees;
    size += sizeOf(part) + 1;
    parts.push(part);
  }
  while (parts.length > 1) parts.push(make('Do', ...parts.splice(0, 2)));
  const text = printProgram({ vocabulary, declarations: [], trees: parts });
  return formatDocument(parseTreeFile({ file: 'bench.bt', text }));
}

/** The time of each run, on a fresh parse so that nothing is remembered. */
function timesOf(text: string, runs: number, work: (document: TreeDocument) => unknown): number[] {
  return Array.from({ length: runs }, () => {
    const document = parseTreeFile({ file: 'bench.bt', text });
    const start = performance.now();
    work(document);
    return performance.now() - start;
  });
}

test('the simplifier', () => {
  const text = treeText(2000);
  report('Simplify 2000 nodes', timesOf(text, RUNS, simplifyDocument), 200);
  report('Lint 2000 nodes', timesOf(text, RUNS, lintsOf));
  report('Simplify 99000 nodes', timesOf(treeText(99_000), 1, simplifyDocument));
});
