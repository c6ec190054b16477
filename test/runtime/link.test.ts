import { describe, expect, test, vi } from 'vitest';

import { InputError } from '#core/errors';
import { runnable } from '#core/language/checking/document';
import { hasFingerprint, placesOf } from '#core/live/documents';
import { planOf } from '#core/tracing/plan';
import { LINK_LIMITS, type Orders } from '#core/live/protocol';
import { type LiveRecording, recordingAfter } from '#core/live/recording';
import { deriveSeed, Random } from '#core/random';
import { type Trace, varAt, varText } from '#core/tracing/trace';
import { AgentDriver } from '#core/worlds/agents/driver';
import type { GameActor } from '#core/worlds/agents/engine';
import { SharedTree } from '#core/worlds/agents/shared-tree';
import { purposeOf } from '#core/worlds/controllers/random-streams';
import { traceable } from '#core/worlds/controllers/recording';
import { reportIn } from '#main/service/live/report';
import { randomTaskText } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

import { describe as describeThing } from '../../runtime/link/describe';
import { LinkedTree } from '../../runtime/link/linked-tree';
import { LINKABLE, type Linkable } from '../../runtime/linkable';
import type { Brain, Task } from '../../runtime/runtime';
import { exported, gameDocument, loaded } from './support';

/** A tree whose link talks to the test, in messages that pass the studio's checks. */
function linked(text: string, tree = loaded(text)) {
  const linkable = Reflect.get(tree, LINKABLE) as Linkable;
  const link = new LinkedTree(linkable);
  linkable.link = { tick: (brain, now) => link.tick(brain, now), close() {} };
  let recording: LiveRecording | undefined;
  let watch: number | undefined;
  const exchange = (orders: Partial<Orders> = {}, waitedMs = 100) => {
    const report = reportIn(JSON.stringify(link.report()))!;
    if (report.batch) recording = recordingAfter(recording, report.batch);
    watch = orders.watch ?? watch;
    link.obey({ version: 1, watch, ...orders }, waitedMs);
    return report;
  };
  return {
    tree,
    exchange,
    send(edited: string) {
      exchange({ edit: { id: 1, text: exported(edited) } });
      return exchange().answer!.refusal;
    },
    replay(of = text) {
      exchange();
      const document = gameDocument(of);
      expect(hasFingerprint(document, recording!.fingerprint)).toBe(true);
      return { ...recording!, ...recording!.replayOn(placesOf(document, recording!.member)) };
    },
  };
}

function worker(log: string[] = []) {
  const task = (name: string) => (given: Task) => {
    log.push(given.isStarting ? `start ${name}` : name);
    return 'RUNNING';
  };
  const [A, B] = [task('A'), task('B')];
  return { log, A, B, haltA: () => log.push('halt A'), Pay: (sum: number) => log.push(`${sum}`) };
}

function play(brain: Brain, turns: number): void {
  for (let turn = 0; turn < turns; turn++) brain.tick();
}

describe('watching', () => {
  test('on random task trees, it changes no call, and records what a replay would', () => {
    const random = propertyRandom();
    const leaves = ['A', 'B', 'Step', '(Do (Pay x) Step)', '(Open Door)'];
    const [door, TURNS] = [{ name: 'front' }, 20];
    const agentOf = (log: string[]) => {
      const dice = (name: string) => new Random(deriveSeed(purposeOf(name), log.push(name)));
      const task = (name: string) => () => dice(name).pick(['SUCCESS', 'FAILURE', 'RUNNING']);
      const [A, B, P] = [task('A'), task('B'), () => dice('P').chance(0.6)];
      const [Step, Pay, Open, haltA] = ['Step', 'Pay', 'Open', 'haltA'].map(
        (name) => () => dice(name),
      );
      return {
        A,
        B,
        P,
        Step,
        Pay,
        Open,
        haltA,
        Door: () => (dice('Door').chance(0.7) ? door : null),
      };
    };
    const summaryOf = ({ lanes, halts, vars }: Trace) => ({
      lanes: lanes.map(({ place, changes }) => [place.index, changes]),
      halts: halts.map(({ turn, task, cause }) => [turn, task.index, cause?.change?.place.index]),
      vars: vars.map((history) => [history.name, varText(varAt(history, TURNS).value)]),
    });
    let halts = 0;
    for (let trial = 0; trial < 60 * SCALE; trial++) {
      const text = randomTaskText(random, { leaves, conditions: ['P', '(Chance 50 1)'] });
      const [plain, watched]: string[][] = [[], []];
      try {
        play(loaded(text).start(agentOf(plain!)), TURNS);
      } catch (error) {
        if (error instanceof InputError) continue;
        throw error;
      }
      const game = linked(text);
      game.exchange({ watch: 1 });
      const brain = game.tree.start(agentOf(watched!));
      for (let turn = 0; turn < TURNS; turn += 5) {
        play(brain, 5);
        game.replay();
      }
      expect(watched, text).toEqual(plain);

      const program = runnable(gameDocument(text));
      const replayed = traceable<GameActor>(program, describeThing, TURNS, (probe) => {
        const driver = new AgentDriver(
          new SharedTree(probe.trees[0]!, program, probe),
          agentOf([]),
        );
        driver.begin(1, 0);
        return { playTurn: () => void driver.play(1000 * driver.episode.turn) };
      });
      const [trace] = game.replay().traces();
      expect(summaryOf(trace!), text).toEqual(summaryOf(replayed.traces()[0]!));
      halts += trace!.halts.length;
    }
    expect(halts).toBeGreaterThan(0);
  });

  test('choosing an agent does not disturb it, and nothing of the others is recorded', () => {
    const game = linked('(var x 0) (Sequence (Script "x += 1") A)');
    const agents = [worker(), worker()];
    const brains = agents.map((agent) => game.tree.start(agent));
    brains[0]!.set('x', 50);
    for (const brain of brains) play(brain, 2);
    game.exchange({ watch: 2 });
    for (const brain of brains) brain.tick();
    const { firstTurn, lastTurn, traces } = game.replay();
    expect(agents[1]!.log).toEqual(['start A', 'A', 'A']);
    expect([firstTurn, lastTurn, traces()[0]!.vars[0]!.values]).toEqual([3, 3, [1]]);
  });

  test("an action tree shows its decision, and its plan's steps as they are taken", () => {
    const game = linked('(Do (Open Door) (Pay 3))');
    game.exchange({ watch: 1 });
    const Door = vi.fn(() => ({ x: 1.234, y: 2 }));
    const brain = game.tree.start({ Open() {}, Pay() {}, Door });
    play(brain, 4);
    Door.mockImplementation(() => JSON.parse('{') as never);
    expect(() => brain.tick()).toThrow(SyntaxError);
    const replay = game.replay();
    const plan = ['Open (1.23, 2)', 'Pay 3'];
    expect([1, 2, 3].map((turn) => planOf(replay.decisionAt(turn), turn))).toEqual(
      [0, 1, 0].map((step) => ({ plan, step })),
    );
    expect(replay.decisionAt(5)).toBeUndefined();
  });

  test("an error reaches the game as it is, and is recorded, and so is a reset's halt", () => {
    const game = linked('A');
    const error = new Error('No path.');
    let turn = 0;
    game.exchange({ watch: 1 });
    const brain = game.tree.start({
      A() {
        if (++turn === 2) throw error;
        return 'RUNNING';
      },
    });
    brain.tick();
    expect(() => brain.tick()).toThrow(error);
    brain.reset();
    brain.tick();
    const { errors, lastTurn, traces } = game.replay();
    expect([errors, lastTurn]).toEqual([[{ turn: 2, message: 'No path.' }], 3]);
    expect(traces()[0]!.halts.map((halt) => halt.turn)).toEqual([3]);
  });

  test('a game that lets no report out keeps only its latest turns, with every var', () => {
    const game = linked('(var x 7) A');
    game.exchange({ watch: 1 });
    play(game.tree.start({ A: () => 'RUNNING' }), LINK_LIMITS.batch);
    const { frames } = game.exchange().batch!;
    expect(frames.length).toBeLessThan(LINK_LIMITS.batch / 2);
    expect([frames[0]!.vars, frames.at(-1)!.turn]).toEqual([[['x', 7]], LINK_LIMITS.batch]);
  });

  test("a value's getter may throw", () => {
    const id = Object.defineProperty({}, 'name', { get: () => JSON.parse('{') as unknown });
    expect(describeThing({ type: 'door', id }).text).toBe('a door');
  });
});

describe('the list of agents', () => {
  test('has those that are ticked, the named ones first', () => {
    const game = linked('A');
    game.tree.start(worker());
    game.tree.start(worker()).tick();
    game.tree.start({ ...worker(), name: 'Ada' }).tick();
    game.tree.start({ ...worker(), name: 'Ada' }, { name: 'Bo' }).tick();
    expect(game.exchange().agents!.map(({ name }) => name)).toEqual(['Ada', 'Bo', 'Agent 1']);
    expect(game.exchange().agents).toBeUndefined();
  });

  test('drops one that the others play on without, but none while the game is paused', () => {
    const game = linked('A');
    const brains = [game.tree.start(worker()), game.tree.start(worker())];
    const countAfter = (ticked: Brain[]) => {
      for (let second = 0; second < 10; second++) {
        for (const brain of ticked) brain.tick();
        game.exchange({}, 1000);
      }
      return game.exchange().count;
    };
    expect([brains, [], brains.slice(1)].map(countAfter)).toEqual([2, 2, 1]);
    brains[0]!.tick();
    expect(game.exchange().agents!.map(({ id }) => id)).toEqual([1, 2]);
  });
});

describe('an edit', () => {
  test('halts each agent on its next turn, and is what a later agent runs', () => {
    const game = linked('A');
    const [early, late] = [worker(), worker()];
    const brain = game.tree.start(early);
    brain.tick();
    expect(game.send('B')).toBeUndefined();
    expect(early.log).toEqual(['start A']);
    brain.tick();
    game.tree.start(late).tick();
    expect([early.log, late.log]).toEqual([['start A', 'halt A', 'start B'], ['start B']]);
    expect(brain.turn).toBe(2);
    expect(hasFingerprint(gameDocument('; Reworded.\n\nB'), game.exchange().fingerprint)).toBe(
      true,
    );
    expect(hasFingerprint(gameDocument('A'), game.exchange().fingerprint)).toBe(false);
  });

  test('keeps the vars that were written, and the game can still use one that is gone', () => {
    const game = linked('(var kept 1) (var unused 1) (var retyped 1) (var gone 1) A');
    const brain = game.tree.start(worker());
    for (const name of ['kept', 'retyped', 'gone']) brain.set(name, 5);
    brain.tick();
    game.send('(var kept 2) (var unused 2) (var retyped "two") (var added 2) A');
    brain.tick();
    const values = ['kept', 'unused', 'retyped', 'added', 'gone'].map((name) => brain.get(name));
    expect(values).toEqual([5, 2, 'two', 2, 5]);
  });

  test("keeps an agent's own params, and the game's time", () => {
    const game = linked('(param sum 1 0 9) (param other 1 0 9) (Pay sum)');
    const [usual, own] = [worker(), worker()];
    const brains = [game.tree.start(usual), game.tree.start(own, { params: { sum: 8, other: 2 } })];
    for (const brain of brains) brain.tick(500);
    game.send('(param sum 2 0 9) (Pay sum)');
    for (const brain of brains) brain.tick();
    expect([usual.log, own.log]).toEqual([
      ['1', '2'],
      ['8', '8'],
    ]);
    expect(() => brains[0]!.tick(0)).toThrow('has reached 1500');
  });

  test('is refused for all if one agent cannot run it, or if it is no export', () => {
    const game = linked('A');
    const able = worker();
    const brain = game.tree.start(able);
    brain.tick();
    game.tree.start({ A: () => 'RUNNING' }, { name: 'Bo' }).tick();
    expect(game.send('B')).toBe('Bo: The agent lacks the method B, which the tree calls.');
    game.exchange({ edit: { id: 2, text: '{}' } });
    expect(game.exchange().answer!.refusal).toContain('not a tree for the runtime');
    brain.tick();
    expect(able.log).toEqual(['start A', 'A']);
  });

  test("is refused if it has no tree for a team's member", () => {
    const game = linked('A B A');
    game.tree.start(worker(), { member: 2 }).tick();
    expect(game.send('A B')).toContain('cannot be 2');
  });

  test('that a later agent cannot run leaves it on the loaded tree, and says so', () => {
    const game = linked('A');
    game.send('B');
    game.exchange({ watch: 1 });
    expect(game.tree.start({ A: () => 'SUCCESS' }).tick()).toBe('SUCCESS');
    expect(game.exchange().notice).toMatch(/^Agent 1 runs an older tree.*lacks the method B/);
    expect(game.replay('A').lastTurn).toBe(1);
  });

  test('is swapped in even if a halt throws, and its recording starts afresh', () => {
    const game = linked('A');
    const agent = { ...worker(), haltA: () => JSON.parse('{') as unknown };
    game.exchange({ watch: 1 });
    const brain = game.tree.start(agent);
    brain.tick();
    game.send('B');
    expect(() => brain.tick()).toThrow(SyntaxError);
    brain.tick();
    expect([agent.log, game.replay('B').firstTurn]).toEqual([['start A', 'start B'], 2]);
  });
});
