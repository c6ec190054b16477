import { expect, test } from 'vitest';

import { exportTree } from '#core/formats/exporting';
import { importTree } from '#core/formats/importing';
import { printProgram } from '#core/language/program/print';
import { VOCABULARIES } from '#core/worlds/registry';
import { linesOf, taskProgram, ticksOf } from '#test/support/bench';
import { parse } from '#test/support/language';

const file = (...trees: string[]) =>
  `<root BTCPP_format="4" main_tree_to_execute="T0">\n${trees.map((tree, at) => `<BehaviorTree ID="T${at}">\n${tree}</BehaviorTree>`).join('')}</root>`;

test('a leaf can be written with its category, has ports of any name, and wins over a task of ours', () => {
  const tree = file(
    '<Sequence name="a"><Action ID="Cooldown" by="{x}"/><Wait seconds="3"/></Sequence>',
  );
  expect(linesOf(tree, { Wait: 'R' }, 1)).toEqual(['RUNNING Cooldown:S Wait:R']);
});

test('a script can hold a raw && or <, as the library allows, beside real entities', () => {
  const tree = file(`<!-- a < b --><Script code="s := '&amp;&lt;'; x := 1 < 2 && 2 &lt; 3"/>`);
  expect(ticksOf(tree, {}, 1)[0].blackboard).toEqual({ s: '&<', x: 1 });
});

test('a lone tree that calls itself is told so', () => {
  expect(() => taskProgram('<SubTree ID="Main"/>')).toThrow('Main calls itself');
});

test('an action tree keeps the names of its defines through XML, though tasks have them too', () => {
  const text =
    '(define Reach (GoTo NearestExit))\n(define Known ExitKnown)\n\n(When Known Reach)\n';
  const xml = { file: 'a.xml', text: exportTree(parse(text), 'btcpp') };
  expect(printProgram(parse(importTree(xml, VOCABULARIES)))).toBe(printProgram(parse(text)));
});

test('each use of a subtree has its own keys and state', () => {
  const tree = file(
    '<Sequence><SubTree ID="T1" by="2" out="{a}"/><SubTree ID="T1" by="0.5" out="{b}"/></Sequence>',
    '<Sequence><RunOnce><Script code="own := 0.0"/></RunOnce><Script code="own += by; out := own"/></Sequence>',
  );
  expect(ticksOf(tree, {}, 3).at(-1)?.blackboard).toEqual({ a: 6, b: 1.5 });
});

test.each([
  [['<Inverter><A/><B/></Inverter>'], '3:1: Inverter takes 1 child, but has 2.'],
  [['<Sequence/>'], '3:1: Sequence takes at least 1 child, but has none.'],
  [['<Switch2 variable="{x}"><A/><B/></Switch2>'], '3:1: Switch2 takes 3 children, but has 2.'],
  [['<Repeat><A/></Repeat>'], '3:1: Repeat needs its port "num_cycles".'],
  [
    ['<Repeat num_cycles="two"><A/></Repeat>'],
    '3:1: Repeat wants a whole number as its num_cycles, and not "two".',
  ],
  [
    ['<Sleep msec="-1"/>'],
    '3:1: Sleep wants a whole number of milliseconds as its msec, and not "-1".',
  ],
  [['<Sleep ms="1"/>'], '3:1: Sleep has no port "ms". It has msec.'],
  [['<A _skipIf="x &gt;"/>'], '3:19: The script ends where a value should be.'],
  [['<A _skipif="true"/>'], '3:1: _skipif would have no effect. Did you mean _skipIf?'],
  [['<SubTree ID="T1"/>', '<SubTree ID="T0"/>'], '4:1: T0 calls itself: T0 → T1 → T0.'],
])('%j is refused with its place', (trees, message) => {
  expect(() => taskProgram(file(...trees))).toThrow(`a.xml:${message}`);
});

test('subtrees that double at each level are refused without being expanded', () => {
  const trees = Array.from(
    { length: 40 },
    (_, at) => `<Sequence>${`<SubTree ID="T${at + 1}"/>`.repeat(2)}</Sequence>`,
  );
  expect(() => taskProgram(file(...trees, '<A/>'))).toThrow('more than the limit of 100,000 nodes');
});

test.each([
  ['(Sequence Wait)', 'a.bt:1:2: Sequence is a task, and so cannot'],
  ['(When (Known NearestExit) Wait)', 'a.bt:1:8: Known cannot'],
  ['(var at position) (GoTo at)', 'a.bt:1:6: This var cannot'],
  ['(define (Go (at position)) (GoTo at)) (Go NearestExit)', 'a.bt:1:10: This define cannot'],
])('%s is refused by TypeScript, which holds only action trees', (text, message) => {
  expect(() => exportTree(parse(text), 'ts')).toThrow(message);
});
