import { test } from '@playwright/test';

import type { TreeDocument } from '#core/language/checking/document';
import { lintsOf } from '#core/simplify/lints';
import { simplifyDocument } from '#core/simplify/proposal';
import { parseTreeFile } from '#core/worlds/registry';

import { report } from './figures';
import { treeText } from './large-trees';

const RUNS = 5;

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
