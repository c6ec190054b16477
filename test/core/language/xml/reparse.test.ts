import { readFileSync } from 'node:fs';

import { afterEach, expect, test, vi } from 'vitest';

import { errorsOf, type TreeDocument } from '#core/language/checking/document';
import { walk } from '#core/language/program/node';
import { baseOf } from '#core/language/vocabulary/variants';
import { NodeReader } from '#core/language/xml/nodes';
import { originOf } from '#core/language/xml/origins';
import { elementsOf } from '#core/language/xml/syntax';
import { LIMITS } from '#core/limits';
import type { Random } from '#core/random';
import { propertyRandom, SCALE } from '#test/support/seeds';
import { xmlDocument, xmlRoot, xmlTree } from '#test/support/xml';

const OTHERS = {
  'lent.xml': xmlRoot(xmlTree('Lent', '<Sequence><Drive speed="1"/><Beep/><Stop/></Sequence>')),
};

const parse = (text: string, earlier?: TreeDocument, others = OTHERS) =>
  xmlDocument(text, others, earlier);

/** All that a parse holds, in a form that is quick to compare. An element is its place in its own file. */
function everythingIn({ xml, vocabulary, declarations, trees, diagnostics }: TreeDocument): string {
  const files = xml?.files ?? [];
  const elements = files.flatMap(({ root }) => elementsOf(root));
  const places = new Map([...files, ...elements].map((each, index) => [each, index]));
  const origins = [];
  for (const root of [...declarations.map(({ body }) => body), ...trees]) {
    walk(root, (node) => {
      const { part, file, element, port, attribute } = originOf(node);
      origins.push([part, places.get(file), places.get(element), port]);
      origins.push(element.attributes.indexOf(attribute));
    });
  }
  const roots = files.map(({ root, version }) => [version, root]);
  return JSON.stringify({ roots, declarations, trees, origins, diagnostics }, (key, value) => {
    if (key === 'fn') {
      const isListed = vocabulary.find(value.name) === baseOf(value);
      return [value.name, value.type, value.slots, value.ports, value.help, isListed];
    }
    if (key === 'parent' || key === 'span') return places.get(value);
    if (key === 'origin') return undefined;
    return key === 'source' ? [value.file, value.text.length] : value;
  });
}

const NEW = `<?xml version="1.0"?>
<root BTCPP_format="4" main_tree_to_execute="Main">
  <include path="lent.xml"/>
  <BehaviorTree ID="Main">
    <!-- first -->
    <Sequence name="a &amp; b" _skipIf="done" _post="n := 1">
      <Drive speed="{speed}"/> <!-- beside -->
      <Retry><Action ID="Beep" pitch="3"/></Retry>
      <Repeat num_cycles="3"><Inverter><IsLow/></Inverter></Repeat>
      <Fallback><SubTree ID="Dock" at="{home}"/><SubTree ID="Lent" _autoremap="true"/></Fallback>
      <Switch2 variable="{mode}" case_1="x"><Stop/><Plan/><Sleep msec="5"/></Switch2>
      <!-- last -->
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Dock"><Parallel success_count="1"><Plan/>words<Stop/></Parallel></BehaviorTree>
  <TreeNodesModel>
    <Action ID="Plan"><output_port name="path" default="{path}"><![CDATA[The way]]></output_port></Action>
    <Condition ID="IsLow"><input_port name="level" default="2"/></Condition>
    <SubTree ID="Dock"><input_port name="at"/></SubTree>
  </TreeNodesModel>
</root>`;

const OLD = `<root main_tree_to_execute="Main">
  <BehaviorTree ID="Main"><SequenceStar>
    <Fallback><Condition ID="IsLow"/><Charge at="\${dock}"/></Fallback>
    <Parallel success_threshold="1" failure_threshold="1"><Sleep seconds="1"/><SubTree ID="Dock" at="home"/></Parallel>
  </SequenceStar></BehaviorTree>
  <BehaviorTree ID="Dock"><Timeout msec="5"><Drive/></Timeout></BehaviorTree>
</root>`;

const PIECES = ['<', '>', '/', '"', '<!--', '-->', '<!-- x -->', '\r\n', ' ', 'x', '3', '<Stop/>'];
const ATTRIBUTES = [
  ' pitch="1"',
  ' _while="x <"',
  ' _skipIf="a"',
  ' ID="Charge"',
  ' default="{k}"',
];
const NAMES = ['Drive', 'Charge', 'Dock', 'Main', 'Sleep', 'Inverter', 'Plan', 'SubTree', '?', '3'];

function edited({ source: { text }, xml }: TreeDocument, random: Random): string {
  const put = (start: number, end: number, part: string) =>
    text.slice(0, start) + part + text.slice(end);
  const at = random.below(text.length + 1);
  if (!xml || random.chance(0.15))
    return put(at, at + random.below(3), random.chance(0.8) ? random.pick(PIECES) : '');
  const elements = elementsOf(xml.own.root);
  const [{ start, end, head, attributes }, other] = [random.pick(elements), random.pick(elements)];
  if (random.chance(0.15)) return put(head.end, head.end, random.pick(ATTRIBUTES));
  if (attributes.length > 0 && random.chance(0.4)) {
    const { inner, ...whole } = random.pick(attributes);
    return random.chance(0.3)
      ? put(whole.start, whole.end, '')
      : put(inner.start, inner.end, random.pick(NAMES));
  }
  const [own, another] = [text.slice(start, end), text.slice(other.start, other.end)];
  const tag = random.pick(['Sequence', 'Retry', 'Drive']);
  const parts = ['', `<${random.pick(NAMES)}/>`, another, another + own, `<${tag}>${own}</${tag}>`];
  return put(start, end, random.pick(parts));
}

function expectAsFresh(text: string, earlier: TreeDocument, others = OTHERS): TreeDocument {
  const document = parse(text, earlier, others);
  const [again, fresh] = [everythingIn(document), everythingIn(parse(text, undefined, others))];
  if (again !== fresh)
    expect(JSON.parse(again), `${earlier.source.text}\n→\n${text}`).toEqual(JSON.parse(fresh));
  return document;
}

afterEach(() => vi.restoreAllMocks());

test('after any edits, a parse that starts from the last one equals a fresh one', () => {
  const random = propertyRandom(62);
  const samples = [NEW, NEW, OLD, readFileSync('examples/kitchen/cook.xml', 'utf8')];
  expect([NEW, OLD].flatMap((text) => parse(text).diagnostics)).toEqual([]);
  for (let round = 0; round < 200 * SCALE; round++) {
    const history = [parse(random.pick(samples))];
    for (let step = 0; step < 8; step++) {
      const last = history.at(-1)!;
      const isUndo = errorsOf(last).length > 0 && random.chance(0.6);
      const text = isUndo ? random.pick(history).source.text : edited(last, random);
      history.push(
        expectAsFresh(
          text,
          history.findLast(({ xml }) => xml)!,
        ),
      );
    }
  }
});

const main = (body: string) => xmlRoot(xmlTree('Main', `<Sequence>${body}</Sequence>`));

/** The tags of the elements that a parse checks. */
function checkedIn(text: string, earlier: TreeDocument): string[] {
  const read = vi.spyOn(NodeReader.prototype, 'read');
  parse(text, earlier);
  const tags = read.mock.calls.map(([{ name }]) => name);
  read.mockRestore();
  return tags;
}

test('only the elements around an edit are checked, and those that depend on other parts of the file', () => {
  const checkedAfter = (from: string, to: string) => checkedIn(NEW.replace(from, to), parse(NEW));
  const always = ['SubTree', 'Plan', 'SubTree', 'Plan'];
  expect(checkedAfter('cycles="3"', 'cycles="30"')).toEqual(['Sequence', 'Repeat', ...always]);
  // The included tree has a Drive too, whose inferred model now has another port.
  expect(checkedAfter('<Drive ', '<Drive far="1" ').filter((tag) => tag === 'Drive')).toHaveLength(
    2,
  );
});

test('an element before an edit keeps what was read of it', () => {
  const text = main('<Drive speed="1"/><Stop/>');
  const attributesIn = ({ trees }: TreeDocument) =>
    originOf(trees[0].children[0]).element.attributes;
  const before = parse(text);
  expect(attributesIn(parse(text.replace('Stop', 'Halt'), before))).toBe(attributesIn(before));
});

test('an included file that has changed is checked where it has', () => {
  const others = { 'lent.xml': OTHERS['lent.xml'].replace('<Beep/>', '<Inverter/>') };
  expect(errorsOf(expectAsFresh(NEW, parse(NEW), others))).toHaveLength(1);
});

test('an unreported problem is found once there is room for it', () => {
  const text = main('<Action ID="?"/>'.repeat(102));
  const { diagnostics } = expectAsFresh(text.replace('?', 'Stop'), parse(text));
  expect(diagnostics).toHaveLength(100);
});

test('untouched elements cannot come to pass a limit unseen', () => {
  const nested = (levels: number, inner: string) =>
    `${'<Inverter>'.repeat(levels)}${inner}${'</Inverter>'.repeat(levels)}`;
  const deep = main(nested(250, '<Stop/>'));
  const deeper = deep.replace('<Sequence>', `<Sequence>${'<Inverter>'.repeat(9)}<!-- -->`);
  expect(errorsOf(expectAsFresh(deeper, parse(deep)))[0].message).toMatch(/nest past/);

  const crowd = `<Stop>${'<??>'.repeat(6 * LIMITS.nodes)}</Stop>`;
  const crowded = expectAsFresh(
    main(`${'<??>'.repeat(5 * LIMITS.nodes)} ${crowd}`),
    parse(main(` ${crowd}`)),
  );
  expect(errorsOf(crowded)[0].message).toMatch(/limit of 1,000,000 tags/);
});
