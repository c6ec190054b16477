import { readFileSync } from 'node:fs';

import { describe, expect, test } from 'vitest';

import { unlessRefused } from '#core/errors';
import { exportTree } from '#core/formats/exporting';
import type { ImportChoices } from '#core/formats/foreign-names';
import { debuggable, importTree, inOurLanguage } from '#core/formats/importing';
import { EXPORT_FORMATS } from '#core/formats/names';
import { readRuntime } from '#core/formats/runtime/read';
import { runnable, type TreeDocument } from '#core/language/checking/document';
import { parseDocument } from '#core/language/checking/parse';
import { labelOf, printNode, printProgram } from '#core/language/program/print';
import { hasTasks } from '#core/language/program/program';
import { simplifyDocument } from '#core/simplify/proposal';
import { siteOfNode } from '#core/tracing/labels';
import { unfold } from '#core/tracing/unfold';
import { VOCABULARIES } from '#core/worlds/registry';
import { type Stubs, ticksOf } from '#test/support/bench';
import { parse, problemsIn } from '#test/support/language';
import { randomTaskText } from '#test/support/random-tasks';
import { propertyRandom } from '#test/support/seeds';

import { EXAMPLES } from './support';

const number = (label: string) => ({ label, type: 'number' });
const FILES = {
  'game.json': JSON.stringify({
    functions: [
      ...'A B C D E'.split(' ').map((name) => ({ name, type: 'task' })),
      ...'P Q R'.split(' ').map((name) => ({ name, type: 'condition' })),
      { name: 'Stir', type: 'action', canFail: true },
      { name: 'Warmth', type: 'number', canBeMissing: true },
      { name: 'Heat', type: 'action', slots: [number('degrees'), number('minutes')] },
      {
        name: 'Recover',
        type: 'task',
        role: 'control',
        slots: [{ ...number('tries'), default: 1 }],
      },
      { name: 'Rate', type: 'task', role: 'decorator', slots: [number('hz')] },
    ],
  }),
  'part.xml': '<root BTCPP_format="4"><BehaviorTree ID="Air"><Open/></BehaviorTree></root>',
};
const inGame = (text: string): TreeDocument => parse(`(world "game.json")\n${text}`, FILES);
const file = (body: string, more = '', root = 'BTCPP_format="4"'): string =>
  `<root ${root} main_tree_to_execute="Cook">\n<BehaviorTree ID="Cook">\n${body}\n</BehaviorTree>${more}</root>`;
const imported = (xml: string, choices?: ImportChoices): TreeDocument =>
  inOurLanguage(parse(xml, FILES), choices);
const treeOf = ({ trees }: TreeDocument): string => trees.map(printNode).join('\n');
const bodyOf = (xml: string): string =>
  xml.replaceAll(/\n */g, '').replaceAll(/^.*?<BehaviorTree [^>]*>|<\/BehaviorTree>.*/g, '');
const ticks = (document: TreeDocument, stubs: Stubs, count = 12) =>
  ticksOf(runnable(document), stubs, count);

describe('XML that no action tree was exported as', () => {
  test.each([
    ['<Fallback><Stir/><Heat degrees="1" minutes="2"/></Fallback>', { Stir: 'RF' }],
    [
      '<Sequence><Heat degrees="1" minutes="2"/><Heat degrees="3" minutes="4"/></Sequence>',
      { Heat: 'F' },
    ],
  ])("ticks as it did in a user's own game: %s", (body, stubs) => {
    const xml = file(body);
    expect(ticks(imported(xml, { world: 'game.json' }), stubs)).toEqual(ticks(parse(xml), stubs));
  });

  const leave =
    '<Fallback><Sequence><NearestExit value="{v1}"/><GoTo to="{v1}"/></Sequence><Wait/></Fallback>';
  test.each([
    ['an action', 'nothing is read after a step', `<Sequence>${leave}<LookLeft/></Sequence>`],
    ['a task', 'a later step reads the world', `<Sequence><LookLeft/>${leave}</Sequence>`],
    ['a task', 'two names would meet', '<Sequence name="a"><LookLeft name="b"/></Sequence>'],
  ])('is %s tree in a built-in world where %s', (kind, _, body) => {
    expect(hasTasks(imported(file(body), { world: 'left4sim' }))).toBe(kind === 'a task');
  });
});

describe('with no world', () => {
  const XML = `<!-- MIT -->${file(
    `<ReactiveFallback name="safety first">
      <!-- Smoke comes first. -->
      <Smoke _skipIf="Goal > 1"/> <!-- Cheap. -->
      <Recover tries="2"><stir/><Stir at="{=}" of="{@goal}" with="{a/b}" _description="a < b && c"/></Recover>
      <Timeout msec="{timeout}"><SubTree ID="Air out" level="220"/></Timeout>
    </ReactiveFallback>`,
    `<BehaviorTree ID="Air out"><Sleep msec="{level}"/></BehaviorTree>
    <TreeNodesModel><Condition ID="Smoke"><input_port name="least" type="double" default="12">Parts.</input_port></Condition></TreeNodesModel>`,
  )}`;

  test('the tree file lists its own nodes, and renames only what our language cannot spell', () => {
    const { text } = imported(XML).source;
    expect(problemsIn(text)).toEqual([]);
    expect(text).toMatchInlineSnapshot(`
      "; MIT
      ; Cook (tree ID)

      (world BehaviorTree.CPP
        (Condition "Smoke"
          (input "least" :type "double" :default "12" :help "Parts."))
        (Control "Recover" (input "tries"))
        (Action "stir")
        (Action "Stir" (input "at") (input "of") (input "with")))

      (var level value)
      (var Goal value)
      (var at value)

      ; goal (key)
      (var goal_2 value)

      ; a/b (key)
      (var a_b value)
      (var timeout value)

      ; Air out (tree ID)
      (define Air_out (Sleep level))

      ; safety first (node name)
      (ReactiveFallback
        (SkipIf "Goal > 1"
          ; Smoke comes first.
          ; Cheap.
          Smoke)
        (Recover :tries 2
          stir
          ; a < b && c
          (Stir_2 :at at :of @goal_2 :with a_b))
        (Timeout timeout (SubTree :level "220" Air_out)))
      "
    `);
  });

  test('its export has the names, keys and model that the XML had', () => {
    const back = exportTree(imported(XML), 'btcpp');
    expect(back).toMatchInlineSnapshot(`
      "<?xml version="1.0" encoding="UTF-8"?>
      <root BTCPP_format="4" main_tree_to_execute="Cook">
        <BehaviorTree ID="Cook" _description="MIT">
          <ReactiveFallback name="safety first">
            <Smoke _description="Smoke comes first.&#10;Cheap." _skipIf="Goal &gt; 1"/>
            <Recover tries="2">
              <stir/>
              <Stir at="{at}" of="{@goal}" with="{a/b}" _description="a &lt; b &amp;&amp; c"/>
            </Recover>
            <Timeout msec="{timeout}">
              <SubTree ID="Air out" level="220"/>
            </Timeout>
          </ReactiveFallback>
        </BehaviorTree>
        <BehaviorTree ID="Air out">
          <Sleep msec="{level}"/>
        </BehaviorTree>
        <TreeNodesModel>
          <Condition ID="Smoke">
            <input_port name="least" type="double" default="12">Parts.</input_port>
          </Condition>
          <Control ID="Recover">
            <input_port name="tries"/>
          </Control>
          <Action ID="stir"/>
          <Action ID="Stir">
            <input_port name="at"/>
            <input_port name="of"/>
            <input_port name="with"/>
          </Action>
        </TreeNodesModel>
      </root>
      "
    `);
    expect(printProgram(imported(back))).toBe(printProgram(imported(XML)));
  });

  test('nodes and keys that are named as our own words are come back', () => {
    const body =
      '<Sequence><true lock="{var}"/><Action ID="my node"/><sequence/><Set x="1"/></Sequence>';
    expect(bodyOf(exportTree(imported(file(body)), 'btcpp'))).toBe(body);
  });

  test('a tree that nothing calls comes back, even if it is only a condition', () => {
    const other = '<BehaviorTree ID="Other"><Condition ID="Lit"/></BehaviorTree>';
    expect(exportTree(imported(file('<Stir/>', other)), 'btcpp')).toMatch(/ID="Other">\s*<Lit\/>/);
  });

  test('it keeps its nodes through JSON', () => {
    const json = { file: 'a.json', text: exportTree(parse(XML), 'json') };
    expect(printProgram(parse(importTree(json, VOCABULARIES)))).toBe(printProgram(imported(XML)));
  });

  test('version 3, includes and subtrees that are not found all come through', () => {
    const body = '<SequenceStar><SubTree ID="Air" to="goal"/><SubTree ID="Gone"/></SequenceStar>';
    const document = imported(file(body, '<include path="part.xml"/>', ''));
    expect(treeOf(document)).toBe('(SequenceWithMemory (SubTree :to goal Air) (SubTree Gone))');
    expect(bodyOf(exportTree(document, 'btcpp'))).toBe(
      '<SequenceWithMemory><SubTree ID="Air" to="{goal}"/><SubTree ID="Gone"/></SequenceWithMemory>',
    );
  });

  test.each(['control', 'blackboard', 'queues-and-errors'])(
    'the library’s %s traces hold for the import, for its export, and for the simplified XML',
    (name) => {
      for (const line of readFileSync(`test/fixtures/ticks/${name}.jsonl`, 'utf8')
        .trim()
        .split('\n')) {
        const { xml, stubs, ticks: known } = JSON.parse(line);
        const expected = ticks(parse(xml), stubs, known.length);
        const ours = imported(xml, { kind: 'task' });
        for (const text of [
          ours.source.text,
          exportTree(ours, 'btcpp'),
          simplifyDocument(parse(xml)).text,
        ])
          expect(ticks(parse(text), stubs, known.length), `${xml}\n${text}`).toEqual(expected);
      }
    },
  );

  test.each([
    ['(Action Heat)', '1:25: Write (Action "ID"'],
    ['(Action "A") (Condition "A")', '1:38: A is listed twice.'],
    ['(Action "A" (input "name"))', '1:37: BehaviorTree.CPP cannot have a port called "name".'],
  ])('a world form with %s is refused at its place', (nodes, message) => {
    expect(problemsIn(`(world BehaviorTree.CPP ${nodes}) Wait`).join()).toContain(message);
  });
});

describe('with a world', () => {
  test.each([
    ['<Sequence><Stir/><Stir/></Sequence>', '(Sequence Stir Stir)'],
    [
      '<ReactiveSequence><P/><Heat minutes="2" degrees="{d}"/></ReactiveSequence>',
      '(ReactiveSequence P (Heat d 2))',
    ],
    [
      '<Recover tries="3"><Rate hz="0.5"><A/></Rate><B/></Recover>',
      '(Recover :tries 3 (Rate 0.5 A) B)',
    ],
    ['<Sleep msec="{t}"/>', '(Sequence (Script "t_seconds := t / 1000.0") (Sleep t_seconds))'],
    ['<Inverter><Warmth value="{w}"/></Inverter>', '(Inverter (Set w Warmth))'],
    ['<P/>', '(Sequence P)'],
  ])('%s is %s', (xml, tree) => {
    expect(treeOf(imported(file(xml), { world: 'game.json' }))).toBe(tree);
  });

  test.each([
    ['<Inverter><Heat degrees="1"/></Inverter>', 'a.bt:3:11: Heat needs its port "minutes".'],
    ['<Inverter><A at="1"/></Inverter>', 'a.bt:3:11: A has no port "at". It has none.'],
    ['<Inverter><stir/></Inverter>', /a.bt:3: Unknown name "stir".* Did you mean Stir/],
  ])('%s is refused at its place', (xml, message) => {
    expect(() => imported(file(xml), { world: 'game.json' })).toThrow(message);
  });

  test('an action tree’s export still imports once a task has been put in it', () => {
    const xml = exportTree(
      inGame('(param hot 5 0 9) (var n 1) (When (Greater Warmth hot) (Set n 2))'),
      'btcpp',
    );
    const edited = xml.replace(/<Set .*\/>/, '<Repeat num_cycles="2">$&</Repeat>');
    expect(printProgram(imported(edited))).toContain('(param hot 5 0 9)');
    expect(treeOf(imported(edited))).toBe(
      '(Sequence (Set v1 Warmth) (Greater v1 hot) (Repeat 2 (Set n 2)))',
    );
  });

  test.each([
    ['(SkipIf "x > 1" (OnHalted "x := 0" A))', '<A _onHalted="x := 0" _skipIf="x &gt; 1"/>'],
    [
      '(OnHalted "x := 0" (SkipIf "x > 1" A))',
      '<Sequence _onHalted="x := 0"><A _skipIf="x &gt; 1"/></Sequence>',
    ],
    [
      '(Until P A)',
      '<ReactiveFallback><P/><KeepRunningUntilFailure><A/></KeepRunningUntilFailure></ReactiveFallback>',
    ],
    ['(While P A)', '<WhileDoElse><P/><A/><AlwaysSuccess _skipIf="true"/></WhileDoElse>'],
    ['(Precondition P A)', '<IfThenElse><P/><A/><AlwaysFailure/></IfThenElse>'],
    ['(param rest 2s 0s 9s) (Cooldown rest A)', '<Cooldown msec="2000"><A/></Cooldown>'],
    [
      '(define Both (Sequence A B)) (Inverter Both)',
      '<Inverter><SubTree ID="Both" _autoremap="true"/></Inverter>',
    ],
    ['(var w number) (Inverter (Set w Warmth))', '<Inverter><Warmth value="{w}"/></Inverter>'],
  ])('%s is exported as %s', (tree, xml) => {
    expect(bodyOf(exportTree(inGame(tree), 'btcpp'))).toBe(xml);
  });

  test.each([
    '(Inverter (Heat (Add Warmth 1) 2))',
    '(Inverter (Do (When P Stir) (Heat Warmth 2)))',
    '(Sequence (Not (Greater Warmth 1)) (Sleep Warmth) (RandomSleep 1s 2s))',
    '(var n 0) (var mode "a;b") (Sequence (off A) (lock (Script "n += 1")) (Rate n B))',
  ])('%s comes back as it was', (text) => {
    expect(printProgram(imported(exportTree(inGame(text), 'btcpp')))).toBe(
      printProgram(inGame(text)),
    );
  });

  test.each([
    [
      'btcpp',
      '(Switch2 Warmth 1 A 2 B C)',
      'a.bt:2:10: In XML, Switch2 cannot work this value out',
    ],
    ['btcpp', '(Cooldown Warmth A)', 'a.bt:2:11: In XML, the time of a Cooldown'],
    [
      'runtime',
      '(Sequence (Rate 1 A))',
      'a.bt:2:12: The runtime cannot run this tree. Rate is a decorator',
    ],
    ['cs', '(Recover A B)', 'a.bt:2:2: The C# export cannot run this tree. Recover is a control'],
  ] as const)('%s refuses %s', (format, text, message) => {
    expect(() => exportTree(inGame(text), format)).toThrow(message);
  });

  test('a simulator cannot have a control of the user’s own', () => {
    const world = {
      simulator: { module: 'a.js' },
      functions: [{ name: 'R', type: 'task', role: 'control' }],
    };
    expect(problemsIn('(world "w.json")', { 'w.json': JSON.stringify(world) }).join()).toContain(
      'A simulator cannot run a control',
    );
  });

  test('every example with tasks comes back through XML', () => {
    const examples = EXAMPLES.filter(hasTasks);
    const statusesOf = (document: TreeDocument) => ticks(document, {}).map(({ status }) => status);
    expect(examples.length).toBeGreaterThan(2);
    for (const document of examples) {
      const xml = { file: 'a.xml', text: exportTree(document, 'btcpp') };
      const text = importTree(xml, [document.vocabulary]);
      const back = parseDocument({ file: 'a.bt', text }, [document.vocabulary]);
      expect(statusesOf(back), document.source.file).toEqual(statusesOf(document));
    }
  });

  test('random task trees tick alike once they are back', () => {
    const random = propertyRandom(19);
    const stubs = { A: 'RS', B: 'FRRS', C: 'S', D: 'RRF', E: 'SF', P: 'SF', Q: 'FFS', R: 'SSF' };
    const callsOf = (document: TreeDocument) =>
      unlessRefused(() => ticks(document, stubs).map(({ status, calls }) => `${status} ${calls}`));
    for (let count = 0; count < 120; count++) {
      const document = inGame(randomTaskText(random, { depth: 3 }));
      // The first is refused, and with a condition the second is checked again after a halt.
      if (/Cooldown lost|Precondition/.test(treeOf(document))) continue;
      const [before, after] = [document, imported(exportTree(document, 'btcpp'))].map(callsOf);
      if (before) expect(after, treeOf(document)).toEqual(before);
    }
  });
});

describe('an XML document', () => {
  test('is exported as the same bytes, even with errors in its nodes', () => {
    const xml = `\uFEFF${file("<Repeat\r\n  at='1 < 2' />")}`;
    expect(exportTree(parse(xml), 'btcpp')).toBe(xml);
    expect(() => exportTree(parse('<root><A></root>'), 'btcpp')).toThrow('a.bt:1:10');
  });

  test.each(EXPORT_FORMATS.filter((format) => format !== 'ts'))('is exported as %s', (format) => {
    const xml = file('<Sequence><Stir at="{@goal}" _skipIf="x"/><Sleep msec="5"/></Sequence>');
    expect(exportTree(parse(xml), format)).toContain('Stir');
  });

  test('keeps its keys in the runtime, and C# refuses one that gives a time', () => {
    const body = '<Sequence><Script code="t := 150"/><SubTree ID="Nap"/></Sequence>';
    const document = parse(
      file(body, '<BehaviorTree ID="Nap"><Sleep msec="{@t}"/></BehaviorTree>'),
    );
    const read = readRuntime(JSON.parse(exportTree(document, 'runtime')), new Map());
    const statuses = ticksOf({ ...read, vocabulary: document.vocabulary }, {}, 3).map(
      ({ status }) => status,
    );
    expect(statuses).toEqual(['RUNNING', 'RUNNING', 'SUCCESS']);
    expect(() => exportTree(document, 'cs')).toThrow('C# cannot take a time from the key @t');
  });

  test('is marked by the debugger while its import plays', () => {
    const xml = exportTree(inGame('(define Warm (Heat Warmth 2)) (Fallback P Warm)'), 'btcpp');
    const document = parse(xml, FILES);
    const behind = unfold(debuggable(document)).places[0]!.map(({ origins }) =>
      origins
        .filter((node) => siteOfNode(document, node))
        .map(labelOf)
        .join(' '),
    );
    expect(behind).toEqual(['Fallback', 'P', 'SubTree Warm Sequence Heat', 'Warmth', '"2"']);
  });

  test.each([
    '(Do (Heat Warmth 1) (Select Stir))',
    '(Sequence A (Heat Warmth 1) (Do (Heat Warmth 2) Stir))',
  ])('that was exported from %s keeps the shape that its import reads', (tree) => {
    const document = parse(exportTree(inGame(tree), 'btcpp'), FILES);
    expect(simplifyDocument(document).change).toEqual([]);
  });

  test('is simplified in place, but for what is named or is a control of the user’s own', () => {
    const kept = '<Sequence name="x"><A/></Sequence><Own><AlwaysSuccess/><B/></Own>';
    const before = `<Sequence>
  <!-- Why. -->
  <Sequence>
    <Inverter><Inverter><A  at='1 < 2'/></Inverter></Inverter>
    <Fallback name="y"><B/><AlwaysSuccess/></Fallback>
  </Sequence>
  <AlwaysSuccess/>
  <Script code="a := 1" _onFailure="b := 1"/>
</Sequence>`;
    const after = `<Sequence>
  <!-- Why. -->
  <A  at='1 < 2'/>
  <ForceSuccess name="y"><B/></ForceSuccess>
  <Script code="a := 1"/>
</Sequence>`;
    expect(simplifyDocument(parse(file(before))).text).toBe(file(after));
    expect(simplifyDocument(parse(file(`<Fallback>${kept}</Fallback>`))).change).toEqual([]);
  });
});

test.each([
  [
    'LimboAI',
    '[gd_resource type="BehaviorTree" load_steps=2 format=3]\n\n[sub_resource type="BTSequence" id="a"]',
  ],
  ['Mistreevous', '/* A cook. */\nroot [Cook] {\n  action [Stir]\n}'],
  ['Mistreevous', '[{ "type": "root", "child": { "type": "action", "call": "Stir" } }]'],
  ['behavior3', '{ "title": "Cook", "root": "a", "nodes": { "a": { "name": "Runner" } } }'],
  ['behavior3', '{ "name": "Cook", "data": { "scope": "project", "trees": [] } }'],
])('a %s file is refused by its name', (tool, text) => {
  expect(() => importTree({ file: 'a', text }, VOCABULARIES)).toThrow(`This is a ${tool} tree`);
  expect(problemsIn(text)).toEqual([expect.stringContaining(`This is a ${tool} tree`)]);
});
