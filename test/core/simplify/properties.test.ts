import { expect, test } from 'vitest';

import { errorsOf } from '#core/language/checking/document';
import { formatDocument } from '#core/language/edits/format';
import { isMark, walk } from '#core/language/program/node';
import { printNode, printProgram } from '#core/language/program/print';
import type { Program } from '#core/language/program/program';
import type { Random } from '#core/random';
import { simplifyProgram } from '#core/simplify/exact';
import { isThesisTree } from '#core/simplify/nodes';
import { rewriteAsSelect } from '#core/simplify/priorities';
import { rewriteDocumentAsSelect, simplifyDocument } from '#core/simplify/proposal';
import { RULES, TASK_RULES } from '#core/simplify/rules/rules';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { scenarioOf } from '#test/core/worlds/left4sim/support';
import { parse } from '#test/support/language';
import { randomProgram } from '#test/support/random-program';
import { randomScenarioFile } from '#test/support/random-scenario';
import { propertyRandom, SCALE } from '#test/support/seeds';

import { expectSamePlay, redundantProgram, sizeOfProgram } from './support';

const TRIALS = 2000 * SCALE;
const TRIALS_PER_SCENARIO = 20;
const PATIENCE = { timeout: 60_000 + 20 * TRIALS };

function anyProgram(random: Random): Program {
  const shape = {
    team: random.pick([1, 1, 2, 3]),
    functions: random.pick(['all', 'thesis'] as const),
  };
  return random.chance(0.7)
    ? redundantProgram(random, shape)
    : randomProgram(LEFT4SIM.vocabulary, random, shape);
}

function marksIn({ trees }: Program): string[] {
  const marks: string[] = [];
  for (const tree of trees) walk(tree, (node) => isMark(node) && marks.push(printNode(node)));
  return marks.toSorted();
}

test(
  'random trees play the same once simplified or rewritten, never grow, and settle',
  PATIENCE,
  () => {
    const random = propertyRandom();
    const rules = RULES.filter((rule) => !TASK_RULES.includes(rule));
    const unused = new Set([...rules.map(({ name }) => name), 'priority-list']);
    let scenario = scenarioOf({});
    for (let trial = 0; trial < TRIALS; trial++) {
      if (trial % TRIALS_PER_SCENARIO === 0) scenario = scenarioOf(randomScenarioFile(random));
      const original = anyProgram(random);
      const seed = random.below(2 ** 31);
      const [exact, listed] = [simplifyProgram(original), rewriteAsSelect(original)];
      for (const { program, rewrites } of [exact, listed]) {
        for (const { rule } of rewrites) unused.delete(rule);
        if (rewrites.length > 0) expectSamePlay(original, program, scenario, seed);
        expect(marksIn(program)).toEqual(marksIn(original));
      }
      const { program, rewrites } = exact;
      expect(sizeOfProgram(program)).toBeLessThanOrEqual(sizeOfProgram(original) - rewrites.length);
      expect(simplifyProgram(program).rewrites).toEqual([]);
      for (const [index, tree] of original.trees.entries()) {
        if (isThesisTree(tree)) expect(isThesisTree(program.trees[index])).toBe(true);
      }
    }
    expect([...unused], 'rules that no tree needed').toEqual([]);
  },
);

test('a rewrite that would copy one lock as it drops another is not made', () => {
  const branch =
    '(Do LookLeft LookRight LookLeft LookRight LookLeft LookRight (Avoid (lock RandBoundary)))';
  const original = parse(`(IfElse (IsHurt (lock NearestBoundary)) ${branch} ${branch})`);
  expect(marksIn(simplifyProgram(original).program)).toEqual(marksIn(original));
});

test(
  'the edited text is the rewritten tree, however the file is laid out and commented',
  PATIENCE,
  () => {
    const random = propertyRandom(2);
    const spaces = [
      ' ',
      ' ',
      ' ',
      '\n',
      '\r\n\t',
      ' ; beside\n',
      '\n  ; above\n  ',
      '\n; loose\n\n',
    ];
    for (let trial = 0; trial < TRIALS / 4; trial++) {
      const flat = printProgram(anyProgram(random));
      const text = random.pick([
        () => formatDocument(parse(flat)),
        () => flat.replaceAll(/ ?([()]) ?/g, '$1'),
        () => flat.replaceAll(/ |(?=\))/g, () => random.pick(spaces)),
      ])();
      const document = parse(`; Header.\n\n${text}`);
      for (const [propose, rewrite] of [
        [simplifyDocument, simplifyProgram],
        [rewriteDocumentAsSelect, rewriteAsSelect],
      ] as const) {
        const after = parse(propose(document).text);
        expect(errorsOf(after), text).toEqual([]);
        expect(printProgram(after), text).toBe(printProgram(rewrite(document).program));
        expect(after.source.text.startsWith('; Header.\n\n')).toBe(true);
      }
    }
  },
);
