import { describe, expect, test } from 'vitest';

import { required } from '#core/errors';
import { runnable } from '#core/language/checking/document';
import { applyChange } from '#core/language/edits/text-edit';
import type { XmlProject } from '#core/language/xml/document';
import {
  addPort,
  declareModels,
  inferredModels,
  removePort,
  setCategory,
  setPortDetail,
} from '#core/language/xml/edits/models';
import { type ProjectChange, renameInProject, type Subject } from '#core/language/xml/edits/rename';
import { linesOf } from '#test/support/bench';
import { problemsOf, xmlDocument } from '#test/support/xml';

type Files = Record<string, string>;

const FILES: Files = {
  'a.xml': `<root BTCPP_format="4" main_tree_to_execute="Cook">
  <BehaviorTree ID="Cook">
    <Sequence>
      <Script code="level := 3; s := 'level'"/>
      <SubTree ID="Bake" level="{=}" _skipIf="level &lt; 1 && @level > 0"/>
      <Action ID="Heat" level="{=}"></Action>
      <SetBlackboard output_key="copy" value="level"/>
    </Sequence>
  </BehaviorTree>
</root>`,
  'b.xml': `<root BTCPP_format="4">
  <BehaviorTree ID="Bake"><Heat level="{@level}" _while="level == 3"></Heat></BehaviorTree>
</root>`,
  'p.btproj': `<root BTCPP_format="4">
  <include path="a.xml"/>
  <include path="b.xml"/>
  <TreeNodesModel>
    <Action ID="Heat">
      <input_port name="level" default="{level}"/>
    </Action>
    <SubTree ID="Bake"><input_port name="level"/></SubTree>
  </TreeNodesModel>
</root>`,
};

const opened = (files: Files) => xmlDocument(files['a.xml'], files);

function after(files: Files, gesture: (project: XmlProject) => ProjectChange): Files {
  const changes = [...gesture(required(opened(files).xml))];
  return {
    ...files,
    ...Object.fromEntries(
      changes.map(([{ file, text }, change]) => [file, applyChange(text, change)]),
    ),
  };
}

const renamed = (subject: Subject, to: string) =>
  after(FILES, (project) => renameInProject(project, subject, to));
const everywhere = (change: (text: string) => string) =>
  Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, change(text)]));

describe('a rename reaches every file of the project', () => {
  test.each([
    ['tree', 'Bake'],
    ['tree', 'Cook'],
    ['node', 'Heat'],
  ] as const)('the %s %s', (kind, name) => {
    expect(renamed({ kind, name }, 'Other')).toEqual(
      everywhere((text) => text.replaceAll(name, 'Other')),
    );
  });

  test('a port, whose {=} keeps its key', () => {
    expect(renamed({ kind: 'port', node: 'Heat', name: 'level' }, 'heat')).toEqual(
      everywhere((text) =>
        text
          .replace('"Heat" level="{=}"', '"Heat" heat="{level}"')
          .replace('<Heat level', '<Heat heat')
          .replace('name="level" default', 'name="heat" default'),
      ),
    );
  });

  test('a key, in ports, scripts, subtrees and defaults, but in no text', () => {
    const files = renamed({ kind: 'key', name: 'level' }, 'heat');
    expect(files).toEqual(
      everywhere((text) =>
        text
          .replaceAll(/level(?= :=| &lt;| >| ==|\})/g, 'heat')
          .replace('"Heat" level="{=}"', '"Heat" level="{heat}"')
          .replace('"Bake" level', '"Bake" heat')
          .replace('name="level"/>', 'name="heat"/>'),
      ),
    );
    expect(linesOf(runnable(opened(files)), {}, 1)).toEqual(['SUCCESS Heat:S Heat:S']);
  });

  test.each([
    [{ kind: 'tree', name: 'Bake' }, 'Heat', 'already has a node called Heat'],
    [{ kind: 'node', name: 'Heat' }, 'Sequence', "a name of the library's own"],
    [{ kind: 'node', name: 'Sequence' }, 'Steps', "Sequence is the library's"],
    [{ kind: 'key', name: 'level' }, 'copy', 'already has a key called copy'],
    [{ kind: 'key', name: 'level' }, '_level', 'Subtrees share no key'],
    [{ kind: 'key', name: 'level' }, 'name', 'is neither "name" nor "ID"'],
    [{ kind: 'port', node: 'Heat', name: 'level' }, 'a"b', "A port's name"],
  ] as const)('%j cannot become %s', (subject, to, message) => {
    expect(() => renamed(subject, to)).toThrow(message);
  });
});

describe('models', () => {
  const LONE = {
    'a.xml': `<root BTCPP_format="4">
  <BehaviorTree ID="M">
    <Sequence><Action ID="Near" what="door"/><Go/></Sequence>
  </BehaviorTree>
</root>`,
  };
  const modelOf = ({ models }: XmlProject, id: string) => required(models.nodes.get(id));

  test('a correction declares an inferred model, and a later one changes only its part', () => {
    const declared = after(LONE, (project) =>
      setCategory(project, modelOf(project, 'Near'), 'Condition'),
    );
    const entry = '    <Condition ID="Near">\n      <input_port name="what"/>\n    </Condition>\n';
    expect(declared['a.xml']).toBe(
      LONE['a.xml']
        .replace('<Action', '<Condition')
        .replace('</root>', `  <TreeNodesModel>\n${entry}  </TreeNodesModel>\n</root>`),
    );
    const described = after(declared, (project) =>
      setPortDetail(project, modelOf(project, 'Near'), 'what', ['description', 'a <thing>']),
    );
    const turned = after(described, (project) =>
      setPortDetail(project, modelOf(project, 'Near'), 'what', ['direction', 'output']),
    );
    expect(turned['a.xml']).toBe(
      declared['a.xml'].replace(
        '<input_port name="what"/>',
        '<output_port name="what">a &lt;thing></output_port>',
      ),
    );
  });

  test("new ones go in Groot2's project file", () => {
    const files = { ...FILES, 'a.xml': LONE['a.xml'] };
    const saved = after(files, (project) => declareModels(project, inferredModels(project)));
    expect(saved['a.xml']).toBe(files['a.xml']);
    expect(inferredModels(required(opened(saved).xml))).toEqual([]);
    expect(problemsOf(opened(saved))).toEqual([]);
  });

  test('a port that is added can be removed, and one in use cannot', () => {
    const added = after(FILES, (project) => addPort(project, modelOf(project, 'Heat'), 'fan'));
    expect(added['p.btproj']).toContain('default="{level}"/>\n      <input_port name="fan"/>\n');
    expect(after(added, (project) => removePort(project, modelOf(project, 'Heat'), 'fan'))).toEqual(
      FILES,
    );
    expect(() =>
      after(FILES, (project) => removePort(project, modelOf(project, 'Heat'), 'level')),
    ).toThrow('still given to 2 nodes');
  });

  test('a correction reaches each copy of a model', () => {
    const copy =
      '<TreeNodesModel><Action ID="Heat"><input_port name="level"/></Action></TreeNodesModel></root>';
    const files = { ...FILES, 'b.xml': FILES['b.xml'].replace('</root>', copy) };
    const typed = after(files, (project) =>
      setPortDetail(project, modelOf(project, 'Heat'), 'level', ['type', 'int']),
    );
    expect(Object.keys(typed).filter((name) => typed[name].includes('type="int"'))).toEqual([
      'b.xml',
      'p.btproj',
    ]);
  });

  test('a kind must suit every use', () => {
    expect(() =>
      after(LONE, (project) => setCategory(project, modelOf(project, 'Go'), 'Decorator')),
    ).toThrow('Go is used with 0 children');
  });
});

describe("version 3's other ways to name a key", () => {
  const old = (body: string) => `<root><BehaviorTree ID="M">${body}</BehaviorTree></root>`;
  const text = old(
    '<Sequence><SetBlackboard output_key="n" value="2"/><Repeat num_cycles="${n}"><Go n="="/></Repeat></Sequence>',
  );
  const renaming = (subject: Subject) =>
    after({ 'a.xml': text }, (project) => renameInProject(project, subject, 'm'))['a.xml'];

  test('are keys, which a rename follows', () => {
    expect(problemsOf(xmlDocument(text))).toEqual([]);
    expect(renaming({ kind: 'key', name: 'n' })).toBe(
      text.replace('"n"', '"m"').replace('{n}', '{m}').replace('"="', '"{m}"'),
    );
    expect(renaming({ kind: 'port', node: 'Go', name: 'n' })).toBe(
      text.replace('n="="', 'm="{n}"'),
    );
  });

  test('do not include a dollar in version 4', () => {
    const newer = text.replace('<root', '<root BTCPP_format="4"');
    expect(problemsOf(xmlDocument(newer)).join()).toContain('wants a whole number');
  });

  test('braces on a SubTree alone do not make version 4 of a file in the words of 3', () => {
    const versionWith = (flag: string) =>
      xmlDocument(old(`<SubTree ID="S" k="{k}"${flag}/>`)).xml?.own.version;
    expect([versionWith(''), versionWith(' __shared_blackboard="false"')]).toEqual([4, 3]);
  });
});

test('a broken file is reported once, however many files include it', () => {
  const including = (...paths: string[]) =>
    `<root BTCPP_format="4">${paths.map((path) => `<include path="${path}"/>`).join('')}</root>`;
  const { xml, diagnostics } = xmlDocument(including('b.xml', 'c.xml'), {
    'b.xml': including('c.xml'),
    'c.xml': '<root',
  });
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toHaveLength(1);
  expect([...xml!.broken].map(([{ file }, include]) => [file, include])).toEqual([
    ['c.xml', xml!.own.root.children[0]],
  ]);
});
