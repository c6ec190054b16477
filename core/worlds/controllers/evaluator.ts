import { required } from '../../errors';
import { childLabelled, type Node } from '../../language/program/node';
import type { Blackboard } from '../../tasks/blackboard';
import type { Status, Task } from '../../tasks/task';
import { NO_TARGET, type Plan } from './plan';
import { MISSING, type Vars } from './vars';

export { MISSING };

/** All that control flow asks of the agent that a tree drives, in any world. */
export interface Actor {
  readonly plan: Plan;
  readonly episode: { readonly turn: number };
  /** Where agents come back after dying, the turn on which it last came in. */
  readonly spawnTurn?: number;
  /** Whether a task has done work on this turn that is no step of the plan. */
  readonly isBusy?: boolean;
  /** 32 random bits, the same for one purpose throughout a turn. */
  roll(purpose: number): number;
}

/**
 * A node, compiled to a closure. Every value is a number:
 * - a position is a cell, and a text or a value of a world's other types is a whole number from 0;
 * - a condition is `TRUE` or `FALSE`;
 * - any of those may be `MISSING`, while a missing number is NaN;
 * - an action adds to the plan and gives `TRUE`, or adds nothing and gives `FALSE`.
 */
export type Evaluator<Me> = (me: Me) => number;

export const TRUE = 1;
export const FALSE = 0;

/** A call that is being compiled. */
export interface Call<Me> {
  readonly children: readonly Evaluator<Me>[];
  readonly node: Node;
  readonly board: Blackboard;
  readonly vars: Vars<Me>;
  /** The purpose of this function's rolls. */
  readonly purpose: number;
}

/** How an engine runs one function of its vocabulary. */
export interface Implementation<Me> {
  /** Bits for what a controller that calls it draws on, so that an engine can skip what none does. */
  readonly needs: number;
  compile(call: Call<Me>): Evaluator<Me>;
}

/** One tick of a task. It has just started unless its status is `RUNNING`, and keeps its state in `task`. */
export interface TaskStep<Me> {
  (me: Me, task: Task): Status;
  /** For a task that has something to undo when it is halted. */
  readonly halt?: (me: Me, task: Task) => void;
}

/** How an engine runs a task of its own. */
export interface TaskImplementation<Me> {
  readonly needs: number;
  compileTask(call: Call<Me>): TaskStep<Me>;
}

export type Implementations<Me> = Readonly<
  Record<string, Implementation<Me> | TaskImplementation<Me>>
>;

/** The child in a slot of a task, whose slots can be written in any order. */
export function childAt<Me>({ node, children }: Call<Me>, label: string): Evaluator<Me> {
  return children[node.children.indexOf(required(childLabelled(node, label), label))]!;
}

export const truthOf = (holds: boolean): number => (holds ? TRUE : FALSE);

export function leaf<Me>(needs: number, evaluate: Evaluator<Me>): Implementation<Me> {
  return { needs, compile: () => evaluate };
}

/** A function with no children that rolls dice. */
export function choice<Me>(
  needs: number,
  build: (purpose: number) => Evaluator<Me>,
): Implementation<Me> {
  return { needs, compile: ({ purpose }) => build(purpose) };
}

export function unary<Me>(
  needs: number,
  build: (child: Evaluator<Me>) => Evaluator<Me>,
): Implementation<Me> {
  return { needs, compile: ({ children }) => build(children[0]!) };
}

export function binary<Me>(
  needs: number,
  build: (a: Evaluator<Me>, b: Evaluator<Me>) => Evaluator<Me>,
): Implementation<Me> {
  return { needs, compile: ({ children }) => build(children[0]!, children[1]!) };
}

export function untargeted<Me extends Actor>(action: number): Implementation<Me> {
  return leaf(0, (me) => {
    me.plan.add(action, NO_TARGET);
    return TRUE;
  });
}

/** An action on its child's value, which fails if that is missing. */
export function targeted<Me extends Actor>(action: number, needs = 0): Implementation<Me> {
  return unary(needs, (child) => (me) => {
    const target = child(me);
    if (target === MISSING) return FALSE;
    me.plan.add(action, target);
    return TRUE;
  });
}
