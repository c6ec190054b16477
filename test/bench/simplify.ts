import { sizeOf } from '#core/language/node';
import { printProgram } from '#core/language/print';
import type { TreeDocument } from '#core/language/document';
import { formatDocument } from '#core/language/format';
import type { Node } from '#core/language/node';
import { Random } from '#core/random';
import { lintsOf } from '#core/simplify/lints';
import { make } from '#core/simplify/nodes';
import { simplifyDocument } from '#core/simplify/proposal';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseTreeFile } from '#core/worlds/registry';
import { randomProgram } from '#test/support/random-program';

export interface Figure {
  readonly name: string;
  readonly milliseconds: number;
  /** The most milliseconds that it should take, if there is a target. */
  readonly target?: number;
}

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

const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1];

export function simplifyFigures(): Figure[] {
  const text = treeText(2000);
  const times = timesOf(text, RUNS, simplifyDocument);
  return [
    { name: 'simplify 2,000 nodes, first time', milliseconds: times[0], target: 200 },
    { name: 'simplify 2,000 nodes', milliseconds: median(times), target: 200 },
    { name: 'lint 2,000 nodes', milliseconds: median(timesOf(text, RUNS, lintsOf)) },
    {
      name: 'simplify 99,000 nodes',
      milliseconds: timesOf(treeText(99_000), 1, simplifyDocument)[0],
    },
  ];
}
