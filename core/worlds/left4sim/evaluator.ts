import type { Node } from '../../language/node';
import type { Survivor } from './survivor';

/**
 * A node, compiled to a closure. Every value is a number:
 * - a position is a cell, and an agent is as `FIRST_ZOMBIE` describes;
 * - a condition is `TRUE` or `FALSE`;
 * - any of those three may be `MISSING`, while a missing number is NaN;
 * - an action adds to the plan and gives `TRUE`, or adds nothing and gives `FALSE`.
 */
export type Evaluator = (me: Survivor) => number;

export const TRUE = 1;
export const FALSE = 0;
export const MISSING = -1;

/** The `var`s of one survivor. */
export interface Vars {
  readonly values: Float64Array;
  /** What `values` become once the present decision is over. */
  readonly pending: Float64Array;
  slotOf(reference: Node): number;
}

/** A call that is being compiled. */
export interface Call {
  readonly children: readonly Evaluator[];
  readonly node: Node;
  readonly vars: Vars;
  /** The purpose of this function's rolls. */
  readonly purpose: number;
}

/** How the engine runs one function of the vocabulary. */
export interface Meaning {
  /** The `NEEDS` of a mind that calls it. */
  readonly needs: number;
  compile(call: Call): Evaluator;
}

export type Meanings = Readonly<Record<string, Meaning>>;

export const truthOf = (holds: boolean): number => (holds ? TRUE : FALSE);

export function leaf(needs: number, evaluate: Evaluator): Meaning {
  return { needs, compile: () => evaluate };
}

/** A function with no children that rolls dice. */
export function choice(needs: number, build: (purpose: number) => Evaluator): Meaning {
  return { needs, compile: ({ purpose }) => build(purpose) };
}

export function unary(needs: number, build: (child: Evaluator) => Evaluator): Meaning {
  return { needs, compile: ({ children }) => build(children[0]!) };
}

export function binary(needs: number, build: (a: Evaluator, b: Evaluator) => Evaluator): Meaning {
  return { needs, compile: ({ children }) => build(children[0]!, children[1]!) };
}
