import type { FunctionSpec } from '../../language/vocabulary';
import { ACTION_RULES } from './actions';
import { BRANCH_RULES } from './branches';
import { LOGIC_RULES } from './logic';
import type { Rule } from './rule';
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
  const all = RULES.filter(({ on }) => on.includes(fn.name) || on.includes(fn.type));
  const lists = {
    early: all.filter(({ early }) => early),
    late: all.filter(({ early }) => !early),
    all,
  };
  byFunction.set(fn, lists);
  return lists;
}
