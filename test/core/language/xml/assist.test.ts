import { expect, test } from 'vitest';

import { type LineState, nodeTypesOf, xmlTokensOf } from '#core/language/xml/assist/colours';
import { xmlCompletionsAt } from '#core/language/xml/assist/completion';
import { xmlIndentAfterBreak } from '#core/language/xml/assist/cursor';
import {
  mentionAt,
  xmlDefinitionAt,
  xmlHelpAt,
  xmlOccurrencesAt,
} from '#core/language/xml/assist/names';
import { xmlDocument } from '#test/support/xml';

const MODELS = `<root BTCPP_format="4"><BehaviorTree ID="Air"><Open/></BehaviorTree><TreeNodesModel>
<Condition ID="Hot"/><Action ID="Heat"><input_port name="degrees" type="double" default="90">How hot.</input_port></Action>
</TreeNodesModel></root>`;
const around = (body: string) =>
  `<root BTCPP_format="4">\n\t<include path="b.xml"/>\n\t<BehaviorTree ID="M">\n\t\t<Sequence>\n\t\t\t${body}\n\t\t</Sequence>\n\t</BehaviorTree>\n</root>`;
const TEXT = around('<Heat degrees="{level}" _skipIf="a &lt; level"/><SubTree ID="Air"/>');
const DOCUMENT = xmlDocument(TEXT, { 'b.xml': MODELS });

function typing(body: string): [text: string, offset: number] {
  const text = around(body);
  return [text.replace('|', ''), text.indexOf('|')];
}

test.each([
  ['<Rep|', 'Repeat', 'Repeat num_cycles="$1">\n\t$0\n</Repeat>'],
  ['<!-- <x --><|', 'Air', 'SubTree ID="Air"$0/>'],
  ['<Inverter><A a="1 > <0"/></|', 'Inverter', 'Inverter>'],
  ['<Heat |/>', 'degrees', 'degrees="$1"'],
  ['<Action ID="Heat" _sk|', '_skipIf', '_skipIf="$1"'],
  ['<Heat degrees="{|', '{level}', '{level}'],
  ['<Heat _while="1 + le|"/>', 'level', 'level'],
  ['<Condition ID="|"/>', 'Hot', 'Hot'],
  ['<SubTree ID="|', 'Air', 'Air'],
  ['<Precondition else="|', 'SKIPPED', 'SKIPPED'],
])('%s offers %s', (body, name, text) => {
  const { items } = xmlCompletionsAt(...typing(body), DOCUMENT);
  expect(items.find((item) => item.name === name)?.text).toBe(text);
});

test('nothing is offered in a comment, nor a port that is set', () => {
  expect(xmlCompletionsAt(...typing('<!-- <|'), DOCUMENT).items).toEqual([]);
  const { items } = xmlCompletionsAt(...typing('<Heat degrees="1" |'), DOCUMENT);
  expect(items.map(({ name }) => name)).not.toContain('degrees');
});

test.each([
  ['<A/>|', '\t\t\t'],
  ['<Inverter>|', '\t\t\t\t'],
  ['<Inverter><A/>|</Inverter>', '\t\t\t'],
  ['<Heat a="1"|/>', '\t\t\t      '],
])('a new line at %s is indented as the file is', (body, indent) => {
  expect(xmlIndentAfterBreak(...typing(body), DOCUMENT)).toBe(indent);
});

test('a name leads to its model or tree in another file, and has help and occurrences', () => {
  const at = (word: string) => TEXT.indexOf(word) + 1;
  const target = (word: string) => {
    const { source, offset } = xmlDefinitionAt(DOCUMENT, at(word), (file) => ({
      file,
      text: MODELS,
    }))!;
    return `${source.file} ${source.text.slice(offset, offset + 12)}`;
  };
  expect(['Heat', 'degrees', 'Air', 'b.xml'].map(target)).toEqual([
    'b.xml Action ID="H',
    'b.xml input_port n',
    'b.xml BehaviorTree',
    'b.xml <root BTCPP_',
  ]);
  expect(xmlHelpAt(DOCUMENT, at('degrees'))).toMatchObject({
    code: 'double degrees',
    facts: ['input', '90 by default'],
    prose: 'How hot.',
  });
  expect(mentionAt(DOCUMENT, at('degrees'))?.subject).toEqual({
    kind: 'port',
    node: 'Heat',
    name: 'degrees',
  });
  expect(
    xmlOccurrencesAt(DOCUMENT, at('level')).map(({ start, end }) => TEXT.slice(start, end)),
  ).toEqual(['level', 'level']);
});

test('colours carry over lines, through comments and values', () => {
  let state: LineState = 'text';
  const roles = ['<!-- <Hot', '--><Hot n="2" _post="a <', 'b"/>'].map((line) => {
    const coloured = xmlTokensOf(line, state, nodeTypesOf(DOCUMENT));
    state = coloured.state;
    return [...new Set(coloured.tokens.map(({ role }) => role))].join(' ');
  });
  expect(roles).toEqual([
    'comment',
    'comment bracket condition port number script',
    'script bracket',
  ]);
});
