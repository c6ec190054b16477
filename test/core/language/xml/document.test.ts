import { describe, expect, test } from 'vitest';

import { hiddenCount, rootsOf } from '#core/drawing/cards';
import { isDrawable, runnable } from '#core/language/checking/document';
import { fieldsOf } from '#core/language/edits/inspection';
import { nameOf } from '#core/language/edits/node-names';
import { printNode } from '#core/language/program/print';
import { linesOf, ticksOf } from '#test/support/bench';
import { problemsOf, siteCalled, xmlDocument, xmlRoot, xmlTree } from '#test/support/xml';

const AIR = xmlTree('Air', '<Sequence><SmokeSeen/><OpenWindow/></Sequence>');
const COOK = xmlTree('Cook', '<Fallback><SubTree ID="Air"/><Stir/></Fallback>');
const include = (path: string) => `<include path="${path}"/>`;
const model = (entries: string) => `<TreeNodesModel>${entries}</TreeNodesModel>`;

test('a reactive tree stays so, and keeps its names', () => {
  const document = xmlDocument(
    xmlRoot(
      xmlTree(
        'Cook',
        '<ReactiveFallback name="safety"><Sequence><SmokeSeen/><OpenWindow/></Sequence><Stir/></ReactiveFallback>',
      ),
    ),
  );
  expect(nameOf(document, siteCalled(document, 'ReactiveFallback'))).toBe('safety');
  expect(linesOf(runnable(document), { SmokeSeen: 'FSS', Stir: 'R' }, 2)[1]).toBe(
    'SUCCESS SmokeSeen:S OpenWindow:S Stir:halt',
  );
});

test("a tag of version 3 that has a tree's ID is not silently a leaf", () => {
  const problemsWith = (use: string) =>
    problemsOf(xmlDocument(`<root>${xmlTree('Cook', use)}${AIR}</root>`)).join();
  expect(problemsWith('<Air/>')).toContain('<SubTree ID="Air"/>');
  expect(problemsWith('<Action ID="Air"/>')).toBe('');
});

describe('includes', () => {
  test('are followed, through other includes and only once', () => {
    const document = xmlDocument(xmlRoot(include('b.xml') + include('c.xml') + COOK), {
      'b.xml': xmlRoot(include('c.xml')),
      'c.xml': xmlRoot(AIR),
    });
    expect(problemsOf(document)).toEqual([]);
    expect(linesOf(runnable(document), {}, 1)).toEqual(['SUCCESS SmokeSeen:S OpenWindow:S']);
  });

  test('that are missing are located, and the rest opens and ticks', () => {
    const document = xmlDocument(xmlRoot(`\n${include('gone.xml')}\n${COOK}`));
    expect(problemsOf(document)).toEqual([
      'a.xml:2:1: Cannot read gone.xml: it does not exist.',
      expect.stringMatching(/^a.xml:3:\d+: warning: No BehaviorTree has the ID "Air"/),
    ]);
    expect(linesOf(runnable(document), { Air: 'F' }, 1)).toEqual(['SUCCESS Air:F Stir:S']);
  });

  test.each([
    [
      xmlRoot(`\n${include('a.xml')}`),
      'b.xml:2:1: The includes go round in a circle: a.xml → b.xml → a.xml.',
    ],
    ['<root>\n<', 'b.xml:2:1: The file is not valid XML: a name must follow this "<".'],
  ])('that are faulty are reported in their own file: %#', (text, message) => {
    const document = xmlDocument(xmlRoot(include('b.xml') + xmlTree('M', '<A/>')), {
      'b.xml': text,
    });
    expect(problemsOf(document)).toEqual([message]);
    expect(isDrawable(document)).toBe(true);
  });

  test('make a project file stand for the trees that nothing calls', () => {
    const document = xmlDocument(xmlRoot(include('b.xml')), { 'b.xml': xmlRoot(COOK + AIR) });
    expect(document.xml?.entries.map(({ id }) => id)).toEqual(['Cook']);
    expect(linesOf(runnable(document), { SmokeSeen: 'F' }, 1)).toEqual([
      'SUCCESS SmokeSeen:F Stir:S',
    ]);
  });
});

describe('models', () => {
  test("come from a file's project, as do the trees that it does not include", () => {
    const document = xmlDocument(xmlRoot(COOK), {
      'p.btproj': xmlRoot(
        include('a.xml') + include('b.xml') + model('<Condition ID="SmokeSeen"/>'),
      ),
      'b.xml': xmlRoot(AIR),
    });
    expect(problemsOf(document)).toEqual([]);
    expect(document.vocabulary.find('SmokeSeen')?.type).toBe('condition');
    expect(document.vocabulary.find('smokeseen')).toBeUndefined();
  });

  test('give a port its default, which the node is not given', () => {
    const heat = '<Action ID="Heat"><input_port name="minutes" default="12"/></Action>';
    const document = xmlDocument(xmlRoot(xmlTree('M', '<Heat/>') + model(heat)));
    expect(fieldsOf(siteCalled(document, 'Heat'))).toMatchObject([
      { port: { label: 'minutes', default: '12' }, given: undefined },
    ]);
  });

  test("give a subtree's port its default, unless it shares every key", () => {
    const uses =
      '<Sequence><Script code="n := 5"/><SubTree ID="S" out="{a}"/><Script code="out := 0"/><SubTree ID="S" _autoremap="1"/></Sequence>';
    const ports = '<SubTree ID="S"><input_port name="n" default="2"/></SubTree>';
    const text = xmlRoot(
      xmlTree('M', uses) + xmlTree('S', '<Script code="out := n"/>') + model(ports),
    );
    expect(ticksOf(runnable(xmlDocument(text)), {}, 1)[0].blackboard).toEqual({
      n: 5,
      a: 2,
      out: 5,
    });
  });

  test('are inferred from all the uses of a node', () => {
    const body =
      '<Race><Twice n="1"><Go to="{a}"/></Twice><Go by="bus"/><Condition ID="Near"/><OwnSequence><Go/></OwnSequence></Race>';
    const { xml } = xmlDocument(xmlRoot(xmlTree('M', body)));
    const found = [...(xml?.models.nodes.values() ?? [])].map(
      ({ id, category, ports }) => `${category} ${id}(${ports.map(({ name }) => name).join()})`,
    );
    expect(found).toEqual([
      'Control Race()',
      'Decorator Twice(n)',
      'Action Go(to,by)',
      'Condition Near()',
      'Control OwnSequence()',
    ]);
  });

  test("may list the library's nodes, or have another by one of their names", () => {
    const entries =
      '<Control ID="Sequence"/><Action ID="Sleep"><input_port name="hours"/></Action>';
    const text = xmlRoot(xmlTree('M', '<Sequence><Sleep hours="8"/></Sequence>') + model(entries));
    expect(linesOf(runnable(xmlDocument(text)), {}, 1)).toEqual(['SUCCESS Sleep:S']);
  });

  test.each([
    [
      '<Sequense><A/></Sequense>',
      'Sequense is not in the library or in a model. Did you mean Sequence?',
    ],
    ['<Heat minuets="1"/>', 'The model of Heat has no port "minuets". Did you mean minutes?'],
    ['<SequenceStar><A/></SequenceStar>', 'SequenceStar is from version 3 of the format'],
  ])('show up slips: %s', (body, message) => {
    const heat = '<Action ID="Heat"><input_port name="minutes"/></Action>';
    expect(problemsOf(xmlDocument(xmlRoot(xmlTree('M', body) + model(heat))))).toEqual([
      expect.stringContaining(`warning: ${message}`),
    ]);
  });
});

test.each([
  ['<SequenceStar><A/></SequenceStar>', '(SequenceWithMemory A)'],
  [
    '<Parallel success_threshold="1" failure_threshold="2"><A/><A/></Parallel>',
    '(Parallel :success_count 1 :failure_count 2 A A)',
  ],
  ['<SubTree ID="S" inner="outer"/>', '(SubTree :inner outer S)'],
  ['<SubTree ID="S" __shared_blackboard="true"/>', '(SubTree :_autoremap true S)'],
  [
    '<SubTreePlus ID="S" a="{b}" c="d" __autoremap="1"/>',
    '(SubTree :a b :c "d" :_autoremap true S)',
  ],
  [
    '<RetryUntilSuccesful num_attempts="2"><A/></RetryUntilSuccesful>',
    '(RetryUntilSuccessful 2 A)',
  ],
  ['<SubTree ID="S" a="text" _autoremap="true"/>', '(SubTree :a "text" :_autoremap true S)'],
])('a file with no format is of version 3, unless it cannot be: %s', (body, meaning) => {
  const document = xmlDocument(`<root>${xmlTree('M', body)}${xmlTree('S', '<A/>')}</root>`);
  expect(problemsOf(document)).toEqual([]);
  expect(printNode(document.trees[0])).toBe(meaning);
});

test("a running program's copies of a subtree are one definition, drawn at one use or by itself", () => {
  const copy = (path: string) => AIR.replace('ID="Air"', `ID="Air" _fullpath="${path}"`);
  const uses = xmlTree(
    'Cook',
    '<Fallback name="Fallback" _uid="1"><SubTree ID="Air"/><SubTree ID="Air"/></Fallback>',
  );
  const document = xmlDocument(xmlRoot(uses + copy('Air::2') + copy('Air::6')));
  expect(problemsOf(document)).toEqual([]);
  const options = {
    foldArguments: true,
    collapsed: new Set<number>(),
    agentNoun: '',
    textWidth: () => 10,
  };
  const roots = rootsOf(document, options);
  expect(roots.map(({ heading, card }) => [heading, card.name])).toEqual([
    ['Cook', ''],
    ['Air', ''],
  ]);
  const inPlace = new Set([siteCalled(document, 'Air', 1).key]);
  const [only, ...others] = rootsOf(document, { ...options, inPlace });
  expect(others).toEqual([]);
  expect(only.card.children.map((card) => [hiddenCount(card), card.children.length])).toEqual([
    [3, 0],
    [0, 1],
  ]);
});

test('a file of models alone says that it has no tree', () => {
  expect(() => runnable(xmlDocument(xmlRoot(model('<Action ID="A"/>'))))).toThrow(
    'only models of nodes',
  );
});

test('ports past the limits are refused, however few bytes stand for them', () => {
  const times = (count: number, each: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => each(index)).join('');
  const uses = (each: (index: number) => string) =>
    xmlTree('M', `<Sequence>${times(1100, each)}</Sequence>`);
  expect(problemsOf(xmlDocument(xmlRoot(uses((index) => `<A p${index}=""/>`))))[0]).toContain(
    'limit of 128 ports',
  );
  const defaults = model(
    `<Action ID="A">${times(100, (index) => `<input_port name="p${index}" default="{=}"/>`)}</Action>`,
  );
  expect(problemsOf(xmlDocument(xmlRoot(uses(() => '<A/>') + defaults))).join()).toContain(
    "With its ports' defaults",
  );
});
