import Ajv from 'ajv/dist/2020';
import { expect, test } from 'vitest';

import { exportTree } from '#core/formats/exporting';
import { formatDocument } from '#core/language/edits/format';
import { printNode, printProgram } from '#core/language/program/print';
import { expand, hasTasks } from '#core/language/program/program';
import { parse } from '#test/support/language';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom } from '#test/support/seeds';

import schema from '../../../docs/tree.schema.json';
import { builtIn } from '../worlds/left4sim/support';
import { tickedPlans } from './btcpp-interpreter';
import { ourPlans } from './made-up-game';
import { EXAMPLES, imported, parseAny, randomDocuments } from './support';

const random = propertyRandom(5);
const TASK_TREES = Array.from({ length: 60 }, () => parse(randomTaskText(random, LEFT4SIM_LEAVES)));
const DOCUMENTS = [...EXAMPLES, ...randomDocuments(1, 90), ...TASK_TREES];

test('JSON fits its schema, and comes back as the very same trees', () => {
  const fits = new Ajv({ strict: false }).compile(schema);
  for (const document of DOCUMENTS) {
    const json = exportTree(document, 'json');
    expect(fits(JSON.parse(json)), json).toBe(true);
    const back = parseAny(imported(json));
    expect(expand(back, { keepLocks: true }).map(printNode)).toEqual(
      expand(document, { keepLocks: true }).map(printNode),
    );
    expect(exportTree(back, 'json')).toBe(json);
  }
});

test('times come back from JSON with a unit', () => {
  const document = parse('(param rest 4s 1s 2min) (Delay 2min (Sleep (Add rest 500ms)))');
  expect(imported(exportTree(document, 'json'))).toBe(
    '(param rest 4s 1s 120s)\n\n(Delay 120s (Sleep (Add rest 0.5s)))\n',
  );
});

test("XML ticks to our engine's plans, and comes back as trees that decide and play alike", () => {
  const scenario = builtIn('basic');
  let played = 0;
  for (const document of DOCUMENTS.filter((each) => !hasTasks(each))) {
    const { vocabulary, source } = document;
    const [xml, plans] = [exportTree(document, 'btcpp'), ourPlans(document)];
    expect(tickedPlans(xml, vocabulary), `ticked: ${source.text}`).toEqual(plans);
    const back = parseAny(imported(xml));
    expect(ourPlans(back), `imported: ${source.text}`).toEqual(plans);
    if (vocabulary === scenario.world.vocabulary && played++ < 30)
      expect(scenario.play(back, [7]), source.text).toEqual(scenario.play(document, [7]));
  }
  expect(played).toBeGreaterThanOrEqual(30);
});

const ANNOTATED = `; About <the> "file" & ]]> -->.

(param lowAmmo 5 0 20) ; A param.
(var shots 0)
; A define.
(define Shoot (Do (Set shots (Add shots 1)) (Attack (AgentLocation NearestEnemy))))

(Select
  ; First.
  (When (Greater (Ammo Me) lowAmmo) Shoot)
  (off LookLeft)
  (lock (GoTo NearestExit)))
`;

test.each(['json', 'btcpp'] as const)('%s keeps names, marks and comments', (format) => {
  const back = imported(exportTree(parse(ANNOTATED), format));
  expect(printProgram(parse(back))).toBe(printProgram(parse(ANNOTATED)));
  expect(back).toBe(formatDocument(parse(back)));
  for (const comment of ANNOTATED.match(/;.*/g) ?? []) expect(back).toContain(comment);
});

test('an export takes in what it needs of the files that it uses', () => {
  const parts = { 'parts.bt': '(define Flee (GoTo NearestExit))\n(define Unused Wait)' };
  const back = imported(exportTree(parse('(use "parts.bt")\nFlee', parts), 'json'));
  expect(printProgram(parse(back))).toBe('(define Flee (GoTo NearestExit))\nFlee\n');
});

test('JSON holds a hole, and the formats that run refuse it with its line', () => {
  const draft = parse('(Select\n  (GoTo ?)\n  Wait)');
  expect(imported(exportTree(draft, 'json'))).toContain('(GoTo ?)');
  expect(() => exportTree(draft, 'btcpp')).toThrow('a.bt:2:9: BehaviorTree.CPP has no holes');
  expect(() => exportTree(draft, 'ts')).toThrow('a.bt:2:9: Fill this hole');
});

test('the deepest tree passes through JSON, and XML refuses it by its own limit', () => {
  const deepest = parse(`${'(Select '.repeat(499)}Wait${')'.repeat(499)}`);
  const back = parse(imported(exportTree(deepest, 'json')));
  expect(printProgram(back)).toBe(printProgram(deepest));
  expect(() => exportTree(deepest, 'btcpp')).toThrow(/^a.bt:1:\d+: .* limit of 256 levels/);
});
