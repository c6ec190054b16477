import { BUILTINS } from '../../language/vocabulary/builtins';
import type { FunctionSpec } from '../../language/vocabulary/vocabulary';
import type { Rule } from '../rewriting';
import { ACTION_RULES } from './actions';
import { BRANCH_RULES } from './branches';
import { LOGIC_RULES } from './logic';
import { VALUE_RULES } from './values';

/** In the order in which they are tried. Of two that do the same, the first gives the better reason. */
export const RULES: readonly Rule[] = [
  ...VALUE_RULES,
  ...LOGIC_RULES,
  ...BRANCH_RULES,
  ...ACTION_RULES,
];

/** The rules for one function: those that are `early`, the rest, and both in their order. */
export type RuleLists = Readonly<Record<'early' | 'late' | 'all', readonly Rule[]>>;

const byFunction = new WeakMap<FunctionSpec, RuleLists>();

export function rulesFor(fn: FunctionSpec): RuleLists {
  return byFunction.get(fn) ?? listRules(fn);
}

function listRules(fn: FunctionSpec): RuleLists {
  // A function of a user's own may be called "number" or "action" without being one.
  const isBuiltIn = Object.values(BUILTINS).includes(fn);
  const all = RULES.filter(({ on }) => on.includes(fn.type) || (isBuiltIn && on.includes(fn.name)));
  const lists = {
    early: all.filter(({ early }) => early),
    late: all.filter(({ early }) => !early),
    all,
  };
  byFunction.set(fn, lists);
  return lists;
}
