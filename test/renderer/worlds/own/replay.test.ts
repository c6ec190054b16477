import { expect, test } from 'vitest';

import { firstDifference } from '#core/analysis/divergence';
import { LIMITS } from '#core/limits';
import { ModulePlayer } from '#core/worlds/own/module';
import { recordEpisode } from '#core/worlds/own/recording';
import { declaredWorld } from '#core/worlds/own/world';
import { parseProgram } from '#core/worlds/registry';

import { isDrawn } from '../../../../renderer/panes/world/view';
import { ownReplay } from '../../../../renderer/worlds/own/replay';
import { paletteOf } from './support';

const WORLD = declaredWorld({
  file: '/lift/world.json',
  text: JSON.stringify({
    simulator: { module: 'lift.mjs' },
    agentNoun: 'lift',
    turns: 6,
    types: ['floor'],
    functions: [
      { name: 'Height', type: 'number' },
      { name: 'IsHigh', type: 'condition' },
      { name: 'Top', type: 'floor' },
      { name: 'Rise', type: 'action', slots: [{ label: 'by', type: 'number' }] },
      { name: 'Light', type: 'action', slots: [{ label: 'on', type: 'condition' }] },
      { name: 'Go', type: 'task', slots: [{ label: 'to', type: 'floor' }] },
    ],
  }),
});

type Print = (text: string) => void;

/** Lifts that start a floor apart. `more` replaces parts of the simulation. */
function replayOf(tree: string, lifts = 1, more = (_print: Print): object => ({})) {
  let listener: Print | undefined;
  const print: Print = (text) => listener?.(text);
  const liftAt = (height: number) => ({
    Height: () => (print('asked'), height),
    IsHigh: () => height >= 3,
    Top: () => ({ name: 'the roof' }),
    Rise: (by: number) => (height += by),
    Light() {},
    Go: () => (++height >= 4 ? 'SUCCESS' : 'RUNNING'),
  });
  const player = new ModulePlayer(() => ({
    agents: Array.from({ length: lifts }, (_, member) => liftAt(member)),
    endTurn: () => false,
    result: () => ({ fitness: 7 }),
    ...more(print),
  }));
  const host = {
    describe: ({ message }: Error) => message,
    listening: <T>(hear: Print, work: () => T) => ((listener = hear), work()),
  };
  const program = parseProgram(`(world "world.json") ${tree}`, WORLD);
  const scenario = WORLD.scenario(WORLD.scenarioNames[0])!;
  const recording = recordEpisode(player, host, { scenario, program, seed: 1 });
  return ownReplay(
    { scenario, program, seed: 1 },
    JSON.parse(JSON.stringify(recording)),
    paletteOf(),
  );
}

test('a plan names each action with its arguments, and keeps its place over turns', () => {
  const replay = replayOf('(Do (Rise (Add Height 2)) (Light IsHigh))');
  const at = (turn: number) => replay.frameAt(turn).agents[0];
  expect(at(4)).toMatchObject({ plan: ['Rise 4', 'Light false'], step: 1, acts: 'Light false' });
  expect(at(1)).toMatchObject({ name: 'Lift', plan: ['Rise 2', 'Light false'], step: 0 });
  expect(at(0)).toMatchObject({ plan: [], acts: '' });
  expect(replay.fitness).toBe(7);
});

test('with no draw, the readings are plotted, and then the actions that were taken', () => {
  const replay = replayOf('(IfElse IsHigh (Light true) (Rise 1.5))');
  expect(isDrawn(replay)).toBe(false);
  expect(replay.plotsOf!(0)).toEqual([
    { name: 'Height', kind: 'number', values: [0, 1.5, 3, 3, 3, 3, 3] },
    { name: 'IsHigh', kind: 'condition', values: [0, 0, 1, 1, 1, 1, 1] },
    { name: 'Rise', kind: 'amount', values: [null, 1.5, 1.5, null, null, null, null] },
    { name: 'Light', kind: 'action', values: [null, null, null, 1, 1, 1, 1] },
  ]);
});

test('a lone task tree has a trace, and its own halts, for each agent that it drives', () => {
  const replay = replayOf('(ReactiveFallback IsHigh (Go Top))', 2);
  expect(replay.frameAt(3).agents).toMatchObject([
    { name: 'Lift 1', plan: ['Go the roof'], acts: 'Go the roof' },
    { name: 'Lift 2', acts: '' },
  ]);
  expect(replay.traces().map(({ halts }) => halts.map(({ turn }) => turn))).toEqual([[4], [3]]);
});

test('two trees part where their calls first differ, in a name or in an argument', () => {
  const parting = (tree: string) => firstDifference([replayOf('(Rise 1)'), replayOf(tree)]);
  expect(parting('(Select (Rise (Add 0.5 0.5)) Wait)')).toBeUndefined();
  expect(parting('(Rise (Add Height 1))')).toBe(2);
  expect(parting('(IfElse IsHigh Wait (Rise 1))')).toBe(4);
});

test("what is printed goes to its turn, but for the plots' own calls of a reading", () => {
  const { printed } = replayOf('(IfElse IsHigh Wait (Rise (Add Height 2)))', 1, (print) => ({
    ...(print('\u001B[33mtwo\u001B[39m\r\nlines'), {}),
    result: () => (print('done'), { fitness: 0 }),
  }));
  expect(printed!.map(({ turn, text }) => `${turn} ${text}`)).toEqual([
    '0 two',
    '0 lines',
    '1 asked',
    '2 asked',
    '6 done',
  ]);
});

test('printing past the limit is cut, with a warning', () => {
  const { printed, warnings } = replayOf('Wait', 1, (print) => ({
    endTurn: () => print('.\n'.repeat(LIMITS.printedLines / 2)),
  }));
  expect(printed).toHaveLength(LIMITS.printedLines);
  expect(warnings).toEqual([expect.stringContaining('limit of 20,000 lines')]);
});

test("a simulator's error leaves the turns before it, and no fitness", () => {
  const replay = replayOf('(Rise 1)', 1, () => {
    let turn = 0;
    return {
      endTurn() {
        if (++turn === 4) throw new RangeError('The cable broke.');
      },
    };
  });
  expect(replay).toMatchObject({ lastTurn: 3, fitness: undefined, fault: undefined });
  expect(replay.failure).toBe('RangeError: The cable broke.');
  expect(replay.frameAt(3).agents[0]?.acts).toBe('Rise 1');
});

test("a tree's own error names its node, and the turns before it can be stepped through", () => {
  const replay = replayOf('(var x number) (Sequence (Go Top) (Script "x := x + 1"))');
  expect([replay.lastTurn, replay.failure]).toEqual([3, undefined]);
  expect(replay.fault?.message).toMatch(/^On turn 4/);
  expect([3, 1].map((turn) => replay.frameAt(turn).agents[0]?.decision?.turn)).toEqual([3, 1]);
});

test('with no view it shows all that any frame draws, and it warns of a colour that is none', () => {
  const replay = replayOf('Wait', 1, () => {
    let x = 0;
    return { draw: () => [{ shape: 'rect', x: x++, y: 0, width: 4, height: 2, fill: 'rde' }] };
  });
  expect(replay.width / replay.height).toBeCloseTo(10.8 / 2.8);
  expect(replay.warnings).toEqual([expect.stringMatching(/^draw gave 'rde' as a colour/)]);
});
