import { compileFunction } from 'node:vm';

import { expect, test } from 'vitest';

import { readVocabulary } from '#core/language/checking/vocabulary-file';
import { printNode } from '#core/language/program/print';
import { expand } from '#core/language/program/program';
import { Random } from '#core/random';
import { AgentDriver } from '#core/worlds/agents/driver';
import { SharedTree } from '#core/worlds/agents/shared-tree';
import { specialise, type Specialised } from '#core/worlds/own/specialised';
import { randomProgram } from '#test/support/random-program';
import { propertyRandom, SCALE } from '#test/support/seeds';

const slots = (...types: string[]) => types.map((type, at) => ({ label: `slot${at}`, type }));

const FUNCTIONS = [
  { name: 'Is', type: 'condition' },
  { name: 'Count', type: 'number' },
  { name: 'Thing', type: 'thing' },
  { name: 'Near', type: 'condition', slots: slots('thing', 'number') },
  { name: 'Size', type: 'number', slots: slots('thing') },
  { name: 'Pick', type: 'thing', slots: slots('condition') },
  { name: 'Step', type: 'action' },
  { name: 'Try', type: 'action', canFail: true },
  { name: 'Unasked', type: 'action', canFail: true },
  { name: 'Apply', type: 'action', canFail: true, slots: slots('thing', 'number', 'condition') },
];
const VOCABULARY = readVocabulary(
  { file: 'w.json', text: JSON.stringify({ types: ['thing'], functions: FUNCTIONS }) },
  'w.json',
);

const ANSWERS = {
  condition: [true, false, true, false, undefined, null],
  number: [0, 1, 50, -0, 99.5, Infinity, NaN, undefined],
  thing: [{}, [1], 0, '', false, undefined, null],
  action: [undefined],
  can: [true, true, false],
};

/** Plays some turns, and gives every call with its arguments, and then any error. */
function callsOf(tree: SharedTree, seed: number, play: Specialised) {
  const [random, calls] = [new Random(seed), [] as unknown[]];
  const kinds = [...FUNCTIONS, { name: 'canTry', type: 'can' }, { name: 'canApply', type: 'can' }];
  const agent = {};
  for (const { name, type } of kinds) {
    agent[name] = function (...given) {
      calls.push([name, this === agent, ...given]);
      if (random.chance(0.02)) agent[name] = () => calls.push('replaced');
      return random.chance(0.002) ? 'wrong' : ANSWERS[type][random.below(ANSWERS[type].length)];
    };
  }
  const driver = new AgentDriver(tree, agent);
  driver.begin(seed, 1);
  const turn = new Uint32Array(1);
  const endTurn = () => calls.push(turn[0]) > 0 && random.chance(0.02);
  try {
    calls.push(play(driver, { endTurn } as never, 40, turn), turn[0]);
  } catch (error) {
    calls.push([error.problem, error.method]);
  }
  return calls;
}

const byDriver: Specialised = (driver, simulation, turns, turn) => {
  while (turn[0]! < turns) {
    turn[0]!++;
    driver.play(0);
    if (simulation.endTurn()) return true;
  }
  return false;
};

test('a tree that is made into one function calls its agent exactly as its driver does', () => {
  const random = propertyRandom(18);
  let compared = 0;
  for (let round = 0; round < 1500 * SCALE; round++) {
    const program = randomProgram(VOCABULARY, random, { depth: 2 + random.below(4) });
    const [root] = expand(program);
    const specialised = specialise(root!, (parameter, body) => {
      for (const { name } of FUNCTIONS) expect(body).not.toContain(name);
      return compileFunction(body, [parameter]) as never;
    });
    if (!specialised) continue;
    const tree = new SharedTree(root!, program);
    expect(callsOf(tree, round, specialised), printNode(root!)).toEqual(
      callsOf(tree, round, byDriver),
    );
    compared++;
  }
  expect(compared).toBeGreaterThan(300);
});
