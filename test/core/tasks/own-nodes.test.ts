import { describe, expect, test } from 'vitest';

import { linesOf, ticksOf } from '#test/support/bench';
import { xmlTree } from '#test/support/xml';

const version3 = (body: string) => `<root>${xmlTree('Main', body)}</root>`;

describe("Nav2's controls", () => {
  test('a PipelineSequence ticks its earlier children again, and is not held up by them', () => {
    const tree = '<PipelineSequence><A/><B/></PipelineSequence>';
    expect(linesOf(tree, { A: 'RSRR', B: 'RRS' }, 4)).toEqual([
      'RUNNING A:R',
      'RUNNING A:S B:R',
      'RUNNING A:R B:R',
      'SUCCESS A:R B:S A:halt',
    ]);
    expect(linesOf(tree, { A: 'SF', B: 'R' }, 2)[1]).toBe('FAILURE A:F B:halt');
  });

  test('a NonblockingSequence ticks all of its children until they succeed together', () => {
    const tree = '<NonblockingSequence><A/><B/></NonblockingSequence>';
    expect(linesOf(tree, { A: 'RSSR', B: 'SRSF' }, 4)).toEqual([
      'RUNNING A:R B:S',
      'RUNNING A:S B:R',
      'SUCCESS A:S B:S',
      'FAILURE A:R B:F A:halt',
    ]);
  });

  test('a RecoveryNode recovers and retries within one tick, once unless it is told', () => {
    const tree = (ports: string) => `<RecoveryNode ${ports}><A/><B/></RecoveryNode>`;
    expect(linesOf(tree(''), { A: 'F' }, 1)).toEqual(['FAILURE A:F B:S A:F']);
    expect(linesOf(tree(''), { A: 'F', B: 'F' }, 1)).toEqual(['FAILURE A:F B:F']);
    expect(linesOf(tree('number_of_retries="2"'), { A: 'FFS', B: 'RSS' }, 2)).toEqual([
      'RUNNING A:F B:R',
      'SUCCESS B:S A:F B:S A:S',
    ]);
    expect(() => linesOf('<RecoveryNode><A/></RecoveryNode>', {}, 1)).toThrow(
      'RecoveryNode takes 2 children, but has 1 child.',
    );
  });

  test('a RoundRobin goes on from the child after its last success', () => {
    const tree = (ports: string) => `<RoundRobin ${ports}><A/><B/><C/></RoundRobin>`;
    const first = ['SUCCESS A:S', 'SUCCESS B:F C:S', 'SUCCESS A:S'];
    expect(linesOf(tree(''), { B: 'F' }, 3)).toEqual(first);
    expect(linesOf(tree('wrap_around="true"'), { B: 'F' }, 3)).toEqual(first);
    expect(linesOf(tree('wrap_around="false"'), { B: 'F' }, 3)[1]).toBe('FAILURE B:F C:S');
    expect(linesOf(tree(''), { A: 'SF', B: 'F', C: 'F' }, 2)[1]).toBe('FAILURE B:F C:F A:F');
  });

  test('a PersistentSequence keeps its place in a key, through a halt', () => {
    const tree = `<Sequence><Script code="at := 0"/><KeepRunningUntilFailure><ReactiveFallback><P/>
      <PersistentSequence current_child_idx="{at}"><A/><B/></PersistentSequence>
    </ReactiveFallback></KeepRunningUntilFailure></Sequence>`;
    const ticks = ticksOf(tree, { P: 'FSF', B: 'RS' }, 3);
    expect(ticks.map(({ calls, blackboard }) => `${calls} ${blackboard.at}`)).toEqual([
      'P:F A:S B:R 1',
      'P:S B:halt 1',
      'P:F B:S 0',
    ]);
  });

  test('a PauseResumeController ticks its first child', () => {
    const tree = '<PauseResumeController><A/><B/></PauseResumeController>';
    expect(linesOf(tree, { A: 'RS' }, 2)).toEqual(['RUNNING A:R', 'SUCCESS A:S']);
  });
});

describe("Nav2's decorators", () => {
  /** The ticks, 100 ms apart, on which a decorator in a pipeline runs its child. */
  function runsOf(tag: string, ports: string, answers = 'S', before = ''): number[] {
    const tree = `<PipelineSequence>${before}<${tag} ${ports}><A/></${tag}><B/></PipelineSequence>`;
    return linesOf(tree, { A: answers, B: 'R' }, 21).flatMap((line, index) =>
      line.includes('A:') ? [index + 1] : [],
    );
  }

  test('a RateController waits from the last success of its child', () => {
    expect(runsOf('RateController', 'hz="1.0"')).toEqual([1, 11, 21]);
    expect(runsOf('RateController', 'hz="2"', 'RS')).toEqual([1, 2, 7, 8, 13, 14, 19, 20]);
    expect(runsOf('RateController', '')).toHaveLength(21);
  });

  test('those that watch the robot take it to move at half a metre a second', () => {
    expect(runsOf('DistanceController', '')).toEqual([1, 21]);
    expect(runsOf('DistanceController', 'distance="0.4"')).toEqual([1, 9, 17]);
    expect(runsOf('SpeedController', 'max_rate="2"', 'RS')).toEqual([
      1, 2, 6, 7, 11, 12, 16, 17, 21,
    ]);
  });

  test('a GoalUpdatedController runs its child when the goal has another value', () => {
    const count = `<RunOnce><Script code="n := 0"/></RunOnce><Script code="n += 1; goal := n > 6"/>`;
    expect(runsOf('GoalUpdatedController', '', 'S', count)).toEqual([1, 7]);
  });

  test('a SingleTrigger fails once its child has finished', () => {
    const tree = '<PipelineSequence><SingleTrigger><A/></SingleTrigger><B/></PipelineSequence>';
    expect(linesOf(tree, { B: 'R' }, 3)).toEqual([
      'RUNNING A:S B:R',
      'FAILURE B:halt',
      'RUNNING A:S B:R',
    ]);
  });

  test('a GoalUpdater passes its goal on, and a path never grows', () => {
    const tree = `<GoalUpdater input_goal="dock" output_goal="{goal}">
      <PathLongerOnApproach><A/></PathLongerOnApproach></GoalUpdater>`;
    expect(ticksOf(tree, {}, 1)).toEqual([
      { status: 'SUCCESS', calls: '', blackboard: { goal: 'dock' } },
    ]);
  });
});

describe('the nodes that only version 3 had', () => {
  test.each([
    ['Int', '3', '3', 'SUCCESS A:S'],
    ['Double', '3', '3.0', 'SUCCESS A:S'],
    ['String', '3', '3.0', 'RUNNING'],
    ['Bool', 'true', '1', 'SUCCESS A:S'],
    ['Int', '{unset}', '0', 'RUNNING'],
  ])('BlackboardCheck%s of %s and %s', (type, a, b, line) => {
    const tag = `BlackboardCheck${type}`;
    const tree = `<${tag} value_A="${a}" value_B="${b}" return_on_mismatch="RUNNING"><A/></${tag}>`;
    expect(linesOf(version3(tree), {}, 1)).toEqual([line]);
  });

  test('a ManualSelector takes its first child', () => {
    expect(linesOf(version3('<ManualSelector><A/><B/></ManualSelector>'), { A: 'F' }, 1)).toEqual([
      'FAILURE A:F',
    ]);
  });
});

test.each([
  ['Errands', 'RUNNING A:S B:R', 'RUNNING B:R'],
  ['PrioritySelector', 'SUCCESS A:S', 'RUNNING A:F B:R'],
  ['MyReactiveSequence', 'RUNNING A:S B:R', 'FAILURE A:F B:halt'],
  ['ParallelTasks', 'RUNNING A:S B:R', 'RUNNING B:R'],
])('the unknown control %s is ticked as its name says', (tag, ...lines) => {
  expect(linesOf(`<${tag} success_count="x"><A/><B/></${tag}>`, { A: 'SF', B: 'R' }, 2)).toEqual(
    lines,
  );
});

test('an unknown decorator gives what its child does', () => {
  expect(linesOf('<Logged level="2"><A/></Logged>', { A: 'RFS' }, 3)).toEqual([
    'RUNNING A:R',
    'FAILURE A:F',
    'SUCCESS A:S',
  ]);
});
