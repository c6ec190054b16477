import { expect, test, vi } from 'vitest';

import { messageOf } from '#core/errors';
import { ResolvedReader } from '#core/language/checking/resolved';
import type { Node } from '#core/language/program/node';
import { labelOf, printProgram } from '#core/language/program/print';
import type { Program } from '#core/language/program/program';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram, parseTreeFile } from '#core/worlds/registry';
import { randomProgram } from '#test/support/random-program';
import { propertyRandom } from '#test/support/seeds';

const parse = (text: string) => parseTreeFile({ file: 'tree', text });

const outline = (node: Node): unknown[] => [
  `${node.kind} ${node.type} ${labelOf(node)} ${node.kind === 'reference' && node.to}`,
  ...node.children.map(outline),
];

function outcomeOf(read: () => Program): unknown {
  try {
    const program = read();
    return [printProgram(program), program.trees.map(outline)];
  } catch (error) {
    return messageOf(error);
  }
}

function expectAsParsed(text: string): void {
  const outcome = outcomeOf(() => new ResolvedReader(parse).read(text));
  expect(outcome).toEqual(outcomeOf(() => parseProgram(text)));
}

function randomText(seed: number): string {
  const shape = { team: 1 + (seed % 3), depth: 4 };
  return printProgram(randomProgram(LEFT4SIM.vocabulary, propertyRandom(seed), shape));
}

test('printed programs are read as the parser reads them, which sees only their declarations', () => {
  for (let seed = 0; seed < 60; seed++) {
    const [text, parser] = [randomText(seed), vi.fn(parse)];
    expectAsParsed(text);
    new ResolvedReader(parser).read(text);
    expect(parser.mock.results.map(({ value }) => value)).toMatchObject([{ trees: [] }]);
  }
});

test('a text with one word changed is taken or refused just as the parser would', () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = propertyRandom(seed);
    const words = randomText(seed).split(/([ ()\n])/);
    const other = random.pick([random.pick(words), '', '?', '1.50', 'wait', ';', 'lock', 'off']);
    expectAsParsed(words.with(random.below(words.length), other).join(''));
  }
});

const doublings = Array.from({ length: 14 }, (_, n) => `(define D${n + 1} (Do D${n} D${n}))\n`);

test.each([
  ['nothing', ''],
  ['a hidden function', '(define goto Wait)\n(GoTo NearestExit)'],
  ['a hole in a define', '(define Gap (Do ? Wait))\nGap'],
  ['too large a team', 'Wait\n'.repeat(17)],
  ['too deep a tree', `${'(Do Wait '.repeat(500)}Wait${')'.repeat(500)}`],
  ['too many nodes', `(define D0 Wait)\n${doublings.join('')}(Do D14 D14 D14 D14)`],
])('%s is refused in the words of the parser', (_, text) => {
  expect(() => parseProgram(text)).toThrow(/./);
  expectAsParsed(text);
});
