import { execFileSync } from 'node:child_process';

import { expect, test } from 'vitest';

import { tickCommandOf } from '#core/bench/inputs';
import { openBench } from '#core/bench/replay';
import { STATUS_NAMES } from '#core/tasks/task';
import { parseProgram } from '#core/worlds/registry';

import { BIN, espalier, folder, json, write } from '../support';

const KITCHEN = `<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <ReactiveFallback>
      <SmokeSeen _onSuccess="alarms := 1"/>
      <Stir/>
    </ReactiveFallback>
  </BehaviorTree>
</root>`;

test('tick prints the status, calls and blackboard of each tick of an XML tree', () => {
  write('a.xml', `\uFEFF${KITCHEN}`);
  expect(json('tick a.xml --ticks 2 --stub SmokeSeen=FS --stub Stir=r')).toEqual({
    ticks: [
      { status: 'RUNNING', calls: ['SmokeSeen:F', 'Stir:R'], blackboard: {} },
      { status: 'SUCCESS', calls: ['SmokeSeen:S', 'Stir:halt'], blackboard: { alarms: 1 } },
    ],
  });
  expect(espalier('tick a.xml --ticks 2 --stub SmokeSeen=FS')).toMatchObject({
    stdout: '1  SUCCESS  SmokeSeen:F Stir:S\n2  SUCCESS  SmokeSeen:S  alarms = 1\n',
    stderr: 'With no --stub, Stir will always succeed.\n',
  });
});

test('tick shows what leaves are given, says what it assumes, and asks for the keys that it lacks', () => {
  write(
    'a.xml',
    `<root BTCPP_format="4">
      <BehaviorTree ID="Cook"><Logged _while="hungry && !late"><SubTree ID="Bake" level="220"/></Logged></BehaviorTree>
      <BehaviorTree ID="Bake"><Heat degrees="{level}" rack="{rack}"/></BehaviorTree>
    </root>`,
  );
  const assumed =
    'Logged is an unknown decorator, so it ticks its child and gives the same result.';
  expect(espalier('tick a.xml').stderr).toContain(
    'give it a value with --set hungry=VALUE. The tree also reads, and never sets, late.',
  );
  const line = 'tick a.xml --ticks 2 --stub Heat=R --set hungry=1 --set late=0 --set rack=top';
  expect(espalier(line)).toMatchObject({
    stdout:
      '1  RUNNING  Heat:R  hungry = 1, late = 0\n            Heat degrees=220 rack="top"\n2  RUNNING  Heat:R\n',
    stderr: `Assumed: ${assumed}\n`,
  });
  const inputs = [{ call: 0, name: 'Heat', ports: { degrees: 220, rack: 'top' } }];
  expect(json(line)).toMatchObject({ ticks: [{ inputs }, { inputs }], assumptions: [assumed] });
  expect(espalier('tick a.xml --tree Bake --ticks 1 --set level=90').stdout).toContain(
    'degrees=90',
  );
});

test('a tree file can have leaves that only its stubs make, readings, first values and a period', () => {
  write('a.bt', '(var least 0) (Sequence (Greater (Health Me) least) (Timeout 1s Stir))');
  const { ticks } = json<{ ticks: { calls: string[] }[] }>(
    'tick a.bt --ticks 4 --stub health=40,60 --stub Stir=R --set least=50 --period 500ms',
  );
  expect(ticks.map(({ calls }) => calls.join(' '))).toEqual([
    'Health:40',
    'Health:60 Stir:R',
    'Stir:R',
    'Stir:halt',
  ]);
});

test.each([
  ['a.xml --stub SmokeSen=S', 'The tree has no leaf called "SmokeSen". Did you mean SmokeSeen?'],
  [
    'a.xml --stub Stir=RX',
    'Stir is a task, so its answers are the letters S (success), F (failure) and R (running), and not "X".',
  ],
  ['a.xml --stub Stir', 'It must be a name, "=" and a value.'],
  ['a.xml --period 100', 'It must be a time with its unit'],
  ['a.bt --set z=1', 'The tree has no var called "z" to set.'],
  ['a.bt --json', 'parts.bt:2:11: On tick 2: In the script "x += 1", x has no value.'],
])('tick %s fails with its cause', (line, message) => {
  write('a.xml', KITCHEN);
  write('parts.bt', '(define Count\n  (Script "x += 1"))');
  write('a.bt', '(use "parts.bt") (var x number) (Sequence Wait Count)');
  const { status, stdout, stderr } = espalier(`tick ${line}`);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain(message);
});

test.skipIf(process.platform === 'win32')(
  "the bench's command gives the bench's ticks, through a shell",
  () => {
    const text = `(var mode "calm")
    (ReactiveFallback (Sequence (Equal mode "it's $on") (Greater AttackRange 2)) (Timeout 1s LookAround))`;
    const changes = [
      { tick: 1, of: 'stub', name: 'AttackRange', text: '1, ?,1,1,1,3' },
      { tick: 1, of: 'stub', name: 'LookAround', text: 'R' },
      { tick: 1, of: 'var', name: 'mode', text: `"it's $on"` },
    ] as const;
    const inputs = { ticks: 7, periodMs: 400, member: 0, changes };
    write('my tree.bt', text);
    const script = `espalier() { "$NODE" "$BIN" "$@"; }; ${tickCommandOf('my tree.bt', inputs)} --json`;
    const env = { NODE: process.execPath, BIN, HOME: folder() };
    const printed = execFileSync('/bin/sh', ['-c', script], {
      cwd: folder(),
      env,
      encoding: 'utf8',
    });
    expect(JSON.parse(printed).ticks).toMatchObject(
      openBench(parseProgram(text), inputs).ticks.map(({ status, calls }) => ({
        status: STATUS_NAMES[status],
        calls: calls.map(({ name, answer }) => `${name}:${answer}`),
      })),
    );
    expect(printed).toContain('AttackRange:3","LookAround:halt');
  },
);
