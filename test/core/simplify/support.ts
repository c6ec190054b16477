import { expect } from 'vitest';

import {
  call,
  type Node,
  numberLiteral,
  sizeOf,
  walk,
  withChildren,
} from '#core/language/program/node';
import { printProgram } from '#core/language/program/print';
import { hasTasks, type Program } from '#core/language/program/program';
import type { Random } from '#core/random';
import { make } from '#core/simplify/nodes';
import { plainValueOf } from '#core/tasks/values';
import type { TreeController } from '#core/worlds/controllers/tree';
import { Levels } from '#core/worlds/left4sim/engine/levels';
import { playAll } from '#core/worlds/left4sim/engine/play';
import type { Controller, Survivor } from '#core/worlds/left4sim/engine/survivor';
import { controllersOf } from '#core/worlds/left4sim/functions/controllers';
import { LEFT4SIM, Left4SimScenario } from '#core/worlds/left4sim/world';
import { parseProgram } from '#core/worlds/registry';
import type { Scenario } from '#core/worlds/world';
import { type ProgramShape, randomProgram } from '#test/support/random-program';

const { vocabulary } = LEFT4SIM;

export function sizeOfProgram({ declarations, trees }: Program): number {
  const bodies = declarations.flatMap((each) => (each.kind === 'define' ? [each.body] : []));
  return [...bodies, ...trees].reduce((total, root) => total + sizeOf(root), 0);
}

/** A program that is built from a few parts, used over and over, as crossover leaves them. */
export function redundantProgram(random: Random, shape: ProgramShape): Program {
  const base = randomProgram(vocabulary, random, { ...shape, depth: 4 });
  const isFull = shape.functions !== 'thesis';
  const allowed = vocabulary.functions.filter(({ origin }) => isFull || origin === 'thesis');
  const found: Node[] = allowed.filter(({ slots }) => slots.length === 0).map((fn) => call(fn));
  for (const tree of base.trees) walk(tree, (node) => found.push(node));
  const some = (type: string, count: number): Node[] =>
    Array.from({ length: count }, () => random.pick(found.filter((node) => node.type === type)));
  const applied = (type: string, parts: readonly Node[]): Node => {
    const fn = random.pick(
      allowed.filter(
        (each) =>
          each.type === type &&
          each.slots.length > 0 &&
          each.slots.every(
            (slot) => !slot.written && parts.some((part) => part.type === slot.type),
          ),
      ),
    );
    return call(
      fn,
      fn.slots.map((slot) => random.pick(parts.filter((part) => part.type === slot.type))),
    );
  };

  const parts = [...some('agent', 2), ...some('position', 2), ...some('number', 1)];
  parts.push(numberLiteral(random.pick([0, 0, 0.5, 1, 4, 100])), numberLiteral(random.below(12)));
  for (const type of ['position', 'number', 'number', 'number']) parts.push(applied(type, parts));
  const tests = [...some('condition', 2), applied('condition', parts), applied('condition', parts)];
  const actions = [
    ...some('action', 2),
    applied('action', parts),
    applied('action', parts),
    make('Wait'),
  ];
  if (isFull) {
    const amount = (): Node => random.pick(parts.filter(({ type }) => type === 'number'));
    const variable: Node = {
      kind: 'reference',
      type: 'number',
      children: [],
      name: 'first',
      to: 'var',
    };
    tests.push(
      make('Chance', amount(), numberLiteral(random.below(2))),
      make('Greater', variable, amount()),
    );
    actions.push(make('Set', variable, amount()), make('Set', variable, amount()));
  }

  const several = (grow: () => Node): Node[] =>
    Array.from({ length: isFull ? 2 + random.below(2) : 2 }, grow);
  const test = (levels: number): Node => {
    if (levels === 0 || random.chance(0.5)) return random.pick(tests);
    if (random.chance(0.35)) return make('Not', test(levels - 1));
    return make(random.pick(['And', 'Or']), ...several(() => test(levels - 1)));
  };
  const action = (levels: number): Node => {
    if (levels === 0 || random.chance(0.15)) return random.pick(actions);
    const below = (): Node => action(levels - 1);
    const kind = random.pick(
      isFull
        ? (['IfElse', 'IfElse', 'Do', 'When', 'Select'] as const)
        : (['IfElse', 'IfElse', 'Do'] as const),
    );
    if (kind === 'When') return make(kind, test(3), below());
    if (kind !== 'IfElse') return make(kind, ...several(below));
    const then = below();
    const varied = then.children.map((child) =>
      child.type === 'action' && random.chance(0.4) ? below() : child,
    );
    return make(kind, test(3), then, random.chance(0.25) ? withChildren(then, varied) : below());
  };
  return { ...base, trees: base.trees.map(() => action(2 + random.below(3))) };
}

/** Gets about, so that trees which stand still are also asked about exits, items and wounds. */
const [WANDERER] = controllersOf(
  parseProgram(`(Select (When (Chance 30 1) (Attack (AgentLocation NearestEnemy))) (GoTo NearestAmmoBox)
    (When (Chance 20 2) LookLeft) (GoTo NearestFreeBoundary) (GoTo RandomMediKit) LookRight)`),
);

function planOf(mind: TreeController<Survivor>, me: Survivor): string {
  me.plan.clear();
  mind.decide(me);
  const steps = Array.from({ length: me.plan.length }, (_, at) => [
    me.plan.actionAt(at),
    me.plan.targetAt(at),
  ]);
  const vars = [...mind.board.entries.values()].map(({ value }) =>
    value === undefined ? '?' : plainValueOf(value),
  );
  return `${steps.join(' ')}; ${vars.join(' ')}`;
}

/** Plays both, and also asks both for their plan and their vars on every turn of a wanderer's episode. */
export function expectSamePlay(a: Program, b: Program, scenario: Scenario, seed: number): void {
  if (!(scenario instanceof Left4SimScenario)) throw new Error('Expected a Left4Sim scenario');
  const others = controllersOf(b);
  const differences: string[] = [];
  const twins = controllersOf(a).map((mind, index): Controller => ({
    needs: mind.needs | others[index].needs | WANDERER.needs,
    reset: () => [mind, others[index]].forEach((each) => each.reset()),
    decide(me) {
      const plans = [planOf(mind, me), planOf(others[index], me)];
      if (plans[0] !== plans[1]) differences.push(plans.join(' against '));
      planOf(WANDERER, me);
    },
  }));
  playAll(new Levels(scenario.settings), twins, [seed, seed + 1]);
  const where = `${printProgram(a)}became\n${printProgram(b)}`;
  // A task that has become an action plans at once the steps that it took one by one.
  if (hasTasks(a) === hasTasks(b)) expect(differences.slice(0, 1), where).toEqual([]);
  expect(scenario.play(b, [seed]), where).toEqual(scenario.play(a, [seed]));
}
