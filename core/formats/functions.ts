import { type Builtin, builtinOf } from '../language/vocabulary/builtins';
import type { FunctionSpec } from '../language/vocabulary/vocabulary';

/** Whether it can be missing, or as an action can fail, although all its arguments have values. */
export function canFail(fn: FunctionSpec): boolean {
  return fn.canBeMissing === true || fn.facts?.accepts !== undefined;
}

type Surety = (children: readonly boolean[]) => boolean;

const always: Surety = () => true;
const withEveryChild: Surety = (children) => !children.includes(false);

const SURETIES: Readonly<Record<Builtin, Surety>> = {
  IfElse: withEveryChild,
  Select: (children) => children.includes(true),
  When: () => false,
  Do: always,
  Wait: always,
  Set: withEveryChild,
  Forget: always,
  Known: always,
  Not: withEveryChild,
  And: withEveryChild,
  Or: withEveryChild,
  Greater: withEveryChild,
  Equal: withEveryChild,
  Chance: withEveryChild,
  Add: withEveryChild,
  Subtract: withEveryChild,
  Turn: always,
};

/** Whether a call always has a value, or as an action always plans, given which of its children do. */
export function isSure(fn: FunctionSpec, children: readonly boolean[]): boolean {
  const builtin = builtinOf(fn);
  return !canFail(fn) && (builtin ? SURETIES[builtin] : withEveryChild)(children);
}
