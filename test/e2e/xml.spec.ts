import {
  button,
  carry,
  drop,
  editing,
  graph,
  inPalette,
  node,
  openFile,
  word,
} from './support/editor';
import { expect, test } from './support/studio';

/** As Windows saves it, with what only the library's parser accepts. */
const MAIN = `\uFEFF<?xml version="1.0"?>
<!-- ---- kitchen ---- -->
<root BTCPP_format="4" main_tree_to_execute="Cook">
\t<BehaviorTree ID="Cook">
\t\t<Fallback name='safety'>
\t\t\t<SubTree ID="Air" />
\t\t\t<!-- until it boils -->
\t\t\t<Heat degrees='180' _skipIf="pans < 1 && idle" />
\t\t</Fallback>
\t</BehaviorTree>
</root>
`.replaceAll('\n', '\r\n');
const AIR = `<root BTCPP_format="4">
  <BehaviorTree ID="Air">
    <Sequence><SmokeSeen/><Heat degrees="0"/></Sequence>
  </BehaviorTree>
</root>
`;
const PROJECT = `<root BTCPP_format="4" project_name="Kitchen">
  <include path="main.xml"/>
  <include path="air.xml"/>
  <TreeNodesModel>
    <Action ID="Heat">
      <input_port name="degrees" type="double"/>
      <input_port name="minutes" default="12"/>
    </Action>
  </TreeNodesModel>
</root>
`;

test.use({ files: { 'air.xml': AIR, 'kitchen.btproj': PROJECT } });

test('a file is edited in the graph, the inspector and the text, and only those bytes change', async ({
  studio,
  page,
}) => {
  const { becomes } = await editing(studio, MAIN, 'main.xml');
  await carry(page, inPalette(page, 'Inverter'), word(page, 'Heat'));
  await drop(page, 'Put on Heat');
  const wrapped = MAIN.replace('<!-- until', '<Inverter>\r\n\t\t\t\t<!-- until')
    .replace('\t<Heat', '\t\t<Heat')
    .replace('idle" />', 'idle" />\r\n\t\t\t</Inverter>');
  await becomes(wrapped);

  await word(page, 'Heat').click();
  await page.getByRole('radio', { name: 'Inspector' }).click();
  await expect(page.getByLabel('minutes', { exact: true })).toHaveAttribute(
    'placeholder',
    '12 (default)',
  );
  await page.getByLabel('degrees', { exact: true }).fill('{wanted}');
  await word(page, 'Fallback').click();
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('safety');
  const keyed = wrapped.replace("'180'", "'{wanted}'");
  await becomes(keyed);

  await page.locator('.view-line', { hasText: 'SubTree' }).click();
  await page.keyboard.press('End');
  await page.keyboard.press('Enter');
  await page.keyboard.type('<Smo');
  await expect(page.locator('.suggest-widget .monaco-list-row').first()).toContainText('SmokeSeen');
  await page.keyboard.press('Tab');
  await becomes(keyed.replace('"Air" />', '"Air" />\r\n\t\t\t<SmokeSeen />'));

  while (await button(page, 'Undo').isEnabled()) await button(page, 'Undo').click();
  await becomes(MAIN);
});

test('a subtree opens in place and in its tab, and a rename and a model reach the project', async ({
  studio,
  page,
}) => {
  studio.write('main.xml', MAIN);
  await openFile(page, 'main.xml');
  await expect(graph(page)).toContainText('Airfrom air.xml');
  await button(page, 'Open in place').click();
  await expect(graph(page)).not.toContainText('from air.xml');
  await expect(node(page, 'Sequence')).toHaveAttribute('data-borrowed', 'true');

  await word(page, 'Heat').last().click();
  await page.keyboard.press('F2');
  await page.getByRole('dialog').getByRole('textbox').fill('Warm');
  await page.keyboard.press('Enter');
  await expect(page.getByText('This changed kitchen.btproj and air.xml.')).toBeVisible();
  expect(studio.read('air.xml')).toBe(AIR);
  await button(page, 'Undo').click();
  await expect(page.locator('.tab[data-unsaved="true"]')).toHaveCount(0);
  await button(page, 'Redo').click();

  await word(page, 'Air').click();
  await page.keyboard.press('Shift+F12');
  await expect(page.getByRole('tab', { name: 'air.xml', selected: true })).toBeVisible();
  await word(page, 'SmokeSeen').click();
  await page.getByRole('radio', { name: 'Inspector' }).click();
  await expect(page.getByRole('region', { name: 'Model of SmokeSeen' })).toContainText('inferred');
  await page.getByLabel('Kind').selectOption('Condition');
  await expect(node(page, 'SmokeSeen')).toHaveAttribute('data-type', 'condition');
  // That changed only the project's file, and is undone from here all the same.
  await button(page, 'Undo').click();
  await expect(node(page, 'SmokeSeen')).toHaveAttribute('data-type', 'task');
  await expect(node(page, 'Warm')).toBeVisible();
  await button(page, 'Redo').click();

  await page.keyboard.press('ControlOrMeta+Alt+S');
  await expect
    .poll(() => ['main.xml', 'air.xml', 'kitchen.btproj'].map((name) => studio.read(name)))
    .toEqual(
      [MAIN, AIR, PROJECT.replace('</Action>', '</Action>\n    <Condition ID="SmokeSeen"/>')].map(
        (text) => text.replace('Heat', 'Warm'),
      ),
    );

  // An undo opens a closed file again, and says which file has moved on.
  await page.getByRole('tab', { name: 'air.xml' }).click({ button: 'middle' });
  await page.getByRole('tab', { name: 'main.xml' }).click();
  await button(page, 'Undo').click();
  await expect(page.getByText('This undo did not reach kitchen.btproj')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Alt+S');
  await expect.poll(() => [studio.read('main.xml'), studio.read('air.xml')]).toEqual([MAIN, AIR]);
});

test('the bench asks for the keys that a program sets, and shows what it assumes and gives', async ({
  studio,
  page,
}) => {
  const text = `<root BTCPP_format="4">
    <BehaviorTree ID="Rest"><Wait/></BehaviorTree>
    <BehaviorTree ID="Cook"><Logged _while="hungry"><Heat degrees="{level}"/></Logged></BehaviorTree>
  </root>`;
  await editing(studio, text, 'two.xml');
  await page.keyboard.press('Alt+Shift+B');
  const bench = page.locator('.bench');
  await bench.getByRole('combobox', { name: 'Tree' }).selectOption({ label: 'Cook' });
  await expect(bench).toContainText('Logged is an unknown decorator');
  await expect(bench.getByRole('alert')).toContainText('hungry has no value');
  for (const [key, value] of Object.entries({ level: '220', hungry: 'true' })) {
    await bench.getByLabel(`Value of ${key}`).fill(value);
    await page.keyboard.press('Enter');
  }
  await expect(bench.getByLabel('Inputs of the leaves')).toContainText('Heat degrees=220');
});

test('an included file that is broken in its tab is a problem until it is mended', async ({
  studio,
  page,
}) => {
  const problems = page.getByText(/air.xml:\d+:\d+: The file is not valid XML/).first();
  const showTab = (name: string) => page.getByRole('tab', { name }).click();
  studio.write('outer.xml', MAIN.replace('\t<BehaviorTree', '<include path="air.xml"/>$&'));
  await openFile(page, 'outer.xml');
  await openFile(page, 'air.xml');
  await page.keyboard.press('Alt+T');
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('x');
  await showTab('outer.xml');
  await expect(problems).toBeVisible();

  await showTab('air.xml');
  await button(page, 'Undo').click();
  await showTab('outer.xml');
  await expect(problems).toBeHidden();
  await expect(graph(page)).toContainText('SmokeSeen');
});
