import { readFileSync } from 'node:fs';

import { expect, test } from 'vitest';

import { walk } from '#core/language/program/node';
import { labelOf, printNode, printProgram } from '#core/language/program/print';
import { forTeamOf } from '#core/language/program/program';
import { type Evaluation, isTaskState, stepOriginsOf } from '#core/tracing/decision';
import { coarseStretchesOf, DID, LaneWriter, stateAt, turnsWith } from '#core/tracing/lane';
import { branchesToWeigh } from '#core/tracing/profile';
import { haltOf, isLongReplay, type Traceable, varAt, varText } from '#core/tracing/trace';
import { unfold, writtenNodes } from '#core/tracing/unfold';
import { openReplay as openMatch } from '#core/worlds/arena/replay/replay';
import { faultIn } from '#core/worlds/controllers/recording';
import { openReplay } from '#test/support/left4sim-replay';
import { LEFT4SIM } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';
import { ticksOf } from '#test/support/bench';
import { LEFT4SIM_LEAVES, randomTaskText } from '#test/support/random-tasks';
import { propertyRandom } from '#test/support/seeds';

import { arenaOf } from '../worlds/arena/support';
import { benched } from './support';

const scenarioOf = (file: object) =>
  LEFT4SIM.parseScenario({ file: 's', text: JSON.stringify({ extends: 'basic', ...file }) });
const SHORT = scenarioOf({ turns: 30 });

/** Breakpoints rely on `turnsRunning` for every start that a lane shows. */
function startsMissedIn(replay: Traceable) {
  return replay.traces().flatMap(({ lanes }) =>
    lanes.flatMap((lane) => {
      const running = replay.turnsRunning(new Set([lane.place.origins.at(-1)!]));
      return turnsWith(lane, DID.start, replay.lastTurn)
        .filter((turn) => !running.includes(turn))
        .map((turn) => `${labelOf(lane.place.node)} on ${turn}`);
    }),
  );
}

test('a lane gives the state in which each turn left its task', () => {
  const stubs = { P: 'FFSF', A: 'F', B: 'R' };
  const { trace, label } = benched('(ReactiveFallback (SkipIf true C) P A B)', stubs, 4);
  const states = trace.lanes.map((lane) => [
    label(lane.place),
    [0, 1, 2, 3, 4].map((tick) => stateAt(lane, tick) ?? '-').join(' '),
  ]);
  expect(Object.fromEntries(states)).toEqual({
    ReactiveFallback: '- running running success running',
    'SkipIf true': '- skipped skipped skipped skipped',
    P: '- failure failure success failure',
    A: '- failure failure - failure',
    B: '- running running halted running',
  });
});

test('a lane can be made from transitions alone, and drawn at any scale', () => {
  const writer = new LaneWriter();
  writer.note(10, 'start');
  writer.note(10, 'running');
  writer.note(75_000, 'halted');
  const lane = { place: benched('A', {}, 1).trace.places[0], changes: writer.finish(100_000) };
  expect([9, 500, 75_000, 75_001].map((turn) => stateAt(lane, turn))).toEqual([
    undefined,
    'running',
    'halted',
    undefined,
  ]);
  expect(coarseStretchesOf(lane, 1, 100_000, 10_000)).toEqual([
    { from: 1, to: 10_000, did: DID.start | DID.running },
    { from: 10_001, to: 70_000, did: DID.running },
    { from: 70_001, to: 80_000, did: DID.running | DID.halted },
  ]);
});

test('a run ends with its own result, whatever a second tick on the turn gives', () => {
  const program = parseProgram(
    '(var job true) (ReactiveFallback (Sequence job (Sleep 2s) (Set job false)) LookRight)',
  );
  const [{ lanes }] = openReplay(SHORT, program, 1).traces();
  expect(coarseStretchesOf(lanes[1], 3, 4, 1).map(({ did }) => did & ~DID.start)).toEqual([
    DID.success,
    DID.failure,
  ]);
  expect(stateAt(lanes[1], 3)).toBe('failure');
});

test('coverage counts an action on the turn that it takes, and not again as it finishes', () => {
  const program = parseProgram('(ReactiveFallback (Cooldown 4s LookLeft) LookRight)');
  const { runs, successes } = SHORT.profile(program, [1]);
  const replay = openReplay(SHORT, program, 1);
  const turnsOf = (name: string) =>
    Array.from({ length: replay.lastTurn }, (_, at) => replay.frameAt(at + 1).survivors[0]).filter(
      ({ plan }) => plan[0].name === name,
    ).length;
  const [left, right] = [turnsOf('LookLeft'), turnsOf('LookRight')];
  expect(left).toBeGreaterThan(1);
  expect([0, 1, 3, 4].map((number) => successes[number])).toEqual([runs[0], left, left, right]);
  expect(left + right).toBe(runs[0]);
});

test('a tree that does the same on every turn takes no more room in a long episode', () => {
  const sizeAfter = (ticks: number) =>
    benched('(ReactiveFallback P (Sequence Q A))', { P: 'F', A: 'R' }, ticks).trace.lanes.map(
      ({ changes }) => changes.length,
    );
  expect(sizeAfter(5000)).toEqual(sizeAfter(5));
});

test('vars of every type, and those of a SubTree, have a history', () => {
  const text = `(var at position) (var mode "calm") (var n 0)
    (Sequence (Set at (Cell 3 4)) (Set mode "wary") (Sleep 1s) (SubTree (Script "n += 2; made := 'yes'")) (Forget at) (Sleep 9s))`;
  const [{ vars }] = openReplay(SHORT, parseProgram(text), 1).traces();
  const histories = vars.map((history) => [
    history.name,
    [0, 1, 2].map((turn) => varText(varAt(history, turn).value)).join(' '),
  ]);
  expect(Object.fromEntries(histories)).toEqual({
    at: 'missing (3, 4) missing',
    mode: '"calm" "wary" "wary"',
    n: '0 0 0',
    'n in SubTree 1': '0 0 2',
    'made in SubTree 1': 'missing missing "yes"',
  });
});

test("an action in a task shows its whole plan on each of that plan's turns", () => {
  const program = parseProgram('(Sequence (Do LookLeft (GoTo NearestExit) LookRight) (Sleep 5s))');
  const replay = openReplay(SHORT, program, 1);
  const steps = [1, 2, 3, 4].map((turn) => {
    const [{ plan, step, decision }] = replay.frameAt(turn).survivors;
    const { evaluation, forced } = stepOriginsOf(decision!)[step];
    return [plan.length, plan[step].name, labelOf(evaluation.origins[0]), forced];
  });
  expect(steps).toEqual([
    [3, 'LookLeft', 'LookLeft', undefined],
    [3, 'Wait', 'GoTo', 'NearestExit was missing'],
    [3, 'LookRight', 'LookRight', undefined],
    [1, 'Wait', 'Sleep', undefined],
  ]);
});

test.each([
  ['', (text: string) => openReplay(SHORT, parseProgram(text), 1)],
  [
    '(world arena)',
    (text: string) => openMatch(arenaOf({ extends: 'arena' }), parseProgram(text), 1),
  ],
])('a replay %s goes as far as the turn before an error', (world, open) => {
  const replay = open(
    `${world} (var x number) (Sequence (Repeat 3 Wait) (Sequence (Script "x += 1")))`,
  );
  expect(replay.fault?.message).toMatch(/^On turn 4: In the script/);
  expect(printNode(replay.fault!.node)).toBe('"x += 1"');
  expect([replay.lastTurn, replay.frameAt(9).turn, replay.frameAt(1).turn]).toEqual([3, 3, 1]);
  expect(stateAt(replay.traces()[0].lanes[0], 3)).toBe('running');
});

test('tracing changes no episode, and lanes, frames and counts tell one story', () => {
  const random = propertyRandom(31);
  for (let round = 0; round < 40; round++) {
    const team = forTeamOf(parseProgram(randomTaskText(random, LEFT4SIM_LEAVES)), 1 + (round % 2));
    // Parsed again, so that no two written nodes are one object.
    const program = parseProgram(printProgram(team));
    const replay = openReplay(SHORT, program, round);
    expect(replay.fault?.message).toBe(faultIn(() => SHORT.play(program, [round]))?.message);
    if (replay.fault) continue;
    expect(replay.table).toEqual(SHORT.play(program, [round]));
    const nodes = writtenNodes(program);
    const tries = new Map(nodes.map((node) => [node, 0]));
    for (let turn = 1; turn <= replay.lastTurn; turn++) {
      for (const [member, { decision, plan }] of replay.frameAt(turn).survivors.entries()) {
        if (decision?.turn !== turn) continue;
        expect(stepOriginsOf(decision)).toHaveLength(plan.length);
        const [states, tried] = [new Map<number, string>(), new Set<(typeof nodes)[number]>()];
        const visit = ({ place, value, origins, children }: Evaluation) => {
          children.forEach(visit);
          if (isTaskState(value.kind)) states.set(place, value.kind);
          if (value.kind !== 'halted') origins.forEach((origin) => tried.add(origin));
        };
        decision.ticks!.forEach(visit);
        for (const node of tried) tries.set(node, tries.get(node)! + 1);
        const lanes = replay.traces()[member].lanes.filter(({ place }) => states.has(place.index));
        expect(new Map(lanes.map((lane) => [lane.place.index, stateAt(lane, turn)]))).toEqual(
          states,
        );
      }
    }
    expect(startsMissedIn(replay)).toEqual([]);
    expect(SHORT.profile(program, [round]).runs).toEqual(nodes.map((node) => tries.get(node)));
  }
});

test('in the arena too, tracing changes no match, and each step has its author', () => {
  const random = propertyRandom(33);
  const scenario = arenaOf({ extends: 'arena', turns: 40 });
  const shape = {
    leaves: [
      '(Reach (Cell 5 5))',
      'LookAround',
      '(Do (Aim (AgentLocation NearestEnemy)) Fire LookLeft)',
    ],
    conditions: ['(Known NearestEnemy)', '(Chance 50 1)'],
  };
  for (let round = 0; round < 15; round++) {
    const program = parseProgram(`(world arena) ${randomTaskText(random, shape)}`);
    const replay = openMatch(scenario, program, round);
    const [{ lanes }] = replay.traces();
    for (let turn = 1; turn <= replay.lastTurn; turn++) {
      const [{ decision, plan, x, y, isAlive }] = replay.frameAt(turn).players;
      expect(isAlive ? { x, y } : undefined).toEqual(replay.cellAt(0, turn));
      if (decision?.turn !== turn) continue;
      expect(stepOriginsOf(decision)).toHaveLength(plan.length);
      expect(stateAt(lanes[0], turn)).toBe(decision.ticks!.at(-1)!.value.kind);
    }
  }
});

test('on the bench too, tracing changes no tick, and every halt has a cause', () => {
  const random = propertyRandom(32);
  const answers = (letters: string[]) =>
    Array.from({ length: 7 }, () => random.pick(letters)).join('');
  let halts = 0;
  for (let round = 0; round < 400; round++) {
    const text = randomTaskText(random);
    const stubs = Object.fromEntries([
      ...['A', 'B', 'C', 'D', 'E'].map((name) => [name, answers(['R', 'R', 'R', 'S', 'F'])]),
      ...['P', 'Q', 'R'].map((name) => [name, answers(['S', 'F'])]),
    ]);
    const { replay, trace, explained } = benched(text, stubs, 15);
    for (const [at, { status, calls }] of ticksOf(text, stubs, replay.lastTurn).entries()) {
      expect(stateAt(trace.lanes[0], at + 1)).toBe(status.toLowerCase());
      const halted = new Set<string>();
      walk(replay.decisionAt(at + 1)!.root, ({ value, origins }) => {
        if (value.kind === 'halted') halted.add(`${labelOf(origins.at(-1)!)}:halt`);
      });
      expect(
        calls.split(' ').filter((call) => call.endsWith(':halt') && !halted.has(call)),
      ).toEqual([]);
    }
    for (const lane of trace.lanes) {
      for (const turn of turnsWith(lane, DID.halted, trace.lastTurn))
        expect(haltOf(trace, turn, lane.place)?.cause).toBeDefined();
    }
    for (const [at, { cause }] of trace.halts.entries()) {
      expect(explained[at].text).toMatch(/^On tick \d+, .+, so .+ halted .+\.$/);
      // A reactive node halts only because something under it changed.
      if (labelOf(cause!.by.place.node).startsWith('Reactive')) expect(cause!.change).toBeDefined();
    }
    if (round % 4 === 0) expect(startsMissedIn(replay)).toEqual([]);
    halts += trace.halts.length;
  }
  expect(halts).toBeGreaterThan(50);
});

test('a task is said to run on the turns on which it starts', () => {
  const program = parseProgram('(Sequence (Sleep 10s) LookLeft)');
  const sleep = program.trees[0].children[0];
  expect(openReplay(SHORT, program, 1).turnsRunning(new Set([sleep]))).toEqual([1, 12, 23]);
});

test('impact is weighed for the tasks of a tree too', () => {
  const program = parseProgram(readFileSync('examples/guard.bt', 'utf8'));
  const nodes = writtenNodes(program);
  const branches = branchesToWeigh(program, SHORT.profile(program, [1]).runs);
  expect(branches.map((number) => labelOf(nodes[number]))).toEqual(
    expect.arrayContaining(['Cooldown', 'Attack', 'Visit', 'Reach']),
  );
});

test('a replay is long by its turns, by its nodes with defines written out, or by both together', () => {
  const doubled = (times: number) => {
    const defines = Array.from(
      { length: times },
      (_, at) => `(define D${at + 1} (Do D${at} D${at}))`,
    );
    return parseProgram(`(define D0 Wait) ${defines.join(' ')} D${times}`);
  };
  expect(isLongReplay(doubled(4), 1000)).toBe(false);
  expect(isLongReplay(doubled(4), 1001)).toBe(true);
  expect(isLongReplay(doubled(8), 100)).toBe(false);
  expect(isLongReplay(doubled(8), 1000)).toBe(true);
  expect(openReplay(SHORT, doubled(8), 1).isLong).toBe(false);
  expect(openReplay(SHORT, doubled(10), 1).isLong).toBe(true);
});

test('a program is unfolded once, and each use of a define has places of its own', () => {
  const program = parseProgram('(define Look (lock LookLeft)) (Do Look (off Look)) Look');
  const unfolded = unfold(program);
  const origins = unfolded.places.map((own) => own.map((place) => place.origins.map(labelOf)));
  const look = ['Look', 'lock', 'LookLeft'];
  expect(origins).toEqual([[['Do'], look, ['off']], [look]]);
  expect([...unfolded.placeOf.values()]).toEqual(unfolded.places.flat());
  expect(unfold(program)).toBe(unfolded);
});
