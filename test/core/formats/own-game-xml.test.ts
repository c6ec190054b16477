import { expect, test } from 'vitest';

import { exportTree } from '#core/formats/exporting';
import type { ImportChoices } from '#core/formats/foreign-names';
import { importTree } from '#core/formats/importing';
import { parse } from '#test/support/language';

const number = (label: string) => ({ label, type: 'number' });
const KITCHEN = {
  'kitchen.json': JSON.stringify({
    functions: [
      { name: 'SmokeSeen', type: 'condition' },
      { name: 'Warmth', type: 'number' },
      { name: 'Stir', type: 'action' },
      { name: 'Rest', type: 'action', slots: [number('minutes')] },
      { name: 'Heat', type: 'action', slots: [number('degrees'), number('minutes')] },
    ],
  }),
};
const { vocabulary } = parse('(world "kitchen.json")', KITCHEN);

const imported = (text: string, choices?: ImportChoices): string =>
  importTree({ file: 'cook.xml', text }, [vocabulary], { world: 'kitchen.json', ...choices });
const project = (body: string, more = ''): string =>
  `<root BTCPP_format="4">\n<BehaviorTree ID="Cook">\n${body}\n</BehaviorTree>${more}</root>`;
const model = (id: string, port: string): string =>
  `<TreeNodesModel><Action ID="${id}"><input_port name="${port}" default="12"/></Action></TreeNodesModel>`;

test('the names of nodes and the IDs of trees come back on the elements that had them', () => {
  const body =
    '<Fallback name="safety_first"><Sequence name="air"><Inverter name="clear"><SmokeSeen name="alarm"/></Inverter>' +
    '<SubTree name="once" ID="Stir well"/></Sequence>' +
    '<Sequence name="cool"><Warmth name="probe" value="{v1}"/><Rest name="lid off" minutes="{v1}"/></Sequence></Fallback>';
  const subtree =
    '<BehaviorTree ID="Stir well"><Stir name="stir_soup" _description="Slowly."/></BehaviorTree>';
  const text = imported(project(body, subtree), { kind: 'action' });
  const back = exportTree(parse(text, KITCHEN), 'btcpp');
  expect(back.replaceAll(/\n */g, '')).toContain(
    `main_tree_to_execute="Cook" world="kitchen.json"><BehaviorTree ID="Cook">${body}</BehaviorTree>${subtree}`,
  );
});

test('comments around the root, and the name of a branch that always fails, are kept', () => {
  const text = imported(
    `<!-- MIT licence -->${project('<Fallback><AlwaysFailure name="todo"/><Stir/></Fallback>')}`,
  );
  expect(text).toContain('; MIT licence');
  expect(text).toContain('; todo (node name)');
});

test("a port that is left out has the model's default", () => {
  expect(imported(project('<Heat degrees="180"/>', model('Heat', 'minutes')))).toContain(
    '(Heat 180 12)',
  );
});

test.each([
  [
    'a lone port of another name',
    project('<Rest seconds="5"/>'),
    'cook.xml:3:1: Rest has no port "seconds"',
  ],
  [
    'a default that has no slot',
    project('<Stir/>', model('Stir', 'speed')),
    'cook.xml:3:1: Stir has no port "speed"',
  ],
  [
    'a name in another case',
    project('<stir/>'),
    /^cook.xml:3: Unknown name "stir".* Did you mean Stir/,
  ],
  [
    'a script on a tree',
    project('<Stir/>').replace('"Cook"', '"Cook" _while="hot"'),
    'cook.xml:2:1: _while belongs to a task tree',
  ],
])('%s could not come back, and so is refused as an action tree', (_, xml, message) => {
  expect(() => imported(xml, { kind: 'action' })).toThrow(message);
});

test('a node that the user maps may call its lone port anything', () => {
  expect(imported(project('<Pause for="5"/>'), { names: [['Pause', 'Rest']] })).toContain(
    '(Rest 5)',
  );
});
