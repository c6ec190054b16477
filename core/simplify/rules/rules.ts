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

const byFunction = new WeakMap<FunctionSpec, readonly Rule[]>();

export function rulesFor(fn: FunctionSpec): readonly Rule[] {
  const known = byFunction.get(fn);
  if (known) return known;
  const rules = RULES.filter(({ on }) => on.includes(fn.name) || on.includes(fn.type));
  byFunction.set(fn, rules);
  return rules;
}
