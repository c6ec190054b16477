import { describe, expect, test } from 'vitest';

import { exportTree } from '#core/formats/exporting';
import { importTree } from '#core/formats/importing';
import type { RuntimeFile } from '#core/formats/runtime/file';
import { labelOf } from '#core/language/program/print';
import { LIMITS } from '#core/limits';
import { unfold } from '#core/tracing/unfold';
import { parseTreeFile, VOCABULARIES } from '#core/worlds/registry';
import { PORTED_XML } from '#test/core/formats/ported-xml';
import { parse } from '#test/support/language';

import { type Brain, InputError, loadTree, type Task } from '../../runtime/runtime';
import { exported, gameDocument, loaded } from './support';

/** Starts an agent whose methods give these answers, and lists its calls turn by turn. */
function playing(text: string, answers: Record<string, unknown>, options = {}) {
  const calls: string[] = [];
  const methods = Object.entries(answers).map(([name, answer]) => [
    name,
    (...given: unknown[]) => {
      calls.push([name, ...given.filter((each) => typeof each !== 'object').map(String)].join(':'));
      return typeof answer === 'function' ? answer(...given) : answer;
    },
  ]);
  const brain = loaded(text).start(Object.fromEntries(methods), options);
  const callsOf = (work: () => unknown): string => {
    work();
    return calls.splice(0).join(' ');
  };
  const turns = (count: number) => Array.from({ length: count }, () => callsOf(() => brain.tick()));
  return { brain, callsOf, turns };
}

const twoTicks = (task: Task) => (task.isStarting ? 'RUNNING' : 'SUCCESS');

describe('a turn', () => {
  test('of an action tree takes one step, with the arguments that it was planned with', () => {
    const { brain, callsOf } = playing('(When P (Do (Pay Turn) Wait (Pay Turn)))', {
      P: () => brain.turn === 1,
      Pay: undefined,
    });
    const statuses: string[] = [];
    const turn = () => callsOf(() => statuses.push(brain.tick()));
    expect([turn(), turn(), turn(), turn()]).toEqual(['P Pay:1', '', 'Pay:1', 'P']);
    expect(statuses).toEqual(['RUNNING', 'RUNNING', 'SUCCESS', 'FAILURE']);
  });

  test('keeps the step of an action that is planned again before that step is taken', () => {
    const text = `(var x 0) (Repeat -1 (Sequence (Script "x += 1")
      (Parallel :success_count 1 (Do (Pay x) (Pay x)) (Sleep 1s))))`;
    expect(playing(text, { Pay: undefined }).turns(2)).toEqual(['Pay:1', 'Pay:1']);
  });

  test('ticks again when something ends, unless a task of the game is running', () => {
    const answers = { A: twoTicks, B: 'RUNNING', Step: undefined };
    expect(playing('A', answers).turns(2)).toEqual(['A', 'A A']);
    expect(playing('(Sequence A B)', answers).turns(2)).toEqual(['A', 'A B']);
    expect(playing('(Parallel B Step)', answers).turns(1)).toEqual(['B Step']);
  });

  test("lasts the vocabulary's time, unless the game gives its own", () => {
    const { brain, callsOf, turns } = playing('(Sequence (Sleep 2s) B)', { B: 'RUNNING' });
    expect(turns(3)).toEqual(['', '', 'B']);
    brain.reset();
    const at = (now?: number) => callsOf(() => brain.tick(now));
    expect([at(500), at(1499), at(), at(2500)]).toEqual(['', '', '', 'B']);
    expect(() => at(16)).toThrow('which has reached 2500, and not 16.');
    expect(() => at(NaN)).toThrow('and not NaN.');
  });
});

describe('a task', () => {
  test("gets its inputs in the vocabulary's order, and writes its outputs", () => {
    const Bake = (minutes: number, _dish: string, task: Task) => {
      task.set('heat', 10 * minutes);
      return 'SUCCESS';
    };
    const text = '(var core number) (Sequence (Bake "pie" :heat core) (Bake "bun" :minutes 3))';
    const { brain, turns } = playing(text, { Bake });
    expect(turns(1)).toEqual(['Bake:12:pie Bake:3:bun']);
    expect(brain.get('core')).toBe(120);
  });

  test('fails uncalled without an input, and is halted if it was running', () => {
    const { brain, turns } = playing('(var d door) (Guard d)', { Guard: 'RUNNING', haltGuard: 0 });
    expect(turns(1)).toEqual(['']);
    brain.set('d', 'front');
    expect(turns(1)).toEqual(['Guard:front']);
    brain.set('d', null);
    expect(turns(1)).toEqual(['haltGuard']);
  });

  test('has one handle for each place and agent', () => {
    const [ticked, halted] = [new Set<Task>(), new Set<Task>()];
    const agent = {
      A: (task: Task) => ticked.add(task) && 'RUNNING',
      haltA: (task: Task) => halted.add(task),
    };
    const tree = loaded('(Parallel A A)');
    for (const brain of [tree.start(agent), tree.start(agent)]) {
      brain.tick();
      brain.tick();
      brain.halt();
    }
    expect([...ticked].map((task) => halted.has(task))).toEqual([true, true, true, true]);
  });
});

describe('the game', () => {
  test('gets its own values back, which are equal only to themselves', () => {
    const [front, twin] = [{}, {}];
    const text = '(var d door) (Select (When (Equal d Door) Step) (Set d Door))';
    let seen = front;
    const { brain, turns } = playing(text, { Door: () => seen, Step: undefined });
    expect(turns(2)).toEqual(['Door Door', 'Door Step']);
    seen = twin;
    expect(turns(1)).toEqual(['Door Door']);
    expect(brain.get('d')).toBe(twin);
  });

  test('can give one of them as an untyped value', () => {
    const [front, opened] = [{}, [] as unknown[]];
    const Open = (door: unknown) => opened.push(door);
    playing('(When (Equal Anything Door) (Open Anything))', {
      Anything: front,
      Door: front,
      Open,
    }).turns(1);
    expect(opened[0]).toBe(front);
  });

  test("reads and writes one agent's vars, and a script's keys", () => {
    const tree = loaded('(var x 1) (Script "x += 1; seen := 3")');
    const [first, second] = [tree.start({}), tree.start({})];
    first.set('x', 10);
    first.tick();
    expect([first.get('x'), first.get('seen'), second.get('x')]).toEqual([11, 3, 1]);
    expect(() => first.get('y')).toThrow('The tree has no var called y. It has x and seen.');
    expect(() => first.set('x', '3')).toThrow("x holds a number, and cannot be '3'.");
  });

  test('overrides params for each agent', () => {
    const text = '(param sum 2 0 9) (define (Tip (n number)) (Pay n)) (Tip sum)';
    const [tree, paid] = [loaded(text), [] as number[]];
    const agent = { Pay: (sum: number) => paid.push(sum) };
    for (const params of [{ sum: 5 }, undefined, { sum: 7 }]) tree.start(agent, { params }).tick();
    expect([tree.params, paid]).toEqual([{ sum: 2 }, [5, 2, 7]]);
    expect(() => tree.start(agent, { params: { sun: 1 } })).toThrow(
      'a.bt has no param called sun. It has sum.',
    );
    expect(() => tree.start(agent, { params: { sum: NaN } })).toThrow('must be a number');
  });

  test('halts an agent, which keeps its vars, and resets one, which plays as it first did', () => {
    const text = '(var x 0) (Sequence (Script "x += 1") (RandomChoice (Pay 1) (Pay 2) (Pay 3)) B)';
    const { brain, callsOf, turns } = playing(text, { Pay: 0, B: twoTicks, haltB: 0 });
    const first = turns(12);
    expect(callsOf(() => brain.halt())).toBe('haltB');
    expect(brain.get('x')).toBe(6);
    brain.reset();
    expect([brain.turn, brain.get('x')]).toEqual([0, 0]);
    expect(turns(12)).toEqual(first);
  });

  test('drops the rest of a plan by a halt', () => {
    const { brain, turns } = playing('(Do (Pay 1) (Pay 2))', { Pay: () => brain.halt() });
    expect(turns(2)).toEqual(['Pay:1', 'Pay:1']);
  });

  test("can reset an agent from that agent's own method, but not tick it", () => {
    const dying = playing('B', { B: () => (dying.brain.reset(), 'RUNNING'), haltB: 0 });
    expect([dying.turns(1), dying.brain.turn]).toEqual([['B haltB'], 0]);
    const { brain } = playing('B', { B: () => brain.tick() });
    expect(() => brain.tick()).toThrow("An agent's methods cannot tick its own tree.");
  });

  test("can tick one agent from another's method", () => {
    const [tree, opened] = [loaded('(When (And (Known Door) P) (Open Door))'), [] as string[]];
    const start = (door: string, follower?: Brain) =>
      tree.start({
        Door: () => door,
        P: () => follower?.tick() !== 'FAILURE',
        Open: (which: string) => opened.push(which),
      });
    start('front', start('back')).tick();
    expect(opened).toEqual(['back', 'front']);
  });

  test('gets its own error as it is, and can go on', () => {
    const error = new RangeError('No.');
    const P = () => {
      if (brain.turn === 1) throw error;
      return true;
    };
    const { brain, turns } = playing('(var x 0) (Do (Set x 5) (Pay Turn) (When P Wait))', {
      P,
      Pay: 0,
    });
    expect(() => brain.tick()).toThrow(error);
    expect(brain.get('x')).toBe(0);
    expect(turns(1)).toEqual(['P P Pay:2']);
  });
});

describe('an error names its cause', () => {
  test('for the methods that an agent lacks, among those that can run', () => {
    const tree = loaded('(Sequence P (off A) (Pay valueOf) Step)');
    expect(() => tree.start({ P: true, Step() {} })).toThrow(
      'The agent lacks the methods P, valueOf and Pay, which the tree calls.',
    );
  });

  test.each([
    ['(When P Wait)', { P: 1 }, "The agent's P returned 1, but must return true or false, or"],
    ['(Say Word)', { Say: 0, Word: [] }, "The agent's Word returned an array, but must return a s"],
    ['(Pay valueOf)', { Pay: 0, valueOf: '3' }, "The agent's valueOf returned '3', but must"],
    ['(Open Door)', { Open: 0, Door: 1, canOpen: null }, "The agent's canOpen returned null"],
    ['A', { A: Promise.resolve() }, "The agent's A returned a promise, but must return 'SUCCESS'"],
    ['A', { A: (task: Task) => task.set('x', 1) }, 'A has no output called x. It has none.'],
    [
      '(Bake "pie")',
      { Bake: (...given: Task[]) => given[2]!.set('heat', 'hot') },
      "The agent's Bake set heat to 'hot', but it must be a number.",
    ],
    ['(Script "y += 1")', {}, 'In the script "y += 1", y does not exist yet.'],
  ])('for a wrong answer in %s', (text, answers, message) => {
    const { brain } = playing(`\n${text}`, answers);
    expect(() => brain.tick()).toThrow(InputError);
    brain.reset();
    expect(() => brain.tick()).toThrow(`a.bt:2: On turn 1: ${message}`);
  });

  test('in a file that the tree uses', () => {
    const tree = loaded('(use "parts.bt") (Sequence Part)', '\n\n(define Part A)');
    expect(() => tree.start({ A() {} }).tick()).toThrow(/^parts.bt:3: On turn 1: /);
  });

  test('for wrong options', () => {
    const team = loaded('Wait Wait');
    expect(() => team.start({}, { member: 2 })).toThrow('so member goes from 0 to 1');
    expect(() => team.start({}, { seed: 0.5 })).toThrow('seed must be a whole number');
    expect(() => team.start({}, { sead: 1 } as object)).toThrow('no option called sead');
    expect(() => team.start(undefined as never)).toThrow('takes an agent object');
  });

  const sound = exported('(var x 0) (When P (Pay x))');

  test.each([
    ['(When P Wait)', 'This text is not JSON'],
    [undefined, 'This is not a tree for the runtime: it has no "format".'],
    [{ format: 'espalier-tree' }, 'its format is "espalier-tree". Export the tree with'],
    [sound.replace('"version": 1', '"version": 2'), 'reads version 1 of the format, and not 2.'],
    [sound.replace('"When"', '"Unless"'), 'a.bt calls Unless, which this runtime does not know.'],
    [sound.replace('"children":2', '"children":"2"'), 'trees[0][0].children is missing or wrong'],
    [sound.replace('"children":2', '"children":3'), 'damaged: trees[0][4] is missing'],
    [sound.replace('"var":"x"', '"var":"y"'), 'trees[0][3] is neither a call'],
    [sound.replace('"var":"x"', '"value":"y"'), 'the children of trees[0][2] do not fit Pay'],
  ])('for a wrong file, case %#', (file, message) => {
    expect(() => loadTree(file)).toThrow(message);
  });
});

describe('the export', () => {
  test('lists each node at the index of its place in the document', () => {
    const text =
      '(define Both (Sequence A (lock B)))\n(Fallback Both (off (Sequence A)) Both Step)';
    const labels = unfold(gameDocument(text)).places[0]!.map(({ node }) => labelOf(node));
    const { trees }: RuntimeFile = JSON.parse(exported(text));
    expect(trees[0]!.map(({ call }) => call ?? 'off')).toEqual(labels);
    expect(trees[0]!.map(({ line }) => line).join('')).toBe('211121112');
  });

  test('refuses a hole that can run, and is not imported', () => {
    expect(() => exported('\n(Sequence A ?)')).toThrow('a.bt:2:13: Fill this hole');
    expect(() => importTree({ file: 'a.json', text: exported('A') }, VOCABULARIES)).toThrow(
      'a.json is for the runtime',
    );
  });

  test("of XML gives each node its ports in its model's order and types", () => {
    const calls: unknown[][] = [];
    loadTree(exportTree(parse(PORTED_XML), 'runtime'))
      .start({
        Near: (...given: unknown[]) => calls.push(given) > 0,
        Heat: (degrees: unknown, fan: unknown) => (calls.push([degrees, fan]), 'FAILURE'),
      })
      .tick();
    expect(calls).toEqual([
      ['42', 2],
      ['lid', 0.5],
      [undefined, 0.5],
      [180, false],
    ]);
  });

  test('of XML names the lines of that XML, as it runs and in a refusal', () => {
    const exporting = (node: string): string =>
      exportTree(
        parseTreeFile({ file: 'a.xml', text: PORTED_XML.replace('<Near/>', node) }),
        'runtime',
      );
    const brain = loadTree(exporting('<Script code="a := b"/>')).start({
      Near: () => true,
      Heat() {},
    });
    expect(() => brain.tick()).toThrow(/^a.xml:6: On turn 1/);
    expect(() => exporting('<Rate><Near/></Rate>')).toThrow(
      /^a.xml:6:7: .* a decorator of your own/,
    );
    expect(() => exporting('<Near gap="{gap}"/>')).toThrow(/^a.xml:6:7: .* writes to its port gap/);
  });

  test('holds a root that a define makes of a condition', () => {
    const { brain } = playing('(define (Same (what task)) what) (Same P)', { P: true });
    expect(brain.tick()).toBe('SUCCESS');
  });

  test('holds the deepest tree', () => {
    const levels = LIMITS.depth - 1;
    const text = `${'(Sequence '.repeat(levels)}A${')'.repeat(levels)}`;
    expect(playing(text, { A: 'SUCCESS' }).turns(1)).toEqual(['A']);
  });
});
