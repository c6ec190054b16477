import { formatDocument } from '#core/language/edits/format';
import { type Node, sizeOf } from '#core/language/program/node';
import { printProgram } from '#core/language/program/print';
import { Random } from '#core/random';
import { make } from '#core/simplify/nodes';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseTreeFile } from '#core/worlds/registry';
import { randomProgram } from '#test/support/random-program';

/** Random subtrees joined by `Do`, so that none is dead as a whole and all must be worked through. */
export function treeText(nodes: number, seed = 1): string {
  const { vocabulary } = LEFT4SIM;
  const random = new Random(seed);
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
