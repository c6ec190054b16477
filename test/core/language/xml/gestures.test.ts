import { describe, expect, test } from 'vitest';

import { required } from '#core/errors';
import type { TreeDocument } from '#core/language/checking/document';
import * as edit from '#core/language/edits/gestures';
import { fieldsOf } from '#core/language/edits/inspection';
import { endOf } from '#core/language/edits/slots';
import type { Change } from '#core/language/edits/text-edit';
import { verified } from '#core/language/edits/verify';
import { TASKS } from '#core/language/vocabulary/tasks';
import { siteCalled, xmlDocument } from '#test/support/xml';

const HEAD = '<root BTCPP_format="4">\n  <BehaviorTree ID="M">\n';
const FOOT = '\n  </BehaviorTree>\n</root>\n';
const fileOf = (body: string) => HEAD + body.replaceAll(/^/gm, '    ') + FOOT;

type Gesture = (
  document: TreeDocument,
  at: (word: string, nth?: number) => ReturnType<typeof siteCalled>,
) => Change;

function after(text: string, gesture: Gesture): string {
  const document = xmlDocument(text);
  const change = gesture(document, (word, nth) => siteCalled(document, word, nth));
  return verified(document, change, xmlDocument).source.text;
}

const choice = (document: TreeDocument, name: string) =>
  required(edit.choicesIn(document).find((each) => each.name === name));

const setting =
  (word: string, port: string, typed: string): Gesture =>
  (document, at) => {
    const field = required(fieldsOf(at(word)).find((each) => each.port.label === port));
    return edit.setField(document, at(word), field, typed);
  };

const LIST = '<Sequence>\n  <!-- first -->\n  <A/>\n  <B x="1"/> <!-- second -->\n</Sequence>';

test.each<[string, string, Gesture, string]>([
  [
    'a port changes only where it differs',
    `<A s='a && b < 3'/>`,
    setting('A', 's', "a && b < '4"),
    `<A s='a && b < &apos;4'/>`,
  ],
  [
    'letters after a raw & make no entity',
    '<A s="a&"/>',
    setting('A', 's', 'a&lt;'),
    '<A s="a&amp;lt;"/>',
  ],
  [
    'a time is written in milliseconds',
    '<Sleep msec="5"/>',
    setting('Sleep', 'for', '1.5s'),
    '<Sleep msec="1500"/>',
  ],
  [
    'the next port moves up to a first that goes',
    '<A x="1"\n   y="2"/>',
    setting('A', 'x', ''),
    '<A y="2"/>',
  ],
  [
    'a new attribute is laid out as the others',
    '<A x="1"\n   y="2"/>',
    (d, at) => edit.setName(d, at('A'), 'a<b'),
    '<A x="1"\n   y="2"\n   name="a&lt;b"/>',
  ],
  [
    'a script goes on its element',
    '<A />',
    (d, at) => edit.attach(d, at('A'), 'SkipIf', 'x > 1'),
    '<A _skipIf="x > 1" />',
  ],
  ['and comes off it', '<A _while="x" y="1"/>', (d, at) => edit.hoist(d, at('A')), '<A y="1"/>'],
  [
    'a deleted node leaves its comment',
    LIST,
    (d, at) => edit.clear(d, at('A')),
    '<Sequence>\n  <!-- first -->\n  <B x="1"/> <!-- second -->\n</Sequence>',
  ],
  [
    'a child that is needed leaves a hole',
    '<Inverter><A/></Inverter>',
    (d, at) => edit.clear(d, at('A')),
    '<Inverter><Action ID="?"/></Inverter>',
  ],
  [
    'a moved node takes its comments',
    LIST,
    (d, at) => edit.move(d, at('A'), endOf(at('Sequence'))),
    '<Sequence>\n  <B x="1"/> <!-- second -->\n  <!-- first -->\n  <A/>\n</Sequence>',
  ],
  [
    'a wrapped node is indented, but not its values',
    '<A s="1\n2"\n   t="3"/>',
    (d, at) => edit.wrap(d, at('A'), TASKS.Repeat),
    '<Repeat num_cycles="">\n  <A s="1\n2"\n     t="3"/>\n</Repeat>',
  ],
  [
    'an unwrapped list keeps all that is in it',
    `<Fallback>\n${LIST.replaceAll(/^/gm, '  ')}\n</Fallback>`,
    (d, at) => edit.unwrap(d, at('Sequence')),
    LIST.replaceAll('Sequence', 'Fallback'),
  ],
  [
    'another kind changes only the tags',
    LIST,
    (d, at) => edit.changeKind(d, at('Sequence'), TASKS.Parallel),
    LIST.replaceAll('Sequence', 'Parallel'),
  ],
  [
    'a Switch that gains a case keeps its default',
    '<Switch2 variable="{v}" case_1="a" case_2="b"><A/><B/><Else/></Switch2>',
    (d, at) => edit.changeKind(d, at('Switch2'), TASKS.Switch3),
    '<Switch3 variable="{v}" case_1="a" case_2="b" case_3=""><A/><B/><Action ID="?"/><Else/></Switch3>',
  ],
  [
    'a Switch that loses a case keeps its default',
    '<Switch3 variable="{v}" case_1="a" case_2="b" case_3="c"><A/><B/><C/><Else/></Switch3>',
    (d, at) => edit.changeKind(d, at('Switch3'), TASKS.Switch2),
    '<Switch2 variable="{v}" case_1="a" case_2="b"><A/><B/><Else/></Switch2>',
  ],
  [
    'a cut takes the comments that it copied',
    LIST,
    (d, at) => edit.cut(d, at('A')),
    LIST.replace('  <!-- first -->\n  <A/>\n', ''),
  ],
  [
    'another kind keeps a value that it calls otherwise',
    '<Timeout msec="500" name="t"><A/></Timeout>',
    (d, at) => edit.changeKind(d, at('Timeout'), TASKS.Delay),
    '<Delay delay_msec="500" name="t"><A/></Delay>',
  ],
  [
    'another kind trades its ports',
    '<Repeat name="r" num_cycles="2"><A/></Repeat>',
    (d, at) => edit.changeKind(d, at('Repeat'), TASKS.Timeout),
    '<Timeout name="r" msec=""><A/></Timeout>',
  ],
  [
    'a new leaf is written as the others are',
    "<Sequence>\n  <Action ID='A' />\n</Sequence>",
    (d, at) => edit.putChoice(d, endOf(at('Sequence')), choice(d, 'A')),
    '<Sequence>\n  <Action ID=\'A\' />\n  <Action ID="A" />\n</Sequence>',
  ],
  [
    'an absent child is filled',
    '<Inverter/>',
    (d, at) => edit.putChoice(d, { kind: 'site', site: at('?') }, choice(d, 'AlwaysSuccess')),
    '<Inverter>\n  <AlwaysSuccess/>\n</Inverter>',
  ],
  [
    'a decorator moves to another node',
    '<Sequence>\n  <Inverter>\n    <A/>\n  </Inverter>\n  <B/>\n</Sequence>',
    (d, at) => edit.giveDecorator(d, at('Inverter'), at('B')),
    '<Sequence>\n  <A/>\n  <Inverter>\n    <B/>\n  </Inverter>\n</Sequence>',
  ],
  [
    'a whole file is pasted as its one tree',
    '<Action ID="?"/>',
    (d, at) => edit.paste(d, { kind: 'site', site: at('?') }, { text: fileOf(LIST) }),
    LIST,
  ],
])('%s', (_, before, gesture, wanted) => {
  expect(after(fileOf(before), gesture)).toBe(fileOf(wanted));
  const windows = (text: string) =>
    text.replaceAll('\n', '\r\n').replaceAll(/^(?:  )+/gm, (run) => '\t'.repeat(run.length / 2));
  if (!before.includes('\n   ') || before.includes('\n    '))
    expect(after(windows(fileOf(before)), gesture)).toBe(windows(fileOf(wanted)));
});

describe('subtrees', () => {
  const extracted = after(fileOf(LIST), (d, at) => edit.extract(d, at('B'), 'Part'));

  test('an extracted branch shares its keys, and the file says which tree is the main one', () => {
    expect(extracted).toBe(
      fileOf(LIST.replace('<B x="1"/> <!-- second -->', '<SubTree ID="Part" _autoremap="true"/>'))
        .replace('"4"', '"4" main_tree_to_execute="M"')
        .replace(
          '</root>',
          '  <BehaviorTree ID="Part">\n    <B x="1"/> <!-- second -->\n  </BehaviorTree>\n</root>',
        ),
    );
    expect(after(extracted, (d, at) => edit.inline(d, at('Part')))).toContain(
      LIST.replaceAll(/^/gm, '    '),
    );
  });

  test('a subtree with keys of its own is not inlined', () => {
    const text = extracted.replace(' _autoremap="true"', '').replace('x="1"', 'x="{k}"');
    expect(() => after(text, (d, at) => edit.inline(d, at('Part')))).toThrow('Part has its own k');
  });

  test('a tree cannot be made to call itself', () => {
    const text = extracted.replace(' main_tree_to_execute="M"', '');
    const calling: Gesture = (d, at) =>
      edit.paste(d, { kind: 'site', site: at('B') }, { text: '<SubTree ID="Part"/>' });
    expect(() => after(text, calling)).toThrow('Part calls itself');
  });
});

test('version 3 is written in its own words', () => {
  const text = fileOf(LIST).replace(' BTCPP_format="4"', '');
  const changed = after(text, (d, at) =>
    edit.changeKind(d, at('Sequence'), TASKS.SequenceWithMemory),
  );
  expect(changed).toBe(text.replaceAll('Sequence', 'SequenceStar'));
  expect(after(text, (d, at) => edit.extract(d, at('A'), 'P'))).toContain(
    '__shared_blackboard="true"',
  );
  expect(edit.choicesIn(xmlDocument(text)).map(({ name }) => name)).not.toContain('Script');
});

test('no gesture brings version 4 into a file of version 3', () => {
  const text = fileOf('<Sequence><A/><SubTree ID="S" k="old"/></Sequence>').replace(
    ' BTCPP_format="4"',
    '',
  );
  expect(after(text, setting('SubTree', 'k', '{new}'))).toBe(text.replace('old', 'new'));
  const pasting: Gesture = (d, at) =>
    edit.paste(d, { kind: 'site', site: at('A') }, { text: '<B><C _skipIf="x"/></B>' });
  expect(() => after(text, pasting)).toThrow('This C is written for version 4');
});

test('a file with errors can be edited, but given no more', () => {
  const text = fileOf('<Sequence><Repeat><A/></Repeat><Sleep msec="1"/></Sequence>');
  expect(after(text, setting('Sleep', 'for', '2'))).toBe(text.replace('"1"', '"2"'));
  expect(() => after(text, setting('Sleep', 'for', 'soon'))).toThrow(
    'a whole number of milliseconds',
  );
});
