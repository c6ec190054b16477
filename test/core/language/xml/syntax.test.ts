import { parseXml as parseStrictly, XmlElement as StrictElement } from '@rgrove/parse-xml';
import { expect, test } from 'vitest';

import { everySite } from '#core/language/edits/borrowed';
import { parseXml } from '#core/language/xml/parse';
import {
  elementsOf,
  spanInValue,
  type XmlElement,
  XmlSyntaxError,
} from '#core/language/xml/syntax';
import { Random } from '#core/random';
import { problemsOf, xmlDocument, xmlRoot, xmlTree } from '#test/support/xml';

test('it takes what the library takes and the standard does not', () => {
  const text = `\uFEFF\n<!-- ---- --><?xml version="1.0"?><!DOCTYPE root><a b="x < 3 && y &nbsp;"c='"'/>`;
  expect(parseXml(text).attributes.map(({ value }) => value)).toEqual(['x < 3 && y &nbsp;', '"']);
});

test('a stretch of a value is found past entities and line ends', () => {
  const text = '<a b="&lt;&#x1F600;\r\nkey"/>';
  const [{ inner, value }] = parseXml(text).attributes;
  const { start, end } = spanInValue(text, inner, value.indexOf('key'), 3);
  expect(text.slice(start, end)).toBe('key');
});

test.each([
  [
    '<root>\n<A></B></root>',
    '2:4: The file is not valid XML: </B> does not close the <A> of line 2.',
  ],
  ['<root>\n<A>', '2:1: The file is not valid XML: <A> is never closed.'],
  [
    '<root>\n<A a="1/>\n<B b="2"/></root>',
    '2:6: The file is not valid XML: this quote is never closed.',
  ],
  [
    '<root>\n<A a=1/></root>',
    '2:4: The file is not valid XML: a needs a value in straight quotes.',
  ],
  ['<root>\n<A a="" a=""/></root>', '2:9: The file is not valid XML: a is given twice.'],
  ['<root>\n<A <B/></root>', '2:1: The file is not valid XML: the tag <A> has no ">".'],
  ['<root/>\n<!-- x', '2:1: The file is not valid XML: this comment has no -->.'],
  ['<root/>\nx', '2:1: The file is not valid XML: the text "x" is outside the root.'],
  ['<!DOCTYPE r [\n<!ENTITY a "&a;&a;">]><root/>', '2:1: The file declares an entity.'],
  ['<launch/>', '1:1: This is not a BehaviorTree.CPP file: it starts with <launch>'],
  ['<root BTCPP_format="5"/>', '1:1: Espalier reads BTCPP_format 3 and 4, and not "5".'],
  [`<root>\n${'<A>'.repeat(100_000)}`, "2:772: Elements nest past BehaviorTree.CPP's limit of 256"],
])('broken XML gets one located message: %#', (text, message) => {
  expect(problemsOf(xmlDocument(text))).toEqual([expect.stringContaining(`a.xml:${message}`)]);
});

const SAMPLE = `<?xml version="1.0"?>\n<!-- top -->\n${xmlRoot(
  xmlTree(
    'M',
    `<Sequence name='a &amp; b'><A x="{k}" _skipIf="k &gt; 1"/><SubTree ID="S" p="1"/></Sequence>`,
  ) +
    xmlTree(
      'S',
      '<Repeat num_cycles="2"><Switch2 variable="{p}" case_1="1"><B/><Own><B/></Own><B/></Switch2></Repeat>',
    ) +
    '<TreeNodesModel><Action ID="A"><input_port name="x" default="{d}">An <![CDATA[x]]></input_port></Action></TreeNodesModel>',
)}`;
const PIECES = [
  '<',
  '>',
  '/',
  '"',
  "'",
  '=',
  '&',
  ' ',
  '\n',
  '<!--',
  '-->',
  '<A/>',
  '</A>',
  '{',
  '}',
  '&#0;',
  'ID',
  '_',
];

function mutated(random: Random): string {
  const below = (count: number) => Math.floor(random.fraction() * count);
  let text = SAMPLE;
  for (let left = 1 + below(3); left > 0; left--) {
    const [at, from] = [1 + below(text.length), below(text.length)];
    const piece = [PIECES[below(PIECES.length)], '', text.slice(from, from + below(30))][below(3)];
    text = text.slice(0, at) + piece + text.slice(at + below(2) * below(12));
  }
  return text;
}

const shapeOf = ({ name, attributes, children }: XmlElement): unknown => [
  name,
  attributes.map((each) => [each.name, each.value.replaceAll(/\s/g, ' ')]),
  children.map(shapeOf),
];
const strictShapeOf = ({ name, attributes, children }: StrictElement): unknown => [
  name,
  Object.entries(attributes),
  children.filter((child) => child instanceof StrictElement).map(strictShapeOf),
];

function attempt<Result>(work: () => Result): Result | Error {
  try {
    return work();
  } catch (error) {
    return error as Error;
  }
}

test('damaged files are read as a conforming parser reads them, or refused, and never crash the reader', () => {
  const random = new Random(19);
  let compared = 0;
  for (let round = 0; round < 2500; round++) {
    const text = mutated(random);
    const [ours, theirs] = [attempt(() => parseXml(text)), attempt(() => parseStrictly(text).root)];
    if (ours instanceof Error) expect(ours, text).toBeInstanceOf(XmlSyntaxError);
    else {
      const misplaced = elementsOf(ours).filter(
        ({ head, name }) => text.slice(head.start, head.end) !== name,
      );
      expect(misplaced, text).toEqual([]);
    }
    if (theirs instanceof StrictElement) {
      compared++;
      expect(ours instanceof Error ? ours : shapeOf(ours), text).toEqual(strictShapeOf(theirs));
    }
    const keys = everySite(xmlDocument(text)).map(({ key }) => key);
    expect(new Set(keys).size, text).toBe(keys.length);
  }
  expect(compared).toBeGreaterThan(200);
});
