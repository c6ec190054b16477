import { type Builtin, BUILTINS } from '../language/vocabulary/builtins';
import type { FunctionSpec } from '../language/vocabulary/vocabulary';

/** Which of the functions that mean the same in every world this is, if any. */
export function builtinOf(fn: FunctionSpec): Builtin | undefined {
  const name = fn.name as Builtin;
  return Object.hasOwn(BUILTINS, name) && BUILTINS[name] === fn ? name : undefined;
}

/** Whether it can be missing, or as an action can fail, although all its arguments have values. */
export function canFail(fn: FunctionSpec): boolean {
  return fn.canBeMissing === true || fn.facts?.accepts !== undefined;
}

/** Whether a call always has a value, or as an action always plans, given which of its children do. */
export function isSure(fn: FunctionSpec, children: readonly boolean[]): boolean {
  switch (builtinOf(fn)) {
    case 'Do':
      return true;
    case 'When':
      return false;
    case 'Select':
      return children.includes(true);
    default:
      return !canFail(fn) && !children.includes(false);
  }
}
