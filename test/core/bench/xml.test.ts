import { describe, expect, test } from 'vitest';

import { ON_BENCH } from '#core/bench/bench';
import { type BenchChange, tickCommandOf } from '#core/bench/inputs';
import { openBench } from '#core/bench/replay';
import { runnable } from '#core/language/checking/document';
import { explainHalt } from '#core/tracing/halts';
import { taskProgram } from '#test/support/bench';
import { xmlDocument, xmlRoot, xmlTree } from '#test/support/xml';

const main = (body: string, rest = '') => xmlRoot(xmlTree('Main', body) + rest);
const model = (entries: string) => `<TreeNodesModel>${entries}</TreeNodesModel>`;
const stub = (name: string, text: string): BenchChange => ({ of: 'stub', name, text, tick: 1 });
const set = (name: string, text: string, tick = 1): BenchChange => ({
  of: 'var',
  name,
  text,
  tick,
});

function opened(text: string, ticks = 1, ...changes: BenchChange[]) {
  const document = xmlDocument(text);
  const replay = openBench(runnable(document, ON_BENCH), { ticks, member: 0, changes });
  const [trace] = replay.traces();
  return {
    ...replay,
    lines: replay.ticks.map(({ calls }) =>
      calls.map((call) => `${call.name}:${call.answer}`).join(' '),
    ),
    given: replay.ticks.flatMap(({ calls }) => calls.map(({ given }) => given)),
    halts: trace.halts.map((halt) => explainHalt(trace, halt, { document, unit: 'tick' }).text),
  };
}

describe('what a leaf is given', () => {
  test("is read from each subtree's own blackboard", () => {
    const text = main(
      '<Sequence><SubTree ID="Bake" level="220"/><SubTree ID="Bake" level="160"/></Sequence>',
      xmlTree('Bake', '<Heat degrees="{level}" rack="007" fan="{fan}"/>'),
    );
    expect(opened(text, 1, set('fan in SubTree 2', 'true')).given).toEqual([
      { degrees: 220, rack: '007', fan: null },
      { degrees: 160, rack: '007', fan: true },
    ]);
  });

  test("has its model's defaults, and ports that the model lacks, but not its outputs", () => {
    const ports = '<input_port name="minutes" default="12"/><output_port name="done"/>';
    const text = main(
      '<Heat done="{done}" odd="{odd}"/>',
      model(`<Action ID="Heat">${ports}</Action>`),
    );
    expect(opened(text)).toMatchObject({ lines: ['Heat:S'], given: [{ odd: null, minutes: 12 }] });
  });

  test('is shown for a tree file too, and uses up no answer', () => {
    const inputs = { ticks: 2, member: 0, changes: [stub('Me', 'ann,bob')] };
    const { ticks } = openBench(taskProgram('(Sequence (Reach (AgentLocation Me)))'), inputs);
    expect(ticks.map(({ calls }) => calls.at(-1)?.given)).toEqual(
      ['ann', 'bob'].map((name) => ({ to: `AgentLocation(${name})` })),
    );
  });
});

describe('keys', () => {
  test('exist from the start if any port names them', () => {
    const text = main(`<Sequence><Script code="n = 3"/><SetBlackboard output_key="to" value="dock"/>
      <Go speed="{n}" to="{to}"/></Sequence>`);
    expect(opened(text).given).toEqual([{ speed: 3, to: 'dock' }]);
  });

  test('are given values that suit their uses by the leaves that write them, conditions too', () => {
    const ports = ['count', 'code', 'kind'].map((name) => `<output_port name="${name}"/>`).join('');
    const text = main(
      `<Sequence><Sees count="{n}" code="{code}" kind="{kind}"/>
        <Repeat num_cycles="{n}" _skipIf="code != 0 || kind == 'cat'"><Wave/></Repeat></Sequence>`,
      model(`<Condition ID="Sees">${ports}</Condition>`),
    );
    expect(opened(text)).toMatchObject({
      lines: ['Sees:S Wave:S'],
      unset: [],
      assumptions: [
        'Sees writes 1 to n when it succeeds, unless that has a value.',
        'Sees writes 0 to code when it succeeds, unless that has a value.',
      ],
    });
    expect(opened(text, 1, set('n', '0'), set('code', '0'))).toMatchObject({
      lines: ['Sees:S'],
      assumptions: [],
    });
  });

  test('that only the program sets stop the bench, until the user gives them values', () => {
    const text = main(`<Sequence><Script code="made := 1; mode = 3"/>
      <Kick to="{aim}" _while="role == 'striker' && made"/></Sequence>`);
    const { fault, unset } = opened(text);
    expect(fault?.message).toContain('If your program sets that key, give it a value');
    expect(unset).toEqual(['mode', 'role']);
    expect(opened(text, 1, set('mode', '0'), set('role', 'striker')).lines).toEqual(['Kick:S']);
  });

  test('that the user has set can be set again by the tree', () => {
    const text = main(`<Sequence><SetBlackboard output_key="n" value="2"/>
      <Wave _skipIf="n != 2"/></Sequence>`);
    expect(opened(text, 1, set('n', '1')).lines).toEqual(['Wave:S']);
  });
});

test('an empty port is an error only once its node is ticked', () => {
  const text = main('<Fallback><Try/><SetBlackboard output_key="" value="1"/></Fallback>');
  const { lines, fault } = opened(text, 2, stub('Try', 'SF'));
  expect(lines).toEqual(['Try:S']);
  expect(fault?.message).toBe('On tick 2: SetBlackboard has no value for its port output_key.');
});

test('the bench says what it assumes, once for each kind of node', () => {
  const body = `<Errands><Logged><A/></Logged><Logged><SubTree ID="Gone"/></Logged>
    <RateController><SequenceStar><A/></SequenceStar></RateController></Errands>`;
  expect(opened(`<root>${xmlTree('Main', body)}</root>`).assumptions).toEqual([
    'Errands is an unknown control, so it is ticked as a Sequence.',
    'Logged is an unknown decorator, so it ticks its child and gives the same result.',
    'The subtree Gone was not found, so a stub stands in for it.',
    expect.stringContaining('SequenceStar is ticked as in version 4.'),
  ]);
});

test('the user can answer for a robot or a person, and then nothing is assumed', () => {
  const pausing = main(
    '<PauseResumeController><Go/><Idle/><Stop/><Start/></PauseResumeController>',
  );
  expect(opened(pausing).assumptions).toHaveLength(1);
  const paused = opened(pausing, 5, stub('Go', 'R'), stub('PauseResumeController', 'FSSFF'));
  expect(paused.lines.map((line) => line.replace(/^\S+ /, ''))).toEqual([
    'Go:R',
    'Go:halt Stop:S',
    'Idle:S',
    'Start:S',
    'Go:R',
  ]);
  expect(paused.assumptions).toEqual([]);
  expect(paused.halts).toEqual([
    'On tick 2, a pause was asked for or was over, so PauseResumeController halted Go.',
  ]);
  const choosing = main('<ManualSelector><A/><B/></ManualSelector>');
  expect(opened(choosing, 1, stub('ManualSelector', '2')).lines).toEqual(['ManualSelector:2 B:S']);
  const waiting = main('<PathLongerOnApproach><A/></PathLongerOnApproach>');
  expect(opened(waiting, 2, stub('PathLongerOnApproach', 'FS')).lines).toEqual([
    'PathLongerOnApproach:F',
    'PathLongerOnApproach:S A:S',
  ]);
});

test("the halts that users' own nodes make are explained", () => {
  const pipeline = main('<PipelineSequence><Plan/><Follow path="{path}"/></PipelineSequence>');
  expect(opened(pipeline, 2, stub('Plan', 'SF'), stub('Follow', 'R')).halts).toEqual([
    'On tick 2, Plan failed, so PipelineSequence halted Follow path="{path}".',
  ]);
  const check = main(
    '<BlackboardCheckInt name="Fit" value_A="{n}" value_B="1"><Go/></BlackboardCheckInt>',
  );
  expect(opened(check, 2, stub('Go', 'R'), set('n', '1'), set('n', '2', 2)).halts).toEqual([
    'On tick 2, n changed from 1 to 2, so Fit halted Go.',
  ]);
});

test("the bench's command names an XML tree by its ID", () => {
  expect(tickCommandOf('a.xml', { ticks: 3, member: 1, changes: [] }, 'Dock')).toBe(
    'espalier tick a.xml --ticks 3 --tree Dock',
  );
});
