import { builtinOf } from '../../language/vocabulary/builtins';
import { taskNameOf } from '../../language/vocabulary/tasks';
import { COMMON_TYPES, type FunctionSpec } from '../../language/vocabulary/vocabulary';
import type { Rule } from '../rewriting';
import { ACTION_RULES } from './actions';
import { BRANCH_RULES } from './branches';
import { LOGIC_RULES } from './logic';
import { TASK_DECORATOR_RULES } from './task-decorators';
import { TASK_LIST_RULES } from './task-lists';
import { VALUE_RULES } from './values';

/** These keep every tick's status, halts and calls of the world's functions. */
export const TASK_RULES: readonly Rule[] = [...TASK_LIST_RULES, ...TASK_DECORATOR_RULES];

/** In the order in which they are tried. Of two that do the same, the first gives the better reason. */
export const RULES: readonly Rule[] = [
  ...VALUE_RULES,
  ...LOGIC_RULES,
  ...BRANCH_RULES,
  ...ACTION_RULES,
  ...TASK_RULES,
];

/** The rules for one function: those that are `early`, the rest, and both in their order. */
export type RuleLists = Readonly<Record<'early' | 'late' | 'all', readonly Rule[]>>;

const byFunction = new WeakMap<FunctionSpec, RuleLists>();

export function rulesFor(fn: FunctionSpec): RuleLists {
  return byFunction.get(fn) ?? listRules(fn);
}

function listRules(fn: FunctionSpec): RuleLists {
  // A user's own function may be called "number", and a user's own type "Select".
  const name = builtinOf(fn) ?? taskNameOf(fn);
  const type = COMMON_TYPES.includes(fn.type) ? fn.type : undefined;
  const all = RULES.filter(({ on }) => on.some((each) => each === name || each === type));
  const lists = {
    early: all.filter(({ early }) => early),
    late: all.filter(({ early }) => !early),
    all,
  };
  byFunction.set(fn, lists);
  return lists;
}
