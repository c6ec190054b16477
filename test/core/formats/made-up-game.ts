import { required } from '#core/errors';
import { canFail } from '#core/formats/functions';
import type { Program } from '#core/language/program/program';
import { builtinOf } from '#core/language/vocabulary/builtins';
import type { FunctionSpec, Vocabulary } from '#core/language/vocabulary/vocabulary';
import { deriveSeed, Random } from '#core/random';
import { controlFunctions } from '#core/worlds/controllers/control';
import { type Actor, type Implementation, MISSING } from '#core/worlds/controllers/evaluator';
import { Plan, WAIT } from '#core/worlds/controllers/plan';
import { purposeOf } from '#core/worlds/controllers/random-streams';
import { controllerMaker } from '#core/worlds/controllers/tree';

/*
 * A game for any vocabulary, whose answers are hashes of the question and the turn. Real episodes
 * seldom reach a tree's deep branches, and here a third of all that can be missing is.
 */

export type Value = number | boolean;

export const TURNS = Array.from({ length: 25 }, (_, turn) => turn + 1);

/** The functions that a game answers for, as opposed to the language. */
export function gameFunctions({ functions }: Vocabulary): FunctionSpec[] {
  return functions.filter(
    (fn) => fn.type !== 'task' && [undefined, 'Chance', 'Turn'].includes(builtinOf(fn)),
  );
}

/** For an action, whether it can be planned. `planned` is the length of the plan so far. */
export function answer(fn: FunctionSpec, inputs: readonly Value[], turn: number, planned: number) {
  const question = purposeOf(`${fn.name} ${inputs.map(Number).join(' ')}`);
  const random = new Random(deriveSeed(question, turn, fn.facts?.rerolls ? planned : 0));
  const fails = canFail(fn) && random.chance(1 / 3);
  if (fn.type === 'action') return !fails;
  if (fails) return undefined;
  return fn.type === 'condition' ? random.chance(0.5) : random.below(12);
}

export const stepText = (name: string, inputs: readonly Value[]): string =>
  [name, ...inputs.map(Number)].join(' ');

interface Agent extends Actor {
  readonly steps: string[];
}

const missingOf = (type: string): number => (type === 'number' ? NaN : MISSING);

function symbolicValueOf(fn: FunctionSpec): Implementation<Agent> {
  const compile: Implementation<Agent>['compile'] =
    ({ children, node }) =>
    (me) => {
      const inputs = children.map((child) => child(me));
      const isMissing = node.children.some(({ type }, at) =>
        Object.is(inputs[at], missingOf(type)),
      );
      const value = isMissing ? undefined : answer(fn, inputs, me.episode.turn, me.plan.length);
      if (fn.type !== 'action') return value === undefined ? missingOf(fn.type) : Number(value);
      if (value) me.plan.add(WAIT + 1, me.steps.push(stepText(fn.name, inputs)) - 1);
      return Number(value === true);
    };
  return { needs: 0, compile };
}

/** What our engine plans: for each member, on each turn. */
export function ourPlans(program: Program): string[][][] {
  const meanings = gameFunctions(program.vocabulary).map((fn) => [fn.name, symbolicValueOf(fn)]);
  const minds = controllerMaker<Agent>(controlFunctions(), Object.fromEntries(meanings))(program);
  return minds.map((mind) =>
    TURNS.map((turn) => {
      const me: Agent = { plan: new Plan(), episode: { turn }, roll: () => 0, steps: [] };
      mind.decide(me);
      return Array.from({ length: me.plan.length }, (_, at) =>
        me.plan.actionAt(at) === WAIT ? 'Wait' : required(me.steps[me.plan.targetAt(at)]),
      );
    }),
  );
}
