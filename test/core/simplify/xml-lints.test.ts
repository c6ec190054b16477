import { describe, expect, test } from 'vitest';

import { assertSound } from '#core/language/checking/document';
import { lintsOf } from '#core/simplify/lints';
import { xmlDocument, xmlRoot, xmlTree } from '#test/support/xml';

const MODEL = `<TreeNodesModel>
  <Action ID="Plan"><output_port name="path" type="nav::msg::Path_&lt;std::allocator&lt;void&gt; &gt;"/></Action>
  <Action ID="Follow"><input_port name="path" type="Path"/></Action>
  <Action ID="Count"><output_port name="n" type="uint16_t"/><output_port name="text" type="std::string"/></Action>
  <Action ID="Use">
    <input_port name="small" type="unsigned short"/><input_port name="real" type="double"/><input_port name="any"/>
  </Action>
  <Condition ID="Safe"/>
</TreeNodesModel>`;

/** The children of a Sequence, and after a bar those of the one in the subtree `Sub`. `3:` leads version 3. */
function fileOf(text: string): string {
  const [main, sub] = text.replace(/^3:/, '').split(' | ');
  const trees = Object.entries({ Main: main, Sub: sub }).map(([id, body]) =>
    body ? xmlTree(id, `<Sequence>${body}</Sequence>`) : '',
  );
  const content = trees.join('') + MODEL;
  return text.startsWith('3:') ? `<root>${content}</root>` : xmlRoot(content);
}

function lints(text: string, others?: Record<string, string>) {
  const document = xmlDocument(text, others);
  assertSound(document);
  return lintsOf(document).map(({ severity, message, start }) => ({
    start,
    text: `${severity}: ${message}`,
  }));
}

/** In each text, ^ stands before the place of its one lint. */
function finds(cases: [marked: string, lint: string][]): void {
  test.each(cases)('%s', (marked, lint) => {
    const file = fileOf(marked);
    expect(lints(file.replace('^', ''))).toEqual([
      { start: file.indexOf('^'), text: expect.stringContaining(lint) },
    ]);
  });
}

function passes(cases: string[]): void {
  test.each(cases)('%s is fine', (text) => expect(lints(fileOf(text))).toEqual([]));
}

describe('keys and subtrees', () => {
  finds([
    [
      '<Plan path="{path}"/><SubTree ID="Sub"/> | <Follow path="^{path}"/>',
      'warning: path is written outside the SubTree Sub, which has a blackboard of its own. Give the SubTree path="{path}", or _autoremap="true".',
    ],
    [
      '3:<Plan path="{path}"/><SubTree ID="Sub"/> | <Follow path="^{path}"/>',
      'path="path", or __shared_blackboard="true".',
    ],
    [
      '<Make a="{path}"/><SubTree ID="Sub"/> | <Take b="^{path}"/>',
      'hint: path is also used outside',
    ],
    [
      '<SubTree ID="Sub"/><Follow path="^{path}"/> | <Plan path="{path}"/>',
      'warning: path is written only inside the SubTree Sub',
    ],
    [
      '<Script code="_n := 1"/><SubTree ID="Sub" _autoremap="true"/> | <A _skipIf="^_n"/>',
      'is never shared',
    ],
    [
      '<SubTree ID="Sub"/> | <A _skipIf="^late"/>',
      'hint: The SubTree Sub reads late, but is not given it',
    ],
    ['<SubTree ID="Sub" levl="3"/> | <Use any="^{level}"/>', 'It is given levl'],
    [
      '<Plan path="{route}"/><SubTree ID="Sub" path="^route"/> | <Follow path="{path}"/>',
      'write {route}.',
    ],
  ]);
  passes([
    '<Follow path="{path}" _while="mode == 2"/><Script code="mode = 3; laps += 1"/>',
    '<Plan path="{route}"/><SubTree ID="Sub" path="{route}"/> | <Follow path="{path}"/>',
    '<Plan path="{path}"/><SubTree ID="Sub" _autoremap="true"/> | <Follow path="{path}"/>',
    '<Plan path="{path}"/><SubTree ID="Sub"/> | <Follow path="{@path}"/>',
    '<Plan path="{path}"/><SubTree ID="Sub"/> | <Make a="{path}"/><Follow path="{path}"/>',
    '<SubTree ID="Sub"/> | <SubTree ID="Gone" out="{path}"/><Follow path="{path}"/>',
  ]);

  test('a fault within an included tree is shown at the SubTree that lacks the port', () => {
    const body = '<Sequence><Plan path="{path}"/><SubTree ID="Sub"/></Sequence>';
    const text = xmlRoot(`<include path="b.xml"/>${xmlTree('Main', body)}${MODEL}`);
    expect(lints(text, { 'b.xml': xmlRoot(xmlTree('Sub', '<Follow path="{path}"/>')) })).toEqual([
      { start: text.indexOf('Sub"'), text: expect.stringContaining('path is written outside') },
    ]);
  });
});

describe('spellings', () => {
  finds([
    [
      '<Plan path="{global_path}"/><Follow path="^{golbal_path}"/>',
      'warning: Nothing in the tree writes golbal_path. Did you mean global_path?',
    ],
    ['<Follow path="^{Path}"/><Plan path="{path}"/>', 'Did you mean path?'],
    [
      '<Count n="{error_code}"/><Count n="^{error__code}"/>',
      'hint: error__code and error_code are two keys.',
    ],
    [
      `<A _while="ready"/><B _while="ready"/><C _while="a &lt; 1 &amp;&amp; ^raedy"/>`,
      'Did you mean ready?',
    ],
  ]);
  passes([
    '<Plan path="{goal}"/><Follow path="{goals}"/>',
    '<Script code="pos_x := 1; pose1 := 2; min_speed := 0; velx := 1"/><A _while="pos_y + pose2 + max_speed + vely"/>',
    '<Script code="docked := 1; locked := 1"/><A _while="docked &amp;&amp; locked"/>',
  ]);
});

describe('ports', () => {
  finds([
    [
      '<Plan path="^route"/>',
      'warning: path is an output of Plan, and "route" is no key, so nothing is stored. Write {route}.',
    ],
    ['<Count n="^3"/>', 'Write {key}.'],
    [
      '<Count n="{n}"/><Use real="^{n}"/>',
      "warning: n is uint16_t to Count's n, but double to Use's real.",
    ],
    [
      '<Count n="{n}"/><SubTree ID="Sub" k="{n}"/> | <Use real="^{k}"/>',
      'refuses a key of two types',
    ],
  ]);
  passes([
    '3:<Plan path="route"/>',
    '<Plan path="="/><Plan path="{=}"/><Plan path=""/>',
    '<Count n="{n}" text="{text}"/><Use small="{n}" any="{n}" real="{text}"/>',
  ]);
});

describe('the lints of task trees, in the words of XML', () => {
  finds([
    ['<A _skipIf="a := &apos;&lt;&apos;; ^b = 1"/>', 'To compare, write "==".'],
    [
      '<Fallback><ForceSuccess _post="n := 1"><A/></ForceSuccess><^B/></Fallback>',
      'the ForceSuccess before it never fails',
    ],
    ['<^A _skipIf="true"/>', 'the condition of its _skipIf always holds'],
    ['<Repeat num_cycles="0"><^A/></Repeat>', 'its num_cycles is 0'],
    [
      '3:<Parallel success_threshold="^3"><A/><B/></Parallel>',
      'its success_threshold of 3 can never be met',
    ],
    [
      '<Parallel success_count="^2"><A/><ForceFailure><B/></ForceFailure></Parallel>',
      'Write success_count="1".',
    ],
    [
      '<Logged><ReactiveSequence><^Sleep msec="500"/><A/></ReactiveSequence></Logged>',
      'never gets past its first tick',
    ],
    ['<^Timeout msec="1000"><Sleep msec="200000"/></Timeout>', 'always fails'],
  ]);
  passes([
    '<Safe/><Repeat num_cycles="4"><A/></Repeat>',
    '<Parallel><A/><B/></Parallel>',
    '<ReactiveSequence><A/><B/></ReactiveSequence>',
    '3:<ReactiveSequence><Repeat num_cycles="3"><A/></Repeat><B/></ReactiveSequence>',
    '<Fallback><Retrying><AlwaysSuccess/></Retrying><SubTree ID="Sub"/><B/></Fallback> | <AlwaysSuccess/>',
  ]);
});
