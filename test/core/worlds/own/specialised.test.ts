import { compileFunction } from 'node:vm';

import { expect, test } from 'vitest';

import { runnable } from '#core/language/checking/document';
import { parseDocument } from '#core/language/checking/parse';
import { readVocabulary } from '#core/language/checking/vocabulary-file';
import { printNode } from '#core/language/program/print';
import { expand, type Program } from '#core/language/program/program';
import { Random } from '#core/random';
import { TickError } from '#core/tasks/task';
import { Team } from '#core/worlds/own/episode';
import { specialise, type Specialised } from '#core/worlds/own/specialised/specialise';
import { randomProgram } from '#test/support/random-program';
import { randomTaskText, TASK_HEADING } from '#test/support/random-tasks';
import { propertyRandom, SCALE } from '#test/support/seeds';

const slots = (...types: string[]) => types.map((type, at) => ({ label: `slot${at}`, type }));

const FUNCTIONS = [
  { name: 'Is', type: 'condition' },
  { name: 'Tally', type: 'number' },
  { name: 'Thing', type: 'thing' },
  { name: 'Mood', type: 'text' },
  { name: 'Near', type: 'condition', slots: slots('thing', 'number') },
  { name: 'Size', type: 'number', slots: slots('thing') },
  { name: 'Pick', type: 'thing', slots: slots('condition') },
  { name: 'Step', type: 'action' },
  { name: 'Try', type: 'action', canFail: true },
  { name: 'Unasked', type: 'action', canFail: true },
  { name: 'Apply', type: 'action', canFail: true, slots: slots('thing', 'number', 'condition') },
  { name: 'Say', type: 'action', slots: slots('text') },
  { name: 'Work', type: 'task' },
  { name: 'Unhalted', type: 'task' },
  { name: 'Chase', type: 'task', slots: slots('thing') },
  { name: 'Show', type: 'task', slots: slots('value', 'condition') },
  {
    name: 'Find',
    type: 'task',
    slots: [
      { label: 'tries', type: 'number', direction: 'inout' },
      { label: 'range', type: 'number', default: 12 },
      { label: 'found', type: 'thing', direction: 'output' },
    ],
  },
];
const METHODS = [
  ...FUNCTIONS,
  ...['canTry', 'canApply'].map((name) => ({ name, type: 'can' })),
  ...['haltWork', 'haltChase', 'haltFind'].map((name) => ({ name, type: 'action' })),
];
const VOCABULARY = readVocabulary(
  {
    file: 'w.json',
    text: JSON.stringify({ types: ['thing'], turnSeconds: 0.75, functions: FUNCTIONS }),
  },
  'w.json',
);

const SHAPE = {
  leaves: [
    'Work',
    'Work',
    'Unhalted',
    '(SkipIf Is Work)',
    '(Parallel (SkipIf Is Step) (While Is Work))',
    '(Chase Thing)',
    '(Chase prey)',
    '(Find :tries lost :found prey)',
    '(Find :tries x :range Tally)',
    '(Show mode Is)',
    '(Show Thing alert)',
    '(Show Tally true)',
    'Step',
    'Try',
    '(Say Mood)',
    '(Apply Thing Tally Is)',
    '(Do (Apply prey Turn true) (Set prey Thing) Try (Say mode))',
    '(When Is (Set mode Mood))',
    '(SetBlackboard x Tally)',
    '(Sleep Tally)',
    '(Repeat Tally Step)',
    '(Parallel :success_count y Work Step)',
    '(Sequence Is (Near Thing x) Try)',
    '(Fallback Try (Apply Thing 1 Is))',
  ],
  conditions: [
    'Is',
    'Is',
    '(Near prey Tally)',
    '(Equal Mood mode)',
    '(Known prey)',
    '(Chance 50 1)',
  ],
};

const ANSWERS = {
  condition: [true, false, true, false, undefined, null],
  number: [0, 1, 2, 50, -0, 99.5, Infinity, NaN, undefined],
  thing: [{}, [1], 0, '', false, undefined, null],
  text: ['calm', 'wary', '', undefined, null],
  action: [undefined],
  can: [true, true, false],
  task: ['SUCCESS', 'FAILURE', 'RUNNING', 'RUNNING'],
};

function programOf(tree: string): Program {
  const text = `(world "w.json") (var prey thing) ${tree}`;
  return runnable(parseDocument({ file: 'tree.bt', text }, [VOCABULARY]));
}

/** An agent that answers at random, and notes each call with its arguments. */
function agentOf(random: Random, calls: unknown[], member: number): object {
  const [agent, handles] = [{}, [] as unknown[]];
  const answerOf = (type: string) =>
    random.chance(0.001) ? 'wrong' : ANSWERS[type][random.below(ANSWERS[type].length)];
  const shown = (given) => {
    if (!given?.set) return given;
    if (!handles.includes(given)) handles.push(given);
    return { handle: handles.indexOf(given), isStarting: given.isStarting };
  };
  for (const { name, type } of METHODS) {
    agent[name] = function (...given) {
      calls.push([member, name, this === agent, ...given.map(shown)]);
      if (random.chance(0.02)) agent[name] = () => calls.push('replaced');
      if (name === 'Find') given.at(-1).set('found', answerOf('thing'));
      if (name === 'haltFind') given.at(-1).set('tries', answerOf('number'));
      return answerOf(type);
    };
  }
  return agent;
}

/** Plays an episode, and gives every call with its arguments, and then any error. */
function callsOf(team: Team, agents: number, seed: number, play: Specialised) {
  const [random, calls] = [new Random(seed), [] as unknown[]];
  const drivers = team.seat(
    Array.from({ length: agents }, (_, member) => agentOf(random, calls, member)),
    seed,
  );
  const turn = new Uint32Array(1);
  const endTurn = () => calls.push(turn[0]) > 0 && random.chance(0.02);
  try {
    calls.push(play(drivers, { endTurn } as never, 40, turn), turn[0]);
  } catch (error) {
    if (!(error instanceof TickError)) throw error;
    calls.push([error.message, error.method, turn[0]]);
  }
  return calls;
}

const byDrivers: Specialised = (drivers, simulation, turns, turn) => {
  while (turn[0]! < turns) {
    const now = turn[0]!++ * VOCABULARY.turnMs;
    for (const driver of drivers) driver.play(now);
    if (simulation.endTurn()) return true;
  }
  return false;
};

const USERS_WORDS = new RegExp(
  [...METHODS.map(({ name }) => name), 'calm', 'wary', 'prey', 'thing', 'found']
    .map((word) => `\\b${word}\\b`)
    .join('|'),
);

function makeFunction(parameter: string, body: string) {
  expect(body).not.toMatch(USERS_WORDS);
  return compileFunction(body, [parameter]) as never;
}

function specialised(program: Program, agents = 1): Specialised | undefined {
  const roots = Array.from({ length: agents }, () => expand(program)[0]!);
  return specialise(roots, program, makeFunction);
}

/** A second episode shows whether anything is left over from the first. */
function expectSamePlay(program: Program, agents: number, seed: number): void {
  const [team, play] = [new Team(program), specialised(program, agents)];
  const tree = printNode(team.roots[0]!);
  expect(play, tree).toBeDefined();
  for (const each of [2 * seed, 2 * seed + 1])
    expect(callsOf(team, agents, each, play!), tree).toEqual(
      callsOf(team, agents, each, byDrivers),
    );
}

test('an action tree that is made into one function calls its agent exactly as its driver does', () => {
  const random = propertyRandom(18);
  const functions = VOCABULARY.functions.filter(({ name }) => name !== 'Say');
  for (let round = 0; round < 400 * SCALE; round++) {
    const shape = { depth: 2 + random.below(3) };
    const program = randomProgram({ ...VOCABULARY, functions }, random, shape);
    expectSamePlay(program, random.chance(0.1) ? 2 : 1, round);
  }
});

test('so does a task tree, with its halts, handles and errors', () => {
  const random = propertyRandom(19);
  for (let round = 0; round < 400 * SCALE; round++) {
    const text = randomTaskText(random, { ...SHAPE, depth: 2 + random.below(4) });
    expectSamePlay(programOf(text), random.chance(0.1) ? 2 : 1, round);
  }
});

test('so does a task tree that is lowered to an action', () => {
  const tree =
    '(Fallback (Sequence Is Is (Do Try Step)) (Sequence Is (Set x Tally)) (Apply Thing x Is))';
  for (let seed = 0; seed < 20; seed++) expectSamePlay(programOf(TASK_HEADING + tree), 1, seed);
});

test('a tree that is very large, or might pass the limit of visits, is left to its driver', () => {
  expect(specialised(programOf(`(Sequence ${'Work '.repeat(1000)})`))).toBeUndefined();
  expect(specialised(programOf(`(Do ${'Step '.repeat(300)})`))).toBeUndefined();
  const loops = `${'(Repeat 2 '.repeat(20)}Work${')'.repeat(20)}`;
  expect(specialised(programOf(loops))).toBeUndefined();
});

test('a team is made into a function only once it has played for long, and once for each number of agents', () => {
  const team = new Team(programOf('(Sequence Work Step)'), undefined, makeFunction);
  team.release([], 100_000);
  expect(team.specialised(1)).toBeUndefined();
  team.release([], 200_000);
  expect(team.specialised(1)).toBe(team.specialised(1));
  expect(callsOf(team, 3, 1, team.specialised(3)!)).toEqual(callsOf(team, 3, 1, byDrivers));
});
