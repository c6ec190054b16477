import { expect, test } from 'vitest';

import type { TreeDocument } from '#core/language/checking/document';
import { clip, clipText, paste, pasteTarget, rebindPasted } from '#core/language/edits/clipboard';
import { outlineOf } from '#core/language/edits/outline';
import { applyChange } from '#core/language/edits/text-edit';
import { verified } from '#core/language/edits/verify';
import type { Node } from '#core/language/program/node';
import { labelOf, printProgram } from '#core/language/program/print';
import { LEFT4SIM_VOCABULARY } from '#core/worlds/left4sim/vocabulary';
import { after } from '#test/support/gestures';
import { parse } from '#test/support/language';
import { randomProgram } from '#test/support/random-program';
import { propertyRandom } from '#test/support/seeds';

const USED = {
  'parts.bt': '(param few 3 0 9)\n; Is it early?\n(define Early (Greater few Turn))',
};

function pasted(from: string, into: string): string {
  const source = parse(from, USED);
  const clipping = clip(source, outlineOf(source).trees[0]);
  return after(into, (document, site) => paste(document, pasteTarget(site), clipping), USED);
}

test.each([
  [
    'brings only the declarations that it needs, with their comments',
    '(var v 0) ; Count.\n; Store.\n(define A (Set v 1))\n(define B Wait)\n(Do A Wait)',
    '^?',
    '(var v 0) ; Count.\n; Store.\n(define A (Set v 1))\n\n(Do A Wait)',
  ],
  [
    'shares those that are the same, however they are spelt',
    '(var v 0) (define A (Set v 1.0)) A',
    '(var V 0) (define a (set (v) 1))\n^?',
    '(var V 0) (define a (set (v) 1))\nA',
  ],
  [
    'renames a var, a param and a define that differ',
    '(var v 0) (param p 1 0 2) (define A LookLeft) (Do A (Set v p))',
    '(var v 9) (param p 1 0 3) (define A Wait)\n^?',
    '(var v 9) (param p 1 0 3) (define A Wait)\n(var v_2 0)\n(param p_2 1 0 2)\n(define A_2 LookLeft)\n\n(Do A_2 (Set v_2 p_2))',
  ],
  [
    'renames a used define that reads alike, but whose param is overridden',
    '(use "parts.bt") (When Early Wait)',
    '(use "parts.bt") (param few 8 0 9)\n^?',
    '(use "parts.bt") (param few 8 0 9)\n(param few_2 3 0 9)\n; Is it early?\n(define Early_2 (Greater few_2 Turn))\n\n(When Early_2 Wait)',
  ],
  [
    'shares what an earlier paste renamed',
    '(define A LookLeft) A',
    '(define A Wait) (define A_2 LookLeft)\n^?',
    '(define A Wait) (define A_2 LookLeft)\nA_2',
  ],
  [
    'keeps two vars apart',
    '(var v 0) (var v_2 0) (Set v v_2)',
    '(var v 1) (var v_2 0)\n^?',
    '(var v 1) (var v_2 0)\n(var v_3 0)\n\n(Set v_3 v_2)',
  ],
  [
    'does not hide a function from the rest of the file',
    '(define Wait LookLeft) Wait',
    '(Do Wait ^?)',
    '(define Wait_2 LookLeft)\n\n(Do Wait Wait_2)',
  ],
  [
    'shares its rolls with its own defines, and not with the file',
    '(define C (Chance 5 1)) (When (Or C (Chance 9 1)) Wait)',
    '(When (Chance 1 1) ^?)',
    '(define C (Chance 5 2))\n\n(When (Chance 1 1) (When (Or C (Chance 9 2)) Wait))',
  ],
])('a pasted subtree %s', (_, from, into, expected) => {
  expect(pasted(from, into)).toBe(expected);
});

test('a subtree that calls a function which the file hides is refused', () => {
  expect(() => pasted('(Do Wait LookLeft)', '(define wait LookRight) ^?')).toThrow(
    'calls the function Wait, which the define wait hides in this file',
  );
});

/** A tree with each name written out, and its vars, params and salts numbered as they are met. */
function symbolicValueOf({ declarations }: TreeDocument, root: Node): unknown {
  const met: unknown[] = [];
  const numbered = (key: unknown) => (met.includes(key) ? met.indexOf(key) : met.push(key) - 1);
  const read = (node: Node, isSalt = false): unknown => {
    if (isSalt) return numbered(labelOf(node));
    const declared = declarations.find(
      ({ name }) => node.kind === 'reference' && name === node.name,
    );
    if (declared?.kind === 'define') return read(declared.body);
    if (declared?.kind === 'var') return [numbered(declared), declared.initial];
    if (declared) return [numbered(declared), declared.value, declared.least, declared.greatest];
    const label = labelOf(node);
    return [
      label,
      ...node.children.map((child, at) => read(child, label === 'Chance' && at === 1)),
    ];
  };
  return read(root);
}

test('between random files of the same names, a paste changes the meaning of neither tree', () => {
  const random = propertyRandom(5);
  const anyText = () => printProgram(randomProgram(LEFT4SIM_VOCABULARY, random));
  let renamed = 0;
  for (let round = 0; round < 300; round++) {
    const source = parse(anyText());
    const target = parse(`${random.chance(0.2) ? source.source.text : anyText()}?`);
    const site = outlineOf(target).trees[1];
    const change = paste(target, { kind: 'site', site }, clip(source, outlineOf(source).trees[0]));
    const result = verified(target, change, parse);
    expect(
      result.trees.map((tree) => symbolicValueOf(result, tree)),
      result.source.text,
    ).toEqual([symbolicValueOf(target, target.trees[0]), symbolicValueOf(source, source.trees[0])]);
    renamed += Number(result.source.text.includes('_2'));
  }
  expect(renamed).toBeGreaterThan(50);
});

test.each([
  [
    '(param p 1 0 2)\n(Set v [p])(var v 0)',
    '(var w 0)\n(param p 2 0 2)\n(Set w ^)',
    '(var w 0)\n(param p 2 0 2)\n(param p_2 1 0 2)\n\n(Set w p_2)',
  ],
  [
    '(define A Wait)\n(Do [A ; A\nA])',
    '(define A LookLeft)\n(Do A ^)',
    '(define A LookLeft)\n(define A_2 Wait)\n\n(Do A A_2 ; A\nA_2)',
  ],
  ['(define A Wait)\n(Do [A] A)', '(define A Wait)\n(Do A ^)', '(define A Wait)\n(Do A A)'],
  [
    '(define A Wait)\n[(define B (Do A A))]\nB',
    '(define A LookLeft)\n^\nA',
    '(define A LookLeft)\n(define B (Do A_2 A_2))\n(define A_2 Wait)\n\nA',
  ],
  ['(define A Wait)\n[A]', 'Wait ; ^', 'Wait ; A'],
])('the text marked in %j keeps its meaning when it is pasted as text', (from, into, expected) => {
  const span = { start: from.indexOf('['), end: from.indexOf(']') - 1 };
  const { text, declarations } = clipText(parse(from.replaceAll(/[[\]]/g, '')), span);
  const [start, literal] = [into.indexOf('^'), into.replace('^', text)];
  const change = rebindPasted(parse(literal), { start, end: start + text.length }, declarations);
  expect(applyChange(literal, change)).toBe(expected);
});
